"""What is wrong with a view of the board, in a player's words."""

import math

import cv2
import numpy as np

from vision.geometry import CELLS, DIE_EDGE, FELT_CELLS, WIDTH, BoardView
from vision.motion import patches
from vision.nets import STRIDE, Array
from vision.walls import Walls

_SMALLEST_DIE_PX = 15
_DARKEST_HIGHLIGHT = 75  # Levels. In darker pictures noise is as strong as a black die's pips.
_VEIL, _WHITE = 30, 200  # Levels that glare adds to the weakest colour, and that it brings it to.
_MOST_CUT = 0.55  # Of a checker, behind the rim.
_STEEPEST = math.sin(math.radians(50))


def glare(view: BoardView, canvas: Array, checkers: Array, covered: Array) -> Array:
    """The cells where a lamp is mirrored. The board's two halves are alike, and glare is in one."""
    whiteness = cv2.resize(canvas, CELLS[::-1], interpolation=cv2.INTER_AREA).min(2)
    unknown = cv2.dilate(covered.view(np.uint8), np.ones((5, 5), np.uint8))
    for centre in view.on_canvas(checkers) / STRIDE:
        cv2.circle(unknown, centre.astype(int).tolist(), 6, 1, -1)
    # The whitest within two points' width, so that it does not matter which colour each point is.
    whitest = cv2.dilate(np.where(unknown, 0, whiteness), np.ones((9, 17), np.uint8)).astype(int)
    other_half = whitest.copy()
    other_half[FELT_CELLS] = np.roll(whitest[FELT_CELLS], whitest[FELT_CELLS].shape[1] // 2, 1)
    usual = np.median([other_half, other_half[::-1], whitest[::-1, ::-1]], 0)
    washed = np.zeros(CELLS, bool)
    white = max(_WHITE, np.percentile(whiteness[FELT_CELLS], 90) + _VEIL / 2)  # White points are no glare.
    washed[FELT_CELLS] = ((unknown == 0) & (whiteness > usual + _VEIL) & (whiteness > white))[FELT_CELLS]
    wider_than_a_point = cv2.erode(washed.view(np.uint8), np.ones((3, 9), np.uint8)).view(bool)
    return patches(washed, wider_than_a_point, 2)


def advice(view: BoardView, canvas: Array, walls: Walls, has_glare: bool, is_sure: bool) -> tuple[str, ...]:
    slack = 0.3 * view.unit_px
    problems = {
        "Part of the board is cut off: move the camera back or turn it.": (
            (view.corners < -slack).any() or (view.corners > np.array(view.size_px) + slack).any()
        ),
        "The picture is too dark: add light over the board.": (
            np.percentile(canvas[::8, ::8].max(2), 97) < _DARKEST_HIGHLIGHT
        ),
        "Glare hides part of the board: move the lamp or the camera.": has_glare,
        "The points cannot be told apart: uncover the board, or drag its corners into place.": not is_sure,
        "The dice will be too small to read well: bring the camera closer.": (
            DIE_EDGE * view.unit_px < _SMALLEST_DIE_PX
        ),
        "The near rim hides checkers: raise the camera, or move it over the board.": max(walls.cuts)
        > _MOST_CUT,
        "The camera is too low: raise it to look down on the board.": (
            view.facing(np.array([WIDTH / 2, view.depth / 2, 0]))[1] > _STEEPEST
        ),
    }
    return tuple(sentence for sentence, holds in problems.items() if holds)
