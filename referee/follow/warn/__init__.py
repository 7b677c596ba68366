"""Warns of the time that could not be followed."""
