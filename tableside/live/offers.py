"""When to offer to put the board back, or to set it up. The follower alone judges it against the record."""

from functools import partial
from math import inf

from referee.board.of_match import layout_of, position_now
from referee.board.orientation import is_the_start
from referee.board.put_back import checker_moves, misplaced, nearest_layout
from referee.board.slots import SlotCounts, SlotReading, read, slot_counts
from referee.events import Mode, WarningCode
from referee.messages import Message
from referee.record.match import Match
from referee.record.rewind import last_trusted
from referee.sighting import Checkers, Sighting

_STEADY_S = 3.0  # How long a board that is not set up must be in plain view.
_AWAY_S = 600.0  # Out of view for longer, and the board may have been packed up.
_MOST_HIDDEN_TO_SET_UP, _MOST_HIDDEN_TO_RESUME = 4, 10
_MISCOUNTS = 2  # So many checkers too many or too few may be the camera's error.
_ONE_PLAY = 4  # The most checkers that one roll can move.

_GUESSED = Message("mismatch.unexplained", "The checkers have moved in a way that no play explains.")
_DIFFERENT = Message("mismatch.different", "The board is not as the record has it.")
_NOT_SET_UP = Message("mismatch.not_set_up", "The checkers are not in the starting position.")


def offer_for(match: Match, is_set_up: bool) -> Message | None:
    if match.settings.mode is not Mode.HANDS_FREE or match.settings.silent or match.call:
        return None
    open_warnings = {each.code for each in match.warnings if each.until is None}
    if WarningCode.OTHER_GAME in open_warnings:
        return None
    if last_trusted(match):
        return _GUESSED if match.game else None
    if WarningCode.BOARD_DIFFERS in open_warnings:
        return _DIFFERENT
    return None if is_set_up or match.games else _NOT_SET_UP


class SetUpWatch:
    """Looks at a board that is not being followed yet: before the first game, or after a long break."""

    def __init__(self, seen_t: float = -inf) -> None:
        """`seen_t` is when the board was last in view."""
        self.is_set_up = True  # False once the board before the first game plainly is not.
        self._seen_t, self._steady_t = seen_t, inf
        self._looked_at: Checkers | None = None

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
        goal = _goal(seen := read(checkers), match)
        in_view = [(count, wanted) for count, wanted in zip(seen, goal, strict=True) if count is not None]
        is_bare = 2 * sum(abs(count) for count, _ in in_view) < sum(abs(n) for _, n in in_view) - _ONE_PLAY
        misfit = partial(misplaced, seen)
        return is_bare or is_the_start(misfit, within=min(_MISCOUNTS, misfit(goal) - 2))

    def see(self, sighting: Sighting, match: Match) -> None:
        checkers = sighting.checkers
        if (
            match.games
            or not checkers
            or sighting.hand
            or checkers.slots.count(None) > _MOST_HIDDEN_TO_SET_UP
        ):
            self._steady_t = inf
            return
        self._steady_t = min(self._steady_t, sighting.t)
        if checkers is not self._looked_at and (
            sighting.t - self._steady_t >= _STEADY_S or not self.is_set_up
        ):
            self._looked_at, seen = checkers, read(checkers)
            self.is_set_up = len(checker_moves(seen, _goal(seen, match))) <= _ONE_PLAY + _MISCOUNTS


def _goal(seen: SlotReading, match: Match) -> SlotCounts:
    position = position_now(match)
    return slot_counts(position, nearest_layout(seen, position, layout_of(match)))
