"""Frames in, sightings out. No rules."""
