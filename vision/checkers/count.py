"""Turns the checkers seen in each file of the board into the chance of each count on its two points.

A *file* is two points that face each other, and a *column* is the checkers on one point.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from referee.sighting import Counts
from vision import nets
from vision.nets import Array

_UNSEEN = 0.004  # The chance of a checker that left no trace on the maps.
_LEAST_CUT = 0.15  # In units, for the rim to hide a checker from the spotter.
_SECOND_PLACE = (1.2, 1.9)  # In checkers from the base.
_BEHIND_RIM = 0.85  # The chance of a checker before one that stands there.
_PILE_ODDS = (0.15, 0.15, 0.15, 0.15, 0.4, 2.0)  # By the length of the bottom layer.
_BY_LENGTH = 0.65  # How far a pile's count by length outweighs its count by sight.
_MISCOUNTED = (0.08, 0.72, 0.14, 0.06)  # By length: one too many, right, one and two too few.


@dataclass(frozen=True)
class CheckerReading:
    """One possible checker in a file. `down` is from the far edge, in board units."""

    down: float
    chance: float
    lightness: float  # A logit.
    hidden_beneath: tuple[float, float]  # The chances of at least one and at least two hidden beneath.
    raised: float  # The chance that it lies on others, squarely or across two.


def _total(column: list[CheckerReading]) -> Array:
    """The chance of each count, from 0 up."""
    chances = np.array([1 - _UNSEEN, _UNSEEN])
    for checker in column:
        one, two = checker.hidden_beneath[0], min(checker.hidden_beneath)
        chances = np.convolve(
            chances, [1 - checker.chance, *(checker.chance * np.array([1 - one, one - two, two]))]
        )
    return chances


def _piled(column: list[CheckerReading], base: float, pitch: float) -> Array:
    """As `_total`, allowing for a pile.

    Checkers that lie across two may hide them both, so the bottom layer is also counted by its length.
    """
    reach = max((abs(checker.down - base) for checker in column if checker.chance > 0.5), default=0)
    bottom = round(reach / pitch + 0.5)
    # Lower the odds of a pile on a short column: thick checkers look raised from a low camera.
    odds = _PILE_ODDS[min(bottom, len(_PILE_ODDS) - 1)]
    column = [
        replace(
            checker,
            hidden_beneath=(
                _scaled_odds(checker.hidden_beneath[0], odds),
                _scaled_odds(checker.hidden_beneath[1], odds),
            ),
        )
        for checker in column
    ]
    by_sight, on_top = _total(column), np.ones(1)
    for checker in column:
        one, two = (
            checker.chance * _scaled_odds(checker.raised, odds),
            checker.chance * min(checker.hidden_beneath),
        )
        on_top = np.convolve(on_top, [1 - max(one, two), max(one - two, 0), two])
    by_length = np.convolve(np.pad(on_top[1:], (bottom, 0)), _MISCOUNTED) if len(on_top) > 1 else np.zeros(1)
    size, trust = max(len(by_sight), len(by_length)), _BY_LENGTH * (1 - on_top[0])
    by_sight, by_length = (np.pad(part, (0, size - len(part))) for part in (by_sight, by_length))
    chances: Array = (1 - trust) * by_sight + _BY_LENGTH * by_length
    return chances


def _scaled_odds(chance: float, odds: float) -> float:
    """Returns the chance with its odds multiplied by `odds`."""
    return chance * odds / (chance * odds + 1 - chance)


def _counts(chances: dict[int, float]) -> Counts:
    return {count: chance for count, chance in chances.items() if chance > 1e-3}


def _signed(column: list[CheckerReading], base: float, pitch: float) -> Counts:
    """Returns the chance of each count, positive for light checkers and negative for dark."""
    # Cap the evidence for light lower than for dark: glare can turn a whole dark column white.
    signs = [max(checker.lightness, -5) * checker.chance for checker in column]
    light = nets.chance(
        max(min(sum(max(sign, 0) for sign in signs), 5.5) + sum(min(sign, 0) for sign in signs), -8)
    )
    total = _piled(column, base, pitch).tolist()
    signed = {0: total[0]}
    for count, chance in enumerate(total[1:], 1):
        signed[count], signed[-count] = chance * light, chance * (1 - light)
    return _counts(signed)


def _column_cost(column: list[CheckerReading], base: float) -> float:
    """Returns the cost of putting these on one point: for gaps, and for mixed colours, which may be glare."""
    sure = [checker for checker in column if checker.chance > 0.3]
    reaches = np.sort([-0.5] + [abs(checker.down - base) for checker in sure])
    shades = np.clip([checker.lightness for checker in sure], -3, 3)
    crossing = sum(abs(checker.down - base) for checker in column) * 0.01
    return float(
        4 * (np.diff(reaches) - 1).clip(0).sum() + np.abs(shades).sum() - abs(shades.sum()) + crossing
    )


def _split(column: list[CheckerReading], depth: float) -> tuple[list[CheckerReading], list[CheckerReading]]:
    """Share a file of checkers between the far point and the near one; a long column may pass the middle."""
    column = sorted(column, key=lambda checker: checker.down)
    first, last = (sum(checker.down < depth * share for checker in column) for share in (0.3, 0.7))
    cut = first
    if last > first:
        cut = min(
            range(first, last + 1),
            key=lambda n: _column_cost(column[:n], 0) + _column_cost(column[n:], depth),
        )
    return column[:cut], column[cut:]


def _from_the_rim(
    column: list[CheckerReading], base: float, cut: float, pitch: float
) -> list[CheckerReading]:
    """Adds the checker that the rim probably hides, if the first one seen is in the second place."""
    first = min((abs(checker.down - base) for checker in column if checker.chance > 0.5), default=0.0)
    if cut < _LEAST_CUT or not _SECOND_PLACE[0] < first / pitch < _SECOND_PLACE[1]:
        return column
    hidden = CheckerReading(abs(base - (first - pitch)), _BEHIND_RIM, 0, (0, 0), 0)
    return [hidden, *(checker for checker in column if abs(checker.down - base) > pitch)]


def _joined(column: list[CheckerReading], base: float) -> list[CheckerReading]:
    """Lowers the chance of each checker that stands apart from its column.

    Players push checkers together against the rim, so one on its own is likelier an ornament.
    """
    joined, last = [], -0.5
    for checker in sorted(column, key=lambda checker: abs(checker.down - base)):
        gap = abs(checker.down - base) - last - 1
        odds = checker.chance / (1 - checker.chance) * math.exp(-4 * max(0, gap - 0.6))
        joined.append(replace(checker, chance=odds / (1 + odds)))
        last = abs(checker.down - base) if checker.chance > 0.3 and gap < 2 else last
    return joined


@lru_cache(maxsize=256)  # In video, most files are as they were at the last reading.
def two_points(
    file: tuple[CheckerReading, ...], depth: float, pitch: float, cuts: tuple[float, float]
) -> list[tuple[Counts, float]]:
    """For the far point and the near one: the counts, and how far from its base the last checker is.

    `cuts` are how much of each one's first checker the rim hides.
    """
    points = []
    for own, base, cut in zip(_split(list(file), depth), (0.0, depth), cuts, strict=True):
        column = _joined(_from_the_rim(own, base, cut, pitch), base)
        reach = max((abs(checker.down - base) for checker in column if checker.chance > 0.5), default=-0.5)
        points.append((_signed(column, base, pitch), reach))
    return points


def count_bar(checkers: list[CheckerReading]) -> Counts:
    return _counts(dict(enumerate(_total(checkers).tolist())))
