"""Describes each checker's top by features that do not depend on how it is turned."""

from functools import cached_property

import numpy as np

from vision.board.rim import Rim
from vision.nets import Array

# Where a top is sampled, in canvas pixels from its centre: four rings of twelve.
_ANGLES = np.arange(12) * np.pi / 6
_RINGS = np.multiply.outer((3, 6, 9, 11.5), np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1))
_UNLIKE = 0.35  # More makes no difference.
_BLACK = 8  # Levels, below which differences are noise.


def sample(canvas: Array, spots: Array) -> Array:
    x, y = np.moveaxis(np.clip(spots, 0, np.array(canvas.shape[1::-1]) - 1).astype(int), -1, 0)
    pixels: Array = canvas[y, x]
    return pixels


class CheckerTops:
    """The tops of several possible checkers. `features` has shape (N, 16)."""

    def __init__(
        self, canvas: Array, centres: Array, rim: Rim | None = None, on_bar: Array | bool = False
    ) -> None:
        """Samples each top. The part that the rim hides is filled with the mean of the rest."""
        self.centres, spots = centres, centres[:, None, None] + _RINGS + 0.5
        self._rings, self.rim = sample(canvas, spots), rim
        self.cut_off = np.zeros(len(centres))  # The share of each that is hidden.
        if rim and (hidden := rim.hide(spots) & ~np.reshape(on_bar, (-1, 1, 1))).any():
            weights = (~hidden + 1e-3)[..., None]
            rest = (self._rings * weights).sum((1, 2), keepdims=True) / weights.sum((1, 2), keepdims=True)
            self._rings, self.cut_off = np.where(hidden[..., None], rest, self._rings), hidden.mean((1, 2))
        levels = np.log(self._rings + np.float32(_BLACK))
        means = levels.mean(2).reshape(-1, 12)
        self.features = np.hstack([means - means.mean(1, keepdims=True) / 2, 2 * levels.mean(3).std(2)])

    @cached_property
    def colours(self) -> Array:
        middles: Array = np.sort(self._rings[:, :3].reshape(-1, 36, 3), 1)[:, 9:27].mean(1)
        return middles

    def apart(self, features: Array, own: Array | slice = slice(None)) -> Array:
        """Returns distances, by top and by row of `features`, which may hold other rows for each top."""
        apart: Array = np.sqrt(((self.features[own, None] - features) ** 2).mean(2))
        return apart

    @cached_property
    def _from_others(self) -> Array:
        apart = self.apart(self.features)
        np.fill_diagonal(apart, np.inf)
        return apart

    def distances(self, among: Array, rank: int = 0) -> Array:
        """Returns each top's distance from the most alike of those in `among`; 0.02 if identical.

        With `rank` 1 it is from the second most alike.
        """
        apart = np.hstack([self._from_others[:, among], np.full((len(among), rank + 1), _UNLIKE)])
        distances: Array = np.sort(apart, 1)[:, rank] + 0.02
        return distances
