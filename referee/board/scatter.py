"""How far a change of the board is from anything that play does."""

from itertools import accumulate
from typing import NamedTuple

from referee.board.counts import Board, position_of, stragglers
from referee.rules.cube import Player
from referee.rules.position import BAR, OFF

_ONE_PLAY = 4  # The most checkers that one roll can move.


class Scatter(NamedTuple):
    """Both are numbers of checkers."""

    astray: int  # Gone backwards with no hit, or off the board before their time.
    out_of_turn: int  # Moved by the player who moved fewer.


def scatter(before: Board, after: Board) -> Scatter:
    astray, moved = 0, []
    for player in Player:
        was, now = (position_of(board, player).mover for board in (before, after))
        theirs = position_of(after, player).opponent
        hits = sum(
            was[p] == 1 and not now[p] and (now[BAR] > was[BAR] or theirs[BAR - p] > 0) for p in range(1, BAR)
        )
        backwards = max(old - new for old, new in zip(accumulate(was), accumulate(now), strict=True))
        may_be_off = max(_ONE_PLAY - stragglers(before, player), 0)
        astray += max(backwards - hits, 0) + max(now[OFF] - was[OFF] - may_be_off, 0)
        moved.append(max(sum(max(old - new, 0) for old, new in zip(was, now, strict=True)) - hits, 0))
    return Scatter(astray, min(moved))
