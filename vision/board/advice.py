"""What is wrong with a view of the board."""

import math

import cv2
import numpy as np

from referee.sighting import Advice
from vision.arrays import grown, patches
from vision.board.rim import Rim
from vision.geometry import CELLS, DIE_EDGE, FELT_CELLS, WIDTH, BoardView
from vision.nets import STRIDE, Array

_SMALLEST_DIE_PX = 15
_DARKEST_HIGHLIGHT = 75  # Levels. In darker pictures noise is as strong as a black die's pips.
_VEIL, _WHITE = 30, 200  # Levels that glare adds to the weakest colour, and that it brings it to.
_WHITED_OUT = 235  # The weakest colour's level where nothing shows through.
_HALO = 55  # Levels by which the darks just outside glare are lighter than the board's.
_MOST_CUT = 0.45  # Of a checker, behind the rim.
_STEEPEST = math.sin(math.radians(50))


def _veiled(view: BoardView, whiteness: Array, checkers: Array, out_of_view: Array) -> Array:
    """Returns the cells of bare felt that are whiter than their likes in the board's other quarters."""
    unknown = grown(out_of_view, 2).view(np.uint8)
    for centre in view.on_canvas(checkers) / STRIDE:
        cv2.circle(unknown, centre.astype(int).tolist(), 6, 1, -1)
    # The whitest within two points' width, so that it does not matter which colour each point is.
    whitest = cv2.dilate(np.where(unknown, 0, whiteness), np.ones((9, 17), np.uint8)).astype(int)
    other_half = whitest.copy()
    other_half[FELT_CELLS] = np.roll(whitest[FELT_CELLS], whitest[FELT_CELLS].shape[1] // 2, 1)
    beside, across, opposite = other_half, other_half[::-1], whitest[::-1, ::-1]
    usual = opposite.clip(np.minimum(beside, across), np.maximum(beside, across))  # Their median.
    white = max(_WHITE, np.percentile(whiteness[FELT_CELLS], 90) + _VEIL / 2)  # White points are no glare.
    veiled: Array = (unknown == 0) & (whiteness > usual + _VEIL) & (whiteness > white)
    return veiled


def glare(view: BoardView, canvas: Array, checkers: Array, out_of_view: Array) -> Array:
    """Returns the cells where a lamp is mirrored.

    Glare fades away all round. Paper, a sleeve and white felt beside a shadow end at something dark.
    """
    whiteness = np.min(cv2.split(cv2.resize(canvas, CELLS[::-1], interpolation=cv2.INTER_AREA)), 0)
    felt, found = whiteness[FELT_CELLS], np.zeros(CELLS, bool)
    washed = _veiled(view, whiteness, checkers, out_of_view)[FELT_CELLS]
    # The nets take a whited-out patch for checkers or a hand, so there they are not asked.
    blank = cv2.morphologyEx(felt, cv2.MORPH_OPEN, np.ones((7, 13), np.uint8)) > _WHITED_OUT
    among_points = np.abs(np.linspace(-1, 1, len(felt)))[:, None] > 0.5  # White felt is blank in the middle.
    washed |= patches(blank, blank & among_points, 0)
    wider_than_a_point = cv2.erode(washed.view(np.uint8), np.ones((3, 9), np.uint8)).view(bool)
    count, labels = cv2.connectedComponents(patches(washed, wider_than_a_point, 2).view(np.uint8))
    for patch in (labels == label for label in range(1, count)):
        if np.percentile(felt[grown(patch, 3) & ~patch], 10) > np.percentile(felt, 10) + _HALO:
            found[FELT_CELLS] |= patch
    return found


def advice(view: BoardView, canvas: Array, rim: Rim, has_glare: bool, is_sure: bool) -> tuple[Advice, ...]:
    """Returns the problems that this view has."""
    problems = {
        Advice.CUT_OFF: view.is_cut_off,
        Advice.TOO_DARK: (np.percentile(canvas[::8, ::8].max(2), 97) < _DARKEST_HIGHLIGHT),
        Advice.GLARE: has_glare,
        Advice.POINTS_UNCLEAR: not is_sure,
        Advice.TOO_SMALL: (DIE_EDGE * view.unit_px < _SMALLEST_DIE_PX),
        Advice.RIM_HIDES: max(rim.cuts) > _MOST_CUT,
        Advice.TOO_LOW: (view.facing(np.array([WIDTH / 2, view.depth / 2, 0]))[1] > _STEEPEST),
    }
    return tuple(problem for problem, holds in problems.items() if holds)
