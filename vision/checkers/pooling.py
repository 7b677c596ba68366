"""Weighs the counter's chances by the spotter's peaks.

The counter has learnt that sets have fifteen, and may supply a checker that is in a player's hand. It also
takes checkers on the bar for hinges and cubes. The spotter sees each place by itself.
"""

import numpy as np

from vision import nets
from vision.nets import Array

_ON_A_POINT, _ON_THE_BAR = (0.45, 10), (0.6, 12)  # The heat of even odds of a checker, and their steepness.
_UNSPOTTED = (1, 0.25, 0.06)  # On the bar, the weight of each number of checkers that make no peak.
_LEAST = 0.01
# On a point, by peaks and count. Checkers that make no peak are commoner once a column may be piled.
_PEAKS, _COUNTS = np.indices((nets.HOW_MANY.stop,) * 2)
_WEIGHTS = np.select([_COUNTS == _PEAKS, _COUNTS < _PEAKS, _PEAKS < 5], [1, 0.2, 0.12], 0.5)
_PILE = 5  # From so many on a point, more may lie on top.
_DOUBT_POWER, _MOST_MOVED, _TALLER = 1.5, 0.5, 0.9  # The last is the odds of each further checker.


def how_many(each: Array) -> Array:
    """Returns the chance that each number of things are so, from the chance that each one is."""
    chances = np.ones(1)
    for chance in each.tolist():
        chances = np.convolve(chances, (1 - chance, chance))
    return chances


def _how_many_peaks(heat: Array, even: float, steepness: float) -> Array:
    """Returns the chance that each number of these peaks are checkers."""
    return how_many(nets.sigmoid(steepness * (heat - even)))


def _with_taller_piles(chances: Array) -> Array:
    """Moves some of a doubtful pile's chance to all the taller counts.

    The counter has seen few piles of over ten. It reads one short, and shows that only by its doubt.
    """
    piles = chances[_PILE:]
    taller = _TALLER ** np.arange(len(piles) - piles.argmax() - 1)
    if not len(taller) or piles.sum() < _LEAST:
        return chances
    share = min(_MOST_MOVED, (1 - piles.max() / piles.sum()) ** _DOUBT_POWER)
    moved = np.append(chances[:_PILE], piles * (1 - share))
    moved[-len(taller) :] += share * piles.sum() * taller / taller.sum()
    return moved


def point_chances(counted: Array, heat: Array) -> Array:
    """Returns the chance of each count on a point, from the counter's and the heat of the peaks there."""
    spotted = _how_many_peaks(heat[: len(counted) - 1], *_ON_A_POINT)
    weighed: Array = counted * (spotted @ _WEIGHTS[: len(spotted)])
    return _with_taller_piles(weighed / float(weighed.sum()))


def bar_chances(counted: Array, heat: Array, lightness: Array) -> tuple[Array, Array]:
    """Returns the chance of each count on the light bar and the dark, from the counter's for each.

    `heat` and `lightness` are of the spotter's peaks there, strongest first. The heat bears on how many
    checkers there are, and the log odds of being light only share those out between the sets.
    """
    joint, totals = np.outer(*counted), np.indices((counted.shape[1],) * 2).sum(0)
    by_colour, by_heat = np.ones(1), np.convolve(_UNSPOTTED, _how_many_peaks(heat, *_ON_THE_BAR))
    for total, light in enumerate(nets.sigmoid(lightness[: len(joint) - 1]), 1):
        by_colour, ways = np.convolve(by_colour, (1 - light, light)), totals == total
        weighed = joint[ways] * by_colour
        joint[ways] = weighed * joint[ways].sum() / weighed.sum()
    joint *= np.append(by_heat, 0).take(totals, mode="clip") + _LEAST
    return joint.sum(1) / joint.sum(), joint.sum(0) / joint.sum()
