"""The event as its pages are given it."""
