"""Learns the colours of the two sets. They settle which is the light one, and check the counter's opinion."""

import cv2
import numpy as np

from referee.sighting import Colours, Rgb
from vision.geometry import BoardView
from vision.nets import Array

_ANGLES = np.arange(12) * np.pi / 6
_TOP = np.multiply.outer((3, 6, 9), np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)).reshape(-1, 2)
_LIGHTER = np.array([1, 0, 0.28])  # In Lab. Of red and blue, which are equally bright, the warmer is light.
_ENOUGH, _TWO_SETS = 3, 3.0  # Checkers of each set, and the cost of one's colour passing for the other's.
_MOST, _WEIGHT = 6.0, 0.7  # Of one checker's colour as log odds, and of that beside the counter's.
_UNLIKE = 5.0  # The cost from which a thing is not of a set's colour.
_WASHED_OUT = 140  # The level that so much glare would give to black: a light grey.

# Shade scales a colour, and glare adds white to it. Glare is measured by how bright it would make black.
_SHADES, _GLARES = np.linspace(-2, 1, 16), np.linspace(0, 0.95, 16)
_LIGHT_COSTS = (2 * np.log1p((_SHADES[:, None] / 0.6) ** 2) + 3 * np.sqrt(_GLARES)).astype(np.float32)
_HUE_NOISE, _LEVEL_NOISE = 4.0, 10.0  # Levels by which checkers of one set differ, in the same light.
_IN_NOISES = np.column_stack([(np.eye(3) - 1 / 3) / _HUE_NOISE, np.full(3, 1 / 3 / _LEVEL_NOISE)])


def _sample(canvas: Array, spots: Array) -> Array:
    x, y = np.moveaxis(np.clip(spots, 0, np.array(canvas.shape[1::-1]) - 1).astype(int), -1, 0)
    pixels: Array = canvas[y, x]
    return pixels


def top_colours(canvas: Array, centres: Array) -> Array:
    """Returns the BGR colour of the checker at each of these pixels."""
    middles: Array = np.sort(_sample(canvas, centres[:, None] + _TOP + 0.5), 1)[:, 9:27].mean(1)
    return middles


def are_dazzled(dark_tops: Array) -> bool:
    """Whether glare all but washes out some of these dark checkers, against the darkest of them."""
    return len(dark_tops) > 1 and bool(np.ptp(dark_tops.min(1) ** 2) > _WASHED_OUT**2)


def _rgb(bgr: Array) -> Rgb:
    return int(bgr[2]), int(bgr[1]), int(bgr[0])


def _misfits(sets: Array, tops: Array) -> Array:
    """Returns the negative log chance that a checker looks so, by set and top, in the likeliest light."""
    shaded = np.multiply.outer(np.exp(_SHADES), (sets / 255) ** 2)[:, :, None]
    due = (255 * np.sqrt((shaded + _GLARES[:, None] ** 2).clip(0, 1)) @ _IN_NOISES).astype(np.float32)
    seen = (tops @ _IN_NOISES).astype(np.float32)
    squares = (seen**2).sum(1) + (due**2).sum(-1, keepdims=True) - 2 * due @ seen.T
    costs: Array = (4 * np.log1p(squares / 8) + _LIGHT_COSTS[:, None, :, None]).min((0, 2))
    return costs


class CheckerSets:
    """The colours of the light set and the dark. They follow the light, but never change places."""

    def __init__(self) -> None:
        self._sets: Array | None = None  # BGR: light, dark.
        self._is_settled = False
        self.are_swapped = False  # The counter calls the dark set the light one.

    @property
    def tops(self) -> Array | None:
        """The BGR colours of the light set and the dark, once they are known."""
        return self._sets

    def lightness(self, tops: Array) -> Array:
        """Returns the log odds that each checker is light, by its colour; or 0 until the sets are known."""
        if self._sets is None:
            return np.zeros(len(tops))
        as_light, as_dark = _misfits(self._sets, tops)
        odds: Array = _WEIGHT * (as_dark - as_light).clip(-_MOST, _MOST)
        return odds

    def members(self, tops: Array) -> tuple[Array, Array]:
        """Returns which of these have the light set's colour, and which the dark's. Some have neither."""
        costs = np.full((2, len(tops)), np.inf) if self._sets is None else _misfits(self._sets, tops)
        return costs[0] < costs[1].clip(max=_UNLIKE), costs[1] < costs[0].clip(max=_UNLIKE)

    def weighed(self, opinions: Array, tops: Array, slots: Array, learn: bool) -> Array:
        """Returns the log odds that each slot's checkers are light, from the counter's and their colours.

        `slots` says where each top stands. `learn`: the light may have changed.
        """
        pooled = self._pooled(opinions, tops, slots)
        if not self._is_settled:
            pooled = -opinions if self.are_swapped else opinions
        for _ in range(2 if learn or not self._is_settled else 0):
            self._learn(tops[pooled[slots] > 0], tops[pooled[slots] <= 0])
            pooled = self._pooled(opinions, tops, slots)
        return pooled

    def _pooled(self, opinions: Array, tops: Array, slots: Array) -> Array:
        by_colour = self.lightness(tops)
        called_light = (opinions[slots] > 0) != self.are_swapped
        # Shade or glare can make one set look like the other, but not each like the other.
        least = _WEIGHT * _MOST if self._is_settled else 0
        if min(-by_colour[called_light].sum(), by_colour[~called_light].sum()) > least:
            self.are_swapped = not self.are_swapped
        sizes = np.bincount(slots, minlength=len(opinions)).clip(1)
        together = np.bincount(slots, by_colour, len(opinions)) / np.sqrt(sizes)  # They share their light.
        pooled: Array = together + (-opinions if self.are_swapped else opinions)
        return pooled

    def _learn(self, light: Array, dark: Array) -> None:
        fewest = min(len(light), len(dark))
        if fewest < (_ENOUGH if self._is_settled else 1):
            return
        sets = np.array([np.median(light, 0), np.median(dark, 0)])
        costs = _misfits(sets, sets)
        are_two = min(costs[0, 1], costs[1, 0]) > _TWO_SETS
        if not self._is_settled:
            first, second = cv2.cvtColor(sets[None].astype(np.uint8), cv2.COLOR_BGR2Lab)[0].astype(int)
            self._sets = sets if (first - second) @ _LIGHTER > 0 else sets[::-1]
            self._is_settled = bool(are_two and fewest >= _ENOUGH)
        elif are_two:
            self._sets = sets

    def colours(self, view: BoardView, canvas: Array, reaches: Array) -> Colours | None:
        """Returns the colours of the felt, the points and the two sets, once the sets are known.

        The felt is sampled between the points and the points where no checker is.
        """
        if self._sets is None:
            return None
        across = np.concatenate([view.columns, view.columns[::-1]])
        far = np.arange(24) < 12
        points = _sample(canvas, view.on_canvas(np.stack([across, np.where(far, 1.6, view.depth - 1.6)], 1)))
        between = np.stack([across + 0.45, np.where(far, 0.42, 0.58) * view.depth], 1)
        felt = _sample(canvas, view.on_canvas(between))
        empty = [points[start::2][reaches[start::2] <= max(0.8, reaches[start::2].min())] for start in (0, 1)]
        even, odd = (_rgb(np.median(samples, 0)) for samples in empty)
        return Colours(_rgb(np.median(felt, 0)), (even, odd), _rgb(self._sets[0]), _rgb(self._sets[1]))
