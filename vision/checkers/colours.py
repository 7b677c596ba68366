"""Learns this board's colours and where its lamp is mirrored, and so which checkers are the light ones."""

import cv2
import numpy as np

from referee.sighting import Colours, Rgb
from vision.checkers.appearance import CheckerTops, sample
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
_LAMP_COST, _EXTRA_CHECKER_COST, _RELEARN_COST = 5.0, 2.0, 2.0
_ODD_ONE = 6.0  # The most for one column, since marbled checkers may look like neither set.
_WASHED_OUT = 0.6  # Glare that makes black a light grey.


def _lab(bgr: Array) -> Array:
    lab: Array = cv2.cvtColor(bgr[None].astype(np.float32) / 255, cv2.COLOR_BGR2Lab)[0] * _WEIGHTS
    return lab


def _rgb(bgr: Array) -> Rgb:
    return int(bgr[2]), int(bgr[1]), int(bgr[0])


def _discounted(opinions: Array, glare: Array) -> Array:
    """Discounts the net's votes for light under glare, where it takes dark checkers for light ones."""
    return np.where(opinions > 0, opinions * (1 - 2 * glare).clip(0), opinions)


class Palette:
    """Remembers the two sets' colours, for when only one set is left on the board."""

    def __init__(self) -> None:
        self._sets: Array | None = None  # BGR: light, dark.
        self._lamp = 0
        self.is_dazzled = False  # Some checker is all but washed out.
        self._learnt_from = 3  # Checkers. It learns again only from a board with more.

    def relearn(self) -> None:
        """Has the colours learnt again at the next chance, because the light may have changed."""
        self._learnt_from = 3

    def _best_fit(self, tops: Array, centres: Array, opinions: Array, counts: Array) -> tuple[Array, int]:
        """The two colours and the lamp that best explain how these columns look."""
        colours = tops if self._sets is None else np.vstack([tops, self._sets])
        glare, weights = glare_at(LAMPS, centres), np.sqrt(counts, dtype=np.float32)
        misfit = misfits(colours, tops)
        costs = np.minimum(in_light(misfit, glare), _ODD_ONE) * weights
        first, second = np.triu_indices(len(colours), 1)
        one, other = costs[:, first], costs[:, second]
        in_first = (one < other) @ counts
        too_many = (np.maximum(in_first, counts.sum() - in_first) - _FULL_SET).clip(0)
        totals = np.minimum(one, other).sum(2) + _EXTRA_CHECKER_COST * too_many
        votes = _discounted(opinions, glare) * weights * _NET_TEACHES
        totals -= np.abs(np.where(one < other, votes[:, None], -votes[:, None]).sum(2))
        totals += np.abs(votes).sum(1, keepdims=True)
        if self._sets is not None:  # Charge for leaving the known colours: light seldom changes them much.
            relearn_costs = np.append(_RELEARN_COST + misfit[-2:, :, 0].min(0), (0, 0))
            totals += relearn_costs[first] + relearn_costs[second]
        totals[1:] += _LAMP_COST
        if self._lamp > 0:
            totals[self._lamp] -= _LAMP_COST + _RELEARN_COST
        lamp, pair = np.unravel_index(totals.argmin(), totals.shape)
        return colours[[first[pair], second[pair]]], int(lamp)

    def _learn(self, tops: Array, centres: Array, opinions: Array, columns: Array) -> None:
        members = sorted((columns == column for column in np.unique(columns)), key=sum)[-_MOST_COLUMNS:]
        if len(members) < 2:
            return
        sets, lamp = self._best_fit(
            np.array([np.median(tops[own], 0) for own in members]),
            np.array([centres[own].mean(0) for own in members]),
            np.array([opinions[own].mean() for own in members]),
            np.sum(members, 1),
        )
        first, second = _lab(sets)
        apart = np.linalg.norm(first - second) * 140 / (first[0] + second[0] + 40)
        if apart < _TWO_SETS / (2 if len(tops) > _FULL_SET + 1 else 1):  # So many cannot all be one set.
            return
        swap = (first - second) @ _LIGHTER < 0
        if (
            self._sets is not None
        ):  # Keep the earlier order, or sets of like lightness could swap in mid-game.
            before = _lab(self._sets)
            swap = (first - second) @ (before[0] - before[1]) < 0
        self._sets, self._lamp, self._learnt_from = sets[::-1] if swap else sets, lamp, len(tops)

    def lightness(self, tops: CheckerTops, opinions: Array, trusted: Array, columns: Array) -> Array:
        """For each checker, the logit that it is a light one.

        `opinions` are the net's. Checkers with the same number in `columns` stand on one point.
        """
        opinion: Array = np.log((opinions + 0.01) / (1.01 - opinions))
        light = np.count_nonzero(opinion[trusted] > 0)
        shows_both = self._sets is None or 1 < light < trusted.sum() - 1
        if trusted.sum() > self._learnt_from and shows_both:
            self._learn(tops.colours[trusted], tops.centres[trusted], opinion[trusted], columns[trusted])
        if self._sets is None:
            return opinion
        glare = glare_at(LAMPS[[self._lamp]], tops.centres)
        self.is_dazzled = bool((glare[0, trusted] > _WASHED_OUT).any())
        ((as_light, as_dark),) = in_light(misfits(self._sets, tops.colours), glare)
        by_colour = (as_dark - as_light).clip(-6, 6)
        # The net counts only as far as it agrees with the colours on this board as a whole.
        agreement = np.mean(np.sign(opinion[trusted]) == np.sign(by_colour[trusted])) if trusted.any() else 1
        trust = _NET_COUNTS * np.clip(4 * agreement - 2.8, 0, 1)
        pooled: Array = by_colour + _discounted(opinion, glare[0]) * trust
        return pooled

    def colours(self, view: BoardView, canvas: Array, reaches: Array) -> Colours | None:
        """Returns the colours of the felt, the points and the two sets, once the sets are known.

        The felt is sampled between the points and the points where no checker is.
        """
        if self._sets is None:
            return None
        across = np.concatenate([view.columns, view.columns[::-1]])
        far = np.arange(24) < 12
        points = sample(canvas, view.on_canvas(np.stack([across, np.where(far, 1.6, view.depth - 1.6)], 1)))
        between = np.stack([across + 0.45, np.where(far, 0.42, 0.58) * view.depth], 1)
        felt = sample(canvas, view.on_canvas(between))
        empty = [points[start::2][reaches[start::2] <= max(0.8, reaches[start::2].min())] for start in (0, 1)]
        even, odd = (_rgb(np.median(samples, 0)) for samples in empty)
        return Colours(_rgb(np.median(felt, 0)), (even, odd), _rgb(self._sets[0]), _rgb(self._sets[1]))
