"""The times at which players could see a silent match's rulings, or barred aids, for the director."""

import threading
from datetime import datetime

from referee import events as ev
from referee.messages import Message
from referee.record.match import Match
from web.silence import WAS_AWAY


class SilenceLapses:
    """Reads them from the log, so no way of changing a match can leave one out. May be shared by threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # The page asks again after each event, so only the new ones are gone through.
        self._events: tuple[ev.Event, ...] = ()
        self._match = Match()
        self._was_silent = False
        self._lapses: list[Message] = []

    def of(self, match: Match) -> list[Message]:
        """The oldest first."""
        settings, events = match.initial_settings, match.events
        if not settings.silent and settings.rules.aids and not any(map(_bars_something, events)):
            return []
        with self._lock:
            if settings != self._match.initial_settings or events[: len(self._events)] != self._events:
                self._events, self._match, self._lapses = (), Match(settings), []
                self._was_silent = False
            for event in events[len(self._events) :]:
                before, self._match = self._match, self._match.add(event)
                self._was_silent |= before.settings.silent
                if what := _lapse(before, event, self._match, self._was_silent):
                    self._lapses.append(_dated(what, before, event))
            self._events = events
            return list(self._lapses)


def _bars_something(event: ev.Event) -> bool:
    if isinstance(event, ev.Corrected) and event.settings:
        return not event.settings.rules.aids
    return isinstance(event, ev.Adjusted) and bool(event.silent)


def _lapse(before: Match, event: ev.Event, after: Match, was_silent: bool) -> Message | None:
    if after.is_over:
        return None
    if before.is_over and was_silent:
        return Message(
            "lapse.reopened", "The match had ended, which showed every call, and was taken up again."
        )
    if not before.settings.rules.aids and before.games:
        if before.is_over:
            return Message(
                "lapse.aids_shown", "The match had ended, which showed aids, and was taken up again."
            )
        if after.settings.rules.aids:
            return Message("lapse.aids_allowed", "The rules were changed to allow aids.")
    if not before.settings.silent:
        return None
    if not after.settings.silent:
        return Message("lapse.lifted", "The silence was lifted, which showed every call.")
    return WAS_AWAY if isinstance(event, ev.Noted) and event.message.code == WAS_AWAY.code else None


def _dated(what: Message, before: Match, event: ev.Event) -> Message:
    game, turn = max(len(before.games), 1), len(before.games[-1].turns) if before.games else 0
    if event.at is None:
        return Message("lapse.placed", "Game {game}, turn {turn}: {what}", game=game, turn=turn, what=what)
    time = f"{datetime.fromtimestamp(event.at):%H:%M}"
    return Message(
        "lapse.timed",
        "Game {game}, turn {turn}, at {time}: {what}",
        game=game,
        turn=turn,
        time=time,
        what=what,
    )
