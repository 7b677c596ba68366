"""Simulated sightings of play, so that the follower can be tried on whole matches without one picture."""
