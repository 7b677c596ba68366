"""The doubling cube on one board: where it stands, and the number on top."""

import numpy as np

from referee.sighting import Xy
from vision import nets
from vision.cube import CubeFinder
from vision.fixtures import look_alike
from vision.geometry import CELLS, BoardView, mapped
from vision.lies import face_the_camera
from vision.nets import Array
from vision.reader import LOOKS, Candidate, look

_EDGE, _HEIGHT = 0.9, 0.6  # Of a usual cube, and of its middle, in board units.
_FACE_PX, _FIGURE_LEVELS = 16, 45  # Its face on the canvas, and the contrast of its figures.
_SURE = 0.97


def _number(image: Array, view: BoardView, centre_px: Array) -> int | None:
    """None if it is too small or blurred to be sure of, or no cube after all."""
    face_the_camera(view, cube := Candidate(centre_px, _EDGE))
    cube.edge_px *= cube.unit_px
    for looks in (LOOKS[:1], LOOKS[:1], LOOKS):  # The first two find its size, which varies widely.
        look(image, [cube], looks, "cube")
    is_sure = nets.chance(cube.answer[nets.PRESENT]) * cube.faces.max() > _SURE
    return 2 << int(cube.faces.argmax()) if is_sure else None


class BoardCube:
    def __init__(self, view: BoardView, finder: CubeFinder) -> None:
        self._view, self._finder = view, finder
        self._spot: Array | None = None  # On the canvas.
        self._cell = (0, 0)
        self._seen: tuple[Xy | None, int | None] = (None, None)

    def read(self, image: Array, canvas: Array, maps: Array, hand: bool, dice: list[Array]) -> None:
        """`dice` are on the canvas."""
        view, was, self._spot = self._view, self._spot, self._finder.find(canvas, maps, hand, dice)
        if self._spot is None:
            self._seen = (None, None)
        elif was is None or (was != self._spot).any():  # Any new reading of the maps moves it a hair.
            centre = mapped(view.canvas_to_px, self._spot)
            self._cell = view.cell(centre)
            self._seen = view.place(view.spot_at(centre, _HEIGHT)), _number(image, view, centre)

    def seen(self, unsettled: Array) -> tuple[Xy | None, int | None]:
        """Its place and its number."""
        return (None, None) if unsettled[self._cell] else self._seen

    def changed(self, image: Array, canvas: Array, unsettled: Array) -> Array:
        """Its cell, if it no longer looks as it did: a dark cube leaves a dark bar unnoticed."""
        cells = np.zeros(CELLS, bool)
        if self._spot is not None and not unsettled[self._cell]:
            x, y = np.maximum(self._spot.astype(int) - _FACE_PX // 2, 0)
            was = canvas[y : y + _FACE_PX, x : x + _FACE_PX]
            now = self._view.straighten(image, (x, y, x + was.shape[1], y + was.shape[0]))
            cells[self._cell] = not look_alike(now, was, _FIGURE_LEVELS)
        return cells
