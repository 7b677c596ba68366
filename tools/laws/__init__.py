"""The three laws of editing, tried on random matches: `python -m tools.laws`."""
