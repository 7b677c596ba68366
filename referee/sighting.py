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

from referee.messages import Message

Xy = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Corners = tuple[Xy, Xy, Xy, Xy]
Rgb = tuple[int, int, int]
Counts = Mapping[int, float]  # The chance of each count; those left out are negligible.

# A die at or above this confidence is recorded without asking.
SURE = 0.9


class Seat(StrEnum):
    """A player's side of the board. Near's right-hand half touches corners 1 and 2; far's, 0 and 3."""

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


class Advice(StrEnum):
    """What is wrong with the view."""

    CUT_OFF = "cut_off"
    TOO_DARK = "too_dark"
    GLARE = "glare"
    POINTS_UNCLEAR = "points_unclear"
    TOO_SMALL = "too_small"
    RIM_HIDES = "rim_hides"
    TOO_LOW = "too_low"
    SHAKING = "shaking"
    NO_POINTS = "no_points"
    OUT_OF_VIEW = "out_of_view"

    @property
    def message(self) -> Message:
        return _ADVICE[self]


_ADVICE = {
    Advice.CUT_OFF: Message("view.cut_off", "Part of the board is cut off: move the camera back or turn it."),
    Advice.TOO_DARK: Message("view.too_dark", "The picture is too dark: add light over the board."),
    Advice.GLARE: Message("view.glare", "Glare hides part of the board: move the lamp or the camera."),
    Advice.POINTS_UNCLEAR: Message(
        "view.points_unclear",
        "The points cannot be told apart: uncover the board, or drag its corners into place.",
    ),
    Advice.TOO_SMALL: Message(
        "view.too_small", "The dice will be too small to read well: bring the camera closer."
    ),
    Advice.RIM_HIDES: Message(
        "view.rim_hides", "The near rim hides checkers: raise the camera, or move it over the board."
    ),
    Advice.TOO_LOW: Message("view.too_low", "The camera is too low: raise it to look down on the board."),
    Advice.SHAKING: Message(
        "view.shaking", "The picture is shaking or flickering: stand the camera on something firm."
    ),
    Advice.NO_POINTS: Message(
        "view.no_points",
        "No points can be made out within these corners: check them, and which row comes first.",
    ),
    Advice.OUT_OF_VIEW: Message(
        "view.out_of_view", "The board is out of view: uncover it, or drag its corners into place."
    ),
}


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
    # How many of each set show beside the playing surface. None if none do, or they cannot be counted.
    # More may have been borne off than show: they may lie out of view, or under others.
    off_light: Counts | None = None
    off_dark: Counts | None = None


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
    advice: tuple[Advice, ...] = ()
    size_px: tuple[int, int] = (0, 0)  # The picture's width and height.
    speed: float = 1.0  # Seconds at the table for each of `t`: more than 1 in a time-lapse.
    cut: bool = False  # The footage has just jumped, so anything may have happened since the last view.
    cube_number: int | None = None  # The likeliest number on top of the cube.
    cube_confidence: float = 1.0  # The chance that this is the cube and shows `cube_number`.

    def spot_of(self, die: DieSighting, corners: Corners | None) -> Xy:
        """The pixel in this frame of a die that was seen when the board had those corners."""
        if not (die.place and corners and self.corners) or corners == self.corners:
            return die.centre_px
        (x, y), (across, down) = die.centre_px, die.place
        shares = (1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down
        for share, then, now in zip(shares, corners, self.corners, strict=True):
            x, y = x + share * (now[0] - then[0]), y + share * (now[1] - then[1])
        return x, y

    def is_blind_at(self, spot_px: Xy) -> bool:
        x, y = spot_px
        return any(left <= x <= right and top <= y <= bottom for left, top, right, bottom in self.blind_px)
