"""Picks the checkers off the spotter's maps, and says which point or bar each stands on."""

from dataclasses import dataclass

import numpy as np

from referee.sighting import Checkers
from vision import columns
from vision.columns import Seen
from vision.faces import Faces
from vision.geometry import THICKNESS, WALL, WIDTH, BoardView, mapped
from vision.nets import FELT_PX, Array, Spot, sigmoid
from vision.ornaments import on_bare_points
from vision.palette import Palette
from vision.spotter import peaks
from vision.walls import Walls

_OVERLAP = 0.65  # Of the step from one checker to the next.
_MIDDLE = 0.07  # Of the board's depth, on either side.
_PLAIN_HEAT, _SURE_HEAT = 0.5, 0.85  # The spotter's, for a plain checker, and more than any ornament's.
# Logits of a checker, fitted to rendered boards: to start with; by its heat; by the logarithm of how unlike
# a plain checker it is; by the heat of a bare point; by the logarithm of how unlike that it is; and by how
# nearly a wall halves it, since half a checker makes a weak peak too.
_ON_A_POINT = (-6.5, 11.3, -2.4, -5.9, 1.8, 5.0)
_ON_THE_BAR = (-9.9, 15.0, -1.0, 0.0, 0.0, 0.0)  # Hinges and shadows make weak peaks there.


@dataclass(frozen=True)
class Count:
    checkers: Checkers
    reaches: Array  # For each slot, how far from its base its last checker is.
    spots: Array  # Across, down and the chance, for everything that may be a checker.
    found: Array  # For each likely one: its file (12 is the bar), down, lightness, and pixels.


def _sharpened(chance: Array) -> Array:
    """Piles are far commoner in training than in play."""
    odds = (chance / (1.0001 - chance)) ** 1.6 / 3
    sharpened: Array = odds / (1 + odds)
    return sharpened


def _pitch(spots: Array, traits: Array) -> float:
    """From one checker to the next, on this board."""
    lying = spots[(traits[:, Spot.CHECKER] > _PLAIN_HEAT) & (traits[:, Spot.RAISED] < 0.35)]
    across, down = (lying[:, None] - lying).T
    steps = down[(np.abs(across) < 0.3) & (down > 0.55) & (down < 1.15)]
    return round(float(np.median(steps)), 2) if len(steps) else 0.95


def _solid(spots: Array, traits: Array, pitch: float) -> Array:
    """Checkers overlap only in a pile. Otherwise the weaker of two such peaks is the other's shadow."""
    level = traits[:, Spot.RAISED] < 0.25
    overlap = np.linalg.norm(spots[:, None] - spots, axis=2) < _OVERLAP * pitch
    solid: Array = ~np.tril(overlap & level & level[:, None], -1).any(1)
    return solid


def count(view: BoardView, canvas: Array, maps: Array, palette: Palette, walls: Walls) -> Count:
    centres, traits = peaks(maps, Spot.CHECKER, 0.15, 2)
    spots = centres * (WIDTH, view.depth) / FELT_PX
    pitch = _pitch(spots, traits)
    solid = _solid(spots, traits, pitch)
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
    faces = Faces(canvas, centres, walls, on_bar)
    # A checker the colour of its point makes a weak peak. So do ornaments, but every point has them.
    heat = traits[:, Spot.CHECKER]
    bare_heat, unlike_bare = on_bare_points(
        view, canvas, maps, faces, in_play & ~on_bar & (heat < _SURE_HEAT)
    )
    unlike = faces.distances(in_play & (heat - bare_heat > _PLAIN_HEAT))
    halved = faces.cut_off * (1 - faces.cut_off)
    signs = np.column_stack(
        [np.ones(len(heat)), heat, np.log(unlike), bare_heat, np.log(unlike_bare), halved]
    )
    chances = sigmoid(np.where(on_bar, signs @ _ON_THE_BAR, signs @ _ON_A_POINT)).clip(0, 0.997)
    file_of = np.where(on_bar, 12, offsets.argmin(1))
    # A checker on the bar or near the middle may belong with no other.
    down = feet[:, 1] / view.depth - 0.5
    stands = np.where(on_bar | (np.abs(down) < _MIDDLE), 24 + np.arange(len(down)), 2 * file_of + (down > 0))
    lightness = palette.lightness(faces, traits[:, Spot.LIGHT], in_play & (chances > 0.8), stands)
    files: list[list[Seen]] = [[] for _ in range(13)]
    # Rounded, so that a checker that has not moved is the same checker.
    rows = np.column_stack(
        [feet[:, 1].round(2), chances, lightness.clip(-8, 8).round(), covers, raised]
    ).round(3)
    for file, row in zip(file_of[in_play], rows[in_play].tolist(), strict=True):
        files[file].append(Seen(row[0], row[1], row[2], (row[3], row[4]), row[5]))
    far, near = zip(
        *(columns.two_points(tuple(file), view.depth, pitch, walls.cuts) for file in files[:12]), strict=True
    )
    points, reaches = zip(*far, *near[::-1], strict=True)
    light, dark = (
        columns.on_bar([seen for seen in files[12] if (seen.lightness > 0) == way]) for way in (1, 0)
    )
    found = np.column_stack([file_of, rows[:, [0, 2]], pixels])[in_play & (chances > 0.5)]
    return Count(
        Checkers(points, light, dark), np.array(reaches), np.column_stack([feet[:, :2], chances]), found
    )
