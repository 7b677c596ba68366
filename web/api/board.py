"""A position as board.js draws it."""

from msgspec import UNSET, Struct, UnsetType

from referee.rules.cube import Player
from referee.sighting import Rgb

CheckerCounts = tuple[tuple[int, ...], tuple[int, ...]]  # Each side's 26 counts, from off to the bar.


class ColoursJson(Struct):
    felt: Rgb
    points: tuple[Rgb, Rgb]
    checkers: tuple[Rgb, Rgb]


class LookJson(Struct):
    """How the board lies before the camera, and its colours."""

    near: Player
    home_right: bool
    colours: ColoursJson | None


class LayoutJson(Struct):
    """One way round that a board can lie. `slots` has the slot of each of Light's points, from 1 to 24."""

    near: Player
    home_right: bool
    slots: list[int]


class CubeJson(Struct):
    value: int
    owner: Player | None
    offered: bool


class MovesJson(Struct):
    """A play's arrows, each from and to in the player's own numbers."""

    player: Player
    moves: list[tuple[int, int]]


class BoardJson(Struct):
    checkers: CheckerCounts
    player: Player
    names: tuple[str, str]
    look: LookJson
    cube: CubeJson | None
    dice: tuple[int, ...] | None
    arrows: MovesJson | UnsetType = UNSET
