"""The colours of the cube, by which it is known again whichever face is up."""

import math

import numpy as np

from vision.nets import Array

_VARIES = (0.12, 0.6)  # As logarithms: how much one thing's tint and brightness do.
_BLACK = 8.0  # Levels, below which differences are noise.


class Appearance:
    def __init__(self, patch: Array) -> None:
        """Describes `patch`, a square with an even side from the middle of the cube."""
        levels = np.log(patch.reshape(-1, 3) + _BLACK)
        self._shades = levels[levels.sum(1).argsort()].reshape(4, -1, 3).mean(1)  # From dark to bright.

    def resembles(self, other: "Appearance") -> float:
        """Returns the similarity, from 0 to 1. One object in two places gives about a half."""
        apart = self._shades - other._shades
        tint = math.sqrt(np.square(apart - apart.mean(1, keepdims=True)).mean())
        signs = (tint, apart.mean())
        return math.exp(-math.hypot(*np.divide(signs, _VARIES)))
