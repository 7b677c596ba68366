"""Counts the bar, where the counter is weakest and so the spotter has a say too."""

import numpy as np

from vision import nets
from vision.nets import Array

_EVEN_HEAT, _STEEPNESS = 0.6, 12  # A peak on the bar is as likely a checker as not at this heat.
_UNSPOTTED = (1, 0.25, 0.06)  # The weight of each number of checkers that make no peak, as in a pile.
_LEAST = 0.01


def bar_chances(counted: Array, heat: Array, lightness: Array) -> tuple[Array, Array]:
    """Returns the chance of each count on the light bar and the dark, from the counter's for each.

    `heat` and `lightness` are of the spotter's peaks there, strongest first. The heat bears on how many
    checkers there are, and the log odds of being light only share those out between the sets.
    """
    joint, totals = np.outer(*counted), np.indices((counted.shape[1],) * 2).sum(0)
    by_colour, by_heat = np.ones(1), np.array(_UNSPOTTED)
    for chance in nets.sigmoid(_STEEPNESS * (heat - _EVEN_HEAT)):
        by_heat = np.convolve(by_heat, (1 - chance, chance))
    for total, light in enumerate(nets.sigmoid(lightness[: len(joint) - 1]), 1):
        by_colour, ways = np.convolve(by_colour, (1 - light, light)), totals == total
        weighed = joint[ways] * by_colour
        joint[ways] = weighed * joint[ways].sum() / weighed.sum()
    joint *= np.append(by_heat, 0).take(totals, mode="clip") + _LEAST
    return joint.sum(1) / joint.sum(), joint.sum(0) / joint.sum()
