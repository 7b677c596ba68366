"""Films simulated matches: `python -m tools.film`."""
