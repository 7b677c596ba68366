"""Where checkers may stand. Counting finds them, and reading dice and glare allows for them."""

from typing import NamedTuple

from vision.nets import Array


class CheckerCandidates(NamedTuple):
    """Everything on a board that may be a checker."""

    spots: Array  # Shape (N, 2): across and down, in board units.
    chances: Array  # Shape (N,).
