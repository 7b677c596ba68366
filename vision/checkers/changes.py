"""Tells which points have changed since they were counted, by the spotter's maps and by colour."""

import cv2
import numpy as np

from vision.checkers.counter import strip_middles
from vision.geometry import CELLS, FELT_CELLS, BoardView
from vision.nets import STRIDE, Array, Spot

_LENGTH, _HALF_WIDTH = 60, 4  # Of a strip in cells. A long column passes the middle of the board.
_A_TOP = 0.5  # The heat of cells that are well within a checker.
_BY_COLOUR = 0.7  # Times the logarithm by which a level changes. An arm's shadow stays under 0.4.
_BLACK = 16.0  # Levels that are added before the logarithm.


class StripChanges:
    """How each strip looked when it was last counted. An arm that has passed over it leaves no change."""

    def __init__(self, view: BoardView) -> None:
        columns = (strip_middles(view) // STRIDE).astype(int)[:, None] + np.arange(
            -_HALF_WIDTH, _HALF_WIDTH + 1
        )
        far = FELT_CELLS[0].start - 1 + np.arange(_LENGTH)
        near = CELLS[0] - 1 - far
        rows = np.array([far] * 12 + [near] * 12 + [far, near])
        self._cells = (rows[:, :, None] * CELLS[1] + columns[:, None]).reshape(len(rows), -1)
        self._then = np.full((3, *self._cells.shape), np.inf, np.float32)
        self._colours_then = np.zeros((*self._cells.shape, 3), np.uint8)
        self.sizes = np.full(len(rows), np.inf)  # Of each strip's change: about 1 for a checker.

    def see(self, canvas: Array, maps: Array) -> None:
        heat, raised, covering = (
            maps[spot].take(self._cells) for spot in (Spot.CHECKER, Spot.RAISED, Spot.COVERS_ONE)
        )
        self._now = np.stack([heat, heat * raised, heat * covering])
        self._colours = cv2.resize(canvas, CELLS[::-1]).reshape(-1, 3)
        self.sizes = np.abs(self._now - self._then).max((0, 2))
        # A blot that is hit changes only in colour.
        tops = np.divmod(np.flatnonzero(heat > _A_TOP), heat.shape[1])
        ratios = (self._colours[self._cells[tops]] + _BLACK) / (self._colours_then[tops] + _BLACK)
        np.maximum.at(self.sizes, tops[0], _BY_COLOUR * np.abs(np.log(ratios)).max(1))

    def mark_counted(self, strips: Array) -> None:
        self._then[:, strips], self.sizes[strips] = self._now[:, strips], 0
        self._colours_then[strips] = self._colours[self._cells[strips]]
