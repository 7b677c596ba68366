"""From the checkers seen in each file of the board to the chance of each count on its two points."""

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
class Seen:
    down: float
    chance: float
    lightness: float  # A logit.
    covers: tuple[float, float]  # The chances of at least one and at least two hidden beneath.
    raised: float  # The chance that it lies on others, squarely or across two.


def _total(column: list[Seen]) -> Array:
    """The chance of each count, from 0 up."""
    chances = np.array([1 - _UNSEEN, _UNSEEN])
    for seen in column:
        one, two = seen.covers[0], min(seen.covers)
        chances = np.convolve(
            chances, [1 - seen.chance, *(seen.chance * np.array([1 - one, one - two, two]))]
        )
    return chances


def _piled(column: list[Seen], base: float, pitch: float) -> Array:
    """As `_total`, allowing for a pile.

    Checkers that lie across two may hide them both, so the bottom layer is also counted by its length.
    """
    reach = max((abs(seen.down - base) for seen in column if seen.chance > 0.5), default=0)
    bottom = round(reach / pitch + 0.5)
    # Thick checkers look raised from a low camera, but nobody piles up a short column.
    odds = _PILE_ODDS[min(bottom, len(_PILE_ODDS) - 1)]
    column = [replace(seen, covers=(_by(seen.covers[0], odds), _by(seen.covers[1], odds))) for seen in column]
    by_sight, on_top = _total(column), np.ones(1)
    for seen in column:
        one, two = seen.chance * _by(seen.raised, odds), seen.chance * min(seen.covers)
        on_top = np.convolve(on_top, [1 - max(one, two), max(one - two, 0), two])
    by_length = np.convolve(np.pad(on_top[1:], (bottom, 0)), _MISCOUNTED) if len(on_top) > 1 else np.zeros(1)
    size, trust = max(len(by_sight), len(by_length)), _BY_LENGTH * (1 - on_top[0])
    by_sight, by_length = (np.pad(part, (0, size - len(part))) for part in (by_sight, by_length))
    chances: Array = (1 - trust) * by_sight + _BY_LENGTH * by_length
    return chances


def _by(chance: float, odds: float) -> float:
    return chance * odds / (chance * odds + 1 - chance)


def _counts(chances: dict[int, float]) -> Counts:
    return {count: chance for count, chance in chances.items() if chance > 1e-3}


def _signed(column: list[Seen], base: float, pitch: float) -> Counts:
    # Glare can turn a whole column of dark checkers white, so light is never as sure as dark.
    signs = [max(seen.lightness, -5) * seen.chance for seen in column]
    light = nets.chance(
        max(min(sum(max(sign, 0) for sign in signs), 5.5) + sum(min(sign, 0) for sign in signs), -8)
    )
    total = _piled(column, base, pitch).tolist()
    signed = {0: total[0]}
    for count, chance in enumerate(total[1:], 1):
        signed[count], signed[-count] = chance * light, chance * (1 - light)
    return _counts(signed)


def _strain(column: list[Seen], base: float) -> float:
    """How unlike one point's checkers these are: gaps between them, and mixed colours, which may be glare."""
    sure = [seen for seen in column if seen.chance > 0.3]
    reaches = np.sort([-0.5] + [abs(seen.down - base) for seen in sure])
    shades = np.clip([seen.lightness for seen in sure], -3, 3)
    crossing = sum(abs(seen.down - base) for seen in column) * 0.01
    return float(
        4 * (np.diff(reaches) - 1).clip(0).sum() + np.abs(shades).sum() - abs(shades.sum()) + crossing
    )


def _split(column: list[Seen], depth: float) -> tuple[list[Seen], list[Seen]]:
    """Share a file of checkers between the far point and the near one; a long column may pass the middle."""
    column = sorted(column, key=lambda seen: seen.down)
    first, last = (sum(seen.down < depth * share for seen in column) for share in (0.3, 0.7))
    cut = first
    if last > first:
        cut = min(range(first, last + 1), key=lambda n: _strain(column[:n], 0) + _strain(column[n:], depth))
    return column[:cut], column[cut:]


def _from_the_rim(column: list[Seen], base: float, cut: float, pitch: float) -> list[Seen]:
    """Where the rim hides the first place, a checker in the second has one before it, seen or not."""
    first = min((abs(seen.down - base) for seen in column if seen.chance > 0.5), default=0.0)
    if cut < _LEAST_CUT or not _SECOND_PLACE[0] < first / pitch < _SECOND_PLACE[1]:
        return column
    hidden = Seen(abs(base - (first - pitch)), _BEHIND_RIM, 0, (0, 0), 0)
    return [hidden, *(seen for seen in column if abs(seen.down - base) > pitch)]


def _joined(column: list[Seen], base: float) -> list[Seen]:
    """Checkers are pushed together against the rim: one well out on its own is likelier an ornament."""
    joined, last = [], -0.5
    for seen in sorted(column, key=lambda seen: abs(seen.down - base)):
        gap = abs(seen.down - base) - last - 1
        odds = seen.chance / (1 - seen.chance) * math.exp(-4 * max(0, gap - 0.6))
        joined.append(replace(seen, chance=odds / (1 + odds)))
        last = abs(seen.down - base) if seen.chance > 0.3 and gap < 2 else last
    return joined


@lru_cache(maxsize=256)  # In video, most files are as they were at the last reading.
def two_points(
    file: tuple[Seen, ...], depth: float, pitch: float, cuts: tuple[float, float]
) -> list[tuple[Counts, float]]:
    """For the far point and the near one: the counts, and how far from its base the last checker is.

    `cuts` are how much of each one's first checker the rim hides.
    """
    points = []
    for own, base, cut in zip(_split(list(file), depth), (0.0, depth), cuts, strict=True):
        column = _joined(_from_the_rim(own, base, cut, pitch), base)
        reach = max((abs(seen.down - base) for seen in column if seen.chance > 0.5), default=-0.5)
        points.append((_signed(column, base, pitch), reach))
    return points


def on_bar(seen: list[Seen]) -> Counts:
    return _counts(dict(enumerate(_total(seen).tolist())))
