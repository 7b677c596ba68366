"""Where the checkers stand when a game begins. Vision reads this too, so it imports no rules."""

STARTING_POINTS = {24: 2, 13: 5, 8: 3, 6: 5}  # Each side's checkers, by that side's own point numbers.
