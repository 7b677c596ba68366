"""The rolls and plays that could begin a gap, given the position that was seen after it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from referee.record.games import Turn, TurnKind, place_of
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.house_rules import HouseRules
from referee.rules.plays import Play, legal_plays
from referee.rules.position import BAR, OFF, Position, Roll

_ROLLS = [Roll(high, low) for high in range(1, 7) for low in range(1, high + 1)]
_MOST_TURNS = 4
_MOST_ROLLS_TRIED = 4000  # About half a second. Gaps of one or two turns need far fewer, and are exact.

_Side = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Filling:
    """A first turn for a gap."""

    player: Player
    roll: Roll
    play: Play
    turns_left: int  # After this one, to reach the position seen.


def gap_fillings(match: Match, gap: Turn) -> list[Filling]:
    """The legal first turns of the shortest ways across a gap; none if it finds no way in four turns."""
    number, index = place_of(match.games, gap)
    turns = match.games[number].turns
    if (gap := turns[index]).kind is not TurnKind.GAP:
        return []
    rolls = _ROLLS
    if index and (last := turns[index - 1]).roll and last.play_id is None:
        rolls = [last.roll]
    elif not index and not match.settings.rules.opening_rethrow:
        rolls = [roll for roll in _ROLLS if not roll.is_double]
    search = _GapSearch(match.settings.rules)
    for count in range(1, _MOST_TURNS + 1):
        player = gap.player if count % 2 else gap.player.other
        if gap.due not in (None, player):
            continue
        before, goal = (p if player is gap.player else p.swapped() for p in (gap.before, gap.after))
        if found := [Filling(player, *way, count - 1) for way in search.ways(before, goal, count, rolls)]:
            return sorted(found, key=lambda filling: filling.roll.is_double)  # Half as likely.
    return []


class _GapSearch:
    def __init__(self, rules: HouseRules) -> None:
        self._rules, self._tried = rules, 0
        self._known: dict[tuple[Position, Position, int], bool] = {}

    def ways(
        self, before: Position, goal: Position, turns: int, rolls: list[Roll]
    ) -> Iterator[tuple[Roll, Play]]:
        """First turns that lead to `goal` in just so many. Both positions are seen from the mover."""
        pips = before.pips[0] - goal.pips[0]
        sent_back = _sent_back(before.mover, goal.mover)
        for roll in rolls:
            if turns == 1 and sum(roll.dice) < pips:
                continue
            if self._tried >= _MOST_ROLLS_TRIED:
                return
            self._tried += 1
            for after, play in (legal_plays(before, roll, self._rules) or {before: Play()}).items():
                if turns == 1:
                    leads = after == goal
                elif turns == 2:
                    leads = _is_only_hit(after.mover, goal.mover) and self._leads(after, goal, 1)
                else:  # Plays that go past the goal, and need a hit to be brought back, are not tried.
                    leads = _sent_back(after.mover, goal.mover) <= sent_back and self._leads(
                        after, goal, turns - 1
                    )
                if leads:
                    yield roll, play

    def _leads(self, after: Position, goal: Position, turns: int) -> bool:
        key = (after, goal, turns)
        if key not in self._known:
            ways = self.ways(after.swapped(), goal.swapped(), turns, _ROLLS)
            self._known[key] = not after.is_won and next(ways, None) is not None
        return self._known[key]


def _is_only_hit(side: _Side, goal: _Side) -> bool:
    points = zip(side[1:BAR], goal[1:BAR], strict=True)
    return side[OFF] == goal[OFF] and all(now == then or (now, then) == (1, 0) for now, then in points)


def _sent_back(side: _Side, goal: _Side) -> int:
    """The fewest checkers that have to be hit for a side to stand as in `goal`."""
    return max(accumulate(then - now for now, then in zip(reversed(side), reversed(goal), strict=True)))
