"""The doubling cube on one board: where it stands, and the number on top."""

import math
from typing import NamedTuple

import numpy as np

from referee.sighting import Xy
from vision import nets
from vision.board.background import Background, look_alike
from vision.crop_reader import LOOKS, Candidate, look
from vision.cube.identify import CubeFinder, on_felt
from vision.dice.pose import face_the_camera
from vision.geometry import CELLS, BoardView, mapped
from vision.nets import Array, Spot
from vision.spotter import peaks

_EDGES, _HEIGHT = (0.9, 0.55), 0.6  # Of a large and a small cube, and of its middle, in board units.
_FACE_PX, _FIGURE_LEVELS = 16, 45  # Its face on the canvas, and the contrast of its figures.
_LEAST_HEAT, _USUAL_HEAT, _MOST_THINGS = 0.1, 0.4, 6  # The spotter's.


class _Reading(NamedTuple):
    odds: float  # That it is the cube; a logarithm.
    number: int  # The likeliest,
    confidence: float  # and its chance.


def _read(image: Array, view: BoardView, spot: Array, heat: float) -> _Reading:
    for edge in _EDGES:  # The net finds a cube only if it is near the size that is tried.
        face_the_camera(view, cube := Candidate(mapped(view.canvas_to_px, spot), edge))
        cube.edge_px *= cube.unit_px
        look(image, [cube], net="cube")
        if cube.answer[nets.PRESENT] > 0:
            break
    for looks in (LOOKS[:1], LOOKS):
        if cube.answer[nets.PRESENT] > 0:
            look(image, [cube], looks, "cube")
    presence, faces = float(cube.answer[nets.PRESENT]), cube.faces
    # The spotter saw more of what is round it, and look-alikes show no clear number.
    odds = presence + 2 * math.log(heat / _USUAL_HEAT * faces.max())
    return _Reading(odds, 2 << int(faces.argmax()), nets.chance(presence) * float(faces.max()))


class BoardCube:
    def __init__(self, view: BoardView, finder: CubeFinder, fixtures: Background) -> None:
        self._view, self._finder, self._fixtures = view, finder, fixtures
        self._readings: dict[Xy, _Reading] = {}  # By the pixel of the canvas.
        self._spot: Xy | None = None
        self._cell, self._place = (0, 0), (0.0, 0.0)

    def read(self, image: Array, canvas: Array, maps: Array, hand: bool, dice: list[Array]) -> None:
        """`dice` are on the canvas. One with a logo for its ace is very like a small cube."""
        view, known = self._view, self._readings
        spots, traits = (column[:_MOST_THINGS] for column in peaks(maps, Spot.CUBE, _LEAST_HEAT, 3))
        # Any new reading of the maps moves a peak a hair, so one that has not moved is known.
        self._readings = {
            (x, y): known.get((x, y)) or _read(image, view, np.array([x, y]), heat)
            for (x, y), heat in zip(spots.tolist(), traits[:, Spot.CUBE].tolist(), strict=True)
            if all(math.dist((x, y), die) > _FACE_PX * 0.75 for die in dice)
            # The cube only visits the felt, so what has been there all along is a logo, however like it.
            and not (on_felt((x, y)) and self._fixtures.is_printed(np.array([x, y])))
        }
        self._spot = self._finder.find(
            canvas, {spot: seen.odds for spot, seen in self._readings.items()}, hand
        )
        if self._spot:
            centre = mapped(view.canvas_to_px, np.array(self._spot))
            self._cell, self._place = view.cell(centre), view.place(view.spot_at(centre, _HEIGHT))

    def seen(self, unsettled: Array) -> tuple[Xy | None, int | None, float]:
        """Its place, its number and the chance of that."""
        if self._spot is None or unsettled[self._cell]:
            return None, None, 1.0
        reading = self._readings[self._spot]
        return self._place, reading.number, reading.confidence

    def changed(self, image: Array, canvas: Array, unsettled: Array) -> Array:
        """Its cell, if it no longer looks as it did: a dark cube leaves a dark bar unnoticed."""
        cells = np.zeros(CELLS, bool)
        if self._spot and not unsettled[self._cell]:
            x, y = (max(int(n) - _FACE_PX // 2, 0) for n in self._spot)
            was = canvas[y : y + _FACE_PX, x : x + _FACE_PX]
            now = self._view.straighten(image, (x, y, x + was.shape[1], y + was.shape[0]))
            cells[self._cell] = not look_alike(now, was, _FIGURE_LEVELS)
        return cells
