"""The actions that only the director's key may take, turned into the referee's decisions."""

from typing import assert_never

from referee import events as ev
from referee.formats.typed_turn import parse_turn
from referee.messages import Message
from referee.record import decisions
from referee.record.clock import entries as clock_entries
from referee.record.clock import wall
from referee.record.games import LoggedThrow, Turn
from referee.record.match import Match
from referee.record.refusals import NothingToChangeError
from referee.rules.time_control import TimeControl
from web.api import actions as api
from web.ports.errors import ConflictError
from web.routes.clock_actions import read_time_control
from web.views.score_sheet import ScoreSheetView

_DECIDED_SINCE = Message(
    "decision.moved_on", "A decision has just been entered, so this one was not. Look again."
)


def decided(sheet: ScoreSheetView, action: api.DecisionAction) -> Match:
    """The match after the decision. Raises InputError if it makes no sense."""
    match, by, note = sheet.match, action.by, action.note
    _require_none_since(match, action.revision)
    decision: ev.Decision
    match action:
        case api.PenaltyAction():
            decision = ev.Penalised(action.player, action.points, by=by, note=note)
        case api.ForfeitAction():
            decision = ev.Forfeited(action.player, by=by, note=note)
        case api.WarnAction():
            decision = ev.Cautioned(action.player, by=by, note=note)
        case api.BreakAction():
            decision = ev.BreakGiven(action.player, action.minutes, by=by, note=note)
        case api.NoteAction():
            decision = ev.Remarked(by=by, note=note)
        case api.AttendAction():
            decision = ev.Attended(by=by, note=note)
        case api.AddTimeAction():
            return clock_entries.add_time(match, action.player, action.seconds, wall.now_ms(), by, note)
        case api.ImposeClockAction():
            control = read_time_control(action.clock) or TimeControl()
            return decisions.impose_clock(match, control, by=by, note=note)
        case api.OverruleCallAction():
            return _overruled(sheet, action)
        case _:
            assert_never(action)
    return decisions.decide(match, decision)


def summoned(sheet: ScoreSheetView, action: api.SummonAction) -> Match:
    """The match with a summons. One that is still open keeps its place, and stops the clock again."""
    match = sheet.match
    if match.summons and match.clock and match.clock.running is not None:
        return clock_entries.pause(match, clock_entries.Made(wall.now_ms()), ev.ClockStop.DIRECTOR)
    return decisions.summon(match, action.player, action.entry and sheet.find(action.entry).name)


def as_the_directors(match: Match, action: api.RecordAction) -> api.RecordAction:
    """What a player's action means with the director's key, which overrules and undoes by decision."""
    if isinstance(action, api.OverruleAction | api.StandAction):
        return api.OverruleCallAction(revision=action.revision)
    if isinstance(action, api.UndoAction):
        last_step = match.last_step
        latest = max((*match.log.decided, last_step.id if last_step else -1))
        if (step := latest if action.step is None else action.step) in match.log.decided:
            return api.TakeBackAction(revision=action.revision, decision=step)
    return action


def outlasts_play(action: api.RecordAction) -> bool:
    """Whether the action means the same after more turns, which go on while a decision is typed."""
    if isinstance(action, api.OverruleCallAction):
        return False
    return isinstance(action, api.DecisionAction | api.TakeBackAction | api.SummonsAction)


def _require_none_since(match: Match, revision: int) -> None:
    """Refuse a second tap, and a decision that crossed another director's."""
    if revision > len(match.events) or any(isinstance(each, ev.Decision) for each in match.events[revision:]):
        raise ConflictError(_DECIDED_SINCE)


def _overruled(sheet: ScoreSheetView, action: api.OverruleCallAction) -> Match:
    entry = decisions.called_entry(sheet.match) if action.entry is None else sheet.find(action.entry)
    if not isinstance(entry, Turn | LoggedThrow):
        raise NothingToChangeError(decisions.NO_CALL)
    play = parse_turn(action.play, entry.roll)[1] if action.play and isinstance(entry, Turn) else None
    return decisions.overrule(sheet.match, entry, play, by=action.by, note=action.note)
