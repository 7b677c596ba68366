"""Finds dice of any size in a picture, and sorts the likely ones from the doubtful."""

import math
from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import DieSighting, Lie
from vision import nets
from vision.crop_reader import Candidate, examine
from vision.dice.odds import fitted_odds
from vision.nets import SPOTTED_EDGE_PX, Array, Spot
from vision.spotter import gain_for, peaks, spot

LEAST_HEAT = 0.12
_MOST_CANDIDATES = 60
_SIZES_DIFFER = 0.5  # The logarithm of the ratio of edges that mixed sets and perspective give.


def die_peaks(maps: Array, least: float = LEAST_HEAT) -> list[tuple[Array, float, float]]:
    """Returns the centre, edge and heat of each peak on the map of dice.

    Touching dice may share one long peak, so its far ends are tried as well.
    """
    centres, traits = peaks(maps, Spot.DIE, least)
    slopes, slope_traits = peaks(maps, Spot.DIE, 2 * LEAST_HEAT, apart=0)
    found: list[tuple[Array, float, float]] = []
    for centre, trait in [*zip(centres, traits, strict=True), *zip(slopes, slope_traits, strict=True)]:
        if len(found) == _MOST_CANDIDATES:
            break
        if all(math.dist(centre, other) > 0.55 * edge for other, edge, _ in found):
            edge = SPOTTED_EDGE_PX * math.exp(np.clip(trait[Spot.DIE_SIZE], -0.7, 0.7))
            found.append((centre, edge, float(trait[Spot.DIE])))
    return found


def candidates_at_scale(image: Array, scale: float, gain: float) -> list[Candidate]:
    size = np.maximum(1, np.round(np.array(image.shape[1::-1]) * scale)).astype(int)
    level = cv2.resize(image, size.tolist(), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    return [
        Candidate((c + 0.5) / scale - 0.5, edge / scale, heat)
        for c, edge, heat in die_peaks(spot(level, gain))
    ]


def loose_candidates(image: Array, longest_px: int = 1100) -> list[Candidate]:
    """Returns possible dice of any size, from a pyramid whose base is at most `longest_px` long."""
    scale, gain, found = min(0.9, longest_px / max(image.shape)), gain_for(image), []
    while min(image.shape[:2]) * scale >= 1.3 * SPOTTED_EDGE_PX:
        found += candidates_at_scale(image, scale, gain)
        scale /= 1.7
    return sorted(found, key=lambda c: -c.heat)[:_MOST_CANDIDATES]


def as_sighting(die: Candidate) -> DieSighting:
    centre = (float(die.centre_px[0]), float(die.centre_px[1]))
    return DieSighting(tuple(die.faces.tolist()), {Lie.FLAT: 1.0}, centre, die.edge_px, die.presence)


def weighed_loose(dice: list[Candidate]) -> list[DieSighting]:
    """Returns the sightings of examined dice with no board, of which the first is the likeliest."""
    fitted, seen = fitted_odds(), list[DieSighting]()
    for die in dice:
        odds = fitted.loose_steeper * (die.odds - fitted.loose_even)
        # Penalise sizes far from the likeliest die's: dice thrown together are alike, and crumbs are not.
        if seen and seen[0].presence > 0.95:
            odds -= 12 * max(0, abs(math.log(die.edge_px / dice[0].edge_px)) - _SIZES_DIFFER)
        seen.append(replace(as_sighting(die), presence=nets.chance(odds)))
    return seen


def loose_dice(image: Array, longest_px: int = 1100) -> list[DieSighting]:
    """Reads the dice in a picture with no board. Includes those that are more likely not dice."""
    return weighed_loose(examine(image, loose_candidates(image, longest_px)))


def split_likely(maybe: list[DieSighting]) -> tuple[tuple[DieSighting, ...], float]:
    """The likely dice, left to right, and the chance that one of the others is a die after all."""
    likely: list[DieSighting] = []
    none_left_out = 1.0
    for die in sorted(maybe, key=lambda d: -d.presence):
        if any(math.dist(die.centre_px, d.centre_px) < 0.6 * d.edge_px for d in likely):
            continue
        if die.presence >= 0.5:
            likely.append(die)
        elif die.half or die.place is None:
            none_left_out *= 1 - die.presence
    return tuple(sorted(likely, key=lambda die: die.centre_px)), 1 - none_left_out
