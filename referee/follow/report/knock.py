"""Notices a knocked board, and says when the record can go on.

A board that is swept up looks like one that is knocked, until it is set up again or put back. So the record
is held as it was before, while the search goes on as if the game had been given up.
"""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import NamedTuple

from referee import events as ev
from referee.board.counts import PLACES, START, Board, board_of, board_plays, changed, in_play
from referee.board.layout import Layout
from referee.board.scatter import scatter
from referee.follow.model.hypothesis import Alternative, Hypothesis, Steps, TurnStage, common_prefix
from referee.follow.observe.moments import Moment
from referee.follow.report.policy import is_illegal
from referee.follow.steps.set_up import layout_in
from referee.record.match import Match
from referee.rules.cube import Player

_ASTRAY = 3  # Checkers. Fewer may be misread.
_SUDDEN = 2  # So many are enough, with those moved out of turn, if they all moved at once.
_AT_ONCE_S = 3.0
_DICE_FIRST_S = 1.0  # Dice that were knocked may come to rest so long before the checkers do.
_MOST_HIDDEN = 4
_REMEMBERED = 400  # Moments.
_PUZZLES = (ev.Gap, ev.Ended, ev.Resigned, ev.Passed, ev.Thrown)


class Written(NamedTuple):
    """What was on record after one moment, and how the board then read, in Light's order."""

    t: float
    steps: Steps
    alternatives: list[Alternative]
    board: Board


class KnockWatch:
    """Remembers the record since the board was last at rest."""

    def __init__(self, shown: Hypothesis | None = None) -> None:
        """With no hypothesis to start from, it starts from the first moment that it notes."""
        self._since_rest = deque([Written(-inf, (), [], shown.board if shown else START)], maxlen=_REMEMBERED)
        self._misread = 0
        self._layout = shown.layout if shown and shown.begun else None  # None outside a game.

    def note(self, moment: Moment, shown: Hypothesis, steps: Steps, alternatives: list[Alternative]) -> None:
        is_rest = moment.rest and len(moment.slots.hidden) <= _MOST_HIDDEN
        board = self._board(moment, shown.layout)
        if is_rest or shown.layout != self._layout:
            self._since_rest.clear()
            self._misread = len(shown.misread)
        self._layout = shown.layout if shown.begun or shown.stage is TurnStage.PLAYING else None
        self._since_rest.append(Written(moment.t, steps, alternatives, board))

    def rewrite(self, change: Callable[[Steps], Steps]) -> None:
        """Change the steps that the record would go back to."""
        for index, each in enumerate(list(self._since_rest)):
            self._since_rest[index] = each._replace(steps=change(each.steps))

    def before_knock(self, moment: Moment, best: Hypothesis, speed: float) -> Written | None:
        """If this moment shows that the board was knocked, the record as it was just before."""
        is_plain = moment.rest and len(moment.slots.hidden) <= _MOST_HIDDEN
        if not (is_plain and self._layout and self._is_puzzled(best)):
            return None
        history, now = self._since_rest, self._board(moment, self._layout)
        first = history[0]
        lately = [each for each in history if (moment.t - each.t) * speed <= _AT_ONCE_S]
        just_before = history[max(len(history) - len(lately) - 1, 0)]
        astray = scatter(first.board, now).astray
        is_sudden = astray and just_before.t > -inf and sum(scatter(just_before.board, now)) >= _SUDDEN
        if astray >= _ASTRAY:
            before = first
        elif is_sudden and speed == 1 and not self._was_unwatched(moment):
            before = just_before
        else:
            return None
        later = (each for each in history if each.t > before.t)
        knock_t = next((each.t for each in later if sum(scatter(before.board, each.board))), moment.t)
        earlier = (each for each in reversed(history) if (knock_t - each.t) * speed >= _DICE_FIRST_S)
        return next(earlier, first)

    def _was_unwatched(self, moment: Moment) -> bool:
        """Whether the board has just come back into view after long enough for both sides to play."""
        times = [each.t for each in self._since_rest if each.t < moment.blind_t]
        return bool(times) and moment.t - moment.blind_t <= _AT_ONCE_S < moment.blind_t - times[-1]

    def _is_puzzled(self, best: Hypothesis) -> bool:
        """Whether the search has found no ordinary play to explain the board, and no new game."""
        if best.stage is TurnStage.WAITING and (not best.begun or best.layout != self._layout):
            return False
        steps = best.steps + best.pending
        new = steps[common_prefix(self._since_rest[0].steps, steps) :]
        return (
            best.stage is TurnStage.LOST
            or len(best.misread) >= self._misread + _SUDDEN
            or any(isinstance(each.event, _PUZZLES) or is_illegal(each) for each in new)
        )

    def _board(self, moment: Moment, layout: Layout) -> Board:
        view, last = moment.view(layout), self._since_rest[-1].board
        return tuple([last[place] if place in view.hidden else view.read[place] for place in PLACES])


class Outcome(Enum):
    PUT_BACK = auto()
    MOVED_ON = auto()  # A new game is set up, or play goes on from another position.


class Knock:
    """A knocked board, until it is known what became of the game."""

    def __init__(self, match: Match, read_before: Board, now: Board) -> None:
        board, player = board_of(match.seen_by(Player.LIGHT)), match.on_turn
        self._as_it_was = {board, read_before}
        plays = board_plays(board, player, match.roll) if match.roll and player is not None else []
        self._played = {changed(board, way.changes) for way in plays}
        self._board, self._at_throw = board, now
        self._was_swept = False

    def is_newly_swept(self, moment: Moment) -> bool:
        """Whether this is the first view with half of a side's checkers gone, so the game may be over."""
        if self._was_swept or len(moment.slots.hidden) > _MOST_HIDDEN:
            return False
        self._was_swept = any(2 * in_play(moment.slots.read, p) <= in_play(self._board, p) for p in Player)
        return self._was_swept

    def outcome(self, moment: Moment, best: Hypothesis) -> Outcome | None:
        if len(moment.slots.hidden) <= _MOST_HIDDEN and (moment.rest or moment.dice or moment.slots.changed):
            # A throw shows that the players take the board to be right, whatever one point reads.
            misfit = min(layout_in(moment, board).misfit for board in self._as_it_was)
            is_played = moment.rest and moment.view(best.layout).read in self._played
            if misfit <= (1 if moment.dice else 0) or is_played:
                return Outcome.PUT_BACK
        if moment.last or (best.stage is TurnStage.WAITING and not best.begun):
            return Outcome.MOVED_ON
        if moment.dice:
            before, self._at_throw = self._at_throw, moment.view(best.layout).read
            is_a_play = before != self._at_throw and not scatter(before, self._at_throw).astray
            is_further = self._distance(self._at_throw) >= self._distance(before)
            if is_further and (is_a_play or not scatter(self._board, self._at_throw).astray):
                return Outcome.MOVED_ON
        return None

    def _distance(self, board: Board) -> int:
        return sum(abs(one - other) for one, other in zip(board, self._board, strict=True))
