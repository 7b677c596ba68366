"""Stops and starts the clock as the rules ask when something happens in a live match.

It writes events of the clock, at the time when it is told. So whatever later becomes of their cause, the
time stays as the players saw it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from referee import events as ev
from referee.events import ClockStop
from referee.record.fold.clock import Clock
from referee.record.games import Ending, Game
from referee.record.match import Match
from referee.rules.throws import Verdict


def keep_time(before: Match, after: Match, now_ms: int) -> Match:
    """`after`, with what the change from `before` does to the clock."""
    if after.clock is None or len(after.events) == len(before.events):
        return after
    match, ms = after, max(now_ms, after.clock.ms)
    for react in (_to_answers, _to_calls, _to_the_director, _to_endings):
        assert match.clock
        stamp = {"ms": ms, "at": ms // 1000, "cause": len(after.events) - 1}
        if events := tuple(react(before, after, match.clock, stamp)):
            match = match.add(*events)
    return match


def put_away(match: Match, now_ms: int) -> Match:
    """The match with its clock paused, since nobody can press it away from a table."""
    if match.clock is None or match.clock.running is None:
        return match
    return match.add(ev.ClockStopped(ClockStop.PAUSE, ms=max(now_ms, match.clock.ms), at=now_ms // 1000))


def with_camera_time(before: Match, after: Match, camera_t: Callable[[int], float | None]) -> Match:
    """`after`, with a new press placed among the sightings. `camera_t` gives their time for a wall time."""
    new = after.events[len(before.events) :]
    if not (new and isinstance(press := new[0], ev.Pressed)):
        return after
    return before.add(replace(press, t=camera_t(press.ms)), *new[1:])


def _to_answers(before: Match, after: Match, clock: Clock, stamp: dict[str, Any]) -> Iterator[ev.ClockEvent]:
    """A take that is entered starts the doubler's time, and a replay the offender's."""
    event, called = after.events[-1], before.illegal_play
    if event.t is not None:  # The camera learns of either too late.
        return
    if isinstance(event, ev.Took | ev.Beavered):
        # Whoever takes a beaver is the doubler, and rolls on.
        if clock.running is event.player and after.on_turn is event.player.other:
            yield ev.Pressed(event.player, **stamp)
    elif isinstance(event, ev.Replayed) and called and clock.turn is not None:
        yield ev.ClockResumed(ClockStop.BETWEEN_GAMES, **stamp)  # The play may have ended the game.
        yield ev.TurnReturned(called.player, **stamp)


def _to_calls(before: Match, after: Match, clock: Clock, stamp: dict[str, Any]) -> Iterator[ev.ClockEvent]:
    """A call stops the clock until it is settled."""
    call = _open_call(after)
    for why in (ClockStop.INVALID_THROW, ClockStop.ILLEGAL_PLAY):
        if clock.stopped_for(why) and (call is None or call[1] is not why):
            yield ev.ClockResumed(why, **stamp)
    if call is None or call == _open_call(before) or clock.stopped_for(ClockStop.BETWEEN_GAMES):
        return
    offender = after.called_play.player if after.called_play else None
    yield ev.ClockStopped(call[1], offender, **stamp)
    if call[1] is ClockStop.INVALID_THROW and clock.control.delay_restarts:
        yield ev.DelayRestarted(**stamp)


def _open_call(match: Match) -> tuple[int, ClockStop] | None:
    """The id and kind of the fault that the players must settle. In silence, a stop would tell them of it."""
    if match.is_hushed or (call := match.call) is None:
        return None
    if isinstance(call.event, ev.Played):
        return None if match.roll else (call.id, ClockStop.ILLEGAL_PLAY)
    is_invalid = isinstance(call.event, ev.Thrown) and call.event.verdict is Verdict.INVALID
    return (call.id, ClockStop.INVALID_THROW) if is_invalid else None


def _to_the_director(
    before: Match, after: Match, clock: Clock, stamp: dict[str, Any]
) -> Iterator[ev.ClockEvent]:
    """A summons or a break stops the clock, until the players resume or withdraw the summons."""
    for event in after.events[len(before.events) :] if not after.is_over else ():
        if isinstance(event, ev.Summoned):
            yield ev.ClockStopped(ClockStop.DIRECTOR, **stamp)
        elif isinstance(event, ev.BreakGiven):
            yield ev.ClockStopped(ClockStop.BREAK, **stamp)
        elif isinstance(event, ev.SummonsWithdrawn) and clock.stopped_for(ClockStop.DIRECTOR):
            yield ev.ClockResumed(ClockStop.DIRECTOR, **stamp)


def _to_endings(before: Match, after: Match, clock: Clock, stamp: dict[str, Any]) -> Iterator[ev.ClockEvent]:
    """The end of a game or of the match stops the clock, and it goes on if that is taken back."""
    if after.is_over != bool(clock.stopped_for(ClockStop.MATCH_OVER)):
        change = ev.ClockStopped if after.is_over else ev.ClockResumed
        yield change(ClockStop.MATCH_OVER, **stamp)
    if stop := clock.stopped_for(ClockStop.BETWEEN_GAMES):
        if stop.cause is not None and _games_ended(after) < _games_ended(before):
            yield ev.ClockResumed(ClockStop.BETWEEN_GAMES, **stamp)
    elif not after.game and _games_ended(after) > _games_ended(before):
        game = after.games[-1]
        if (game.end_id or 0) >= len(before.events) and _has_just_ended(after, game, clock):
            yield ev.ClockStopped(ClockStop.BETWEEN_GAMES, **stamp)


def _games_ended(match: Match) -> int:
    return len(match.games) - 1 if match.game else len(match.games)


def _has_just_ended(match: Match, game: Game, clock: Clock) -> bool:
    """False where the camera only guesses at the end, or learns of it during the next game."""
    ending = match.events[game.end_id or 0]
    if ending.t is None or clock.running is None:
        return True
    if not game.result or game.result.ending is Ending.RESIGNED:
        return False
    presses = (event for _, event in match.log.clock_events() if isinstance(event, ev.Pressed))
    since = [press for press in presses if press.t is not None and press.t > ending.t]
    is_asked = any(question.event.about == game.end_id for question in match.questions)
    return not is_asked and len(since) <= 1 and not any(press.opening for press in since)
