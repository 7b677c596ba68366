"""Learns the empty board from the starting position, so that ornaments are not counted as checkers.

That position accounts for all thirty checkers, so whatever else makes a peak is part of the board.
"""

import cv2
import numpy as np

from referee.sighting import Checkers
from referee.start import STARTING_POINTS
from vision.board.background import likeness
from vision.nets import STRIDE, Array

# The starting position's stacks along a row: one side's points 1 to 12 are the other's 24 to 13.
_ROW = np.array(
    [STARTING_POINTS.get(point, 0) + STARTING_POINTS.get(25 - point, 0) for point in range(1, 13)]
)
_CHECKER_PX = 16  # Its radius on the canvas.
_SAME = (0.88, 0.95)  # In likeness.
# A black checker on a black point is as alike as that, so the empty place must have made a peak of its own.
_SHARE_OF_HEAT = (0.25, 0.4)


class EmptyBoard:
    def __init__(self) -> None:
        self._canvas: Array = np.zeros(0)
        self._heat: Array = np.zeros(0)
        self._files = np.zeros(13, bool)  # Those that held no checker; 12 is the bar.

    def learn(self, canvas: Array, heat: Array, checkers: Checkers) -> bool:
        """Keeps this view if no stack of the starting position is short. Returns whether it did."""
        counts = [abs(max(slot, key=slot.__getitem__)) if slot else 0 for slot in checkers.slots]
        for row in (_ROW, _ROW[::-1]):
            if (counts >= np.append(row, row[::-1])).all():
                self._canvas, self._heat = canvas.copy(), cv2.dilate(heat, np.ones((3, 3)))
                self._files = np.append(row == 0, True)
                return True
        return False

    def shows(self, canvas: Array, centres: Array, heat: Array, files: Array, doubtful: Array) -> Array:
        """Returns, from 0 to 1, how plainly each `doubtful` peak was there on the empty board."""
        found = np.zeros(len(centres))
        for index in np.flatnonzero(doubtful & self._files[files]):
            x, y = np.clip(centres[index] // STRIDE, 0, np.array(self._heat.shape[::-1]) - 1).astype(int)
            if share := np.interp(self._heat[y, x] / heat[index], _SHARE_OF_HEAT, (0, 1)):
                alike = likeness(canvas, self._canvas, centres[index], _CHECKER_PX)
                found[index] = share * np.interp(alike, _SAME, (0, 1))
        return found
