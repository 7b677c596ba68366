"""Measures a wide lens by how it bows the rows of points, and straightens its pictures."""

from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.board.locate import BoardFit, align
from vision.geometry import CANVAS_CORNERS, BoardView, homography, mapped
from vision.nets import Array, Spot
from vision.spotter import gain_for, peaks

_BULGES = np.linspace(0, 0.6, 31)
_NEAR_ROW_PX, _ON_LINE_PX = 32, 2.0  # On the canvas.
_LEAST_BASES = 7  # Of a row's 12.
_LEAST_BOW_PX = 8.0  # On the canvas. The pattern of points fits through less.
_AS_GOOD = 0.97  # In support.
_GRID_PX = 8
_FILLS = 0.9  # Of the straightened picture, at most, so that the rim stays in it.


@dataclass(frozen=True)
class Lens:
    """Barrel distortion about the picture's middle, by the division model."""

    size_px: tuple[int, int]
    bulge: float  # At the picture's corners, the share of its true distance that a spot is drawn in by.
    zoom: float = 1.0  # Of the straightened picture.

    def _outwards(self, spots: Array) -> tuple[Array, Array]:
        """Returns pixels counted from the middle, and their squared distance, which is 1 at the corners."""
        half = np.array(self.size_px) / 2
        return spots - half, np.square(spots - half).sum(-1, keepdims=True) / (half @ half)

    def straight(self, spots: Array) -> Array:
        """Returns the straightened picture's pixels for the frame's."""
        out, squares = self._outwards(spots)
        straight: Array = spots - out + out * self.zoom / np.maximum(1 - self.bulge * squares, 0.1)
        return straight

    def bent(self, spots: Array) -> Array:
        """Returns the frame's pixels for the straightened picture's."""
        out, squares = self._outwards(spots)
        bent: Array = spots - out + 2 * out / (self.zoom + np.sqrt(self.zoom**2 + 4 * self.bulge * squares))
        return bent

    def straightened(self, frame: Array) -> Array:
        return cv2.remap(frame, *_pixel_maps(self), cv2.INTER_LINEAR, borderValue=(40, 40, 40))


@lru_cache(maxsize=1)
def _pixel_maps(lens: Lens) -> tuple[Array, Array]:
    """Returns the frame's pixel for each straightened one, interpolated from a grid that overhangs it."""
    width, height = lens.size_px
    grid = np.indices((width // _GRID_PX + 3, height // _GRID_PX + 3)).T * _GRID_PX - (_GRID_PX + 1) / 2
    fine = cv2.resize(lens.bent(grid).astype(np.float32), None, fx=_GRID_PX, fy=_GRID_PX)
    x, y = cv2.split(fine[_GRID_PX : _GRID_PX + height, _GRID_PX : _GRID_PX + width])
    return cv2.convertMaps(x, y, cv2.CV_16SC2)


def _rows_of_bases(fit: BoardFit) -> list[Array]:
    """Returns the pixels of the points' bases in each row that shows enough of them."""
    bases = peaks(fit.maps, Spot.BASE, 0.2, 2)[0]
    rows = (bases[np.abs(bases[:, 1] - y) < _NEAR_ROW_PX] for y in CANVAS_CORNERS[1:3, 1])
    return [mapped(fit.view.canvas_to_px, row) for row in rows if len(row) >= _LEAST_BASES]


def _crookedness(lens: Lens, corners: Array, rows: list[Array]) -> float:
    """How many of the bases, in effect, are off their row's line once this lens is allowed for."""
    to_canvas, total = homography(lens.straight(corners), CANVAS_CORNERS), 0.0
    for row in rows:
        spots = mapped(to_canvas, lens.straight(row))
        dx, dy, x, y = cv2.fitLine(spots.astype(np.float32), cv2.DIST_L1, 0, 0.01, 0.01).ravel()
        total += np.minimum(np.square((spots - (x, y)) @ (dy, -dx) / _ON_LINE_PX), 1).sum()
    return total


def _likeliest(view: BoardView, corners: Array, rows: list[Array]) -> Lens:
    lenses = (Lens(view.size_px, float(bulge)) for bulge in _BULGES)
    lens = min(lenses, key=lambda lens: _crookedness(lens, corners, rows))
    half = np.array(view.size_px) / 2
    room = np.maximum(np.abs(corners - half), _FILLS * half)
    return replace(lens, zoom=1 / max(1, float((np.abs(lens.straight(corners) - half) / room).max())))


def _bow_px(lens: Lens, corners: Array) -> float:
    """How far the middle of a side of the board is bent out, on the canvas."""
    middles = lens.straight((corners + np.roll(corners, 1, 0)) / 2)
    seen = mapped(homography(lens.straight(corners), CANVAS_CORNERS), middles)
    return float(np.abs(seen - CANVAS_CORNERS)[range(4), (0, 1, 0, 1)].max())


def find_lens(frame: Array, found: BoardFit) -> tuple[Lens, BoardFit] | None:
    """Returns the lens and the board in the straightened frame, if the rows are plainly bowed.

    It measures twice, because the spotter sees a bent row as straighter than it is.
    """
    fit, corners, rows = found, found.view.corners, _rows_of_bases(found)
    for _ in range(2):
        lens = _likeliest(found.view, corners, rows)
        if _bow_px(lens, corners) < _LEAST_BOW_PX:
            return None
        fit = align(lens.straightened(frame), fit.view.moved_to(lens.straight(corners)), gain_for(frame))
        corners, rows = lens.bent(fit.view.corners), [lens.bent(row) for row in _rows_of_bases(fit)]
    return (lens, fit) if fit.support > _AS_GOOD * found.support else None
