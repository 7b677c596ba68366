"""From sightings to moments: the throws, boards and cubes that have changed."""
