"""A hypothesis: one possible history of the game so far, with its cost."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from referee import events as ev
from referee.board.counts import START, Board
from referee.board.layout import LAYOUTS, Layout
from referee.follow.costs import Costs
from referee.follow.observe.dice import DiceReading, RollCosts
from referee.follow.observe.moments import PlaceReadings
from referee.messages import Message
from referee.rules.cube import Player, Stakes
from referee.rules.house_rules import HouseRules
from referee.rules.position import Roll
from referee.sighting import Colours

THE_CALL = -1  # In `Rolled.overrules`: the throw logged last, whatever id that is given.


@dataclass(frozen=True, slots=True)
class HypothesisStep:
    """One event of a hypothesis. Steps are equal if their keys are, which leave out the time."""

    key: tuple[Any, ...]
    event: ev.Event = field(compare=False)
    fault: object = field(default=None, compare=False)  # Names what somebody is accused of, if anything.
    habits: tuple[str, ...] = field(default=(), compare=False)  # The names of the costs charged to a turn.


Steps = tuple[HypothesisStep, ...]


def step(event: ev.Event, *key: object) -> HypothesisStep:
    return HypothesisStep((type(event), *key), event)


def mark_inferred(roll: HypothesisStep) -> HypothesisStep:
    """The step, marked as worked out if it is a roll."""
    return (
        replace(roll, event=replace(roll.event, inferred=True)) if isinstance(roll.event, ev.Rolled) else roll
    )


def common_prefix(ours: Steps, theirs: Steps) -> int:
    """How many steps two histories have in common from the start."""
    for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one is not other and one != other:
            return index
    return min(len(ours), len(theirs))


class Alternative(NamedTuple):
    """Another way that some steps may have gone, which no later view can tell from this one."""

    margin: float
    ours: Steps
    theirs: Steps
    question: Message | None = None  # What to ask, if the steps themselves do not say.

    @classmethod
    def between(cls, ours: Steps, theirs: Steps, margin: float) -> "Alternative":
        """The part in which two histories differ, with a shared step if one is needed to find the place."""
        start = common_prefix(ours, theirs)
        end = common_prefix(ours[start:][::-1], theirs[start:][::-1])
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


class TurnStage(Enum):
    WAITING = auto()  # For a throw, or for the answer to a double.
    PLAYING = auto()
    LOST = auto()  # Things are happening that this hypothesis does not follow.
    OVER = auto()  # No game is set up.


class Misread(NamedTuple):
    """A place that reads otherwise than a hypothesis has it."""

    read: int
    paid: float
    in_full: bool  # Nothing more is due while it reads so.


class Bias(NamedTuple):
    """A place that has read out, and may well do so again."""

    out: int  # Checkers too many.
    cost: float  # Of the next time.


class OpenIllegalPlay(NamedTuple):
    """A play that may yet be put right."""

    before: Board
    rolls: RollCosts  # The one on record, and then any other that the dice may show and that forbids it too.


@dataclass
class Hypothesis:
    """A history and the state that it leads to. Never changed once in the beam: `extend` gives another."""

    cost: float = 0.0
    stage: TurnStage = TurnStage.OVER
    layout: Layout = LAYOUTS[0]
    board: Board = START  # Before the turn in hand.
    player: Player | None = None  # To throw or to play; None until somebody has won the opening.
    begun: bool = False  # The game has had a turn.
    owner: Player | None = None  # Of the cube.
    doubled: bool = False
    offered: int = 0  # The stake after the last double, while its answer may be read off the cube.
    dice: DiceReading | None = None  # Of the turn in hand, if they were seen.
    lying: DiceReading | None = None  # The same dice where they were last seen, also once the turn is over.
    given: Roll | None = None  # The turn's roll is on record already.
    early: DiceReading | None = None  # The next player's, thrown before this turn ended.
    illegal: OpenIllegalPlay | None = None  # The last play.
    remade: OpenIllegalPlay | None = None  # The play that the turn in hand puts right.
    since: PlaceReadings | None = None  # The board as the turn began.
    began_t: float = 0.0  # When the turn began.
    moved: int = 0  # How many places the turn has been seen to change.
    charged: tuple[str, ...] = ()  # The names of the costs charged to the turn in hand.
    misread: dict[int, Misread] = field(default_factory=dict)  # Places that read otherwise than `board`.
    biases: dict[int, Bias] = field(default_factory=dict)
    # Places that have read wrongly ever since a play or a gap, with what that has cost in all.
    unproven: dict[int, float] = field(default_factory=dict)
    forked: bool = False  # The position is in a doubt that no view may settle before the game ends.
    guessed: frozenset[int] = frozenset()  # Places that the last play changed, and were not seen to.
    steps: Steps = ()
    pending: Steps = ()  # To show while the turn is in hand.
    alternatives: tuple[Alternative, ...] = ()

    def extend(self, cost: float = 0.0, **changes: Any) -> "Hypothesis":
        """A copy with `cost` added and these fields changed."""
        hypothesis = object.__new__(Hypothesis)  # Ten times as fast as `replace`.
        hypothesis.__dict__ = {**self.__dict__, **changes, "cost": self.cost + cost}
        return hypothesis

    def charge_once(self, costs: Costs, cost_name: str, **changes: Any) -> "Hypothesis":
        """Extend, adding the named cost unless this turn has been charged it already."""
        if cost_name in self.charged:
            return self.extend(**changes)
        return self.extend(getattr(costs, cost_name), charged=(*self.charged, cost_name), **changes)

    @property
    def phase(self) -> tuple[object, ...]:
        """A key shared by hypotheses that were charged for the same things, so compare closely in cost."""
        turn = self.dice, self.dice and self.lying, self.early, len(self.pending)
        return self.stage, self.player, turn, self.doubled, self.remade is None, self.illegal is None


class Context(NamedTuple):
    """What holds for every hypothesis."""

    costs: Costs
    stakes: Stakes
    rules: HouseRules  # As the players keep them.
    names: tuple[str, str]
    colours: Colours | None
    may_start: bool  # Whether another game may.
