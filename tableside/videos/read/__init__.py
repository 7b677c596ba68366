"""From footage to sightings and pictures, once."""
