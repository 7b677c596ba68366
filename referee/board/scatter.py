"""How far a change of the board is from anything that play does."""

from itertools import accumulate

from referee.board.counts import SIGNS, Board, position_of, stragglers
from referee.rules.cube import Player
from referee.rules.position import BAR, OFF

_ONE_PLAY = 4  # The most checkers that one roll can move.


def astray(before: Board, after: Board) -> int:
    """How many checkers have gone backwards with no hit, or off the board before their time."""
    count = 0
    for player in Player:
        was, now = (position_of(board, player).mover for board in (before, after))
        theirs = position_of(after, player).opponent
        hits = sum(
            was[p] == 1 and not now[p] and (now[BAR] > was[BAR] or theirs[BAR - p] > 0) for p in range(1, BAR)
        )
        backwards = max(old - new for old, new in zip(accumulate(was), accumulate(now), strict=True))
        may_be_off = max(_ONE_PLAY - stragglers(before, player), 0)
        count += max(backwards - hits, 0) + max(now[OFF] - was[OFF] - may_be_off, 0)
    return count


def has_moved(before: Board, after: Board, player: Player) -> bool:
    """Whether any of the player's checkers stand otherwise on the points, but for blots that are gone."""
    pairs = (
        (max(was * SIGNS[player], 0), max(now * SIGNS[player], 0))
        for was, now in zip(before[:24], after[:24], strict=True)
    )
    return any(was != now and (was, now) != (1, 0) for was, now in pairs)
