"""Evens out the light between two small pictures of one scene."""

import cv2
import numpy as np

from vision.nets import Array

_DEEPEST = 2.5  # The most that a lamp's flicker changes the light by.
_DARKEST = 4.0  # Levels added to both pictures, so that noise in the black is no change of light.


def without_bands(thumb: Array, other: Array, share: float = 1.0) -> Array:
    """Returns the picture with each row, and then each column, as bright as the other's.

    A flickering lamp lays bands along the sensor's rows, which are the picture's columns if it is upright.
    `share` is how much of the difference to take out.
    """
    ratios = (other[..., 1] + np.float32(_DARKEST)) / (thumb[..., 1] + np.float32(_DARKEST))
    rows = np.median(ratios, 1, keepdims=True)
    gains = (rows * np.median(ratios / rows, 0, keepdims=True)).clip(1 / _DEEPEST, _DEEPEST) ** share
    return cv2.multiply(thumb, cv2.merge([gains] * 3), dtype=cv2.CV_8U)
