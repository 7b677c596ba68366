"""Positions, plays, throws, the cube and house rules, and rulings on them. Knows no match."""
