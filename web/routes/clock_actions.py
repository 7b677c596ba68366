"""The actions on a match's clock. Turns that were entered meanwhile do not make them stale."""

from typing import assert_never

from msgspec.structs import asdict

from referee import events as ev
from referee.messages import Message
from referee.record.clock import claim, entries, wall
from referee.record.match import Match
from referee.rules.time_control import TimeControl
from web.api import clock as api
from web.context import services
from web.ports.errors import ConflictError

_PRESSED_SINCE = Message(
    "clock.moved_on", "The clock has just been used, so that was not entered. Look again."
)
_AWAY = Message("clock.away", "The clock runs only at a table. Choose Play on in the match's review first.")


def read_time_control(given: bool | api.TimeControlRequest | None) -> TimeControl | None:
    if isinstance(given, api.TimeControlRequest):
        return TimeControl(**{name: value for name, value in asdict(given).items() if value is not None})
    return TimeControl() if given else None


def act_on_clock(match_id: int, action: api.ClockAction) -> Match:
    made = entries.Made(wall.now_ms(), action.made_ms, action.key)  # Before any wait for the table.

    def change(match: Match) -> Match:
        changed = _applied(match, action, made)
        if changed is match:
            return match
        is_start = isinstance(action, api.PressAction | api.ResumeAction) and action.made_ms is None
        if is_start and not services().matches.is_live(match_id):
            raise ConflictError(_AWAY)
        if match.is_over:  # It was made before the end, and sent late.
            changed = claim.without_unfounded_claim(changed)
        return changed.timed(len(match.events), made.now_ms / 1000)

    return services().matches.change(match_id, None, change)


def require_no_press_since(match: Match, revision: int | None) -> None:
    """Refuse what would mean something else now than it did on a page that showed `revision`."""
    if revision is None:
        return
    since = (event for event in match.events[revision:] if match.log.is_of_the_clock(event))
    is_used = any(not isinstance(event, ev.ClockEvent) or event.cause is None for event in since)
    if is_used or revision > len(match.events):
        raise ConflictError(_PRESSED_SINCE)


def _applied(match: Match, action: api.ClockAction, made: entries.Made) -> Match:
    match action:
        case api.PressAction():
            if not action.key:
                require_no_press_since(match, action.revision)
            return entries.press(match, action.player, made)
        case api.PauseAction():
            return entries.pause(match, made, ev.ClockStop(action.reason))
        case api.ResumeAction():
            return entries.resume(match, made)
        case api.RestartDelayAction():
            return entries.restart_delay(match, made)
        case api.LiftedEarlyAction():
            return entries.forfeit_delay(match, action.player, made)
        case api.ClaimTimeAction():
            return claim.claim(match, action.player, made.now_ms)
        case api.UndoClockAction():
            return entries.take_back(match, action.key or action.step)
    assert_never(action)
