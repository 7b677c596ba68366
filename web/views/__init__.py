"""A match as the pages are given it."""
