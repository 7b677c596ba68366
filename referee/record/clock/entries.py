"""What people do with the clock. Each gives the match, unchanged if it says so already, or refuses."""

from dataclasses import dataclass
from typing import Any

from referee import events as ev
from referee.events import ClockStop
from referee.messages import Message
from referee.record.decisions import decide
from referee.record.fold.clock import INTERRUPTIONS, Clock
from referee.record.games import Ending, TurnKind
from referee.record.match import Match
from referee.record.refusals import NothingToChangeError
from referee.rules.cube import Player

MAX_ADDED_S = 3600

_AHEAD_MS = 2000  # How far a device may be wrong about this computer's time.
_OLDEST_MS = 24 * 3600 * 1000
_LAST_PRESS_MS = 10_000  # Nobody sets up the board and throws so soon after the last checker is off.

MATCH_OVER = Message("clock.match_over", "The match is over, and the clock has stopped.")
_NOT_STARTED = Message("clock.not_started", "The clock starts when the loser of the opening roll presses it.")


class ClockRefusedError(NothingToChangeError):
    """What is asked of the clock cannot be. A silent match may say so, as it is no ruling on a play."""


@dataclass(frozen=True, slots=True)
class Made:
    """When something was done to the clock."""

    now_ms: int
    ms: int | None = None  # As its device says; None is now.
    key: str = ""  # Its device's name for it, by which it is known if it is sent twice.


def press(match: Match, player: Player, made: Made) -> Match:
    """End the player's turn and start the opponent's time."""
    if _is_on_record(match, made) or _was_pressed_by_a_take(match, player):
        return match
    clock, stamp = _as_made(match, made)
    is_opening = clock.stopped_for(ClockStop.BETWEEN_GAMES) is not None
    if _ends_the_last_play(match, clock, player, stamp["ms"]):
        return match
    if not clock.may_press(player) or (is_opening and _has_won_the_opening(match, player, stamp["ms"])):
        name = match.settings.names[player.other]
        raise ClockRefusedError(Message("clock.out_of_turn", "It is {player}'s turn to press.", player=name))
    # A device that gives the time may not have heard of the stop, and must not lose its press.
    is_held = clock.stopped_for(ClockStop.PAUSE, ClockStop.BREAK, ClockStop.DIRECTOR)
    if is_held and not is_opening and made.ms is None:
        raise ClockRefusedError(Message("clock.paused", "The clock is paused. Resume it first."))
    return match.add(ev.Pressed(player, is_opening, **stamp))


def pause(match: Match, made: Made, why: ClockStop = ClockStop.PAUSE) -> Match:
    if _is_on_record(match, made):
        return match
    clock, stamp = _as_made(match, made)
    return match if clock.stopped_for(why) else match.add(ev.ClockStopped(why, **stamp))


def resume(match: Match, made: Made) -> Match:
    """Go on after a pause, a break, a call or the director's visit, with the delay that was left."""
    if _is_on_record(match, made):
        return match
    clock, stamp = _as_made(match, made)
    if clock.stopped_for(*INTERRUPTIONS):
        return match.add(ev.ClockResumed(**stamp))
    if clock.stops:
        raise ClockRefusedError(_NOT_STARTED)
    return match


def restart_delay(match: Match, made: Made) -> Match:
    """Start the delay again after an invalid throw that no camera called."""
    if _is_on_record(match, made):
        return match
    clock, stamp = _as_made(match, made)
    if not clock.control.delay_restarts:
        raise ClockRefusedError(
            Message("clock.delay_runs_on", "In this match the delay runs on after an invalid throw.")
        )
    if clock.stopped_for(ClockStop.BETWEEN_GAMES):
        raise ClockRefusedError(_NOT_STARTED)
    return match.add(ev.DelayRestarted(**stamp))


def forfeit_delay(match: Match, player: Player, made: Made) -> Match:
    """The player lifted the dice before the opponent's press, and has no delay in the turn after it."""
    if _is_on_record(match, made):
        return match
    clock, stamp = _as_made(match, made)
    if not clock.control.lifting_costs_delay:
        raise ClockRefusedError(
            Message("clock.lifting_is_free", "In this match, lifting the dice early costs no delay.")
        )
    if clock.stopped_for(ClockStop.BETWEEN_GAMES):
        raise ClockRefusedError(_NOT_STARTED)
    return match if player in clock.without_delay else match.add(ev.DelayForfeited(player, **stamp))


def take_back(match: Match, named: str | int | None = None) -> Match:
    """Undo the last thing done to the clock. If it is `named`, by its key or id, twice is as once."""
    clock_of(match)
    last, event_id = match.last_clock_step, _id_of(match, named) if isinstance(named, str) else named
    if named is not None and (event_id is None or event_id in match.log.undone):
        return match
    if last is None:
        raise ClockRefusedError(Message("undo.nothing", "There is nothing to undo."))
    if match.is_over:
        raise ClockRefusedError(MATCH_OVER)
    if event_id not in (None, last.id):
        raise ClockRefusedError(Message("undo.not_last", "That is no longer the last thing to undo."))
    return match.undo(last)


def add_time(match: Match, player: Player, seconds: int, now_ms: int, by: str = "", note: str = "") -> Match:
    """The director's addition to a reserve, be it empty."""
    clock, _ = _as_made(match, Made(now_ms))
    if not 1 <= seconds <= MAX_ADDED_S:
        raise ClockRefusedError(
            Message(
                "clock.impossible_addition",
                "From 1 to {most} seconds can be added at once, not {given}.",
                most=MAX_ADDED_S,
                given=seconds,
            )
        )
    return decide(match, ev.TimeAdded(player, seconds, max(now_ms, clock.ms), by=by, note=note))


def clock_of(match: Match) -> Clock:
    if match.clock is None:
        raise ClockRefusedError(Message("clock.none", "This match is played without the clock."))
    return match.clock


def _as_made(match: Match, made: Made) -> tuple[Clock, dict[str, Any]]:
    """The clock as it was at that moment, and the fields that put an event there."""
    clock = clock_of(match)
    latest = max(made.now_ms, clock.ms)  # The time of day may have been set back.
    ms = latest if made.ms is None else made.ms
    if made.ms is not None and not made.now_ms - _OLDEST_MS <= ms <= latest + _AHEAD_MS:
        raise ClockRefusedError(
            Message("clock.impossible_time", "That time is impossible: it is still to come, or long past.")
        )
    if ms < clock.ms:
        if clock.began and ms < clock.began[1].ms and clock.began[1].cause is None:
            raise ClockRefusedError(
                Message("clock.pressed_since", "That time is impossible: the clock has been pressed since.")
            )
        earlier = (pair for pair in match.log.clock_events() if pair[1].ms <= ms)
        clock = Clock.folded(match.settings, earlier) or clock
    elif match.is_over:
        raise ClockRefusedError(MATCH_OVER)
    if clock.stopped_for(ClockStop.MATCH_OVER):
        raise ClockRefusedError(MATCH_OVER)
    return clock, {"ms": ms, "key": made.key}


def _id_of(match: Match, key: str) -> int | None:
    events = match.events
    ids = reversed(range(len(events))) if key else ()
    return next((i for i in ids if isinstance(each := events[i], ev.ClockEvent) and each.key == key), None)


def _is_on_record(match: Match, made: Made) -> bool:
    return _id_of(match, made.key) is not None


def _was_pressed_by_a_take(match: Match, player: Player) -> bool:
    """Whether entering the player's take has just started the doubler's time, as their press would."""
    began, turns = clock_of(match).began, match.game.turns if match.game else ()
    if not (began and turns and turns[-1].kind in (TurnKind.TAKE, TurnKind.BEAVER)):
        return False
    return began[1].cause == turns[-1].id and turns[-1].player is player


def _has_won_the_opening(match: Match, player: Player, ms: int) -> bool:
    """Whether the record ends with an opening roll that the player won, entered by hand before `ms`."""
    if match.starter is player:
        event_id = match.throws[-1].id
    elif match.game and len(match.game.turns) == 1 and match.roll and match.on_turn is player:
        event_id = match.game.turns[0].id
    else:
        return False
    opening = match.events[event_id]
    return opening.t is None and (opening.at or 0) <= ms // 1000


def _ends_the_last_play(match: Match, clock: Clock, player: Player, ms: int) -> bool:
    """Whether the player has just borne off the last checker, which has stopped the clock already."""
    stop, result = clock.stopped_for(ClockStop.BETWEEN_GAMES), match.games[-1].result if match.games else None
    if not (stop and result and result.ending is Ending.BORNE_OFF):
        return False
    return clock.turn is player is result.winner and ms - stop.ms < _LAST_PRESS_MS
