"""What the camera saw, as plain data with its doubt kept.

Corners run clockwise round the playing surface, and corner 0 to corner 1 is the far player's row.
The 24 *slots* are the points counted clockwise from corner 0: 0-11 along the far row, 12-23 back
along the near row. They say nothing about where either player's home is.

A *place* is `(across, down)` on the playing surface: (0, 0) at corner 0, (1, 0) at corner 1 and
(1, 1) at corner 2. Beyond 0 to 1 is the rim or the table.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

Xy = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Corners = tuple[Xy, Xy, Xy, Xy]
Rgb = tuple[int, int, int]
Counts = Mapping[int, float]  # The chance of each count; those left out are negligible.

# A die at or above this confidence is recorded without asking.
SURE = 0.9


class Seat(StrEnum):
    """Near's right-hand half touches corners 1 and 2; far's touches corners 0 and 3."""

    NEAR = "near"
    FAR = "far"

    @property
    def opposite(self) -> "Seat":
        return Seat.FAR if self is Seat.NEAR else Seat.NEAR


class Lie(StrEnum):
    FLAT = "flat"
    COCKED = "cocked"
    ON_CHECKER = "on_checker"
    ON_RIM = "on_rim"  # The bar counts as rim.
    OFF_BOARD = "off_board"


@dataclass(frozen=True, slots=True)
class DieSighting:
    """One die at rest."""

    faces: tuple[float, ...]  # The chance that 1, 2, ... 6 is on top.
    lies: Mapping[Lie, float]
    centre_px: Xy
    edge_px: float
    presence: float = 1.0  # The chance that this is a die at all; 0.5 or more.
    place: Xy | None = None  # None with no board in view.
    half: Seat | None = None  # Whose right-hand half it lies in; None off the felt.

    @property
    def value(self) -> int:
        """The likeliest top face."""
        return self.faces.index(max(self.faces)) + 1

    @property
    def confidence(self) -> float:
        """The chance that this is a die and shows `value`."""
        return self.presence * max(self.faces)

    @property
    def lie(self) -> Lie:
        return max(self.lies, key=self.lies.__getitem__)


@dataclass(frozen=True, slots=True)
class Checkers:
    """One reading of the checkers. None stands for a point or bar that cannot be seen."""

    slots: tuple[Counts | None, ...]  # 24; light checkers count positive, dark ones negative.
    bar_light: Counts | None
    bar_dark: Counts | None


@dataclass(frozen=True, slots=True)
class Colours:
    """The board's own colours, for drawing it."""

    felt: Rgb
    points: tuple[Rgb, Rgb]  # Of the even and the odd slots.
    light: Rgb
    dark: Rgb


@dataclass(frozen=True, slots=True)
class Sighting:
    """One frame. Parts in which nothing changed are the same objects as in the frame before."""

    t: float  # Seconds on the source's own clock.
    dice: tuple[DieSighting, ...] = ()  # Only those at rest and in plain view.
    corners: Corners | None = None  # None with no board in view.
    checkers: Checkers | None = None
    cube: Xy | None = None  # The doubling cube's place, if it is in view.
    hand: bool = False  # A hand or arm is over the board (with no board: in view).
    moving: bool = False  # Something on or beside the board is in motion, such as a tumbling die.
    blind_px: tuple[Box, ...] = ()  # Covered or in motion: a die here may be missing from `dice`.
    doubt: float = 0.0  # The chance that a die in plain view was left out of `dice`.
    colours: Colours | None = None
    advice: tuple[str, ...] = ()  # What is wrong with the view, in a player's words.
    size_px: tuple[int, int] = (0, 0)  # The picture's width and height.
    speed: float = 1.0  # Seconds at the table for each of `t`: more than 1 in a time-lapse.
    cut: bool = False  # The footage has just jumped, so anything may have happened since the last view.
    cube_number: int | None = None  # The likeliest on top of the cube,
    cube_confidence: float = 1.0  # and the chance that this is the cube and shows it.

    def is_blind_at(self, spot_px: Xy) -> bool:
        x, y = spot_px
        return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in self.blind_px)
