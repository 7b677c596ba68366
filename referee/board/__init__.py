"""The board model: the camera's counts as a position, and which way round the board lies."""
