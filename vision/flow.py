"""Measures how far a picture has moved since an earlier one, whatever the light has done."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.nets import Array

_MOST_FEATURES, _LEAST_MATCHED, _LEAST_SHARE = 90, 12, 0.25
_WINDOW, _LEVELS = (11, 11), 2
_LIGHT_PX, _BLACK = 11, 20.0  # Light is even over so many pixels; below this level there is only noise.
_UNLIKE = 12.0  # Evened levels by which a feature's window differs, on average, once it shows another thing.
_MATCHED_PX = 0.7
# How much of the features' area the matches must span: to tell a shift and a turn, and to tell perspective.
_SPREAD_FOR_SHIFT, _SPREAD_FOR_PERSPECTIVE = 0.2, 0.6


class Shift(NamedTuple):
    matrix: Array  # The homography from the earlier picture to the later.
    matched: float  # The share of the features that moved with it.


def _evened(picture: Array) -> Array:
    """Returns the grey picture divided by its local light."""
    grey = cv2.add(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.array(_BLACK))
    return cv2.divide(grey, cv2.blur(grey, (_LIGHT_PX,) * 2), scale=128)


def spread(spots: Array) -> float:
    """Returns the area that the spots span."""
    return cv2.contourArea(cv2.convexHull(spots))


class Features:
    """The sharp corners of one small picture, to be found again in later ones."""

    def __init__(self, picture: Array, mask: Array | None = None) -> None:
        self._picture = _evened(picture)
        spots = cv2.goodFeaturesToTrack(self._picture, _MOST_FEATURES, 0.02, _WINDOW[0], mask=mask)
        self._spots = np.zeros((0, 2), np.float32) if spots is None else spots.reshape(-1, 2)

    def shift_to(self, picture: Array) -> Shift | None:
        """Returns how the picture has moved, by a few pixels; None if too little of it is found."""
        least = max(_LEAST_MATCHED, _LEAST_SHARE * len(self._spots))
        if len(self._spots) < least:
            return None
        there, found, unlike = cv2.calcOpticalFlowPyrLK(
            self._picture,
            _evened(picture),
            self._spots,
            self._spots.copy(),
            winSize=_WINDOW,
            maxLevel=_LEVELS,
        )
        alike = (found.ravel() > 0) & (unlike.ravel() < _UNLIKE)
        here, there = self._spots[alike], there[alike]
        if len(here) < least:
            return None
        matrix, fits = cv2.findHomography(here, there, cv2.RANSAC, _MATCHED_PX, maxIters=200)
        if matrix is None:
            return None
        here, there = here[fits.ravel() > 0], there[fits.ravel() > 0]
        if len(here) < least or (span := spread(here) / (spread(self._spots) + 1)) < _SPREAD_FOR_SHIFT:
            return None
        if span < _SPREAD_FOR_PERSPECTIVE:
            matrix = np.vstack([cv2.estimateAffinePartial2D(here, there)[0], (0, 0, 1)])
        return Shift(matrix, len(here) / len(self._spots))
