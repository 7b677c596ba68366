"""The clock as the pages are given it."""

from referee.events import ClockStop
from referee.messages import Message
from referee.record.clock import wall
from referee.record.fold.clock import Clock
from referee.record.match import Match
from web.api.clock import ClockJson

# Of several stops, the first listed here is told.
_STOPS = {
    ClockStop.MATCH_OVER: None,
    ClockStop.DIRECTOR: Message("clock.for_director", "Stopped for the director"),
    ClockStop.BREAK: Message("clock.for_break", "Stopped for a break"),
    ClockStop.ILLEGAL_PLAY: Message("clock.for_play", "Stopped for an illegal play"),
    ClockStop.INVALID_THROW: Message("clock.for_throw", "Stopped for an invalid throw"),
    ClockStop.PAUSE: Message("clock.for_pause", "Paused"),
    ClockStop.BETWEEN_GAMES: None,
}


def clock_json(match: Match) -> ClockJson | None:
    """The clock now."""
    return reading_json(match.clock.at(wall.now_ms())) if match.clock else None


def reading_json(clock: Clock) -> ClockJson:
    stopped = [why for why in _STOPS if clock.stopped_for(why)]
    delay_left_ms = clock.delay_ms if ClockStop.BETWEEN_GAMES in stopped else clock.delay_left_ms
    call = clock.stopped_for(ClockStop.ILLEGAL_PLAY)
    return ClockJson(
        left_s=(clock.left_ms[0] / 1000, clock.left_ms[1] / 1000),
        delay_left_s=delay_left_ms / 1000,
        running=clock.running,
        turn=clock.turn,
        stopped=stopped,
        text=_STOPS[stopped[0]] if stopped else None,
        delay_s=clock.control.delay_s,
        out_of_time=list(clock.out_of_time),
        without_delay=sorted(clock.without_delay),
        offender=call.player if call else None,
        now_ms=clock.ms,
    )
