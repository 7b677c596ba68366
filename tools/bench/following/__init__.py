"""How a followed match is scored against its truth, for simulated sightings and for films."""
