"""Matches played again with a clock."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random

from referee import events as ev
from referee.record.clock import claim, entries
from referee.record.clock.decision_times import timed_turns
from referee.record.clock.timekeeper import keep_time
from referee.record.match import Match, RefusedError
from referee.rules.cube import Player
from referee.rules.time_control import TimeControl

_CONTROL = TimeControl(reserve_s=90)


def with_a_busy_clock(match: Match, random: Random) -> Match:
    """The match as at a table, with presses, pauses, late presses, added time and undos at any moment."""
    clocked = Match(replace(match.settings, clock=_CONTROL))
    for event in match.events:
        if isinstance(event, ev.Rewrite | ev.Asked):  # These name ids, which the clock's events have moved.
            continue
        clocked = keep_time(clocked, clocked.add(event), _soon(clocked, random))
        luck = random.random()
        with suppress(RefusedError):
            if luck < 0.7:
                clocked = keep_time(clocked, random_clock_entry(clocked, random), _soon(clocked, random))
            elif luck < 0.75:
                clocked = entries.add_time(clocked, random.choice(list(Player)), 30, _soon(clocked, random))
            elif luck < 0.8:
                clocked = entries.take_back(clocked)
    return clocked


def with_each_turn_pressed(match: Match, random: Random) -> Match:
    """A match that was entered right, with each press after its turn, and a double's after its answer."""
    clocked = Match(replace(match.settings, clock=_CONTROL))
    for game in match.games:
        turns = timed_turns(game)
        ends = {turn.play_id or turn.id: index for index, turn in enumerate(turns)}
        last, pressed = len(match.events) - 1 if game.end_id is None else game.end_id, 0
        for event_id in range(game.start_id, last + 1):
            clocked = clocked.add(match.events[event_id])
            if event_id == game.start_id and turns:
                clocked = clocked.add(ev.Pressed(turns[0].player.other, True, ms=_soon(clocked, random)))
            if event_id in ends and not (clocked.roll or clocked.offer):
                for turn in turns[pressed : ends[event_id] + 1]:
                    clocked = clocked.add(ev.Pressed(turn.player, ms=_soon(clocked, random)))
                pressed = ends[event_id] + 1
        if game.end_id is not None:
            clocked = clocked.add(ev.ClockStopped(ev.ClockStop.BETWEEN_GAMES, ms=_soon(clocked, random)))
    return clocked


def random_clock_entry(match: Match, random: Random) -> Match:
    """The match after one thing that the players do to its clock, or the same if that is refused."""
    now_ms, player = _soon(match, random), random.choice(list(Player))
    turn = entries.clock_of(match).turn
    made, late = entries.Made(now_ms), entries.Made(now_ms, now_ms - random.randrange(30_000))
    choices: list[Callable[[], Match]] = [
        *[lambda: entries.press(match, player if turn is None else turn, made)] * 6,
        *[lambda: entries.press(match, player, late)] * 3,
        *[lambda: entries.resume(match, made)] * 3,
        lambda: entries.pause(match, made),
        lambda: entries.restart_delay(match, made),
        lambda: entries.forfeit_delay(match, player, made),
        lambda: claim.claim(match, player, now_ms),
    ]
    try:
        return random.choice(choices)()
    except RefusedError:
        return match


def _soon(match: Match, random: Random) -> int:
    return entries.clock_of(match).ms + random.randrange(25_000)
