"""Hypotheses, and how well a reading of the board fits one."""
