"""The clock as a fold over its own events alone, so that no change to a turn can move it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from typing import Self

from referee import events as ev
from referee.events import ClockStop
from referee.rules.cube import Player
from referee.rules.time_control import TimeControl

TimedEvent = ev.ClockEvent | ev.TimeAdded

CALLS = frozenset({ClockStop.INVALID_THROW, ClockStop.ILLEGAL_PLAY})
# A person may start the clock again after these.
INTERRUPTIONS = CALLS | {ClockStop.PAUSE, ClockStop.BREAK, ClockStop.DIRECTOR}


@dataclass(frozen=True, slots=True)
class ClockSpan:
    """One player's time on the clock, from a press to the next."""

    player: Player
    used_ms: int  # With the delay, and without pauses.
    left_ms: int  # The reserve afterwards.
    began: ev.ClockEvent
    start_id: int
    end_id: int | None  # None if the game's end closed it.


class Clock:
    """The clock as of `ms`. Treat it as read-only: `at` and `after` give a new one."""

    def __init__(self, control: TimeControl, reserve_s: float) -> None:
        self.control = control
        self.ms = 0
        self.left_ms = (round(1000 * reserve_s),) * 2
        self.delay_left_ms = self.delay_ms
        self.turn: Player | None = None  # Whose time it is, running or not.
        self.stops: tuple[ev.ClockStopped, ...] = (ev.ClockStopped(ClockStop.BETWEEN_GAMES, ms=0),)
        self.out_of_time: tuple[Player, ...] = ()  # In the order in which their reserves ran out.
        self.without_delay: frozenset[Player] = frozenset()  # In their next turn.
        self.began: tuple[int, ev.ClockEvent] | None = None  # What began the turn, with its id.
        self._spans: tuple[ClockSpan, ...] = ()
        self._used_ms = 0

    @classmethod
    def folded(cls, settings: ev.Settings, events: Iterable[tuple[int, TimedEvent]]) -> Self | None:
        """The clock after these events, each with its id. A late one counts at the time when it was made."""
        if settings.clock is None:
            return None
        clock = cls(settings.clock, settings.clock.reserve_for(settings.length, settings.score))
        for event_id, event in sorted(events, key=lambda pair: pair[1].ms):
            clock._apply(event_id, event)
        return clock

    @property
    def delay_ms(self) -> int:
        return round(1000 * self.control.delay_s)

    @property
    def running(self) -> Player | None:
        return None if self.stops else self.turn

    @property
    def spans(self) -> tuple[ClockSpan, ...]:
        """Those that are over."""
        is_over = self.stopped_for(ClockStop.BETWEEN_GAMES, ClockStop.MATCH_OVER)
        return self._spans + self._span(None) if is_over else self._spans

    def stopped_for(self, *reasons: ClockStop) -> ev.ClockStopped | None:
        return next((stop for stop in self.stops if stop.why in reasons), None)

    def may_press(self, player: Player) -> bool:
        """Whether a press is in turn. Either player's starts a game, or goes on after a call."""
        return player is self.turn or bool(self.stopped_for(ClockStop.BETWEEN_GAMES, *CALLS))

    def at(self, ms: int) -> Self:
        """The clock at a later time, if nothing happens until then."""
        clock = copy(self)
        clock._run_to(ms)
        return clock

    def after(self, event_id: int, event: TimedEvent) -> Self:
        clock = copy(self)
        clock._apply(event_id, event)
        return clock

    def _run_to(self, ms: int) -> None:
        elapsed, player = max(ms - self.ms, 0), self.running
        self.ms += elapsed
        if player is None:
            return
        free = min(elapsed, self.delay_left_ms)
        self.delay_left_ms -= free
        self._used_ms += elapsed
        self._credit(player, free - elapsed)

    def _credit(self, player: Player, ms: int) -> None:
        left = max(self.left_ms[player] + ms, 0)
        self.left_ms = (self.left_ms[0], left) if player else (left, self.left_ms[1])
        if left:
            self.out_of_time = tuple(each for each in self.out_of_time if each is not player)
        elif player not in self.out_of_time:
            self.out_of_time += (player,)

    def _apply(self, event_id: int, event: TimedEvent) -> None:
        self._run_to(event.ms)
        match event:
            case ev.Pressed(player) if self.may_press(player):
                self._pressed(event_id, event)
            case ev.ClockStopped(why):
                self._lift({why, ClockStop.PAUSE, *CALLS} if why is ClockStop.BETWEEN_GAMES else {why})
                self.stops += (event,)
            case ev.ClockResumed(why):
                self._lift(INTERRUPTIONS if why is None else {why})
            case ev.TurnReturned(player):
                self._return_turn(event_id, event, player)
            case ev.DelayRestarted():
                self.delay_left_ms = self.delay_ms
            case ev.DelayForfeited(player):
                if player is self.turn and not self.stopped_for(ClockStop.BETWEEN_GAMES):
                    # It is said after the press, so the delay that was used comes out of the reserve.
                    self._credit(player, -min(self._used_ms, self.delay_ms - self.delay_left_ms))
                    self.delay_left_ms = 0
                else:
                    self.without_delay |= {player}
            case ev.TimeAdded(player, seconds):
                self._credit(player, 1000 * seconds)

    def _pressed(self, event_id: int, press: ev.Pressed) -> None:
        player, call = press.player, self.stopped_for(ClockStop.ILLEGAL_PLAY)
        if self.stopped_for(ClockStop.BETWEEN_GAMES):
            self._lift({ClockStop.BETWEEN_GAMES, *INTERRUPTIONS})
            return self._begin(player.other, event_id, press, None)
        # The press that ends an illegal play does not settle the call on it.
        if not (call and call.player is player is self.turn):
            self._lift(CALLS)
        return self._begin(player.other, event_id, press, event_id) if player is self.turn else None

    def _begin(self, player: Player, event_id: int, event: ev.ClockEvent, end_id: int | None) -> None:
        self._spans += self._span(end_id)
        self.turn, self.began, self._used_ms = player, (event_id, event), 0
        self.delay_left_ms = 0 if player in self.without_delay else self.delay_ms
        self.without_delay -= {player}

    def _return_turn(self, event_id: int, event: ev.ClockEvent, player: Player) -> None:
        if player is not self.turn:
            self.turn, self.began, self._used_ms = player, (event_id, event), 0
            if self._spans and (last := self._spans[-1]).player is player:
                self._spans = self._spans[:-1]
                self.began, self._used_ms = (last.start_id, last.began), last.used_ms
        self.delay_left_ms = 0
        self._lift(CALLS)

    def _lift(self, reasons: Iterable[ClockStop]) -> None:
        self.stops = tuple(stop for stop in self.stops if stop.why not in reasons)

    def _span(self, end_id: int | None) -> tuple[ClockSpan, ...]:
        if self.turn is None or self.began is None:
            return ()
        start_id, began = self.began
        return (ClockSpan(self.turn, self._used_ms, self.left_ms[self.turn], began, start_id, end_id),)
