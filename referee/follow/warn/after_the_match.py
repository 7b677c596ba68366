"""Notices that play goes on once the match is over."""

from functools import partial

from referee.board.orientation import is_the_start
from referee.board.put_back import misplaced
from referee.board.slots import read
from referee.follow.warn.view import have_checkers_moved
from referee.sighting import Checkers, Sighting

_PLAYS = 2  # Each between two throws. Fewer may be the players going over the last position.
_MOST_HIDDEN, _MISCOUNTS = 10, 2


class LaterPlay:
    """Give it every sighting from the match's end."""

    def __init__(self) -> None:
        self._began_t: float | None = None  # When the checkers were set up again, or else first thrown to.
        self._is_set_up = False
        self._checkers: Checkers | None = None
        self._at_throw: Sighting | None = None
        self._plays = 0

    @property
    def resumed_t(self) -> float | None:
        return self._began_t if self._plays >= _PLAYS else None

    def see(self, sighting: Sighting, is_throw: bool) -> None:
        checkers = sighting.checkers
        if checkers is None or self._plays >= _PLAYS:
            return
        if not self._is_set_up and checkers is not self._checkers:
            self._checkers, misfit = checkers, partial(misplaced, read(checkers))
            if checkers.slots.count(None) <= _MOST_HIDDEN and is_the_start(misfit, within=_MISCOUNTS):
                self._is_set_up, self._began_t, self._at_throw, self._plays = True, sighting.t, None, 0
        if is_throw:
            if self._at_throw and have_checkers_moved(self._at_throw, sighting):
                self._plays += 1
            self._at_throw = sighting
            if self._began_t is None:
                self._began_t = sighting.t
