"""How one turn or throw came to be on record as it is: each time that it was written, and by whom."""

from dataclasses import dataclass

from referee import events as ev
from referee.record.games import LoggedThrow, Turn
from referee.record.match import Match
from referee.record.words import events_in_words


@dataclass(frozen=True, slots=True)
class Writing:
    what: str
    t: float | None  # On the camera's clock; None if a person did it.
    at: int | None  # In seconds since 1970.


def history_of(match: Match, entry: Turn | LoggedThrow) -> list[Writing]:
    """The oldest first."""
    own, names = {entry.id}, match.settings.names
    if isinstance(entry, Turn):
        own |= {each.play_id for each in (*entry.retracted, entry) if each.play_id is not None}
    first, last, written, edits = min(own), max(own), [], set[int]()
    for event_id, event in enumerate(match.events[first:], first):
        by_camera, what = event.t is not None, ""
        changes = [events for target, events in match._log.changes(event).items() if target in own]
        if isinstance(event, ev.Undone):
            what = "That change was undone" * bool(edits.intersection(event.targets))
        elif isinstance(event, ev.Answered) and isinstance(asked := match.events[event.question], ev.Asked):
            if changes or asked.about in own:
                label = "skipped" if event.choice is None else asked.choices[event.choice].label
                what = f"Asked: {asked.text} Answered: {label}"
                edits.add(event_id)
        elif isinstance(event, ev.Corrected):
            if changes or event.subject == entry.name:
                now = [each for events in changes for each in events]
                what = f"Changed to {events_in_words(now, names)}" if now else "Struck"
                what += " by the camera" if by_camera else " by hand"
                edits.add(event_id)
        elif event_id in own:
            what = f"{'Seen' if by_camera else 'Entered'}: {events_in_words([event], names)}"
        elif isinstance(event, ev.Replayed) and event_id < last:
            what = "The play was made again" if by_camera else "Replay was chosen"
        elif isinstance(event, ev.LetStand) and _follows(match, last, event_id):
            what = "The play was let stand"
        elif isinstance(event, ev.Replayed) and _follows(match, last, event_id):
            what = "Replay was chosen"
        if what:
            written.append(Writing(f"{what}.", event.t, event.at))
    return written


def _follows(match: Match, play_id: int, event_id: int) -> bool:
    return not any(isinstance(event, ev.Played) for event in match.events[play_id + 1 : event_id])
