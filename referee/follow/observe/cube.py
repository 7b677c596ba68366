"""Where the doubling cube stands, and what it shows, once it has been put down. Knows no rules."""

from enum import Enum, auto
from typing import NamedTuple

from referee.sighting import Seat, Sighting, Xy

_STEADY_S = 0.7  # How long it must stand. A cube in a passing hand, or one misreading, lasts less.
_GONE_S = 2.0  # It is gone after this long in plain views without it.
_MIDDLE = 0.2  # How far from half way down the board still counts as the middle.
_BAR = 0.05  # Half the bar's width.
_RIM = 0.05  # How far in a cube on the rim may seem to stand.
_LIKELY, _SURE = 0.8, 0.97  # A number's confidence. Any lower, and takes are too often read as beavers.


class CubeSpot(Enum):
    MIDDLE = auto()
    FELT = auto()
    GONE = auto()


class CubeFace(NamedTuple):
    number: int
    is_sure: bool


class CubeTracker:
    def __init__(self) -> None:
        self.spot: CubeSpot | Seat | None = None  # Where it last stood steadily.
        self.face: CubeFace | None = None  # What it shows there, if that can be made out just now.
        self.has_moved = self.is_turned = False  # In the latest frame.
        self._number: int | None = None  # The last that was made out.
        self._glimpse: tuple[CubeSpot | Seat | None, float] = (None, 0.0)
        self._missing_s = self._now = 0.0

    def see(self, sighting: Sighting, now: float, plain: bool) -> None:
        elapsed, self._now, was = min(max(now - self._now, 0), 1.0), now, self.spot
        self.face = None
        if sighting.cube is None:
            if plain and not sighting.hand:
                self._missing_s += elapsed
            if self._missing_s > _GONE_S and was:
                self.spot, self._glimpse = CubeSpot.GONE, (None, now)
        elif (spot := _spot(sighting.cube)) is not self._glimpse[0]:
            self._glimpse = (spot, now)
        elif abs(now - self._glimpse[1]) >= _STEADY_S:
            self.spot, self._missing_s, confidence = spot, 0.0, sighting.cube_confidence
            if sighting.cube_number and confidence > _LIKELY:
                self.face = CubeFace(sighting.cube_number, confidence > _SURE)
        number = self.face.number if self.face else self._number
        self.has_moved, self.is_turned, self._number = self.spot is not was, number != self._number, number


def _spot(cube: Xy) -> CubeSpot | Seat:
    across, down = cube
    if _BAR < abs(across - 0.5) < 0.5 - _RIM and abs(down - 0.5) < 0.5 - _RIM:
        return CubeSpot.FELT
    return CubeSpot.MIDDLE if abs(down - 0.5) < _MIDDLE else Seat.FAR if down < 0.5 else Seat.NEAR
