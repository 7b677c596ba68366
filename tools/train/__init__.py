"""Rebuilds the nets in vision/models: `python -m tools.train`."""
