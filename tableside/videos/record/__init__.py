"""From sightings to matches, as often as the user changes their terms."""
