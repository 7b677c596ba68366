"""Noticing that the board and the record have parted, so that putting it back can be offered."""

from math import inf

from referee.follow.guide import TRAY, Read, best_layout, counts_of, errands, misplaced, read
from referee.follow.layout import Layout
from referee.record.events import Mode
from referee.record.match import Match
from referee.record.rewind import last_trusted
from referee.rules.cube import Player
from referee.rules.position import Position
from referee.sighting import Sighting

_STEADY_S = 3.0
_AWAY_S = 600.0  # Out of view for longer, and the board may have been packed up.
_MOST_HIDDEN, _MOST_HIDDEN_AT_FIRST = 4, 10
_MISCOUNTS = 2  # So many checkers too many or too few may be the camera's error.
_ONE_PLAY = 4

_GUESSED = "The checkers have moved in a way that no play explains."
_DIFFERENT = "The board is not as the record has it."
_NOT_SET_UP = "The checkers are not in the starting position."


def position_now(match: Match) -> Position:
    """Seen from Light. Between games it is the next one's start."""
    return Position.start() if match.on_turn is None else match.seen_by(Player.LIGHT)


def layout_of(match: Match) -> Layout | None:
    return Layout(match.seated.light_ace_slot) if match.seated else None


class Parting:
    """For one match. Give it every sighting that is followed."""

    def __init__(self, seen_t: float = -inf) -> None:
        """`seen_t` is when the board was last in view."""
        self.offer: str | None = None
        self._seen_t = seen_t
        self._steady_t = inf
        self._judged: tuple[object, ...] = ()

    def is_resumed(self, sighting: Sighting, match: Match) -> bool:
        """Whether this first view of a game under way shows a board that is bare, or freshly set up.

        The follower would take that for the end of the game, so it has to be put back first.
        """
        checkers = sighting.checkers
        if checkers is None or checkers.slots.count(None) > _MOST_HIDDEN_AT_FIRST:
            return False
        was, self._seen_t = self._seen_t, sighting.t
        if sighting.t - was < _AWAY_S or match.on_turn is None or match.settings.mode is not Mode.HANDS_FREE:
            return False
        seen, position, start = read(checkers), position_now(match), Position.start()
        goal = counts_of(position, best_layout(seen, position, layout_of(match)))
        from_start = misplaced(seen, counts_of(start, best_layout(seen, start)))
        in_view = [(count, wanted) for count, wanted in zip(seen, goal, strict=True) if count is not None]
        is_bare = 2 * sum(abs(count) for count, _ in in_view) < sum(abs(n) for _, n in in_view) - _ONE_PLAY
        return is_bare or from_start <= min(_MISCOUNTS, misplaced(seen, goal) - 2)

    def see(self, sighting: Sighting, match: Match) -> None:
        checkers = sighting.checkers
        if checkers is None or sighting.hand or checkers.slots.count(None) > _MOST_HIDDEN:
            self._steady_t = inf
            if self._judged and match is not self._judged[0]:
                self.offer, self._judged = None, ()
            return
        self._steady_t = min(self._steady_t, sighting.t)
        if sighting.t - self._steady_t >= _STEADY_S and (match, checkers) != self._judged:
            self._judged, self.offer = (match, checkers), _offer(read(checkers), match)


def _offer(seen: Read, match: Match) -> str | None:
    if match.settings.mode is not Mode.HANDS_FREE or match.settings.silent or match.call:
        return None
    if last_trusted(match):
        return _GUESSED if match.game else None
    if match.is_over or (match.on_turn is None and match.games):
        return None
    position = position_now(match)
    moves = errands(seen, counts_of(position, best_layout(seen, position, layout_of(match))))
    # Whoever is on turn may be in mid-play, with dice that the camera cannot see, and may have hit.
    mover = match.on_turn
    own = [move for move in moves if move.player is mover]
    others = [move for move in moves if move.player is not mover and move.start < 24 and move.end < 24]
    counted = [move for move in moves if move.player is not mover and TRAY in (move.start, move.end)]
    if mover is None:
        return _NOT_SET_UP if len(moves) > _ONE_PLAY + _MISCOUNTS else None
    return _DIFFERENT if others or len(counted) > _MISCOUNTS or len(own) > _ONE_PLAY + 1 else None
