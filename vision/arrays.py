"""Operations on masks."""

import cv2
import numpy as np

from vision.nets import Array

_SQUARE = np.ones((3, 3), np.uint8)


def grown(mask: Array, by: int) -> Array:
    """Returns the mask dilated by `by` elements."""
    return cv2.dilate(mask.view(np.uint8), _SQUARE, iterations=by).view(bool)


def patches(maybe: Array, plain: Array, least: int) -> Array:
    """Returns the connected components of `maybe` that hold more than `least` elements of `plain`.

    `plain` must lie inside `maybe`.
    """
    if np.count_nonzero(plain) <= least:
        return np.zeros(maybe.shape, bool)
    count, labels = cv2.connectedComponents(maybe.view(np.uint8))
    return np.take(np.bincount(labels[plain], minlength=count) > least, labels.astype(int))
