"""Remembers the first view of each part of a board, to rule out ornaments, latches and spare dice."""

import cv2
import numpy as np

from vision.geometry import CANVAS_PX, CELLS
from vision.nets import STRIDE, Array

_REACH_PX = 6  # On the canvas: a little less than a usual die.
_SAME = 16.0  # Levels by which no pixel differs, once the light is allowed for.
_CUBE_PX, _SAME_PATTERN = 12, 0.8  # Its reach, and the likeness of a place with no cube on it.
_SLIP_PX = 3  # By which a board may shift on the canvas when it is fitted again.


def look_alike(one: Array, other: Array, within: float = _SAME) -> bool:
    """Whether two small patches show the same thing."""
    one, other = (cv2.blur(patch, (3, 3)).astype(np.float32) for patch in (one, other))
    light = min(max((other.mean() + 1) / (one.mean() + 1), 0.7), 1.4)
    return bool(np.abs(one * light - other).max() < within)


def likeness(now: Array, before: Array, centre: Array, reach: int) -> float:
    """Returns the correlation of two canvases round a pixel. Shadows and a slight slip leave it near 1."""
    wider = reach + _SLIP_PX
    x, y = np.clip(centre, wider, np.array(CANVAS_PX) - wider - 1).astype(int)
    around = before[y - wider : y + wider + 1, x - wider : x + wider + 1]
    patch = now[y - reach : y + reach + 1, x - reach : x + reach + 1]
    return float(cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED).max())


class Background:
    def __init__(self) -> None:
        self._first = np.zeros((*CANVAS_PX[::-1], 3), np.uint8)  # Each part as it was first seen uncovered.
        self._known = np.zeros(CELLS, bool)
        self._now, self._seen_before = self._first, self._known

    def see(self, canvas: Array, covered: Array) -> None:
        new = ~(self._known | covered)
        self._now, self._seen_before, self._known = canvas, self._known, self._known | new
        if new.any():
            mask = cv2.resize(new.view(np.uint8), CANVAS_PX, interpolation=cv2.INTER_NEAREST)
            cv2.copyTo(canvas, mask, self._first)

    def holds(self, centre: Array) -> bool:
        """Whether this pixel of the canvas shows what it did in an earlier, first view of it."""
        x, y = np.clip(centre, _REACH_PX, np.array(CANVAS_PX) - _REACH_PX - 1).astype(int)
        if not self._seen_before[y // STRIDE, x // STRIDE]:
            return False
        box = np.s_[y - _REACH_PX : y + _REACH_PX + 1, x - _REACH_PX : x + _REACH_PX + 1]
        return look_alike(self._now[box], self._first[box])

    def is_printed(self, centre: Array) -> bool:
        """Whether a cube-sized pattern here was in the first view too.

        Unlike `holds`, it uses correlation, because a print's sharp edges show every slip and shadow.
        """
        x, y = np.clip(centre, 0, np.array(CANVAS_PX) - 1).astype(int) // STRIDE
        return (
            bool(self._seen_before[y, x])
            and likeness(self._now, self._first, centre, _CUBE_PX) > _SAME_PATTERN
        )
