"""Weighs every legal play, and the board as it is seen, against a reading of the checkers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from math import inf
from operator import sub
from typing import NamedTuple

from referee.follow._board import PILE, Fit, Reading
from referee.follow._dice import ILLEGAL, RollCosts
from referee.follow.layout import Layout
from referee.rules.cube import Player
from referee.rules.plays import Play, legal_plays, on_the_way
from referee.rules.position import BAR, OFF, Position, Roll, rearmost

# Costs, as in _board: one point read wrongly and confidently costs 5.3, a checker out of place twice that.
DOUBT = 2.3  # A rival account at least a tenth as likely is worth a question.
CLEAN = 4.0  # No point plainly disagrees.
EXPLAINED = 7.0  # At most one does.
_FURTHER_FAULT = 3.0  # For each misplaced checker after the first.
_BACKWARDS = 1.5  # Two unrelated misreadings look like this as often as not; players hardly ever do it.
_NOT_TAKEN = 0.5  # Keeps a position that was taken from the board ahead of one that reads as well.
_KEPT, _MOST_LINES = 8.0, 30  # Rival accounts stay in the running within this cost, and to this number.


@dataclass(frozen=True, slots=True)
class Step:
    """One turn. Positions are seen from `player`."""

    player: Player
    roll: Roll
    before: Position
    after: Position
    play: Play | None  # None: no legal play leads there.
    skipped: bool = False  # The opponent's turn before it passed unseen, and moved nothing.
    put_right: Position | None = None  # The illegal play that it replaced.

    @property
    def moved(self) -> bool:
        return self.after != self.before

    @property
    def gist(self) -> tuple[object, ...]:
        """What was done, whatever position it was done in."""
        changes = tuple(b - a for a, b in zip(self.before.mover, self.after.mover, strict=True))
        hits = self.after.opponent[-1] - self.before.opponent[-1]
        return self.player, self.roll, changes, hits, self.play is None


@dataclass(frozen=True, slots=True)
class Line:
    """One account of the last few turns."""

    cost: float
    board: Position  # Seen from Light.
    steps: tuple[Step, ...] = ()
    misfit: float = 0.0  # The part of the cost that is the last reading's.
    disputed: bool = False  # It ends in an illegal play on points where board and record already differed.

    def seen_by(self, player: Player) -> Position:
        return from_light(self.board, player)


@dataclass(frozen=True, slots=True)
class Past:
    """The accounts still in the running, best first, and the reading that they were last weighed against."""

    lines: Sequence[Line]
    reading: Reading

    def fit(self, reading: Reading, layout: Layout, player: Player, line: Line | None = None) -> Fit:
        return Fit(reading, layout, player, (line or self.lines[0]).seen_by(player), self.reading)


@dataclass(frozen=True, slots=True)
class Outlook:
    """The accounts after one more turn."""

    past: Past
    unplayed: float  # The cost of supposing that the turn has not been played at all.

    @property
    def best(self) -> Line:
        return self.past.lines[0]

    @property
    def step(self) -> Step:
        return self.best.steps[-1]

    @property
    def played(self) -> bool:
        if not self.step.moved:
            return False
        return self.best.cost < self.unplayed or any(
            line.steps[-1].play is None and line.cost - ILLEGAL < self.unplayed - CLEAN
            for line in self.past.lines
        )

    def explains(self, within: float) -> bool:
        return self.best.misfit < within and not self.best.disputed


def from_light(position: Position, player: Player) -> Position:
    """Turn a position seen from Light into one seen from `player`, or back."""
    return position if player is Player.LIGHT else position.swapped()


@lru_cache(maxsize=512)
def results(position: Position, roll: Roll) -> Mapping[Position, Play]:
    return legal_plays(position, roll) or {position: Play()}


def weigh(
    past: Past,
    reading: Reading,
    layout: Layout,
    players: Mapping[Player, float],
    rolls: RollCosts,
    *,
    due: Player | None,
    may_be_illegal: bool,
) -> Outlook:
    """Extend each account by a turn. `players` and `rolls` give the cost of each that it could be."""
    found: list[tuple[float, Line, _Way]] = []
    ways: dict[tuple[Position, Player], tuple[float, list[_Way]]] = {}  # Accounts often share a board.
    unplayed = inf
    for line in past.lines:
        for player, player_cost in players.items():
            if (line.board, player) not in ways:
                fit, before = past.fit(reading, layout, player, line), line.seen_by(player)
                ways[line.board, player] = fit.cost(before), _ways(fit, player, before, rolls, may_be_illegal)
            unmoved, options = ways[line.board, player]
            unplayed = min(unplayed, line.cost + unmoved)
            found += ((line.cost + player_cost + way.cost, line, way) for way in options)
    found.sort(key=lambda entry: entry[0])
    lines: list[Line] = []
    for cost, line, (_, misfit, player, roll, after, play, disputed) in found[:_MOST_LINES]:
        if cost <= found[0][0] + _KEPT and not (disputed and lines):
            before = line.seen_by(player)
            skipped = due is player.other and not before.swapped().is_closed_out
            step = Step(player, roll, before, after, play, skipped)
            lines.append(Line(cost, from_light(after, player), (*line.steps, step), misfit, disputed))
    return Outlook(Past(lines, reading), unplayed)


class _Way(NamedTuple):
    cost: float
    misfit: float
    player: Player
    roll: Roll
    after: Position
    play: Play | None
    disputed: bool = False


def _ways(fit: Fit, player: Player, before: Position, rolls: RollCosts, may_be_illegal: bool) -> list[_Way]:
    """The credible ways in which the turn went from one position."""
    ways: list[_Way] = []
    least = inf
    for roll, roll_cost in rolls.items():
        if roll_cost > least + DOUBT:  # Later views can change which play was made, but hardly the dice.
            continue
        legal = results(before, roll)
        misfits = {after: fit.cost(after) for after in legal}
        best = min(misfits.values())
        if may_be_illegal and not ways and best > ILLEGAL - DOUBT:
            for after, fault_cost in _illegal(fit, before, misfits).items():
                misfit, disputed = fit.cost(after), fit.was_disputed(before, after)
                # A reading that fits nothing well is no ground for an accusation, nor is an old misreading.
                cost = fault_cost + misfit * (2 if misfit > EXPLAINED else 1) + _FURTHER_FAULT * disputed
                ways.append(_Way(roll_cost + cost, misfit, player, roll, after, None, disputed))
        if may_be_illegal and roll_cost > ILLEGAL - DOUBT:
            # Dice so unlike their reading are no likelier than the same play made with the dice as read.
            read, after = next(iter(rolls)), min(misfits, key=misfits.__getitem__)
            if after not in results(before, read):
                ways = [way for way in ways if way.play or way.after != after or way.cost < ILLEGAL + best]
                ways.append(_Way(ILLEGAL + best, best, player, read, after, None))
        least = min(least, roll_cost + best)
        ways += (
            _Way(roll_cost + misfit, misfit, player, roll, after, legal[after])
            for after, misfit in misfits.items()
            if roll_cost + misfit <= least + _KEPT
        )
    return ways


def _illegal(fit: Fit, before: Position, legal: Mapping[Position, float]) -> dict[Position, float]:
    """Illegal plays that fit well, with their costs: a legal play, or none, with checkers misplaced."""
    costs = {before: ILLEGAL}
    for seed in (*sorted(legal, key=legal.__getitem__)[:3], before):
        for faults, after in enumerate(nudges(fit, seed, before.mover[OFF])):
            costs[after] = min(costs.get(after, inf), ILLEGAL + faults * _FURTHER_FAULT)
    # Several checkers on one wrong point are out of reach of single nudges: try the board as it is seen.
    seen = fit.as_seen(before)
    misplaced = min(sum(map(abs, map(sub, seen.mover, after.mover))) // 2 for after in legal)
    all_there = seen.mover[OFF] == before.mover[OFF] or (
        seen.mover[OFF] > before.mover[OFF] and _nearly_home(seen)
    )
    if misplaced <= 4 and all_there and _only_hit(before, seen) and seen.mover[BAR] <= before.mover[BAR]:
        costs[seen] = min(costs.get(seen, inf), ILLEGAL + _FURTHER_FAULT / 2)
    return {
        after: cost + _BACKWARDS * _goes_backwards(before, after)
        for after, cost in costs.items()
        if not any(_looks_like(after, other) for other in legal)
    }


def _looks_like(seen: Position, position: Position) -> bool:
    """Whether it is the same position, but for checkers that a pile may hide."""
    points = zip(seen.mover[1:], position.mover[1:], strict=True)
    return seen.opponent == position.opponent and all(a == b or (b >= PILE and a < b) for a, b in points)


def _goes_backwards(before: Position, after: Position) -> bool:
    return any(now < was for was, now in zip(accumulate(before.mover), accumulate(after.mover), strict=True))


def _nearly_home(position: Position) -> bool:
    """Whether a player might bear off too soon. Otherwise a checker that vanishes was overlooked."""
    return sum(position.mover[7:]) <= 2


def _only_hit(before: Position, after: Position) -> bool:
    """Whether the opponent's checkers are as they were, but for blots sent to the bar."""
    points = zip(before.opponent[1:BAR], after.opponent[1:BAR], strict=True)
    return before.opponent[OFF] == after.opponent[OFF] and all(
        was == now or was == now + 1 == 1 for was, now in points
    )


def nudges(fit: Fit, position: Position, least_off: int) -> Iterator[Position]:
    """Move up to four of the mover's checkers, one by one, for as long as each plainly helps the fit."""
    for _ in range(4):
        nudged = next(fit.nudged(position, least_off, may_bear_off=_nearly_home(position)), position)
        if fit.cost(nudged) > fit.cost(position) - _FURTHER_FAULT:
            return
        yield (position := nudged)


def play_has_begun(fit: Fit, position: Position, rolls: RollCosts) -> bool:
    """Whether dice were first seen with some of their moves already made."""
    unplayed = fit.cost(position)
    likely = (roll for roll, cost in rolls.items() if cost < CLEAN)
    return unplayed >= CLEAN and any(
        fit.cost(after) < min(EXPLAINED, unplayed - DOUBT)
        for roll in likely
        for after in on_the_way(position, roll)
    )


def after_gap(board: Position, reading: Reading, layout: Layout) -> Past:
    """A position taken from one reading, seen from Light, and the others that it could well have been."""
    rivals = []
    for player in Player:
        fit, taken = Fit(reading, layout, player), from_light(board, player)
        for other in fit.nudged(taken, 0, may_bear_off=rearmost(taken.mover) <= 6):
            cost = max(fit.cost(other) - fit.cost(taken), 0) + _NOT_TAKEN
            if cost < CLEAN + 2 * _NOT_TAKEN:
                rivals.append(Line(cost, from_light(other, player)))
    return Past([Line(0.0, board), *sorted(rivals, key=lambda line: line.cost)], reading)


def carried_on(past: Past, window: int) -> Past:
    """The accounts to take into the next turn: those that agree on all but the last `window` steps."""
    best = past.lines[0]
    settled = max(len(best.steps) - window, 0)
    lines = [
        replace(line, cost=line.cost - best.cost, steps=line.steps[settled:])
        for line in past.lines
        if line.steps[:settled] == best.steps[:settled]
        and (line.board != best.board or line.cost < best.cost + DOUBT)  # No later view can part those.
    ]
    # An illegal play may yet be put right, even after the opponent has rolled.
    if lines[0].steps and (last := lines[0].steps[-1]).play is None:
        for after, play in results(last.before, last.roll).items():
            step = replace(last, after=after, play=play, put_right=last.after)
            lines.append(Line(DOUBT + 0.5, from_light(after, last.player), (*lines[0].steps[:-1], step)))
    return Past(lines, past.reading)
