"""The computer that Tableside runs on: its ports, and keeping it awake."""
