"""Detects that the board no longer matches the record, so that putting it back can be offered."""

from functools import partial
from math import inf
from operator import gt

from referee.board.layout import Layout
from referee.board.of_match import layout_of, position_now
from referee.board.orientation import is_the_start
from referee.board.put_back import (
    TRAY,
    CheckerMove,
    checker_moves,
    misplaced,
    nearest_layout,
    point_of,
    ruled_out,
)
from referee.board.slots import SlotCounts, read, slot_counts
from referee.events import Mode, WarningCode
from referee.messages import Message
from referee.record.match import Match
from referee.record.rewind import last_trusted
from referee.rules.position import OFF, Position
from referee.sighting import Checkers, Sighting

_STEADY_S = 3.0  # How long the board must be in plain view before an offer is made.
_AWAY_S = 600.0  # Out of view for longer, and the board may have been packed up.
_MOST_HIDDEN_TO_COMPARE, _MOST_HIDDEN_TO_RESUME = 4, 10
_MISCOUNTS = 2  # So many checkers too many or too few may be the camera's error.
_ONE_PLAY = 4  # The most checkers that one roll can move.
_HOME = 6

_GUESSED = Message("mismatch.unexplained", "The checkers have moved in a way that no play explains.")
_DIFFERENT = Message("mismatch.different", "The board is not as the record has it.")
_NOT_SET_UP = Message("mismatch.not_set_up", "The checkers are not in the starting position.")


class MismatchDetector:
    """Compares the board with one match's record. Give it every sighting that is followed."""

    def __init__(self, seen_t: float = -inf) -> None:
        """`seen_t` is when the board was last in view."""
        self.offer: Message | None = None
        self._seen_t = seen_t
        self._steady_t = inf
        self._judged: tuple[object, ...] = ()
        self._agreed: dict[int, int] = {}  # Each place's count when it was last read as on record.

    def is_resumed(self, sighting: Sighting, match: Match) -> bool:
        """Whether this first view of a game under way shows a board that is bare, or freshly set up.

        The follower would take that for the end of the game, so it has to be put back first.
        """
        checkers = sighting.checkers
        if checkers is None or checkers.slots.count(None) > _MOST_HIDDEN_TO_RESUME:
            return False
        was, self._seen_t = self._seen_t, sighting.t
        if sighting.t - was < _AWAY_S or match.on_turn is None or match.settings.mode is not Mode.HANDS_FREE:
            return False
        seen, position = read(checkers), position_now(match)
        goal = slot_counts(position, nearest_layout(seen, position, layout_of(match)))
        in_view = [(count, wanted) for count, wanted in zip(seen, goal, strict=True) if count is not None]
        is_bare = 2 * sum(abs(count) for count, _ in in_view) < sum(abs(n) for _, n in in_view) - _ONE_PLAY
        misfit = partial(misplaced, seen)
        return is_bare or is_the_start(misfit, within=min(_MISCOUNTS, misfit(goal) - 2))

    def see(self, sighting: Sighting, match: Match) -> None:
        checkers = sighting.checkers
        if checkers is None or sighting.hand or checkers.slots.count(None) > _MOST_HIDDEN_TO_COMPARE:
            self._steady_t = inf
            if self._judged and match is not self._judged[0]:
                self.offer, self._judged = None, ()
            return
        self._steady_t = min(self._steady_t, sighting.t)
        is_steady = sighting.t - self._steady_t >= _STEADY_S
        if (match, checkers, is_steady) != self._judged:
            self._judged, offer = (match, checkers, is_steady), self._offer(checkers, match)
            self.offer = offer if is_steady or self.offer else None

    def _offer(self, checkers: Checkers, match: Match) -> Message | None:
        if match.settings.mode is not Mode.HANDS_FREE or match.settings.silent or match.call:
            return None
        if any(each.code is WarningCode.OTHER_GAME and each.until is None for each in match.warnings):
            return None
        if last_trusted(match):
            return _GUESSED if match.game else None
        if match.is_over or (match.on_turn is None and match.games):
            return None
        seen, position = read(checkers), position_now(match)
        layout = nearest_layout(seen, position, layout_of(match))
        goal = slot_counts(position, layout)
        self._agreed |= {place: count for place, count in enumerate(goal) if seen[place] == count}
        moves = checker_moves(seen, goal)
        if match.on_turn is None:
            return _NOT_SET_UP if len(moves) > _ONE_PLAY + _MISCOUNTS else None
        # Pick the moves that are sure. A checker that is missing here and extra there is, as misreadings
        # seldom cancel. One that is only missing is if its place once read as on record, with no play since.
        changed = {place for place in ruled_out(checkers, goal) if self._agreed.get(place) == goal[place]}
        sure = [
            move
            for move in moves
            if TRAY not in (move.start, move.end) or (not match.roll and {move.start, move.end} & changed)
        ]
        # Allow for a play and its hits by whoever is on turn, whose dice the camera may not see.
        own = [move for move in moves if move.player is match.on_turn]
        others = [move for move in moves if move not in own and not _may_be_hit(move, goal)]
        is_mismatch = (
            any(move in sure for move in others)
            or len(others) > _MISCOUNTS
            or len(own) > _ONE_PLAY + 1
            or _is_no_play([move for move in own if move in sure], layout, match.position)
        )
        return _DIFFERENT if is_mismatch else None


def _may_be_hit(move: CheckerMove, goal: SlotCounts) -> bool:
    return move.start >= 24 > move.end and abs(goal[move.end]) == 1


def _is_no_play(own: list[CheckerMove], layout: Layout, position: Position) -> bool:
    """Whether one of the mover's checkers has gone backwards, or off the board before its time."""
    now = sorted(point_of(layout, move.player, move.start) for move in own)
    was = sorted(point_of(layout, move.player, move.end) for move in own)
    outside = sum(position.mover[_HOME + 1 :]) + sum(p > _HOME for p in now) - sum(p > _HOME for p in was)
    return any(map(gt, now, was)) or (OFF in now and outside > 0)
