"""Tracks a board between pictures by matching features. Unlike the lattice, it cannot slip by a point."""

import cv2
import numpy as np

from vision.geometry import CANVAS_CORNERS, WIDTH, BoardView, mapped
from vision.nets import FELT_PX, Array

_FEATURES, _LEAST_MATCHED = 1000, 60
_MATCHED_PX = 2.0  # On the canvas.
_LEAST_SPREAD = 0.4  # Of the felt. What is matched at one end says little of the other.


def track_board(view: BoardView, before: Array, image: Array) -> BoardView | None:
    """Returns the view of the canvas `before`, moved as the picture has; None if little matches."""
    finder = cv2.ORB.create(_FEATURES, nlevels=2, edgeThreshold=16, fastThreshold=8)
    # Match only the felt: the table stays put when the board is pushed, and may have more features.
    felt = cv2.fillConvexPoly(np.zeros(before.shape[:2], np.uint8), CANVAS_CORNERS.astype(int), 255)
    (old, old_descriptors), (new, new_descriptors) = (
        finder.detectAndCompute(cv2.cvtColor(canvas, cv2.COLOR_BGR2GRAY), felt)
        for canvas in (before, view.straighten(image))
    )
    if min(len(old), len(new)) < _LEAST_MATCHED:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old_descriptors, new_descriptors)
    if len(pairs) < _LEAST_MATCHED:
        return None
    here = np.array([old[pair.queryIdx].pt for pair in pairs], np.float32)
    there = np.array([new[pair.trainIdx].pt for pair in pairs], np.float32)
    matrix, fits = cv2.findHomography(here, there, cv2.RANSAC, _MATCHED_PX)
    matched = here[fits.ravel() > 0]
    if len(matched) < _LEAST_MATCHED or (
        cv2.contourArea(cv2.convexHull(matched)) < _LEAST_SPREAD * FELT_PX[0] * FELT_PX[1]
    ):
        return None
    corners = mapped(view.canvas_to_px @ matrix, CANVAS_CORNERS)
    return BoardView(corners, view.size_px, view.bar / WIDTH, view.margin / WIDTH)
