"""What is wrong with a view of the board, in a player's words."""

import math

import numpy as np

from vision.geometry import DIE_EDGE, WIDTH, BoardView
from vision.nets import Array

_SMALLEST_DIE_PX = 15
_DARKEST_HIGHLIGHT = 75  # Levels. In darker pictures noise is as strong as a black die's pips.
_STEEPEST = math.sin(math.radians(50))


def advice(view: BoardView, canvas: Array) -> tuple[str, ...]:
    slack = 0.3 * view.unit_px
    problems = {
        "Part of the board is cut off: move the camera back or turn it.": (
            (view.corners < -slack).any() or (view.corners > np.array(view.size_px) + slack).any()
        ),
        "The picture is too dark: add light over the board.": (
            np.percentile(canvas[::8, ::8].max(2), 97) < _DARKEST_HIGHLIGHT
        ),
        "The dice will be too small to read well: bring the camera closer.": (
            DIE_EDGE * view.unit_px < _SMALLEST_DIE_PX
        ),
        "The camera is too low: raise it to look down on the board.": (
            view.facing(np.array([WIDTH / 2, view.depth / 2, 0]))[1] > _STEEPEST
        ),
    }
    return tuple(sentence for sentence, holds in problems.items() if holds)
