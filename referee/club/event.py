"""The event that is being played."""

from datetime import date

from msgspec import Struct

from referee.events import Settings
from referee.messages import Message


class Bye(Struct, frozen=True):
    day: date
    event: str
    round: str
    name: str


class ClubEvent(Struct, frozen=True, omit_defaults=True):
    """The contents of event.json. The name and the round may each be empty."""

    name: str = ""
    round: str = ""
    byes: tuple[Bye, ...] = ()  # Of every event, since a bye has no match to be kept with.

    def tags(self, day: date) -> dict[str, str]:
        """Those of a match that begins on that day."""
        tags = {"EventDate": f"{day:%Y.%m.%d}", "Event": self.name, "Round": self.round}
        return {tag: value for tag, value in tags.items() if value}


def event_of(settings: Settings) -> ClubEvent:
    """The event and round that a match's tags name."""
    return ClubEvent(settings.tags.get("Event", ""), settings.tags.get("Round", ""))


def round_in_words(round_name: str) -> Message:
    """As in "Round 3" or "Final"."""
    if round_name.isdecimal():
        return Message("event.round", "Round {round}", round=round_name)
    return Message.verbatim(round_name)


def event_title(name: str, round_name: str) -> Message:
    if name and round_name:
        return Message("event.title", "{event} · {round}", event=name, round=round_in_words(round_name))
    return round_in_words(round_name) if round_name else Message.verbatim(name)
