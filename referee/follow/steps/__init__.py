"""The ways in which one moment can extend a hypothesis."""
