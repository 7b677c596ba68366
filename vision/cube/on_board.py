"""The doubling cube on one board: where it stands, and the number on top."""

import math
from typing import NamedTuple

import numpy as np

from referee.sighting import Xy
from vision import nets
from vision.board.background import Background, look_alike
from vision.crop_reader import AUGMENTATIONS, Candidate, read_crops
from vision.cube.identify import CubeFinder, on_felt
from vision.dice.pose import face_the_camera
from vision.geometry import CELLS, BoardView, mapped
from vision.nets import Array, Spot
from vision.spotter import peaks

_EDGES, _HEIGHT = (0.9, 0.55), 0.6  # Of a large and a small cube, and of its middle, in board units.
_FACE_PX, _FIGURE_LEVELS = 16, 45  # Its face on the canvas, and the contrast of its figures.
_LEAST_HEAT, _USUAL_HEAT, _MOST_THINGS = 0.1, 0.4, 6  # The spotter's.


class _CubeReading(NamedTuple):
    odds: float  # The log odds that it is the cube.
    number: int  # The likeliest number on top.
    confidence: float  # The chance of that number.


def _read(image: Array, view: BoardView, spot: Array, heat: float) -> _CubeReading:
    for edge in _EDGES:  # The net finds a cube only if it is near the size that is tried.
        face_the_camera(view, cube := Candidate(mapped(view.canvas_to_px, spot), edge))
        cube.edge_px *= cube.unit_px
        read_crops(image, [cube], net="cube")
        if cube.answer[nets.PRESENT] > 0:
            break
    clearness = 1.0  # A figure reads as clearly at every look, and a logo wavers.
    for augmentations in (AUGMENTATIONS[:1], AUGMENTATIONS):
        if cube.answer[nets.PRESENT] > 0:
            read_crops(image, [cube], augmentations, "cube")
        clearness = min(clearness, float(cube.faces.max()))
    presence, faces = float(cube.answer[nets.PRESENT]), cube.faces
    # The spotter saw more of what is round it, and look-alikes show no clear number.
    odds = presence + 2 * math.log(heat / _USUAL_HEAT * faces.max())
    return _CubeReading(odds, 2 << int(faces.argmax()), nets.chance(presence) * clearness)


class BoardCube:
    def __init__(self, view: BoardView, finder: CubeFinder, background: Background) -> None:
        self._view, self._finder, self._background = view, finder, background
        self._readings: dict[Xy, _CubeReading] = {}  # By the pixel of the canvas.
        self._spot: Xy | None = None
        self._cell, self._place = (0, 0), (0.0, 0.0)

    def read(self, image: Array, canvas: Array, maps: Array, hand: bool, dice: list[Array]) -> None:
        """Finds the cube and reads its number.

        `dice` are pixels of the canvas to pass over: a die with a logo for its ace is very like a small
        cube.
        """
        view, known = self._view, self._readings
        spots, traits = (column[:_MOST_THINGS] for column in peaks(maps, Spot.CUBE, _LEAST_HEAT, 3))
        # Reuse the reading of a peak that has not moved: any change to the maps moves it a little.
        self._readings = {
            (x, y): known.get((x, y)) or _read(image, view, np.array([x, y]), heat)
            for (x, y), heat in zip(spots.tolist(), traits[:, Spot.CUBE].tolist(), strict=True)
            if all(math.dist((x, y), die) > _FACE_PX * 0.75 for die in dice)
            # Pass over what has been on the felt all along: that is a logo, since the cube only visits.
            and not (on_felt((x, y)) and self._background.is_printed(np.array([x, y])))
        }
        self._spot = self._finder.find(
            canvas, {spot: seen.odds for spot, seen in self._readings.items()}, hand
        )
        if self._spot:
            centre = mapped(view.canvas_to_px, np.array(self._spot))
            self._cell, self._place = view.cell(centre), view.place(view.spot_at(centre, _HEIGHT))

    def seen(self, unsettled: Array) -> tuple[Xy | None, int | None, float]:
        """Returns the cube's place, its number and the chance of that number."""
        if self._spot is None or unsettled[self._cell]:
            return None, None, 1.0
        reading = self._readings[self._spot]
        return self._place, reading.number, reading.confidence

    def changed(self, image: Array, canvas: Array, unsettled: Array) -> Array:
        """Returns a mask with the cube's cell set if it has changed.

        The motion gate misses a dark cube that leaves a dark bar.
        """
        cells = np.zeros(CELLS, bool)
        if self._spot and not unsettled[self._cell]:
            x, y = (max(int(n) - _FACE_PX // 2, 0) for n in self._spot)
            was = canvas[y : y + _FACE_PX, x : x + _FACE_PX]
            now = self._view.straighten(image, (x, y, x + was.shape[1], y + was.shape[0]))
            cells[self._cell] = not look_alike(now, was, _FIGURE_LEVELS)
        return cells
