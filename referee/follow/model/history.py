"""The steps that led to a state: every path to it, each with its share of the chance."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from referee import events as ev
from referee.board.counts import START, Board
from referee.follow.observe.dice import DiceReading
from referee.rules.cube import Player
from referee.rules.position import Roll

_MOST_BRANCHES = 6
_NEGLIGIBLE = 1e-5


class Weakness(Enum):
    """What was amiss with the evidence for a step. report/policy.py says what follows from each."""

    OUT_OF_SIGHT = auto()  # The turn spans a blind spell, or half the board was hidden.
    AFTER_GAP = auto()  # The position, or whose turn it is, rests on a recent gap.
    OTHER_DICE = auto()  # The dice may be misread, or another turn's.
    BAD_POINTS = auto()  # A point concerned, or many, were being misread.
    BACKWARDS = auto()  # Two misreadings often look so, and players hardly ever do it.
    VANISHED = auto()  # A checker has gone before it could be off, or from a bad point.
    UNPROVEN = auto()  # A checker has not been seen where this or an earlier turn left it.
    CUBE_UNCLEAR = auto()  # A double was not seen whole, or the cube is not where it should be.
    CUBE_UNSEEN = auto()  # A game was played out with the cube never in view.
    IMPLIED = auto()  # A take is known only from play going on.
    MAYBE_BEAVER = auto()  # The cube's number does not rule a beaver out.


@dataclass(slots=True, unsafe_hash=True)  # It is never changed, but a frozen one is slow to make.
class HypothesisStep:
    """One event of a history. Steps are equal if the same thing happens, at whatever time."""

    event: ev.Event = field(compare=False)
    before: Board = START
    after: Board = ()  # The same as `before`, unless it is given.
    dice: DiceReading | None = None
    roll: Roll | None = None
    detail: object = None  # Whatever else tells it from another step.
    is_fault: bool = False  # Somebody is accused.
    weaknesses: Collection[Weakness] = field(default=(), compare=False)
    kind: type[ev.Event] = field(init=False)
    player: Player | None = field(init=False)

    def __post_init__(self) -> None:
        self.kind, self.player = type(self.event), getattr(self.event, "player", None)
        self.after = self.after or self.before

    @property
    def t(self) -> float:
        return self.event.t or 0.0


Steps = tuple[HypothesisStep, ...]
step = HypothesisStep


def common_prefix(ours: Steps, theirs: Steps) -> int:
    """How many steps two paths have in common from the start."""
    for index, (one, other) in enumerate(zip(ours, theirs, strict=False)):
        if one is not other and one != other:
            return index
    return min(len(ours), len(theirs))


def replaced(path: Steps, old: HypothesisStep, new: Steps) -> Steps:
    """The path with `new` in place of the last step that equals `old`, if there is one."""
    at = next((at for at in reversed(range(len(path))) if path[at] == old), None)
    return path if at is None else (*path[:at], *new, *path[at + 1 :])


class Branch(NamedTuple):
    share: float
    steps: Steps
    before: "History"
    instead_of: HypothesisStep | None = None  # An earlier step that these take the place of.

    def after(self, path: Steps) -> Steps:
        return replaced(path, self.instead_of, self.steps) if self.instead_of else path + self.steps


class History:
    """A node of the lattice of paths. Its branches lead back to earlier ones, the likeliest first."""

    __slots__ = ("branches", "depth", "steps")

    def __init__(self, branches: tuple[Branch, ...] = ()) -> None:
        self.branches = branches
        self.steps: Steps = branches[0].after(branches[0].before.steps) if branches else ()  # The likeliest.
        self.depth: int = max([branch.before.depth + 1 for branch in branches], default=0)

    @property
    def t(self) -> float:
        """Of the latest step."""
        return self.steps[-1].t if self.steps else -inf

    def then(self, steps: Steps, instead_of: HypothesisStep | None = None) -> "History":
        return History((Branch(1.0, steps, self, instead_of),)) if steps or instead_of else self

    def variants(self, least: float) -> Iterator[tuple[float, Steps]]:
        """Each path that leaves the likeliest at one node, with a share of at least `least`."""
        node, later = self, list[Branch]()
        while node.branches:
            for branch in node.branches[1:]:
                if branch.share >= least:
                    path = branch.after(branch.before.steps)
                    for each in reversed(later):
                        path = each.after(path)
                    yield branch.share, path
            later.append(node.branches[0])
            node = node.branches[0].before


Weighted = list[tuple[float, History]]


def merged(histories: Weighted) -> History:
    """All the paths of these histories, the likeliest of which comes first."""
    if all(history is histories[0][1] for _, history in histories):
        return histories[0][1]
    branches: list[Branch] = []
    for weight, history in histories:
        for share, steps, before, instead_of in history.branches or (Branch(1.0, (), history),):
            alike = (at for at, old in enumerate(branches) if old.before is before and old.steps == steps)
            if (at := next(alike, -1)) < 0:
                branches.append(Branch(weight * share, steps, before, instead_of))
            else:
                branches[at] = Branch(branches[at].share + weight * share, *branches[at][1:])
    return _scaled(branches)


def _scaled(branches: list[Branch]) -> History:
    branches.sort(key=lambda branch: -branch.share)
    kept = [each for each in branches[:_MOST_BRANCHES] if each.share > _NEGLIGIBLE * branches[0].share]
    total = sum([each.share for each in kept])
    return History(tuple([Branch(each.share / total, *each[1:]) for each in kept]))


def step_chances(histories: Weighted) -> list[tuple[HypothesisStep, float]]:
    """Every step with the chance of the paths through it. Equal steps may be listed apart."""
    found: list[tuple[HypothesisStep, float]] = []
    chances: dict[History, float] = {}
    waiting: list[tuple[int, int, History]] = []

    def reach(history: History, chance: float) -> None:
        if history not in chances:
            heappush(waiting, (-history.depth, len(chances), history))
        chances[history] = chances.get(history, 0.0) + chance

    for chance, history in histories:
        reach(history, chance)
    while waiting:
        history = heappop(waiting)[2]
        for share, steps, before, instead_of in history.branches:
            reach(before, chance := chances[history] * share)
            found += [(each, chance) for each in steps]
            if instead_of:
                found.append((instead_of, -chance))
    return found


class Rebuilding(dict[History, History]):
    """Gives each history with its nodes changed. Histories that shared a node still do.

    `change` gives a node's branches to keep, or a history to stand in for the node and all before it.
    """

    def __init__(self, change: Callable[[History], History | list[Branch]]) -> None:
        self._change = change

    def __missing__(self, old: History) -> History:
        new = self._change(old) if old.branches else old
        if isinstance(new, list):
            new = _scaled([branch._replace(before=self[branch.before]) for branch in new])
        self[old] = new
        return new
