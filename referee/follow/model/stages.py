"""The stages of a game, one type each. With the `Setting` and the points' errors, a stage is the state."""

from enum import Enum, auto
from typing import NamedTuple

from referee.board.counts import START, Board
from referee.board.layout import LAYOUTS, Layout
from referee.follow.model.history import Steps
from referee.follow.observe.dice import DiceReading
from referee.rules.cube import Player
from referee.rules.position import Roll


class Setting(NamedTuple):
    """What holds from turn to turn."""

    layout: Layout = LAYOUTS[0]
    board: Board = START  # Before the turn in hand.
    owner: Player | None = None  # Of the cube.
    offered: int = 0  # The stake after a double, until the doubler has played. The cube may show a beaver.
    is_short: bool = False  # A checker has vanished, and may lie in a pile to the end of the game.


class IllegalPlay(NamedTuple):
    """A play that may yet be put right."""

    before: Board
    roll: Roll
    after: Board


class NoGame(NamedTuple):
    """No game is set up."""

    has_thrown: bool = False


class Opening(NamedTuple):
    """The checkers are set up, and no turn has begun."""

    starter: Player | None = None  # Has won the throw for who starts.
    lying: DiceReading | None = None  # The last dice.


class Waiting(NamedTuple):
    """`player` is to throw."""

    player: Player
    lying: DiceReading | None = None
    illegal: IllegalPlay | None = None  # The last play.
    is_open: bool = False  # Nothing has yet shown that the last turn is over.


class Offered(NamedTuple):
    """`player` has doubled."""

    player: Player
    lying: DiceReading | None = None
    is_unclear: bool = False  # The cube was not seen on the felt, or was then put away.
    is_put_back: bool = False


class DiceAre(Enum):
    DOWN = auto()  # Or not yet seen.
    LIFTED = auto()
    LONG_GONE = auto()  # The turn went on without them.


class Playing(NamedTuple):
    """`player` has thrown, or has begun to move."""

    player: Player
    began_t: float
    dice: DiceReading | None = None  # As thrown.
    lying: DiceReading | None = None  # The same dice, where they were last seen.
    dice_are: DiceAre = DiceAre.DOWN
    is_invalid: bool = False
    shown: Steps = ()  # While the turn is in hand: its roll, or the call on its dice.
    given: Roll | None = None  # The roll is on record already.
    is_opening: bool = False
    remakes: Board | None = None  # What the illegal play left, which this turn puts right.
    illegal: IllegalPlay | None = None  # The opponent's last play.
    early_dice: DiceReading | None = None  # The opponent's dice, thrown before this turn ended.


class Won(NamedTuple):
    """The last checker is off, and the rest still stand."""


class Lost(NamedTuple):
    """Things are happening that no step describes."""

    was: Opening | Waiting | Offered | Playing
    is_upset: bool  # The board is knocked or being cleared, which look alike. If not, turns are missed.
    has_thrown: bool = False


GameStage = NoGame | Opening | Waiting | Offered | Playing | Won | Lost
