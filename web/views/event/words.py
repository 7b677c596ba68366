"""The event's title, and how a match ended."""

from referee.club.event import ClubEvent, event_of, event_title
from referee.club.results import ResultStatus
from referee.messages import Message
from referee.record.match import Match
from web.api.score import EventJson

STATUS_WORDS = {
    ResultStatus.NOT_STARTED: Message("result.not_started", "Not started"),
    ResultStatus.UNFINISHED: Message("result.unfinished", "Unfinished"),
    ResultStatus.STOPPED: Message("result.stopped", "Ended with no winner"),
    ResultStatus.FORFEIT: Message("result.forfeit", "Won by forfeit"),
    ResultStatus.TIME: Message("result.time", "Won on time"),
    ResultStatus.PENALTY: Message("result.penalty", "Won by a penalty"),
    ResultStatus.DAMAGED: Message("result.damaged", "Cannot be opened"),
}


def event_json(event: ClubEvent, match: Match | None = None) -> EventJson | None:
    """The event, in the round of that match if it is one of the event's. None with no event."""
    if not (event.name or event.round):
        return None
    own = event_of(match.settings) if match else event
    round_name = own.round if own.round and own.name == event.name else event.round
    return EventJson(event.name, round_name, event_title(event.name, round_name))
