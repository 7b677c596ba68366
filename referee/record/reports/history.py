"""The history of one turn or throw: each time that it was written, and by whom."""

from dataclasses import dataclass

from referee import events as ev
from referee.messages import Message
from referee.record.games import LoggedThrow, Turn
from referee.record.match import Match
from referee.record.words import Names, events_in_words

_REPLAY_CHOSEN = Message("history.replay_chosen", "The play was taken back.")


@dataclass(frozen=True, slots=True)
class HistoryLine:
    message: Message
    t: float | None  # On the camera's clock; None if a person did it.
    at: int | None  # In seconds since 1970.


def history_of(match: Match, entry: Turn | LoggedThrow) -> list[HistoryLine]:
    """A line for each event that wrote or changed the entry, the oldest first."""
    own, names = {entry.id}, match.settings.names
    if isinstance(entry, Turn):
        own |= {each.play_id for each in (*entry.retracted, entry) if each.play_id is not None}
    first, last, lines, edits = min(own), max(own), [], set[int]()
    for event_id, event in enumerate(match.events[first:], first):
        by_camera, what = event.t is not None, None
        changes = [events for target, events in match.log.changes(event).items() if target in own]
        if isinstance(event, ev.Undone):
            if edits.intersection(event.targets):
                what = Message("history.undone", "That change was undone.")
        elif isinstance(event, ev.Answered) and isinstance(asked := match.events[event.question], ev.Asked):
            if changes or asked.about in own:
                what = _answered(asked, event.choice)
                edits.add(event_id)
        elif isinstance(event, ev.Corrected):
            if changes or event.subject == entry.name:
                what = _changed([each for events in changes for each in events], names, by_camera)
                edits.add(event_id)
        elif event_id in own:
            what = _written(events_in_words([event], names), by_camera)
        elif isinstance(event, ev.Replayed) and event_id < last:
            what = Message("history.replay_seen", "The play was made again.") if by_camera else _REPLAY_CHOSEN
        elif isinstance(event, ev.LetStand) and _follows(match, last, event_id):
            what = Message("history.let_stand", "The play was let stand.")
        elif isinstance(event, ev.Replayed) and _follows(match, last, event_id):
            what = _REPLAY_CHOSEN
        if what:
            lines.append(HistoryLine(what, event.t, event.at))
    return lines


def _written(event: Message, by_camera: bool) -> Message:
    if by_camera:
        return Message("history.seen", "Seen: {event}.", event=event)
    return Message("history.entered", "Entered: {event}.", event=event)


def _answered(asked: ev.Asked, choice: int | None) -> Message:
    if choice is None:
        return Message("history.skipped", "Asked: {question} Answered: skipped.", question=asked.message)
    answer = asked.choices[choice].message
    return Message(
        "history.answered", "Asked: {question} Answered: {answer}.", question=asked.message, answer=answer
    )


def _changed(now: list[ev.Event], names: Names, by_camera: bool) -> Message:
    if not now and by_camera:
        return Message("history.struck_by_camera", "Struck by the camera.")
    if not now:
        return Message("history.struck_by_hand", "Struck by hand.")
    events = events_in_words(now, names)
    if by_camera:
        return Message("history.changed_by_camera", "Changed to {events} by the camera.", events=events)
    return Message("history.changed_by_hand", "Changed to {events} by hand.", events=events)


def _follows(match: Match, play_id: int, event_id: int) -> bool:
    return not any(isinstance(event, ev.Played) for event in match.events[play_id + 1 : event_id])
