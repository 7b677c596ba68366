"""Picks the checkers off the spotter's maps, and says which point or bar each stands on."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from referee.sighting import Checkers, Xy
from vision.board.checker_candidates import CheckerCandidates
from vision.board.rim import Rim
from vision.checkers.appearance import CheckerTops
from vision.checkers.colours import Palette
from vision.checkers.count import CheckerReading, count_bar, two_points
from vision.checkers.empty_board import EmptyBoard
from vision.checkers.ornaments import on_empty_points
from vision.geometry import RIM_HEIGHT, THICKNESS, WIDTH, BoardView, mapped
from vision.nets import FELT_PX, Array, Spot, sigmoid
from vision.spotter import peaks

_OVERLAP = 0.65  # Of the step from one checker to the next.
_MIDDLE = 0.07  # Of the board's depth, on either side.
_PLAIN_HEAT, _SURE_HEAT = 0.5, 0.85  # The spotter's, for a plain checker, and more than any ornament's.
_ASIDE, _BETWEEN = 0.2, (0.3, 0.7)  # From a column's middle: as far as checkers often stand, and seldom do.
# The logit of a checker for each feature, fitted to rendered boards: on a point, and on the bar, where
# hinges and shadows make weak peaks.
_FEATURE_WEIGHTS = {
    "to start with": (-2.3, -9.9),
    "heat": (10.0, 15.0),
    "unlike a plain checker": (-0.6, -1.0),
    "unlike one at a point's base": (-1.6, 0.0),  # Further out, a pattern resembles its own repeats.
    "unlike what lies between the columns": (3.0, 0.0),
    "heat of an empty point": (-10.0, 0.0),
    "unlike an empty point": (1.8, 0.0),
    "halved by the rim": (6.0, 0.0),  # Half a checker makes a weak peak too.
    "aside from its column": (-13.0, 0.0),
    "as on the empty board": (-12.0, -12.0),  # Only in video.
}
_ON_A_POINT, _ON_THE_BAR = np.array(list(_FEATURE_WEIGHTS.values())).T


class DetectedChecker(NamedTuple):
    """A checker in play that is likelier there than not."""

    file: int  # 0 to 11 from the left, or 12 for the bar.
    down: float  # From the far edge, in board units.
    lightness: float  # The logit that it is a light one.
    centre_px: Xy


@dataclass(frozen=True)
class CheckerCount:
    """The counts on a board, and the detections that they were made from."""

    checkers: Checkers
    reaches: Array  # Shape (24,): from each slot's base to its last checker, in board units.
    candidates: CheckerCandidates
    likely: list[DetectedChecker]


def _sharpened(chance: Array) -> Array:
    """Lowers a weak chance of a pile, because piles are far commoner in training than in play."""
    odds = (chance / (1.0001 - chance)) ** 1.6 / 3
    sharpened: Array = odds / (1 + odds)
    return sharpened


def _pitch(spots: Array, traits: Array) -> float:
    """Returns the usual distance from one checker in a column to the next, in board units."""
    lying = spots[(traits[:, Spot.CHECKER] > _PLAIN_HEAT) & (traits[:, Spot.RAISED] < 0.35)]
    across, down = (lying[:, None] - lying).T
    steps = down[(np.abs(across) < 0.3) & (down > 0.55) & (down < 1.15)]
    return round(float(np.median(steps)), 2) if len(steps) else 0.95


def _solid(spots: Array, traits: Array, pitch: float) -> Array:
    """Returns which peaks to keep: not the weaker of two that overlap, unless one is raised.

    Checkers overlap only in a pile, so such a peak is the other's shadow.
    """
    level = traits[:, Spot.RAISED] < 0.25
    overlap = np.linalg.norm(spots[:, None] - spots, axis=2) < _OVERLAP * pitch
    solid: Array = ~np.tril(overlap & level & level[:, None], -1).any(1)
    return solid


def count_checkers(
    view: BoardView, canvas: Array, maps: Array, palette: Palette, rim: Rim, empty_board: EmptyBoard
) -> CheckerCount:
    """Detects the checkers on the maps, and counts each point and the bar."""
    centres, traits = peaks(maps, Spot.CHECKER, 0.15, 2)
    spots = centres * (WIDTH, view.depth) / FELT_PX
    pitch = _pitch(spots, traits)
    solid = _solid(spots, traits, pitch)
    centres, traits = centres[solid], traits[solid]
    hidden_beneath = _sharpened(traits[:, [Spot.COVERS_ONE, Spot.COVERS_TWO]])
    raised = np.maximum(_sharpened(traits[:, Spot.RAISED]), hidden_beneath[:, 0])
    layers = 1 + np.maximum(traits[:, Spot.RAISED], hidden_beneath[:, 0]) + hidden_beneath[:, 1]
    pixels = mapped(view.canvas_to_px, centres)
    feet = view.spot_at(pixels, THICKNESS * layers)
    off_bar = np.abs(view.spot_at(pixels, RIM_HEIGHT + THICKNESS)[:, 0] - WIDTH / 2)
    offsets = np.abs(feet[:, :1] - view.columns)
    on_bar = (off_bar < view.bar / 2 + 0.4) & (off_bar - offsets.min(1) < traits[:, Spot.ON_BAR] - 0.5)
    in_play = (on_bar | (offsets.min(1) < 0.6)) & (
        np.abs(feet[:, 1] - view.depth / 2) < view.depth / 2 + 0.05
    )
    tops = CheckerTops(canvas, centres, rim, on_bar)
    # A checker the colour of its point makes a weak peak. So do ornaments, but every point has them.
    heat, aside = traits[:, Spot.CHECKER], offsets.min(1)
    empty_heat, unlike_empty = on_empty_points(
        view, canvas, maps, tops, in_play & ~on_bar & (heat < _SURE_HEAT)
    )
    from_base = np.minimum(feet[:, 1], view.depth - feet[:, 1])
    plain = in_play & (heat - empty_heat > _PLAIN_HEAT)
    between = ~on_bar & (aside > _BETWEEN[0]) & (aside < _BETWEEN[1]) & (from_base > 0)
    file_of = np.where(on_bar, 12, offsets.argmin(1))
    features = np.column_stack(
        [
            np.ones(len(heat)),
            heat,
            np.log(tops.distances(plain)),
            np.log(tops.distances(plain & (from_base < 2 * pitch))),
            np.log(tops.distances(between, 1)),  # The closest may be a checker that was put down carelessly.
            empty_heat,
            np.log(unlike_empty),
            tops.cut_off * (1 - tops.cut_off),
            (aside - _ASIDE).clip(0),
            empty_board.shows(canvas, centres, heat, file_of, in_play & (on_bar | (heat < _SURE_HEAT))),
        ]
    )
    chances = sigmoid(np.where(on_bar, features @ _ON_THE_BAR, features @ _ON_A_POINT)).clip(0, 0.997)
    # Group by point. One on the bar or near the middle is a group of its own.
    down = feet[:, 1] / view.depth - 0.5
    groups = np.where(on_bar | (np.abs(down) < _MIDDLE), 24 + np.arange(len(down)), 2 * file_of + (down > 0))
    lightness = palette.lightness(tops, traits[:, Spot.LIGHT], in_play & (chances > 0.8), groups)
    files: list[list[CheckerReading]] = [[] for _ in range(13)]
    # Rounded, so that a checker that has not moved hits the cache of `two_points`.
    rows = np.column_stack(
        [feet[:, 1].round(2), chances, lightness.clip(-8, 8).round(), hidden_beneath, raised]
    ).round(3)
    for file, row in zip(file_of[in_play], rows[in_play].tolist(), strict=True):
        files[file].append(CheckerReading(row[0], row[1], row[2], (row[3], row[4]), row[5]))
    far, near = zip(
        *(two_points(tuple(file), view.depth, pitch, rim.cuts) for file in files[:12]), strict=True
    )
    points, reaches = zip(*far, *near[::-1], strict=True)
    light, dark = (count_bar([seen for seen in files[12] if (seen.lightness > 0) == way]) for way in (1, 0))
    found = np.column_stack([file_of, rows[:, [0, 2]], pixels])[in_play & (chances > 0.5)]
    likely = [DetectedChecker(int(file), down, logit, (x, y)) for file, down, logit, x, y in found.tolist()]
    return CheckerCount(
        Checkers(points, light, dark), np.array(reaches), CheckerCandidates(feet[:, :2], chances), likely
    )
