"""Random backgammon scenes, drawn by a small ray caster. One unit of length is a point's width."""
