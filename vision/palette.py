"""Learns this board's colours, and with them which checkers are the light ones."""

import cv2
import numpy as np

from referee.sighting import Colours, Rgb
from vision.geometry import BoardView
from vision.nets import Array

# Where a checker's face is sampled, in canvas pixels from its centre: four rings of twelve.
_ANGLES = np.arange(12) * np.pi / 6
_RINGS = np.multiply.outer((3, 6, 9, 11.5), np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1))
# Shade scales a colour, and glare adds white to it. Each way that it may be lit, and how unlikely that is.
_SHADES, _GLARES = np.reshape(np.meshgrid(np.linspace(-2, 1, 16), np.linspace(0, 0.95, 16) ** 2), (2, -1, 1))
_LIT_COSTS = (2 * np.log1p((_SHADES / 0.6) ** 2) + 3.2 * _GLARES**0.25)[:, 0]
_HUE_NOISE, _LEVEL_NOISE = 4.0, 10.0  # Levels by which checkers of one set differ, in the same light.
_IN_NOISES = np.column_stack([(np.eye(3) - 1 / 3) / _HUE_NOISE, np.full(3, 1 / 3 / _LEVEL_NOISE)])
_NET_COUNTS = 0.5  # It is fooled by glare too.
_FULL_SET = 15
_TWO_SETS = 22.0  # Lab distance from which two groups of checkers are two colours, not light and shade.
_WEIGHTS = np.array([0.7, 1, 1])  # Shadows and glare change lightness more than hue.


def _sample(canvas: Array, spots: Array) -> Array:
    x, y = np.moveaxis(np.clip(spots, 0, np.array(canvas.shape[1::-1]) - 1).astype(int), -1, 0)
    pixels: Array = canvas[y, x]
    return pixels


def _lab(bgr: Array) -> Array:
    lab: Array = cv2.cvtColor(bgr[None].astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[0] * _WEIGHTS
    return lab


def _rgb(bgr: Array) -> Rgb:
    return int(bgr[2]), int(bgr[1]), int(bgr[0])


def _cost(faces: Array, colour: Array) -> Array:
    """The negative log chance that checkers of a colour look so, in whatever light would best explain it."""
    lit = 255 * np.sqrt(((colour / 255) ** 2 * np.exp(_SHADES) + _GLARES).clip(0, 1))
    seen, due = faces @ _IN_NOISES, lit @ _IN_NOISES
    squares = (seen**2).sum(1)[:, None] + (due**2).sum(1) - 2 * seen @ due.T
    costs: Array = (4 * np.log1p(squares / 8) + _LIT_COSTS).min(1)
    return costs


def _settled(lab: Array, first: Array) -> tuple[float, Array]:
    """From a guess at which checkers are one set: the spread within the two sets, and a better guess."""
    for _ in range(3):
        if min(first.sum(), (~first).sum()) < 2:
            return np.inf, first
        misses = np.linalg.norm(lab[:, None] - [np.median(lab[first], 0), np.median(lab[~first], 0)], axis=2)
        first = misses.argmin(1) == 0
    return float(misses.min(1).sum()) if min(first.sum(), (~first).sum()) > 1 else np.inf, first


class Faces:
    """How each checker looks, whichever way it is turned."""

    def __init__(self, canvas: Array, centres: Array) -> None:
        rings = _sample(canvas, centres[:, None, None] + _RINGS + 0.5)
        self.colours = np.median(rings[:, :3].reshape(-1, 36, 3), 1) if len(centres) else np.zeros((0, 3))
        levels = np.log(rings + 20.0)
        means = levels.mean(2).reshape(-1, 12)
        self._looks = np.hstack([means - means.mean(1, keepdims=True) / 2, 2 * levels.mean(3).std(2)])

    def distances(self, plain: Array) -> Array:
        """How far each is from looking like one of the `plain` others: 0.02 for twins, 1 with no others."""
        apart = np.sqrt(((self._looks[:, None] - self._looks) ** 2).mean(2))
        np.fill_diagonal(apart, np.inf)
        distances: Array = apart[:, plain].min(1, initial=0.3 if plain.any() else 1) + 0.02
        return distances


class Palette:
    """Remembers the two sets' colours, for when only one set is left on the board."""

    def __init__(self) -> None:
        self._sets: Array | None = None  # BGR: light, dark.
        self._learnt_from = 3  # Checkers. A fuller board teaches better.

    def doubt(self) -> None:
        """The light may have changed, so learn again at the next chance."""
        self._learnt_from = 3

    def _learn(self, faces: Array, light: Array) -> None:
        if self._sets is not None and min(light.sum(), (~light).sum()) < 2:
            return
        lab = _lab(faces)
        # The net may take both sets for light, or split one of them, so the colours also get a say.
        centred = lab - lab.mean(0)
        along = centred @ np.linalg.svd(centred, full_matrices=False)[2][0]
        splits = [
            _settled(lab, start) for start in (light, along > 0, along > (along.min() + along.max()) / 2)
        ]
        spread, light = min(splits, key=lambda split: split[0])
        if spread == np.inf:
            return
        sets = np.array([np.median(faces[light], 0), np.median(faces[~light], 0)])
        first, second = _lab(sets)
        apart = np.linalg.norm(first - second) * 140 / (first[0] + second[0] + 40)
        if apart < _TWO_SETS / (2 if len(faces) > _FULL_SET + 1 else 1):  # So many cannot all be one set.
            return
        swap = first[0] < second[0]
        if self._sets is not None:  # Sets of much the same lightness must not trade names in mid-game.
            before = _lab(self._sets)
            swap = (first - second) @ (before[0] - before[1]) < 0
        self._sets, self._learnt_from = sets[::-1] if swap else sets, len(faces)

    def lightness(self, faces: Array, opinions: Array, trusted: Array) -> Array:
        """For each checker, the logit that it is a light one. `opinions` are the net's."""
        opinion: Array = np.log((opinions + 0.01) / (1.01 - opinions))
        if trusted.sum() > self._learnt_from:
            self._learn(faces[trusted], opinion[trusted] > 0)
        if self._sets is None:
            return opinion
        by_colour = (_cost(faces, self._sets[1]) - _cost(faces, self._sets[0])).clip(-6, 6)
        # The net counts only as far as it agrees with the colours on this board as a whole.
        agreement = np.mean(np.sign(opinion[trusted]) == np.sign(by_colour[trusted])) if trusted.any() else 1
        pooled: Array = by_colour + opinion * _NET_COUNTS * np.clip(4 * agreement - 2.8, 0, 1)
        return pooled

    def colours(self, view: BoardView, canvas: Array, reaches: Array) -> Colours | None:
        """The felt is sampled between the points and the points where no checker is."""
        if self._sets is None:
            return None
        across = np.concatenate([view.columns, view.columns[::-1]])
        far = np.arange(24) < 12
        points = _sample(canvas, view.on_canvas(np.stack([across, np.where(far, 1.6, view.depth - 1.6)], 1)))
        between = np.stack([across + 0.45, np.where(far, 0.42, 0.58) * view.depth], 1)
        felt = _sample(canvas, view.on_canvas(between))
        bare = [points[start::2][reaches[start::2] <= max(0.8, reaches[start::2].min())] for start in (0, 1)]
        even, odd = (_rgb(np.median(samples, 0)) for samples in bare)
        return Colours(_rgb(np.median(felt, 0)), (even, odd), _rgb(self._sets[0]), _rgb(self._sets[1]))
