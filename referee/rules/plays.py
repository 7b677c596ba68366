"""Every legal way to play a roll."""

from dataclasses import dataclass

from referee.rules.bans import unbanned
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.position import BAR, OFF, Position, Roll, rearmost


@dataclass(frozen=True, slots=True)
class Move:
    """One checker from `start` to `end`, in the mover's numbering (25 is the bar, 0 is off)."""

    start: int
    end: int
    hit: bool = False


@dataclass(frozen=True, slots=True)
class Play:
    """A turn's moves; none at all for a roll that was not played."""

    moves: tuple[Move, ...] = ()


_Side = tuple[int, ...]
_Line = tuple[_Side, _Side, tuple[Move, ...]]  # The mover, the opponent, and the moves so far.

# Made once: building a Move costs more than finding it.
_MOVES = [[(Move(start, end), Move(start, end, True)) for end in range(start)] for start in range(BAR + 1)]


def legal_plays(position: Position, roll: Roll, rules: HouseRules = TRADITIONAL) -> dict[Position, Play]:
    """Map each position that the roll can lead to, still seen from the mover, to a play that reaches it.

    Each move of a play uses one die, in an order that can be played. Empty when there is no legal move,
    which does not depend on `rules`.
    """
    start: list[_Line] = [(position.mover, position.opponent, ())]
    if roll.is_double:
        lines = _extend(start, roll.a)
        for _ in range(3):
            lines = _extend(lines, roll.a, in_order=True) or lines
    else:
        high, low = roll.dice
        high_first, low_first = _extend(start, high), _extend(start, low)
        # Rear checker first, in both orders of the dice, reaches every result.
        both = _extend(high_first, low, in_order=True) + _extend(low_first, high, in_order=True)
        lines = both or high_first or low_first
    # Later entries win, so going backwards keeps the first way found: higher die first.
    distinct = {(mover, opponent): moves for mover, opponent, moves in reversed(lines)}
    plays = {Position(*sides): Play(moves) for sides, moves in reversed(distinct.items())}
    return {after: plays[after] for after in unbanned(position, plays, rules)} if rules.has_bans else plays


def on_the_way(position: Position, roll: Roll) -> set[Position]:
    """Every position in which one or more of the roll's dice have been played."""
    found = set()
    for dice in {roll.dice, roll.dice[::-1]}:
        lines: list[_Line] = [(position.mover, position.opponent, ())]
        for played, die in enumerate(dice):
            lines = _extend(lines, die, in_order=roll.is_double and played > 0)
            found |= {Position(mover, opponent) for mover, opponent, _ in lines}
    return found


def _extend(lines: list[_Line], die: int, in_order: bool = False) -> list[_Line]:
    """Play one more die after each line; `in_order` skips checkers behind the one last moved."""
    longer = []
    for mover, opponent, moves in lines:
        last = rearmost(mover)
        first = moves[-1].start if in_order and moves[-1].start < last else last
        for start in range(first, BAR - 1 if last == BAR else OFF, -1):
            if not mover[start]:
                continue
            end = start - die
            if end > OFF:
                blockers = opponent[BAR - end]
                if blockers > 1:
                    continue
            elif last <= 6 and (end == OFF or start == last):
                end, blockers = OFF, 0
            else:
                break
            moved = list(mover)
            moved[start] -= 1
            moved[end] += 1
            left = opponent
            if blockers:
                left = (*opponent[: BAR - end], 0, *opponent[BAR - end + 1 : BAR], opponent[BAR] + 1)
            longer.append((tuple(moved), left, (*moves, _MOVES[start][end][blockers])))
    return longer
