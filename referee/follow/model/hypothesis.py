"""An account: one story of the game so far, with what it costs."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from referee import events as ev
from referee.board.counts import START, Board
from referee.board.layout import LAYOUTS, Layout
from referee.follow.costs import Costs
from referee.follow.observe.dice import Dice, RollCosts
from referee.follow.observe.moments import View
from referee.rules.cube import Player, Stakes
from referee.rules.house_rules import HouseRules
from referee.rules.position import Roll
from referee.sighting import Colours

THE_CALL = -1  # In `Rolled.overrules`: the throw logged last, whatever id that is given.


@dataclass(frozen=True, slots=True)
class Step:
    """One event of an account. Steps are equal if they say the same, whenever they say it happened."""

    gist: tuple[Any, ...]
    event: ev.Event = field(compare=False)
    fault: object = field(default=None, compare=False)  # Names what somebody is accused of, if anything.
    habits: tuple[str, ...] = field(default=(), compare=False)  # Rows of the cost table that a turn used.


Steps = tuple[Step, ...]


def step(event: ev.Event, *gist: object) -> Step:
    return Step((type(event), *gist), event)


def worked_out(roll: Step) -> Step:
    return (
        replace(roll, event=replace(roll.event, inferred=True)) if isinstance(roll.event, ev.Rolled) else roll
    )


def shared(ours: Steps, theirs: Steps) -> int:
    """How many steps two stories have in common from the start."""
    for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one is not other and one != other:
            return index
    return min(len(ours), len(theirs))


class Alternative(NamedTuple):
    """Another way that some steps may have gone, which no later view can tell from this one."""

    margin: float
    ours: Steps
    theirs: Steps
    text: str = ""  # The question, if the steps themselves do not say it.

    @classmethod
    def between(cls, ours: Steps, theirs: Steps, margin: float) -> "Alternative":
        """Just where two stories differ, with a step that they share if it is needed to find the place."""
        start = shared(ours, theirs)
        end = shared(ours[start:][::-1], theirs[start:][::-1])
        if start + end == len(ours):
            start, end = (start, end - 1) if end else (max(start - 1, 0), 0)
        return cls(margin, ours[start : len(ours) - end], theirs[start : len(theirs) - end])

    def place(self, steps: Steps) -> int | None:
        """Where our steps are among these; None if they are no longer there."""
        size = len(self.ours)
        found = (at for at in range(len(steps) - size, -1, -1) if steps[at : at + size] == self.ours)
        return next(found, None) if size else None

    def applied(self, steps: Steps) -> Steps:
        at = self.place(steps)
        return steps if at is None else (*steps[:at], *self.theirs, *steps[at + len(self.ours) :])


class Stage(Enum):
    WAITING = auto()  # For a throw, or for the answer to a double.
    PLAYING = auto()
    LOST = auto()  # Things are happening that this account does not follow.
    OVER = auto()  # No game is set up.


class Misread(NamedTuple):
    read: int
    paid: float
    in_full: bool


class Bias(NamedTuple):
    """A place that has read out, and may well do so again."""

    out: int  # Checkers too many.
    cost: float  # Of the next time.


class Illegal(NamedTuple):
    """A play that may yet be put right."""

    before: Board
    rolls: RollCosts  # The one on record, and then any other that the dice may show and that forbids it too.


@dataclass
class Hypothesis:
    """Never changed once it is in the beam: `then` gives another."""

    cost: float = 0.0
    stage: Stage = Stage.OVER
    layout: Layout = LAYOUTS[0]
    board: Board = START  # Before the turn in hand.
    player: Player | None = None  # To throw or to play; None until somebody has won the opening.
    begun: bool = False  # The game has had a turn.
    owner: Player | None = None  # Of the cube.
    doubled: bool = False
    offered: int = 0  # The stake after the last double, while its answer may be read off the cube.
    dice: Dice | None = None  # Of the turn in hand, if they were seen.
    lying: Dice | None = None  # The same dice where they were last seen, also once the turn is over.
    given: Roll | None = None  # The turn's roll is on record already.
    early: Dice | None = None  # The next player's, thrown before this turn ended.
    illegal: Illegal | None = None  # The last play.
    remade: Illegal | None = None  # The play that the turn in hand puts right.
    since: View | None = None  # The board as the turn began,
    began_t: float = 0.0  # and when.
    moved: int = 0  # How many places it has been seen to change.
    rows: tuple[str, ...] = ()  # What the turn in hand has paid for.
    misread: dict[int, Misread] = field(default_factory=dict)  # Places that read otherwise than `board`.
    biases: dict[int, Bias] = field(default_factory=dict)
    # Places that have read wrongly ever since a play or a gap, with what that has cost in all.
    unproven: dict[int, float] = field(default_factory=dict)
    forked: bool = False  # The position is in a doubt that no view may settle before the game ends.
    guessed: frozenset[int] = frozenset()  # Places that the last play changed, and were not seen to.
    steps: Steps = ()
    pending: Steps = ()  # To show while the turn is in hand.
    doubts: tuple[Alternative, ...] = ()

    def then(self, cost: float = 0.0, **changes: Any) -> "Hypothesis":
        account = object.__new__(Hypothesis)  # Ten times as fast as `replace`.
        account.__dict__ = {**self.__dict__, **changes, "cost": self.cost + cost}
        return account

    def pays(self, costs: Costs, row: str, **changes: Any) -> "Hypothesis":
        """For something that is paid once in a turn, however often it happens."""
        if row in self.rows:
            return self.then(**changes)
        return self.then(getattr(costs, row), rows=(*self.rows, row), **changes)

    @property
    def phase(self) -> tuple[object, ...]:
        """Accounts in the same phase have paid for the same things, so their costs compare closely."""
        turn = self.dice, self.dice and self.lying, self.early, len(self.pending)
        return self.stage, self.player, turn, self.doubled, self.remade is None, self.illegal is None


class Context(NamedTuple):
    """What holds for every account."""

    costs: Costs
    stakes: Stakes
    rules: HouseRules  # As the players keep them.
    names: tuple[str, str]
    colours: Colours | None
    may_start: bool  # Another game.
