"""What really happened at a simulated table, or in a film. Times are on the sightings' clock."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from referee.events import ClockEvent
from referee.rules.cube import Player
from referee.rules.position import Position, Roll
from referee.sighting import Counts, Lie, Sighting, Xy


@dataclass(frozen=True, slots=True)
class LyingDie:
    value: int
    lie: Lie
    place: Xy


@dataclass(frozen=True, slots=True)
class Tableau:
    """The pieces at rest, from `t` until the next tableau.

    In a film, vision may count from the opposite corner, and take either set of checkers for the light one.
    """

    t: float
    counts: tuple[int, ...]  # The slots, with dark checkers negative; then the light and the dark bar.
    off: tuple[int, int]  # Light, then dark.
    dice: tuple[LyingDie, ...]
    are_dice_covered: bool
    cube: Xy | None
    cube_number: int  # 1 before any double.


def tableau_at(tableaux: Sequence[Tableau], t: float) -> Tableau:
    return tableaux[max(bisect_right(tableaux, t, key=lambda tableau: tableau.t) - 1, 0)]


def readings_of(sighting: Sighting) -> tuple[Counts | None, ...]:
    """What it has for each of a tableau's `counts`."""
    checkers = sighting.checkers
    return (*checkers.slots, checkers.bar_light, checkers.bar_dark) if checkers else (None,) * 26


class Act(StrEnum):
    """Something that the players did in a turn, beyond throwing, playing and lifting the dice."""

    OPENING = "opening"
    INVALID_THROW = "invalid_throw"  # Before the roll.
    SEEN_LATE = "seen_late"  # The hand hid the dice until the play was made.
    NEVER_SEEN = "never_seen"
    SLID_ASIDE = "slid_aside"  # Before the play.
    PUT_ACROSS = "put_across"  # The dice were put down in the other half after the play.
    FIDGETED = "fidgeted"
    TAKEN_BACK = "taken_back"  # Another legal play was tried first.
    ILLEGAL_PUT_RIGHT = "illegal_put_right"
    ILLEGAL_STANDS = "illegal_stands"
    DICE_LEFT_DOWN = "dice_left_down"
    PRESSED = "pressed"  # Tableside's clock.
    PRESSED_LATE = "pressed_late"  # So the opponent may have thrown already.
    FALSE_CUBE = "false_cube"  # Something else was taken for the cube before the throw.


@dataclass(slots=True)
class ActedTurn:
    """Positions are seen from `player`."""

    player: Player
    roll: Roll
    before: Position
    after: Position
    began_t: float  # Before any invalid throw.
    acts: set[Act] = field(default_factory=set)
    invalid_t: float | None = None  # When an invalid throw had been lifted.
    thrown_t: float = 0.0  # The roll's dice are at rest.
    made_t: float = 0.0  # The checkers stand as `illegal`, or else as `after`.
    closed_t: float = 0.0  # The dice are lifted, or the player has finished and leaves them down.
    ended_t: float = 0.0
    illegal: Position | None = None
    put_right_t: float | None = None  # When the hand came back to the illegal play.


@dataclass(frozen=True, slots=True)
class ActedDouble:
    offered_t: float
    answered_t: float  # When the hand came for the cube, or to sweep the board.
    is_taken: bool


@dataclass
class Truth:
    acted: list[ActedTurn] = field(default_factory=list)
    unplayed: list[ActedTurn] = field(default_factory=list)  # Given up on seeing the dice.
    doubles: list[ActedDouble] = field(default_factory=list)
    stakes: list[tuple[float, int]] = field(default_factory=list)  # When each game ended, and its cube.
    throws_t: list[float] = field(default_factory=list)  # When each throw, valid or not, came to rest.
    clock: list[ClockEvent] = field(default_factory=list)  # What Tableside's clock was told, by `ms`.

    @property
    def turns(self) -> list[tuple[Player, Roll, Position]]:
        return [(turn.player, turn.roll, turn.after) for turn in self.acted]

    @property
    def illegal(self) -> list[ActedTurn]:
        return [turn for turn in self.acted if turn.illegal]

    @property
    def invalid(self) -> list[float]:
        """When each invalid throw had been lifted."""
        return [turn.invalid_t for turn in self.acted + self.unplayed if turn.invalid_t is not None]
