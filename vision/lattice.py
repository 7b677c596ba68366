"""Fits the pattern of 24 points to the tips and bases that the spotter saw, which pins the corners down."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from vision.geometry import CANVAS_CORNERS, UNIT_SQUARE, homography, mapped
from vision.nets import Array, Spot
from vision.spotter import peaks

# The pattern is measured in point widths from the middle of the board, with the bases 6 up and down.
_REACH = 6.0
_ACROSS = np.tile(np.arange(12) - 5.5, 4)
_SIDE = np.sign(_ACROSS)
_ROW = np.repeat([-1.0, 1, -1, 1], 12)
_IS_TIP = np.repeat([False, False, True, True], 12)
_PLAINLY_RIGHT = 0.55


@dataclass(frozen=True)
class Lattice:
    corners: Array  # On the canvas.
    bar: float  # As a share of the width.
    support: float  # From 0 to 1: the mean strength of the 48 marks that were found where they belong.


def _outline(bar: float) -> Array:
    outline: Array = (UNIT_SQUARE * 2 - 1) * (6 + bar / 2, _REACH)
    return outline


def _settle(marks: Array, is_tip: Array, heat: Array, corners: Array, bar: float) -> Lattice:
    """Pair each mark of the pattern with the nearest one seen, refit, and repeat more strictly."""
    matrix, length, support = homography(corners, _outline(bar)), 4.8, 0.0
    for slack in ((0.6, 1.6), (0.5, 0.9), (0.4, 0.6), (0.3, 0.45), (0.22, 0.35)):
        pattern = np.stack([_ACROSS + _SIDE * bar / 2, _ROW * (_REACH - length * _IS_TIP)], 1)
        misses = (((pattern[:, None] - mapped(matrix, marks)) / slack) ** 2).sum(2)
        misses[_IS_TIP[:, None] != is_tip] = np.inf
        nearest = misses.argmin(1)
        weights = heat[nearest] * np.exp(-(np.minimum(misses.min(1), 50) ** 2) / 2)
        support = float(weights.mean())
        # Linear in the homography's 8 terms, the bar and the points' length.
        x, y = marks[nearest].T
        one, zero, scale = np.ones(48), np.zeros(48), marks[nearest] @ matrix[2, :2] + 1
        base = _ROW * _REACH
        across = [x, y, one, zero, zero, zero, -x * _ACROSS, -y * _ACROSS, -scale * _SIDE / 2, zero]
        down = [zero, zero, zero, x, y, one, -x * base, -y * base, zero, scale * _ROW * _IS_TIP]
        rows = np.hstack([np.array(across) * weights, np.array(down) * weights]).T
        # A slight pull to the last answer keeps terms that nothing measures where they were.
        last = np.append(matrix.ravel()[:8], (bar, length))
        wanted = np.concatenate([_ACROSS * weights, base * weights])
        terms = np.linalg.solve(rows.T @ rows + 1e-3 * np.eye(10), rows.T @ wanted + 1e-3 * last)
        matrix, bar, length = (
            np.append(terms[:8], 1).reshape(3, 3),
            np.clip(terms[8], 0, 2.5),
            np.clip(terms[9], 3, 5.9),
        )
    return Lattice(mapped(np.linalg.pinv(matrix), _outline(bar)), bar / (12 + bar), support)


def fit(maps: Array, search: bool = True) -> Lattice | None:
    """With `search`, either end of the board may be a point or so from where the canvas has it."""
    (tips, tip_traits), (bases, base_traits) = peaks(maps, Spot.TIP, 0.12, 2), peaks(maps, Spot.BASE, 0.12, 2)
    if min(len(tips), len(bases)) < 6:
        return None
    middle, unit = CANVAS_CORNERS.mean(0), 32.0
    marks = (np.vstack([tips, bases]) - middle) / unit
    is_tip = np.arange(len(marks)) < len(tips)
    heat = np.concatenate([tip_traits[:, Spot.TIP], base_traits[:, Spot.BASE]])
    best: Lattice | None = None
    shifts = (0, -0.7, 0.7, -1.4, 1.4) if search else (0,)
    for left, right, bar in sorted(
        product(shifts, shifts, (0.9, 0.3, 1.5)), key=lambda s: abs(s[0]) + abs(s[1])
    ):
        start = (CANVAS_CORNERS - middle) / unit + np.array([(left, 0), (right, 0), (right, 0), (left, 0)])
        found = _settle(marks, is_tip, heat, start, bar)
        if best is None or found.support > best.support:
            best = found
        if best.support > max(_PLAINLY_RIGHT, 0.94 * heat.sum() / 48):
            break
    assert best is not None
    return Lattice(best.corners * unit + middle, best.bar, best.support)
