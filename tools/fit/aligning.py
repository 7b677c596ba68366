"""Follows a labelled run with every false history left out, and counts the ways that the true one went."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import NamedTuple

from referee import events as ev
from referee.board.counts import PLACES, START, Board, board_of
from referee.follow.costs import Costs
from referee.follow.model.history import HypothesisStep
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.points import PLAINLY
from referee.follow.observe.dice import DiceReading
from referee.follow.observe.moments import Moment, Observer
from referee.follow.observe.points import PlaceReadings, Said
from referee.follow.observe.throws import ThrowFinder
from referee.follow.search import BeamSearch
from referee.follow.ways import BadPoint, Misreading, StuckPoint, Way
from referee.rules.cube import Stakes
from referee.rules.position import Roll
from tools.sightings.runs import LabelledRun

_NEAR_S = 6.0  # Between a true throw or double, and the step for it.

DieCase = tuple[tuple[float, ...], float, int]  # The faces' chances in order, the usual doubt, the true one.
PointCase = tuple[int, Said, bool, int]  # What was read, said, and whether half covered; the true count.


class _Left(NamedTuple):
    before: Board
    after: Board
    view: PlaceReadings


@dataclass
class Counted:
    turns: int = 0
    ways: Counter[Way] = field(default_factory=Counter)
    dice: Counter[DieCase] = field(default_factory=Counter)
    points: Counter[PointCase] = field(default_factory=Counter)

    def add(self, other: "Counted") -> None:
        self.turns += other.turns
        self.ways += other.ways
        self.dice += other.dice
        self.points += other.points


class _AlignedSearch(BeamSearch):
    is_fitting = True

    def __init__(self, run: LabelledRun) -> None:
        super().__init__(Hypothesis())
        self._truth = run.truth
        self._plays: set[tuple[object, Board, Board]] = {
            (turn.player, board_of(turn.before, turn.player), board_of(after, turn.player))
            for turn in run.truth.acted
            for after in filter(None, (turn.after, turn.illegal))
        }
        self._illegal = {board_of(turn.illegal, turn.player) for turn in run.truth.acted if turn.illegal}
        self._boards = {after for _, _, after in self._plays} | {START}

    def _pruned(self, hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
        given = list(hypotheses)
        true = [each for each in given if all(map(self._is_true, each.path[-4:]))]
        return super()._pruned(true or given)

    def _is_true(self, step: HypothesisStep) -> bool:
        if step.kind is ev.Played:
            is_illegal = step.after in self._illegal and (step.after != step.before or step.is_fault)
            return (step.player, step.before, step.after) in self._plays and step.is_fault == is_illegal
        if step.kind is ev.Doubled:
            return any(0 <= step.t - each.offered_t < 2 * _NEAR_S for each in self._truth.doubles)
        if step.kind is ev.Thrown and step.is_fault:
            return any(0 <= t - step.t < _NEAR_S for t in self._truth.invalid)
        return step.kind is not ev.Gap or step.after in self._boards


def count(run: LabelledRun, costs: Costs) -> Counted:
    """`costs` only choose among the true histories, such as when a turn is taken to be over."""
    search, observer, finder, rules = _AlignedSearch(run), Observer(costs), ThrowFinder(), run.settings.rules
    context = Context(costs, Stakes(rules=rules), rules, run.settings.names, None, may_start=True)
    presses = deque(each for each in run.truth.clock if isinstance(each, ev.Pressed) and not each.opening)
    moments: list[Moment] = []
    for sighting in run.sightings:
        while presses and presses[0].ms <= 1000 * sighting.t:
            observer.press = presses.popleft()
        throw = finder.see(sighting, not search.hypotheses[0].is_under_way, eager=True)
        for moment in observer.see(sighting, throw):
            search.see(moment, context)
            moments += [moment] if moment.rest or moment.dice else []
    best, counted = search.hypotheses[0], Counted()
    taken = best.taken
    while taken:
        ways, taken = taken
        counted.ways.update(ways)
    plays = [each for each in best.path if each.kind is ev.Played]
    counted.turns = len(plays)
    for dice in (play.dice for play in plays if play.dice):
        turn = run.truth.acted[bisect_left(run.truth.acted, dice.t, key=lambda turn: turn.thrown_t) - 1]
        if turn.thrown_t <= dice.t <= turn.closed_t:
            counted.dice.update(_die_cases(dice, turn.roll))
    _count_points(counted, [*_boards_as_left(run, moments)])
    return counted


def _die_cases(thrown: DiceReading, roll: Roll) -> Iterable[DieCase]:
    dice = thrown.pair
    if not thrown.roll or not all(die.half for die in dice):
        return
    true = max(
        permutations((roll.a, roll.b)),
        key=lambda two: sum(d.faces[v - 1] for d, v in zip(dice, two, strict=True)),
    )
    for die, value in zip(dice, true, strict=True):
        order = sorted(range(6), key=lambda face: -die.faces[face])
        others = [float(f"{die.faces[face]:.0e}") for face in order[1:]]
        usual_doubt = float(f"{thrown.usual_doubt:.0e}")
        yield (max(1 - sum(others), *others), *others), usual_doubt, order.index(value - 1)


def _boards_as_left(run: LabelledRun, moments: list[Moment]) -> Iterator[_Left]:
    """Each true play, with the board as it was next seen at rest or at a throw."""
    for turn, later in pairwise(run.truth.acted):
        left_t = turn.ended_t if turn.put_right_t else turn.closed_t
        at = bisect_left(moments, left_t, key=lambda moment: moment.t)
        if at < len(moments) and moments[at].t < later.thrown_t + 0.5:
            before, after = (board_of(position, turn.player) for position in (turn.before, turn.after))
            yield _Left(before, after, moments[at].view(run.layout))


def _count_points(counted: Counted, plays: list[_Left]) -> None:
    """How each point that a play changed was read, and what became of the misreadings before it."""
    bad: dict[int, tuple[int, bool]] = {}  # As in `PointErrors`.
    for last, play in pairwise(plays):
        was, view = last.view, play.view
        for place in PLACES if last.after == play.before else ():
            if any(place in each.hidden or place in each.brief for each in (was, view)):
                continue
            before, count, reading = play.before[place], play.after[place], view.readings[place]
            out, (was_out, is_stuck) = abs(reading.read) - abs(count), bad.get(place, (None, False))
            if before == count:
                if was.read[place] != before:
                    counted.ways[Misreading.RIGHTS_ITSELF if reading.read == count else Misreading.LASTS] += 1
                continue
            if was_out is None:
                said = tuple((other, float(f"{odds:.0e}")) for other, odds in reading.said if odds)
                counted.points[reading.read, said, reading.is_half_covered, count] += 1
            elif (count or was_out > 0) and (out == was_out or reading.read == count):
                ways = StuckPoint if is_stuck else BadPoint
                counted.ways[ways.RIGHT if reading.read == count else ways.OUT_ALIKE] += 1
            if reading.costs[count] >= PLAINLY:
                bad[place] = out, out == was_out
            elif count and reading.read == count:
                bad.pop(place, None)
