"""Counts the checkers on each point and on the bar from the spotter's maps."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import numpy as np

from referee.sighting import Checkers, Counts
from vision.geometry import THICKNESS, WALL, WIDTH, BoardView, mapped
from vision.nets import Array, Spot, sigmoid
from vision.palette import Palette
from vision.spotter import peaks

_OVERLAP_PX = 19  # On the canvas, where the smallest checkers are 22 across.
_UNSEEN = 0.004  # The chance of a checker that left no trace on the maps.
_PILE_ODDS = (0.15, 0.15, 0.15, 0.15, 0.4, 1.0)  # By the length of the bottom layer.
_BY_LENGTH = 0.65  # How far a pile's count by length outweighs its count by sight.
_MISCOUNTED = (0.08, 0.72, 0.14, 0.06)  # By length: one too many, right, one and two too few.


@dataclass(frozen=True)
class _Seen:
    down: float
    chance: float
    lightness: float  # A logit.
    covers: tuple[float, float]  # The chances of at least one and at least two hidden beneath.
    raised: float  # The chance that it lies on others, squarely or across two.


@dataclass(frozen=True)
class Count:
    checkers: Checkers
    reaches: Array  # For each slot, how far from its base its last checker is.
    spots: Array  # Across and down, for everything that may be a checker.


def _total(column: list[_Seen]) -> Array:
    """The chance of each count, from 0 up."""
    chances = np.array([1 - _UNSEEN, _UNSEEN])
    for seen in column:
        one, two = seen.covers[0], min(seen.covers)
        chances = np.convolve(
            chances, [1 - seen.chance, *(seen.chance * np.array([1 - one, one - two, two]))]
        )
    return chances


def _piled(column: list[_Seen], base: float, pitch: float) -> Array:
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


def _pitch(files: list[list[_Seen]]) -> float:
    """From one checker to the next, on this board."""
    lying = (sorted(seen.down for seen in file if seen.chance > 0.8 and seen.raised < 0.2) for file in files)
    steps = [b - a for downs in lying for a, b in pairwise(downs) if 0.6 < b - a < 1.15]
    return median(steps) if steps else 0.95


def _counts(chances: dict[int, float]) -> Counts:
    return {count: chance for count, chance in chances.items() if chance > 1e-3}


def _signed(column: list[_Seen], base: float, pitch: float) -> Counts:
    # Glare can turn a whole column of dark checkers white, so light is never as sure as dark.
    light = float(sigmoid(np.clip(sum(seen.lightness * seen.chance for seen in column), -8, 5)))
    total = _piled(column, base, pitch).tolist()
    signed = {0: total[0]}
    for count, chance in enumerate(total[1:], 1):
        signed[count], signed[-count] = chance * light, chance * (1 - light)
    return _counts(signed)


def _strain(column: list[_Seen], base: float) -> float:
    """How unlike one point's checkers these are: gaps between them, and mixed colours, which may be glare."""
    sure = [seen for seen in column if seen.chance > 0.3]
    reaches = np.sort([-0.5] + [abs(seen.down - base) for seen in sure])
    shades = np.clip([seen.lightness for seen in sure], -3, 3)
    crossing = sum(abs(seen.down - base) for seen in column) * 0.01
    return float(
        4 * (np.diff(reaches) - 1).clip(0).sum() + np.abs(shades).sum() - abs(shades.sum()) + crossing
    )


def _split(column: list[_Seen], depth: float) -> tuple[list[_Seen], list[_Seen]]:
    """Share a file of checkers between the far point and the near one; a long column may pass the middle."""
    column = sorted(column, key=lambda seen: seen.down)
    first, last = (sum(seen.down < depth * share for seen in column) for share in (0.3, 0.7))
    cut = first
    if last > first:
        cut = min(range(first, last + 1), key=lambda n: _strain(column[:n], 0) + _strain(column[n:], depth))
    return _joined(column[:cut], 0), _joined(column[cut:], depth)


def _joined(column: list[_Seen], base: float) -> list[_Seen]:
    """Checkers are pushed together against the rim: one well out on its own is likelier an ornament."""
    joined, last = [], -0.5
    for seen in sorted(column, key=lambda seen: abs(seen.down - base)):
        gap = abs(seen.down - base) - last - 1
        odds = seen.chance / (1 - seen.chance) * math.exp(-4 * max(0, gap - 0.6))
        joined.append(replace(seen, chance=odds / (1 + odds)))
        last = abs(seen.down - base) if seen.chance > 0.3 and gap < 2 else last
    return joined


def _sharpened(chance: Array) -> Array:
    """Piles are far commoner in training than in play."""
    odds = (chance / (1.0001 - chance)) ** 1.6 / 3
    sharpened: Array = odds / (1 + odds)
    return sharpened


def _solid(centres: Array, traits: Array) -> Array:
    """Checkers overlap only in a pile. Otherwise the weaker of two such peaks is the other's shadow."""
    level = traits[:, Spot.RAISED] < 0.25
    overlap = np.linalg.norm(centres[:, None] - centres, axis=2) < _OVERLAP_PX
    solid: Array = ~np.tril(overlap & level & level[:, None], -1).any(1)
    return solid


def count(view: BoardView, canvas: Array, maps: Array, palette: Palette) -> Count:
    centres, traits = peaks(maps, Spot.CHECKER, 0.15, 2)
    solid = _solid(centres, traits)
    centres, traits = centres[solid], traits[solid]
    covers = _sharpened(traits[:, [Spot.COVERS_ONE, Spot.COVERS_TWO]])
    raised = np.maximum(_sharpened(traits[:, Spot.RAISED]), covers[:, 0])
    layers = 1 + np.maximum(traits[:, Spot.RAISED], covers[:, 0]) + covers[:, 1]
    pixels = mapped(view.canvas_to_px, centres)
    feet = view.spot_at(pixels, THICKNESS * layers)
    off_bar = np.abs(view.spot_at(pixels, WALL + THICKNESS)[:, 0] - WIDTH / 2)
    offsets = np.abs(feet[:, :1] - view.columns)
    on_bar = (off_bar < view.bar / 2 + 0.4) & (off_bar - offsets.min(1) < traits[:, Spot.ON_BAR] - 0.5)
    in_play = (on_bar | (offsets.min(1) < 0.6)) & (
        np.abs(feet[:, 1] - view.depth / 2) < view.depth / 2 + 0.05
    )
    # A checker the colour of its point makes a weak peak; on the bar, so do hinges and shadows.
    chances = sigmoid((traits[:, Spot.CHECKER] - np.where(on_bar, 0.52, 0.35)) * 14).clip(0, 0.997)
    lightness = palette.lightness(canvas, centres, traits[:, Spot.LIGHT], in_play & (chances > 0.8))
    files: list[list[_Seen]] = [[] for _ in range(13)]
    for i in np.flatnonzero(in_play):
        seen = _Seen(feet[i, 1], chances[i], lightness[i], (covers[i, 0], covers[i, 1]), raised[i])
        files[12 if on_bar[i] else offsets[i].argmin()].append(seen)
    far, near = zip(*(_split(file, view.depth) for file in files[:12]), strict=True)
    slots = [*far, *near[::-1]]
    reaches = [
        max((abs(seen.down - view.depth * (slot > 11)) for seen in column if seen.chance > 0.5), default=-0.5)
        for slot, column in enumerate(slots)
    ]
    light, dark = (
        _counts(dict(enumerate(_total([seen for seen in files[12] if seen.lightness * sign > 0]).tolist())))
        for sign in (1, -1)
    )
    pitch = _pitch(files[:12])
    points = tuple(_signed(column, view.depth * (slot > 11), pitch) for slot, column in enumerate(slots))
    return Count(Checkers(points, light, dark), np.array(reaches), feet[:, :2])
