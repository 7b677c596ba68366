"""Lifts a deep shadow that has fallen on a board, under which light checkers would pass for dark ones."""

import math

import cv2
import numpy as np

from vision.arrays import grown
from vision.geometry import CANVAS_PX, CELLS, FELT_CELLS
from vision.nets import Array

_BLACK = 5.0  # Levels added before the logarithm.
_EXPOSURE, _DEEP = math.log(1.4), math.log(1.6)  # What a camera adjusts by; and a shadow that matters.
_LEAST_CELLS = 120  # Two or three checkers' area.
_SAME_PATTERN = 0.8  # In correlation.
_CHECKER = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))  # In cells.


def _from_nearest(values: Array, known: Array) -> Array:
    """Returns the values with each unknown one taken from the nearest that is known."""
    nearest = cv2.distanceTransformWithLabels(
        (~known).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )[1]
    filled: Array = values[known][nearest.astype(int) - 1]
    return filled


class Shade:
    """Remembers how bright each cell of the bare felt was when it was first seen."""

    def __init__(self) -> None:
        self._first = np.full(CELLS, np.nan, np.float32)[FELT_CELLS]

    def _shadows(self, levels: Array, darker: Array) -> Array:
        """Returns the darker patches through which the points still show, as they do not through a sleeve."""
        shadows = np.zeros(darker.shape, bool)
        _, labels, stats, _ = cv2.connectedComponentsWithStats((~grown(~darker, 1)).view(np.uint8))
        for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= _LEAST_CELLS) + 1:
            now, then = (
                each[labels == label] - each[labels == label].mean() for each in (levels, self._first)
            )
            if now @ then > _SAME_PATTERN * np.linalg.norm(now) * np.linalg.norm(then):
                shadows |= labels == label
        return shadows

    def lifted(self, canvas: Array, checkers: Array, covered: Array) -> Array:
        """Returns the canvas without the shadow, or itself if there is none.

        `checkers` is the mask of the cells at their centres, and `covered` that of hands and objects.
        """
        grey = cv2.resize(cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY), CELLS[::-1], interpolation=cv2.INTER_AREA)
        levels = np.log(grey[FELT_CELLS] + np.float32(_BLACK))
        bare = ~(cv2.dilate(checkers.view(np.uint8), _CHECKER).view(bool) | grown(covered, 1))[FELT_CELLS]
        depths = np.where(bare, self._first - levels, np.nan)
        lit = np.abs(depths) < _EXPOSURE
        exposure = np.median(depths[lit]) if lit.any() else 0
        darker = depths - exposure > _DEEP
        shadows = self._shadows(levels, darker)
        if not shadows.any():
            np.copyto(self._first, levels + exposure, where=bare & np.isnan(self._first) & ~grown(darker, 2))
            return canvas
        shadows |= darker & (np.abs(depths - np.median(depths[shadows])) < _EXPOSURE)  # Between the checkers.
        gains: Array = np.ones(CELLS, np.float32)
        gains[FELT_CELLS] = _from_nearest(np.exp(np.where(shadows, depths - exposure, 0)), shadows | lit)
        gains = cv2.resize(cv2.medianBlur(gains, 5), CANVAS_PX)
        return cv2.multiply(canvas, cv2.merge([gains] * 3), dtype=cv2.CV_8U)
