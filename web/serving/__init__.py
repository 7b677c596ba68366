"""The server, and what lets other devices and sites in."""
