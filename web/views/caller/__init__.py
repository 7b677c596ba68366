"""The caller: what is said aloud at a table, and by which page."""
