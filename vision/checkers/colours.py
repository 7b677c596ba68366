"""Learns this board's colours and where its lamp is mirrored, and so which checkers are the light ones."""

import cv2
import numpy as np

from referee.sighting import Colours, Rgb
from vision.checkers.appearance import Faces, sample
from vision.checkers.lighting import LAMPS, glare_at, in_light, misfits
from vision.geometry import BoardView
from vision.nets import Array

_NET_COUNTS, _NET_TEACHES = 0.5, 0.25  # The weight of its opinion, of one checker and in learning the sets.
_FULL_SET = 15
_MOST_COLUMNS = 18  # The search grows with their cube, and scattered checkers are a column each.
_TWO_SETS = 22.0  # Lab distance from which two groups of checkers are two colours, not light and shade.
_WEIGHTS = np.array([0.7, 1, 1])  # Shadows and glare change lightness more than hue.
_LIGHTER = np.array([1, 0, 0.08])  # Of red and blue, which are equally bright, the warmer is the light set.
# Costs: of a lamp that is mirrored, of each checker too many in a set, and of unlearning a colour or a lamp.
_A_LAMP, _TOO_MANY, _UNLEARNT = 5.0, 2.0, 2.0
_ODD_ONE = 6.0  # The most for one column, since marbled checkers may look like neither set.
_WASHED_OUT = 0.6  # Glare that makes black a light grey.


def _lab(bgr: Array) -> Array:
    lab: Array = cv2.cvtColor(bgr[None].astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[0] * _WEIGHTS
    return lab


def _rgb(bgr: Array) -> Rgb:
    return int(bgr[2]), int(bgr[1]), int(bgr[0])


def _believed(opinions: Array, glare: Array) -> Array:
    """The net takes a dark checker under glare for a light one."""
    return np.where(opinions > 0, opinions * (1 - 2 * glare).clip(0), opinions)


class Palette:
    """Remembers the two sets' colours, for when only one set is left on the board."""

    def __init__(self) -> None:
        self._sets: Array | None = None  # BGR: light, dark.
        self._lamp = 0
        self.is_dazzled = False  # Some checker is all but washed out.
        self._learnt_from = 3  # Checkers. A fuller board teaches better.

    def doubt(self) -> None:
        """The light may have changed, so learn again at the next chance."""
        self._learnt_from = 3

    def _best_story(self, faces: Array, centres: Array, opinions: Array, counts: Array) -> tuple[Array, int]:
        """The two colours and the lamp that best explain how these columns look."""
        colours = faces if self._sets is None else np.vstack([faces, self._sets])
        glare, weights = glare_at(LAMPS, centres), np.sqrt(counts, dtype=np.float32)
        misfit = misfits(colours, faces)
        costs = np.minimum(in_light(misfit, glare), _ODD_ONE) * weights
        first, second = np.triu_indices(len(colours), 1)
        one, other = costs[:, first], costs[:, second]
        in_first = (one < other) @ counts
        too_many = (np.maximum(in_first, counts.sum() - in_first) - _FULL_SET).clip(0)
        totals = np.minimum(one, other).sum(2) + _TOO_MANY * too_many
        votes = _believed(opinions, glare) * weights * _NET_TEACHES
        totals -= np.abs(np.where(one < other, votes[:, None], -votes[:, None]).sum(2))
        totals += np.abs(votes).sum(1, keepdims=True)
        if self._sets is not None:  # Light changes a set's colour, but seldom out of all recognition.
            unlearnt = np.append(_UNLEARNT + misfit[-2:, :, 0].min(0), (0, 0))
            totals += unlearnt[first] + unlearnt[second]
        totals[1:] += _A_LAMP
        totals[self._lamp] -= (_A_LAMP + _UNLEARNT) * (self._lamp > 0)
        lamp, pair = np.unravel_index(totals.argmin(), totals.shape)
        return colours[[first[pair], second[pair]]], int(lamp)

    def _learn(self, faces: Array, centres: Array, opinions: Array, columns: Array) -> None:
        members = sorted((columns == column for column in np.unique(columns)), key=sum)[-_MOST_COLUMNS:]
        if len(members) < 2:
            return
        sets, lamp = self._best_story(
            np.array([np.median(faces[own], 0) for own in members]),
            np.array([centres[own].mean(0) for own in members]),
            np.array([opinions[own].mean() for own in members]),
            np.sum(members, 1),
        )
        first, second = _lab(sets)
        apart = np.linalg.norm(first - second) * 140 / (first[0] + second[0] + 40)
        if apart < _TWO_SETS / (2 if len(faces) > _FULL_SET + 1 else 1):  # So many cannot all be one set.
            return
        swap = (first - second) @ _LIGHTER < 0
        if self._sets is not None:  # Sets of much the same lightness must not trade names in mid-game.
            before = _lab(self._sets)
            swap = (first - second) @ (before[0] - before[1]) < 0
        self._sets, self._lamp, self._learnt_from = sets[::-1] if swap else sets, lamp, len(faces)

    def lightness(self, faces: Faces, opinions: Array, trusted: Array, columns: Array) -> Array:
        """For each checker, the logit that it is a light one.

        `opinions` are the net's. Checkers with the same number in `columns` stand on one point.
        """
        opinion: Array = np.log((opinions + 0.01) / (1.01 - opinions))
        light = np.count_nonzero(opinion[trusted] > 0)
        shows_both = self._sets is None or 1 < light < trusted.sum() - 1
        if trusted.sum() > self._learnt_from and shows_both:
            self._learn(faces.colours[trusted], faces.centres[trusted], opinion[trusted], columns[trusted])
        if self._sets is None:
            return opinion
        glare = glare_at(LAMPS[[self._lamp]], faces.centres)
        self.is_dazzled = bool((glare[0, trusted] > _WASHED_OUT).any())
        ((as_light, as_dark),) = in_light(misfits(self._sets, faces.colours), glare)
        by_colour = (as_dark - as_light).clip(-6, 6)
        # The net counts only as far as it agrees with the colours on this board as a whole.
        agreement = np.mean(np.sign(opinion[trusted]) == np.sign(by_colour[trusted])) if trusted.any() else 1
        trust = _NET_COUNTS * np.clip(4 * agreement - 2.8, 0, 1)
        pooled: Array = by_colour + _believed(opinion, glare[0]) * trust
        return pooled

    def colours(self, view: BoardView, canvas: Array, reaches: Array) -> Colours | None:
        """The felt is sampled between the points and the points where no checker is."""
        if self._sets is None:
            return None
        across = np.concatenate([view.columns, view.columns[::-1]])
        far = np.arange(24) < 12
        points = sample(canvas, view.on_canvas(np.stack([across, np.where(far, 1.6, view.depth - 1.6)], 1)))
        between = np.stack([across + 0.45, np.where(far, 0.42, 0.58) * view.depth], 1)
        felt = sample(canvas, view.on_canvas(between))
        bare = [points[start::2][reaches[start::2] <= max(0.8, reaches[start::2].min())] for start in (0, 1)]
        even, odd = (_rgb(np.median(samples, 0)) for samples in bare)
        return Colours(_rgb(np.median(felt, 0)), (even, odd), _rgb(self._sets[0]), _rgb(self._sets[1]))
