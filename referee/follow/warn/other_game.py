"""Notices that another game is being played on the board, so that no turns are made of it."""

from functools import partial

from referee.board.heads import Heads, heads_of
from referee.board.of_match import layout_of
from referee.board.orientation import is_the_start
from referee.board.put_back import misplaced, nearest_layout
from referee.board.slots import SlotReading, read, slot_counts
from referee.record.match import Match
from referee.rules.cube import Player
from referee.sighting import Checkers, Sighting

_MOST_HIDDEN, _MISCOUNTS = 4, 2
_STEADY_S = 3.0
_UNLIKE_THE_GAME = 6  # Checkers that must differ from a game of backgammon that is under way.
_MOST_THROWS = 8  # Before both sides have played. The first may be ties, and the throw for who starts.


class OtherGameWatch:
    """Give it every sighting."""

    def __init__(self) -> None:
        self.heads: Heads | None = None  # While another game is suspected.
        self.t = 0.0  # When they were first seen.
        self.is_sure = False
        self.is_backgammon = False  # The starting position is in view.
        self._checkers: Checkers | None = None
        self._throws = 0  # Since the piles were seen.
        self._out: tuple[int, ...] = (0, 0)  # The checkers that each side has played out of its pile.
        self._is_answered = False  # A throw has followed the first side's play.
        self._is_dismissed = False  # These piles were thrown to and never played out of: it is a bear-off.

    def see(self, sighting: Sighting, is_throw: bool, match: Match) -> None:
        checkers = sighting.checkers
        if checkers and checkers is not self._checkers and checkers.slots.count(None) <= _MOST_HIDDEN:
            self._checkers = checkers
            self._look(read(checkers), sighting.t, match)
        if self.heads is None or self.is_sure:
            return
        if is_throw:
            self._throws += 1
            self._is_answered |= self._throws > 1 and self._out.count(0) == 1
        has_stood = self.heads.is_plain and (sighting.t - self.t) * sighting.speed >= _STEADY_S
        self.is_sure = has_stood or (self._is_answered and all(self._out))
        if not self.is_sure and self._throws > _MOST_THROWS:
            self.heads, self._is_dismissed = None, True

    def _look(self, seen: SlotReading, t: float, match: Match) -> None:
        misfit = partial(misplaced, seen)
        self.is_backgammon = bool(self.is_sure or self.heads) and is_the_start(misfit, within=_MISCOUNTS)
        if self.is_sure or self.is_backgammon:
            return
        if self.heads and self._throws:
            if (out := self.heads.played_out(seen)) is None or self.heads.are_borne_off(seen):
                self.heads, self._is_dismissed = None, True
            self._out = out or (0, 0)
            return
        heads = heads_of(seen)
        self._is_dismissed &= heads is not None or None in seen
        if heads and not self.heads:
            self.t, self._throws, self._out, self._is_answered = t, 0, (0, 0), False
        self.heads = heads if heads and not (self._is_dismissed or _is_the_game(seen, match)) else None


def _is_the_game(seen: SlotReading, match: Match) -> bool:
    if match.on_turn is None:
        return False
    position = match.seen_by(Player.LIGHT)
    goal = slot_counts(position, nearest_layout(seen, position, layout_of(match)))
    return misplaced(seen, goal) < _UNLIKE_THE_GAME
