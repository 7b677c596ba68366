"""Fits the follower's costs on labelled runs. `python -m tools.fit` is the command."""
