"""Tells which points have changed since they were counted, by the spotter's maps and by colour."""

import cv2
import numpy as np

from vision.checkers.counter import strip_middles
from vision.geometry import CELLS, FELT_CELLS, BoardView
from vision.nets import FELT_PX, STRIDE, Array, Spot

_LENGTH, _HALF_WIDTH = 60, 4  # Of a strip in cells. A long column passes the middle of the board.
_BLOCK, _MIDDLE = 4, slice(2, -2)  # Colours are compared in blocks of cells that fit within a checker.
_STEPS = 80  # To a unit of the logarithm of a level.
_LOGARITHMS = (_STEPS * np.log1p(np.arange(256) / 16)).astype(np.uint8)
_ONE_MORE = 1.4  # In board units from the middle of a column's last checker.


class StripChanges:
    """How each strip looked when it was last counted. An arm that has passed over it leaves no change."""

    def __init__(self, view: BoardView) -> None:
        middles = (strip_middles(view) // STRIDE).astype(int)
        columns = middles[:, None] + np.arange(-_HALF_WIDTH, _HALF_WIDTH + 1)
        far = FELT_CELLS[0].start - 1 + np.arange(_LENGTH)
        near = CELLS[0] - 1 - far
        rows = np.array([far] * 12 + [near] * 12 + [far, near])
        self._cells = rows[:, :, None] * CELLS[1] + columns[:, None]
        self._block_reaches = np.arange(0, _LENGTH, _BLOCK) * STRIDE * view.depth / FELT_PX[1]
        self._is_watched = np.ones((len(rows), len(self._block_reaches)), bool)
        self._maps_then = np.full((3, *self._cells.shape), np.inf, np.float32)
        self._colours_then = np.zeros((*self._cells[..., _MIDDLE].shape, 3), np.int16)
        self.sizes = np.full(len(rows), np.inf)  # Of each strip's change: about 1 for a checker.

    def see(self, canvas: Array, maps: Array) -> None:
        heat, raised, covering = (
            maps[spot].take(self._cells) for spot in (Spot.CHECKER, Spot.RAISED, Spot.COVERS_ONE)
        )
        self._maps = np.stack([heat, heat * raised, heat * covering])
        by_maps = np.abs(self._maps - self._maps_then).max((0, 2, 3))
        # A blot that is hit changes only in colour, and the spotter may miss a checker altogether.
        levels = cv2.LUT(cv2.resize(canvas, CELLS[::-1]), _LOGARITHMS)
        self._colours = levels.reshape(-1, 3).take(self._cells[..., _MIDDLE], 0)
        apart = np.abs(self._colours - self._colours_then).reshape(*self._is_watched.shape, -1, 3)
        by_colour = apart.mean(2).max((1, 2), where=self._is_watched[..., None], initial=0)
        self.sizes = np.maximum(by_maps, by_colour / _STEPS)

    def mark_counted(self, strips: Array, reaches: Array) -> None:
        """`reaches` are of the 24 columns. Past room for one more checker, colour is only dice and arms."""
        self._maps_then[:, strips], self._colours_then[strips] = self._maps[:, strips], self._colours[strips]
        self._is_watched[: len(reaches)] = self._block_reaches < reaches[:, None] + _ONE_MORE
        self.sizes[strips] = 0
