"""Weighs every legal play, and the board as it is seen, against a reading of the checkers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.cube import Player
from referee.follow._board import Fit, Reading
from referee.follow._dice import ILLEGAL, RollCosts
from referee.follow.layout import Layout
from referee.plays import Play, legal_plays
from referee.position import OFF, Position, Roll, rearmost

# Costs, as in _board: one point read wrongly and confidently costs 5.3, a checker out of place twice that.
DOUBT = 2.3  # A rival account at least a tenth as likely is worth a question.
CLEAN = 4.0  # No point plainly disagrees.
EXPLAINED = 7.0  # At most one does.
_FURTHER_FAULT = 3.0  # For each misplaced checker after the first.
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
        return self.step.moved and self.best.cost < self.unplayed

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
    found: list[tuple[float, float, Line, Player, Roll, Position, Play | None, bool]] = []
    unplayed = float("inf")
    for line in past.lines:
        for player, player_cost in players.items():
            fit, before = past.fit(reading, layout, player, line), line.seen_by(player)
            unplayed = min(unplayed, line.cost + fit.cost(before))
            for index, (roll, roll_cost) in enumerate(rolls.items()):
                cost = line.cost + player_cost + roll_cost
                legal = results(before, roll)
                misfits = {after: fit.cost(after) for after in legal}
                found += ((cost + m, m, line, player, roll, p, legal[p], False) for p, m in misfits.items())
                if may_be_illegal and index == 0 and min(misfits.values()) > ILLEGAL - DOUBT:
                    for after, fault_cost in _illegal(fit, before, misfits):
                        misfit, disputed = fit.cost(after), fit.was_disputed(before, after)
                        # A reading that fits nothing well is no ground for an accusation.
                        total = cost + fault_cost + misfit * (2 if misfit > EXPLAINED else 1)
                        found.append((total, misfit, line, player, roll, after, None, disputed))
    found.sort(key=lambda entry: entry[0])
    least = found[0][0]
    lines: dict[tuple[Step, ...], Line] = {}
    for cost, misfit, line, player, roll, after, play, disputed in found:
        if cost > least + _KEPT or len(lines) == _MOST_LINES:
            break
        if not (disputed and lines):
            before = line.seen_by(player)
            skipped = due is player.other and not before.swapped().is_closed_out
            steps = (*line.steps, Step(player, roll, before, after, play, skipped))
            lines.setdefault(steps, Line(cost, from_light(after, player), steps, misfit, disputed))
    return Outlook(Past(list(lines.values()), reading), unplayed)


def _illegal(fit: Fit, before: Position, legal: Mapping[Position, float]) -> Iterator[tuple[Position, float]]:
    """Illegal plays that fit well, with their costs: a legal play, or none, with checkers misplaced."""
    if before not in legal:
        yield before, ILLEGAL
    for seed in (*sorted(legal, key=legal.__getitem__)[:3], before):
        for faults, after in enumerate(nudges(fit, seed, before.mover[OFF])):
            if after not in legal:
                yield after, ILLEGAL + faults * _FURTHER_FAULT


def nudges(fit: Fit, position: Position, least_off: int) -> Iterator[Position]:
    """Move up to four of the mover's checkers, one by one, for as long as each plainly helps the fit."""
    for _ in range(4):
        # Away from home, a checker that vanishes was overlooked rather than borne off.
        nudged = fit.nudged(position, least_off, may_bear_off=rearmost(position.mover) <= 9)
        if fit.cost(nudged) > fit.cost(position) - _FURTHER_FAULT:
            return
        yield (position := nudged)


def carried_on(past: Past, window: int) -> Past:
    """The accounts to take into the next turn: those that agree on all but the last `window` steps."""
    best = past.lines[0]
    settled = max(len(best.steps) - window, 0)
    lines = [
        replace(line, cost=line.cost - best.cost, steps=line.steps[settled:])
        for line in past.lines
        if line.steps[:settled] == best.steps[:settled]
    ]
    # An illegal play may yet be put right, even after the opponent has rolled.
    if lines[0].steps and (last := lines[0].steps[-1]).play is None:
        for after, play in results(last.before, last.roll).items():
            step = replace(last, after=after, play=play, put_right=last.after)
            lines.append(Line(DOUBT + 0.5, from_light(after, last.player), (*lines[0].steps[:-1], step)))
    return Past(lines, past.reading)
