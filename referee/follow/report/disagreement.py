"""The one judge of whether the board keeps disagreeing with the record."""

from math import inf

from referee import events as ev
from referee.board.counts import changed
from referee.board.scatter import astray, has_moved
from referee.events import WarningCode
from referee.follow.model.history import Steps
from referee.follow.model.hypothesis import Hypothesis
from referee.follow.model.stages import Lost, Playing, Waiting
from referee.follow.observe.moments import Moment
from referee.follow.report.set_up_check import plainly_differing
from referee.follow.report.writer import MatchWriter
from referee.record.games import TurnKind

_LASTS_S = 2.3  # From the rest, which makes three seconds from the last change.
_PLAYED = (TurnKind.PLAY, TurnKind.GAP)
_MANY = 3  # Points that are plainly not as on record.


class Disagreement:
    """Keeps a warning open while the board differs. It is withdrawn if it spans one play or none."""

    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer
        self._since_t = inf

    def judge(self, moment: Moment, best: Hypothesis, written: Steps) -> None:
        """Look at a board that is at rest."""
        errors, last = best.errors, written[-1] if written else None
        is_astray = len(errors.plain) >= _MANY or errors.is_adrift(best.setting.board)
        if last and last.kind is ev.Gap and len(written) > 1 and moment.blind_t < written[-2].t:
            self._since_t = min(self._since_t, written[-2].t)  # In plain view, and no play explained it.
        elif best.is_under_way and (isinstance(best.stage, Lost) or is_astray or _is_knocked(moment, best)):
            self._since_t = min(self._since_t, moment.t)
        else:
            self._close(moment)

    def see(self, speed: float) -> None:
        """Call at every frame."""
        has_lasted = (self._writer.t - self._since_t) * speed >= _LASTS_S
        if has_lasted and WarningCode.BOARD_DIFFERS not in self._writer.open_warnings:
            self._writer.add(ev.Warned(WarningCode.BOARD_DIFFERS, t=self._since_t))

    def _close(self, moment: Moment) -> None:
        writer, self._since_t = self._writer, inf
        if warning := writer.open_warnings.get(WarningCode.BOARD_DIFFERS):
            began = warning.t
            turns = (turn for game in writer.match.games[-2:] for turn in game.turns if turn.kind in _PLAYED)
            under = [turn for turn in turns if (turn.play_t or (turn.roll is None and turn.t) or 0) >= began]
            is_long = len(under) > 1 or any(turn.kind is TurnKind.GAP for turn in under)
            is_kept = is_long and moment.blind_t < began - _LASTS_S  # A blind spell has its own.
            writer.close_warning(warning.code, writer.t if is_kept else began)


def _is_knocked(moment: Moment, best: Hypothesis) -> bool:
    """Whether the counts of points that used to read right have changed as no play of the mover would."""
    stage, board, view = best.stage, best.setting.board, moment.view(best.setting.layout)
    if not isinstance(stage, Waiting | Playing) or stage.illegal or view.hidden:
        return False
    unsound = {each.place for each in best.errors.misread if each.is_played} | dict(best.errors.bad).keys()
    places = (p for p in plainly_differing(view, board) if p not in unsound and view.read[p] != -board[p])
    seen = changed(board, [(place, view.read[place]) for place in places])
    is_thrown = isinstance(stage, Playing) and stage.dice  # Then the play is judged when it is over.
    return has_moved(board, seen, stage.player.other) or (not is_thrown and astray(board, seen) > 0)
