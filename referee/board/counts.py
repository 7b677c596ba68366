"""Counts in Light's order, and how plays change them.

A `Board` is 26 counts: Light's points 1 to 24, then the light and the dark bar. Dark checkers count negative.
slots.py has the same counts in the camera's order.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from referee.rules.cube import Player
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.plays import Play, legal_plays
from referee.rules.position import BAR, CHECKERS, OFF, Position, Roll

Board = tuple[int, ...]
Change = tuple[int, int]  # A place on the board, and its new count.

PLACES = range(26)
BARS = (24, 25)
SIGNS = (1, -1)  # By player.
# For each player, the place of each point; the tray has none.
_PLACE = ((-1, *range(24), 24), (-1, *range(23, -1, -1), 25))


def board_of(position: Position, player: Player = Player.LIGHT) -> Board:
    """`position` is seen from `player`."""
    light, dark = (position.mover, position.opponent)[:: SIGNS[player]]
    return (*map(sub, light[1:BAR], dark[24:OFF:-1]), light[BAR], -dark[BAR])


START = board_of(Position.start())


@lru_cache(maxsize=256)
def position_of(board: Board, player: Player) -> Position:
    return Position(_side(board, player), _side(board, player.other))


def _side(board: Board, player: Player) -> tuple[int, ...]:
    sign = SIGNS[player]
    in_play = [count if (count := board[place] * sign) > 0 else 0 for place in _PLACE[player][1:]]
    return (CHECKERS - sum(in_play), *in_play)


def changed(board: Board, changes: Iterable[Change]) -> Board:
    counts = list(board)
    for place, count in changes:
        counts[place] = count
    return tuple(counts)


class BoardPlay(NamedTuple):
    """A legal play, with the counts that it changes."""

    changes: tuple[Change, ...]
    play: Play


def board_plays(board: Board, player: Player, roll: Roll, rules: HouseRules = TRADITIONAL) -> list[BoardPlay]:
    """Each legal play; or the one with no moves."""
    return _board_plays(board, player, roll, rules if rules.has_bans else None)  # Rules are slow to hash.


@lru_cache(maxsize=256)
def _board_plays(board: Board, player: Player, roll: Roll, bans: HouseRules | None) -> list[BoardPlay]:
    sign, places, their_bar = SIGNS[player], _PLACE[player], BARS[player.other]
    found = []
    for after, play in legal_plays(position_of(board, player), roll, bans or TRADITIONAL).items():
        counts, mover = {}, after.mover
        for move in play.moves:
            counts[places[move.start]] = sign * mover[move.start]
            if move.end:
                counts[places[move.end]] = sign * mover[move.end]
            if move.hit:
                counts[their_bar] = -sign * after.opponent[BAR]
        found.append(
            BoardPlay(tuple([change for change in counts.items() if change[1] != board[change[0]]]), play)
        )
    return found or [BoardPlay((), Play())]


def in_play(board: Iterable[int], player: Player) -> int:
    sign = SIGNS[player]
    return sum([count * sign for count in board if count * sign > 0])


def stragglers(board: Board | list[int], player: Player) -> int:
    """How many checkers have yet to come home."""
    return in_play([board[place] for place in _PLACE[player][7:]], player)


def is_over(board: Board) -> bool:
    return max(board) <= 0 or min(board) >= 0


def goes_backwards(before: Board, after: Board, player: Player) -> bool:
    was, now = (accumulate(position_of(board, player).mover) for board in (before, after))
    return any(map(int.__lt__, now, was))


def dance_chance(board: Board, player: Player) -> float:
    """The chance that a roll cannot enter from the bar."""
    if not board[BARS[player]]:
        return 0.0
    sign = SIGNS[player]
    return (sum(board[place] * sign < -1 for place in _PLACE[player][19:BAR]) / 6) ** 2
