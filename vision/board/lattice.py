"""Fits the pattern of 24 points to the tips and bases that the spotter saw, which pins the corners down."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision.geometry import (
    CANVAS_CORNERS,
    HIGHEST_RIM,
    RIM_HEIGHT,
    UNIT_SQUARE,
    WIDTH,
    BoardView,
    homography,
    mapped,
)
from vision.nets import STRIDE, Array, Spot
from vision.spotter import peaks

# The pattern is measured in point widths from the middle of the board, with the bases 6 up and down.
_REACH = 6.0
_ACROSS = np.tile(np.arange(12) - 5.5, 4)
_SIDE = np.sign(_ACROSS)
_ROW = np.repeat([-1.0, 1, -1, 1], 12)
_IS_TIP = np.repeat([False, False, True, True], 12)
_MIDDLE, _UNIT_PX = CANVAS_CORNERS.mean(0), 32.0
_MARK_WEIGHTS = 1.0 + 2 * _IS_TIP  # Tips weigh more: the spotter often sees bases past a row's end.
_ODD_GAPS = ((0, 0.4, 1.6, 2.5), (0.02, 0, 0, 0.04))  # Gaps, and their cost: one half can slip alone.
_USUAL_HEAT = 0.7
# How much the rim hides, as fitted and as believed: a lens that bends the rows makes a small cut too.
_CUTS = ((0.22, 0.6, 3), (0, 0.6, 3))
_MAY_BE_ASIDE = ((0.4, 0.8), (0, 5))  # The camera's share of the way to a row; how far past it it may be.
_FELT_COUNTS = 0.4  # Beside the support: how much it matters that the pattern lies on what looks like felt.
_SPILL, _MARGINS = 0.05, (0.1, 0.5)  # In point widths: how far the maps' felt spills over; a margin's range.
_BAR_DIP = 0.33  # How much less like felt the bar is: the locator takes it for felt.
# The pattern repeats, so it also fits with a row, an end or a corner one point out, or with the two rows out
# in opposite ways, which leaves the tips nearly in place. How each corner slips:
_ROW_SLIPS = ((1, 1, 1, 1), (1, 1, 0, 0), (0, 0, 1, 1), (1, 1, -1, -1))
_SLIPS = [
    np.outer(np.array(corners) * way, (1, 0))
    for corners in (*_ROW_SLIPS, (1, 0, 0, 1), (0, 1, 1, 0), *np.eye(4))
    for way in (-1, 1)
]


@dataclass(frozen=True)
class Lattice:
    corners: Array  # On the canvas.
    bar: float  # As a share of the width.
    margin: float  # Of empty felt on either side of each half's points, likewise.
    support: float  # From 0 to 1: the mean strength of the 48 marks that were found where they belong.
    merit: float  # The support, with credit for lying on the felt.
    lead: float = 1.0  # In merit, over the best fit that is a point out from this one.


@dataclass(frozen=True)
class _PatternFit:
    matrix: Array  # From the marks to the pattern.
    gap: float  # Between the two halves' points.
    support: float
    merit: float

    def corners(self, shifts: Array | float = 0.0) -> Array:
        return mapped(_inverse(self.matrix), _outline(self.gap) + shifts)

    def differs(self, other: "_PatternFit") -> bool:
        return bool(np.abs(mapped(self.matrix, other.corners()) - _outline(self.gap))[:, 0].max() > 0.6)


def _inverse(matrix: Array) -> Array:
    return cv2.invert(matrix)[1]


def _outline(gap: float) -> Array:
    outline: Array = (UNIT_SQUARE * 2 - 1) * (6 + gap / 2, _REACH)
    return outline


def _matrices(terms: Array) -> Array:
    return np.insert(terms[:, :8], 8, 1, 1).reshape(-1, 3, 3)


class _Landmarks:
    """The points' tips and bases that the spotter saw, in point widths from the middle of the canvas."""

    def __init__(self, maps: Array, view: BoardView) -> None:
        (tips, tip_traits), (bases, base_traits) = (
            peaks(maps, kind, 0.12, 2) for kind in (Spot.TIP, Spot.BASE)
        )
        traits = np.vstack([tip_traits, base_traits])
        self.are_enough = min(len(tips), len(bases)) >= 6
        self.spots = (np.vstack([tips, bases]) - _MIDDLE) / _UNIT_PX
        is_tip = np.arange(len(self.spots)) < len(tips)
        self._unlike = np.where(_IS_TIP[:, None] != is_tip, 1e6, 0).astype(np.float32)
        # Discount marks under an arm: the spotter's guesses there pull the corners off.
        self.heat = np.where(is_tip, traits[:, Spot.TIP], traits[:, Spot.BASE]) * (1 - traits[:, Spot.HAND])
        self._felt = maps[Spot.FELT]
        # Seen from low at one end, the rim and the bar each hide the point behind them.
        self._behind = (view.eye[0] - WIDTH / 2) / view.eye[2] * RIM_HEIGHT
        hidden = np.isin(np.tile(np.arange(12), 4), (5, 11) if self._behind > 0 else (0, 6))
        # Seen from low at one side, the rim cuts the near points short: their bases seem to be at its edge.
        # Corners that miss the cut put the camera too nearly overhead, so one near a row may be past it.
        toward = view.eye[1] / view.depth * 2 - 1
        aside = max(abs(view.aside), float(np.interp(abs(toward), *_MAY_BE_ASIDE)))
        self._is_cut = ~_IS_TIP & (_ROW * toward > 0)
        self._most_cut = aside / view.eye[2] * HIGHEST_RIM
        self._excused = hidden * np.interp(abs(self._behind), (0.3, 0.7), (0, _USUAL_HEAT))

    def settle(self, starts: list[tuple[Array, float]]) -> list[_PatternFit]:
        """Fits the pattern from each start's corners and gap, by iterative closest points.

        Each round pairs every mark of the pattern with the nearest one seen, refits, and allows less slack.
        """
        # The homography's 8 terms, the gap, the points' length, and how much of it the rim hides.
        terms = np.array(
            [(*homography(corners, _outline(gap)).flat[:8], gap, 4.8, 0) for corners, gap in starts]
        )
        spots, base = np.vstack([self.spots.T, np.ones(len(self.spots))]), _ROW * _REACH
        inward = _ROW * np.array([_IS_TIP, self._is_cut])
        for slack_x, slack_y in ((0.6, 1.6), (0.5, 0.9), (0.4, 0.6), (0.3, 0.45), (0.22, 0.35)):
            seen = _matrices(terms) @ spots
            due_x, due_y = _ACROSS + _SIDE * terms[:, 8:9] / 2, base - terms[:, 9:] @ inward
            misses = self._unlike
            for axis, due, slack in ((0, due_x, slack_x), (1, due_y, slack_y)):
                at = (seen[:, None, axis] / seen[:, None, 2] / slack).astype(np.float32)
                misses = misses + np.square((due[..., None] / slack).astype(np.float32) - at)
            nearest = misses.argmin(2)
            miss = np.take_along_axis(misses, nearest[..., None], 2)[..., 0]
            weights = self.heat[nearest] * np.exp(-(np.minimum(miss, 8) ** 2) / 2)
            x, y, one = spots[:, nearest]
            zero, scale = 0 * one, np.take_along_axis(seen[:, 2], nearest, 1)
            across = [x, y, one, zero, zero, zero, -x * _ACROSS, -y * _ACROSS, -scale * _SIDE / 2, zero, zero]
            down = [zero, zero, zero, x, y, one, -x * base, -y * base, zero, *(scale * inward[:, None])]
            columns = np.concatenate([np.stack(part, 1) * weights[:, None] for part in (across, down)], 2)
            wanted = np.hstack([_ACROSS * weights, base * weights])[..., None]
            # A slight pull to the last answer keeps terms that nothing measures where they were.
            normal = columns @ columns.transpose(0, 2, 1) + 1e-3 * np.eye(11)
            right = columns @ wanted + 1e-3 * terms[..., None]
            # The other terms are fitted again, to as much as a rim can credibly hide.
            cut = np.interp(np.linalg.solve(normal, right)[:, 10:], *_CUTS).clip(0, self._most_cut)
            rest = np.linalg.solve(normal[:, :10, :10], right[:, :10] - normal[:, :10, 10:] * cut)
            terms = np.hstack([rest, cut])[..., 0]
            terms[:, 8:10] = terms[:, 8:10].clip((0, 3), (3.5, 5.9))
        merits = np.maximum(weights, self._excused) @ _MARK_WEIGHTS / _MARK_WEIGHTS.sum()
        merits -= np.interp(terms[:, 8], *_ODD_GAPS)
        return [
            _PatternFit(matrix, gap, support, merit + _FELT_COUNTS * self._on_felt(matrix, gap))
            for matrix, gap, support, merit in zip(
                _matrices(terms), terms[:, 8], weights.mean(1), merits, strict=True
            )
        ]

    def _felt_at(self, matrix: Array, across: Array) -> Array:
        """How much like felt the board is along lines that run from row to row."""
        spots = np.stack(np.meshgrid(across, np.linspace(-5.5, 5.5, 16)), -1)
        cells = (mapped(_inverse(matrix), spots) * _UNIT_PX + _MIDDLE - (STRIDE - 1) / 2) / STRIDE
        x, y = cv2.split(cells.astype(np.float32))
        felt: Array = cv2.remap(self._felt, x, y, cv2.INTER_LINEAR)
        return felt

    def _on_felt(self, matrix: Array, gap: float) -> float:
        """1 if the end points of both halves are on felt, and what lies past their margins is not."""
        ends = np.array([0.5, 5.5, 6.8]) + gap / 2
        felt = self._felt_at(matrix, np.concatenate([ends, -ends]) - self._behind / 2).mean(0)
        return float(felt @ np.tile((0.2, 0.3, -0.3), 2)) - self._bar_in_the_way(matrix, gap)

    def _bar_in_the_way(self, matrix: Array, gap: float) -> float:
        """Seen from one end, how far the point in front of the bar is off the felt. Nothing can hide it."""
        felt = self._felt_at(matrix, np.sign(self._behind) * (gap / 2 + np.array([0.15, 0.5]))).mean()
        return float(np.interp(abs(self._behind), (0.1, 0.3), (0, 1)) * max(0, 0.95 - felt))

    def _felt_width(self, found: _PatternFit, start: float, end: float) -> float:
        """How much of a stretch across the board is felt."""
        felt = self._felt_at(found.matrix, np.linspace(start, end, 21))
        return float(np.median(felt.mean(1))) * abs(end - start)

    def margin(self, found: _PatternFit) -> float:
        """Returns the width of empty felt beside the points: the mean of that at the ends and at the bar.

        A wall hides the felt at one end, and a tray may pass for felt, so neither is enough alone.
        """
        inner, outer = found.gap / 2, 6 + found.gap / 2
        ends = [self._felt_width(found, way * (outer - 0.5), way * (outer + 1)) - 0.5 for way in (-1, 1)]
        bar = (found.gap + 1 - self._felt_width(found, -inner - 0.5, inner + 0.5)) / _BAR_DIP
        margin = min((sum(ends) / 2 - _SPILL + inner - bar / 2) / 2, inner, _MARGINS[1])
        return margin if margin > _MARGINS[0] else 0.0


def _search(marks: _Landmarks, start: Array) -> tuple[_PatternFit, float]:
    """Returns the best fit, and its lead over the best that is a point out.

    It tries either end of the board up to a point or so from where the canvas has it.
    """
    shifts = (0, -0.7, 0.7, -1.4, 1.4)
    ends = [np.outer((left, right, right, left), (1, 0)) for left, right in product(shifts, shifts)]
    fits = marks.settle([(start + shift, gap) for shift in ends for gap in (0.9, 0.3, 1.7)])
    best = max(fits, key=lambda found: found.merit)
    for _ in range(3):
        fits += marks.settle([(best.corners(slip), best.gap) for slip in _SLIPS])
        before, best = best, max(fits, key=lambda found: found.merit)
        if not best.differs(before):
            break
    ranked = sorted(fits, key=lambda found: -found.merit)
    return best, best.merit - next((found.merit for found in ranked if best.differs(found)), 0)


def fit(maps: Array, view: BoardView, search: bool = True) -> Lattice | None:
    """Fits the pattern of points to the maps. Returns None if too few tips and bases were seen.

    Without `search`, the board is taken to be very nearly where the view has it.
    """
    marks, start = _Landmarks(maps, view), (CANVAS_CORNERS - _MIDDLE) / _UNIT_PX
    if not marks.are_enough:
        return None
    if search:
        found, lead = _search(marks, start)
        margin = marks.margin(found)
    else:
        margin, lead = view.margin, 1.0
        (found,) = marks.settle([(start + np.outer((1, -1, -1, 1), (margin, 0)), view.bar + 2 * margin)])
    corners = found.corners(np.outer((-1, 1, 1, -1), (margin, 0))) * _UNIT_PX + _MIDDLE
    width = 12 + found.gap + 2 * margin
    return Lattice(
        corners, (found.gap - 2 * margin) / width, margin / width, found.support, found.merit, lead
    )
