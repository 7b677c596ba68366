"""Picks the checkers off the spotter's maps, and says which point or bar each stands on."""

from dataclasses import dataclass

import numpy as np

from referee.sighting import Checkers
from vision.board.rim import Walls
from vision.checkers import count as columns
from vision.checkers.appearance import Faces
from vision.checkers.colours import Palette
from vision.checkers.count import Seen
from vision.checkers.empty_board import EmptyBoard
from vision.checkers.ornaments import on_bare_points
from vision.geometry import THICKNESS, WALL, WIDTH, BoardView, mapped
from vision.nets import FELT_PX, Array, Spot, sigmoid
from vision.spotter import peaks

_OVERLAP = 0.65  # Of the step from one checker to the next.
_MIDDLE = 0.07  # Of the board's depth, on either side.
_PLAIN_HEAT, _SURE_HEAT = 0.5, 0.85  # The spotter's, for a plain checker, and more than any ornament's.
_ASIDE, _BETWEEN = 0.2, (0.3, 0.7)  # From a column's middle: as far as checkers often stand, and seldom do.
# The logit of a checker for each sign of one, fitted to rendered boards: on a point, and on the bar, where
# hinges and shadows make weak peaks.
_SIGNS = {
    "to start with": (-2.3, -9.9),
    "heat": (10.0, 15.0),
    "unlike a plain checker": (-0.6, -1.0),
    "unlike one at a point's base": (-1.6, 0.0),  # A pattern in the felt vouches for itself further out.
    "unlike what lies between the columns": (3.0, 0.0),
    "heat of a bare point": (-10.0, 0.0),
    "unlike a bare point": (1.8, 0.0),
    "halved by a wall": (6.0, 0.0),  # Half a checker makes a weak peak too.
    "aside from its column": (-13.0, 0.0),
    "as when it was seen bare": (-12.0, -12.0),  # Only in video.
}
_ON_A_POINT, _ON_THE_BAR = np.array(list(_SIGNS.values())).T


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


def count(
    view: BoardView, canvas: Array, maps: Array, palette: Palette, walls: Walls, bare: EmptyBoard
) -> Count:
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
    heat, aside = traits[:, Spot.CHECKER], offsets.min(1)
    bare_heat, unlike_bare = on_bare_points(
        view, canvas, maps, faces, in_play & ~on_bar & (heat < _SURE_HEAT)
    )
    from_base = np.minimum(feet[:, 1], view.depth - feet[:, 1])
    plain = in_play & (heat - bare_heat > _PLAIN_HEAT)
    between = ~on_bar & (aside > _BETWEEN[0]) & (aside < _BETWEEN[1]) & (from_base > 0)
    file_of = np.where(on_bar, 12, offsets.argmin(1))
    signs = np.column_stack(
        [
            np.ones(len(heat)),
            heat,
            np.log(faces.distances(plain)),
            np.log(faces.distances(plain & (from_base < 2 * pitch))),
            np.log(faces.distances(between, 1)),  # The likest may be a checker that was put down carelessly.
            bare_heat,
            np.log(unlike_bare),
            faces.cut_off * (1 - faces.cut_off),
            (aside - _ASIDE).clip(0),
            bare.shows(canvas, centres, heat, file_of, in_play & (on_bar | (heat < _SURE_HEAT))),
        ]
    )
    chances = sigmoid(np.where(on_bar, signs @ _ON_THE_BAR, signs @ _ON_A_POINT)).clip(0, 0.997)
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
