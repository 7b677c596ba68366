"""Picks the checkers off the spotter's maps, and says which point or bar each stands on."""

from dataclasses import dataclass

import numpy as np

from referee.sighting import Checkers
from vision import columns
from vision.columns import Seen
from vision.geometry import THICKNESS, WALL, WIDTH, BoardView, mapped
from vision.nets import Array, Spot, sigmoid
from vision.palette import Faces, Palette
from vision.spotter import peaks

_OVERLAP_PX = 19  # On the canvas, where the smallest checkers are 22 across.
# The spotter's heat for a plain checker, and for an even chance of one that is so much like a plain one.
# Fitted to rendered boards. On the bar it takes more, since hinges and shadows make weak peaks there.
_PLAIN_HEAT, _EVEN_HEAT, _ALIKE, _HINGES = 0.55, 0.36, 0.05, 0.1


@dataclass(frozen=True)
class Count:
    checkers: Checkers
    reaches: Array  # For each slot, how far from its base its last checker is.
    spots: Array  # Across and down, for everything that may be a checker.
    found: Array  # For each likely one: its file (12 is the bar), down, lightness, and pixels.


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
    faces = Faces(canvas, centres)
    # A checker the colour of its point makes a weak peak. So do ornaments, but they look like no checker.
    heat = traits[:, Spot.CHECKER]
    unlike = faces.distances(in_play & (heat > _PLAIN_HEAT))
    chances = sigmoid(15 * (heat - _EVEN_HEAT - _HINGES * on_bar) - np.log(unlike / _ALIKE)).clip(0, 0.997)
    lightness = palette.lightness(faces.colours, traits[:, Spot.LIGHT], in_play & (chances > 0.8))
    files: list[list[Seen]] = [[] for _ in range(13)]
    # Rounded, so that a checker that has not moved is the same checker.
    rows = np.column_stack(
        [feet[:, 1].round(2), chances, lightness.clip(-8, 8).round(), covers, raised]
    ).round(3)
    file_of = np.where(on_bar, 12, offsets.argmin(1))
    for file, row in zip(file_of[in_play], rows[in_play].tolist(), strict=True):
        files[file].append(Seen(row[0], row[1], row[2], (row[3], row[4]), row[5]))
    pitch = round(columns.pitch_of(files[:12]), 2)
    far, near = zip(*(columns.two_points(tuple(file), view.depth, pitch) for file in files[:12]), strict=True)
    points, reaches = zip(*far, *near[::-1], strict=True)
    light, dark = (
        columns.on_bar([seen for seen in files[12] if (seen.lightness > 0) == way]) for way in (1, 0)
    )
    found = np.column_stack([file_of, rows[:, [0, 2]], pixels])[in_play & (chances > 0.5)]
    return Count(Checkers(points, light, dark), np.array(reaches), feet[:, :2], found)
