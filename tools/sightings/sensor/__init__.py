"""The simulated camera's errors. `python -m tools.sightings.sensor` measures them on films."""
