"""Where in the picture each checker stands, and where the next one would go.

A *place* is a slot from 0 to 23, the light or the dark bar, or the tray at either end of the board.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.sighting import Xy
from vision.geometry import RIM_HEIGHT, THICKNESS, WIDTH, BoardView
from vision.nets import Array

LIGHT_BAR, DARK_BAR, LEFT_TRAY, RIGHT_TRAY = 24, 25, 26, 27
_RADIUS, _PITCH = 0.47, 0.95  # Of a usual checker, in the board's units.
_IN_A_ROW = 5  # More than these go on top.


def tray_beside(ace_slot: int) -> int:
    return RIGHT_TRAY if ace_slot in (11, 12) else LEFT_TRAY


@dataclass(frozen=True)
class Places:
    view: BoardView
    checkers_px: Sequence[Sequence[Xy]] = ((),) * 26  # Those seen on each slot and bar, from its base out.
    loose_px: Sequence[Sequence[Xy]] = ((), ())  # The light and the dark checkers that are on no point.

    def centre(self, place: int, index: int, count: int) -> Xy:
        """Returns the pixel of checker `index` of a place's `count`, from the base; or of a free spot."""
        seen = self.checkers_px[place] if place < LEFT_TRAY and count else ()
        if index < count <= index + len(seen):  # A pile hides its lowest, so count down from the top.
            x, y = seen[index - count]
            return x, y
        spot = self._tidy(place, index)
        if seen and place < LIGHT_BAR and count <= index < _IN_A_ROW:
            last = self.view.spot_at(np.array(seen[-1]), THICKNESS)
            spot[1] = last[1] + (index - count + 1) * _PITCH * (1 if place < 12 else -1)
        x, y = self.view.project(spot).tolist()
        return x, y

    def radius(self, centre: Xy) -> float:
        """Returns the radius of a checker there, in pixels."""
        spot = self.view.spot_at(np.array(centre), THICKNESS)
        return float(np.linalg.norm(self.view.project(spot + np.array([_RADIUS, 0, 0])) - centre))

    def _tidy(self, place: int, index: int) -> Array:
        """Returns the board spot where that checker would stand if the place were tidy."""
        view = self.view
        if place >= LEFT_TRAY:
            across = -1.0 if place == LEFT_TRAY else WIDTH + 1.0
            return np.array(
                [across, view.depth / 2 + (-1) ** index * ((index + 1) // 2 % 8) * 0.6, THICKNESS]
            )
        if place >= LIGHT_BAR:
            way = -1 if place == LIGHT_BAR else 1
            return np.array(
                [WIDTH / 2, view.depth / 2 + way * (0.7 + index % _IN_A_ROW), RIM_HEIGHT + THICKNESS]
            )
        layer, along = divmod(index, _IN_A_ROW)
        reach = (along + 0.5 + layer / 2) * _PITCH
        across = view.columns[place if place < 12 else 23 - place]
        return np.array([across, reach if place < 12 else view.depth - reach, THICKNESS * (1 + layer)])
