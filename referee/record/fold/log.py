"""What stands for each event of a log, once its corrections, answers and undos are applied."""

from copy import copy
from dataclasses import replace
from typing import Any, Self

from referee import events as ev

Events = tuple[ev.Event, ...]

# Nothing happened on the board, or to the score.
ASIDES = (
    *(ev.Asked, ev.Noted, ev.Seated, ev.Adjusted, ev.Warned, ev.Doubted, ev.ClockEvent),
    *(ev.Summoned, ev.SummonsWithdrawn, ev.Attended, ev.Cautioned, ev.BreakGiven, ev.TimeAdded, ev.Remarked),
    ev.ClockImposed,
)


class Log:
    def __init__(self, settings: ev.Settings, events: Events) -> None:
        self.initial_settings, self.events = settings, events
        self._rebuild()

    def fork(self) -> Self:
        twin = copy(self)
        twin.standing, twin.settled, twin.asked = list(self.standing), list(self.settled), dict(self.asked)
        twin.warned, twin.doubted = dict(self.warned), dict(self.doubted)
        twin.answered, twin.confirmed = dict(self.answered), dict(self.confirmed)
        twin.decided, twin._held = dict(self.decided), set(self._held)
        return twin

    def append(self, event: ev.Event) -> int:
        """Gives the lowest id that now reads differently."""
        event_id, earlier, decided = len(self.events), self.settled, self.decided
        self.events += (event,)
        if not isinstance(event, ev.Undone):
            return self._apply(event_id, event)
        self._rebuild()
        pairs = enumerate(zip(earlier, self.settled, strict=False))
        first = next((index for index, (old, new) in pairs if old != new), event_id)
        return min((first, *(decided.keys() ^ self.decided.keys())))

    def changes(self, event: ev.Event) -> ev.Replacements:
        """What a correction, or the choice that an answer names, puts in place of other events."""
        if isinstance(event, ev.Corrected):
            return event.replacements
        if isinstance(event, ev.Answered) and 0 <= event.question < len(self.events):
            asked = self.events[event.question]
            if isinstance(asked, ev.Asked) and event.choice is not None and event.choice < len(asked.choices):
                return asked.choices[event.choice].replacements
        return {}

    def repeats(self, edit: ev.Corrected) -> bool:
        """Whether an edit says only what an earlier one has said, and so would change nothing."""
        if edit.settings not in (None, self.settings):
            return False
        return all(
            self._is_open(target) and _as_said(events) == _as_said(self.settled[target])
            for target, events in edit.replacements.items()
        )

    def is_held(self, event_id: int) -> bool:
        """Whether the event is part of a turn that a person has confirmed, or the director has ruled on."""
        return event_id in self._held

    def _rebuild(self) -> None:
        self.undone: dict[int, int] = {}  # For each id, that of the event which undid it.
        for event_id in reversed(range(len(self.events))):
            event = self.events[event_id]
            if isinstance(event, ev.Undone) and event_id not in self.undone:
                self.undone.update(dict.fromkeys(event.targets, event_id))
        self.settings = self.initial_settings
        self.standing: list[Events | None] = []  # By id; None where nothing can be put.
        self.settled: list[Events] = []  # The same, as edits have settled their meaning. This is folded.
        self.asked: dict[int, ev.Asked] = {}
        self.warned: dict[int, ev.Warned] = {}  # Each as it now stands, by the id of its first event.
        self.doubted: dict[int, ev.Doubt] = {}  # By the id that is in doubt, though no question is open.
        self.answered: dict[int, ev.Asked] = {}  # By the id that the question was about.
        self.confirmed: dict[str, ev.Confirmed] = {}  # By the turn's name.
        self._held: set[int] = set()
        # Decisions are folded at their ids too, but are kept apart so that no edit can reach them.
        self.decided: dict[int, ev.Decision] = {}
        self.summons_id: int | None = None  # Of the open call for the director.
        self.check_id: int | None = None  # Of the last check, unless the record has changed since.
        self._reverted: dict[int, int] = {}  # For each id, the last undo of a change to it.
        for event_id, event in enumerate(self.events):
            if event_id not in self.undone:
                self._apply(event_id, event)
                continue
            self.standing.append(None)
            self.settled.append(())
            for target in self.changes(event):
                self._reverted[target] = max(self._reverted.get(target, 0), self.undone[event_id])

    def _apply(self, event_id: int, event: ev.Event) -> int:
        if self.check_id is not None and self._changes_the_record(event, self.check_id):
            self.check_id = None
        if isinstance(event, ev.Rewrite):
            return self._rewrite(event_id, event)
        if isinstance(event, ev.Decision | ev.Summoned | ev.SummonsWithdrawn):
            return self._direct(event_id, event)
        alone = (event,)
        self.standing.append(alone)
        self.settled.append(alone)
        if not isinstance(event, ASIDES):
            return event_id
        if isinstance(event, ev.Asked) and event.about not in self.undone:
            if not self.is_held(event.about):
                self.asked[event_id] = event
        elif isinstance(event, ev.Doubted):
            self.doubted.setdefault(event.about, event.doubt)
        elif isinstance(event, ev.Warned) and event.replaces is not None and event.until == event.t:
            self.warned.pop(event.replaces, None)
        elif isinstance(event, ev.Warned):
            self.warned[event_id if event.replaces is None else event.replaces] = event
        elif isinstance(event, ev.Adjusted):
            changes: dict[str, Any] = {"names": event.names, "mode": event.mode, "silent": event.silent}
            self.settings = replace(self.settings, **{k: v for k, v in changes.items() if v is not None})
        return event_id

    def _direct(self, event_id: int, event: ev.Event) -> int:
        """Note a decision, or a call for the director."""
        self.standing.append(None)
        self.settled.append(())
        if isinstance(event, ev.Decision):
            self.decided[event_id] = event
        if isinstance(event, ev.Overruled):
            self._hold(event.ids)
        elif isinstance(event, ev.ClockImposed):
            # The clock brings one pair of dice, which must not change the ruling on an earlier early roll.
            rules = replace(self.settings.rules, early_with_one_pair=self.settings.rules.has_early_rolls)
            self.settings = replace(self.settings, rules=rules, clock=event.control)
        elif isinstance(event, ev.Summoned):
            self.summons_id = event_id
        elif isinstance(event, ev.SummonsWithdrawn | ev.Attended):
            self.summons_id = None
        return event_id

    def _hold(self, ids: tuple[int, ...]) -> None:
        """Keep the camera off these events, and close its questions about them."""
        self._held.update(ids)
        self.asked = {key: asked for key, asked in self.asked.items() if asked.about not in ids}

    def _changes_the_record(self, event: ev.Event, check_id: int) -> bool:
        """Whether the event leaves a record other than the one that was checked."""
        if isinstance(event, ev.Undone):
            earlier = (self.events[target] for target in event.targets if 0 <= target < check_id)
            return not all(isinstance(each, ASIDES) for each in earlier)
        if isinstance(event, ev.Adjusted):
            return event.names not in (None, self.settings.names)
        return not isinstance(event, (*ASIDES, ev.Confirmed, ev.SessionEnded))

    def _vouch(self, event_id: int, event: ev.Rewrite) -> None:
        """Note what an answer, a confirmation or a check vouches for, and close the questions it settles."""
        if isinstance(event, ev.Answered) and (asked := self.asked.pop(event.question, None)):
            if event.t is None and event.choice is None:
                self.doubted[asked.about] = ev.Doubt.UNANSWERED
            elif event.t is None:
                self.answered[asked.about] = asked
                self.doubted.pop(asked.about, None)
        elif isinstance(event, ev.Confirmed):
            self.confirmed[event.subject] = event
            self._hold(event.ids)
        elif isinstance(event, ev.Checked):
            tags = {**self.settings.tags, **event.tags}
            self.settings = replace(self.settings, tags={key: value for key, value in tags.items() if value})
            self.check_id = event_id

    def _rewrite(self, event_id: int, event: ev.Rewrite) -> int:
        changes, first = self.changes(event), event_id
        if isinstance(event, ev.Answered) and event.question not in self.asked:
            changes = {}
        for target in changes:
            self.answered.pop(target, None)
        self._vouch(event_id, event)
        names_turns = isinstance(event, ev.Corrected) and bool(event.what)
        self.standing.append(() if names_turns and event_id in changes else None)
        self.settled.append(())
        for target, events in (event.settled or {}).items():
            # What was settled about a change goes when that change is undone.
            if self._is_open(target) and self._reverted.get(target, 0) < event_id:
                self.settled[target], first = events, min(first, target)
        for target, events in changes.items():
            if self._is_open(target):
                old = self.standing[target] or ()
                self.standing[target] = self.settled[target] = events
                if event.t is None and not names_turns:
                    self.settled[target] = tuple(e if e in old else replace(e, edit=event_id) for e in events)
                first = min(first, target)
        if isinstance(event, ev.Corrected) and event.settings:
            self.settings = event.settings
        for key, asked in list(self.asked.items()):
            # Nor may a later answer write over an edit.
            touched = (target in changes for choice in asked.choices for target in choice.replacements)
            if asked.about in changes or (names_turns and any(touched)):
                del self.asked[key]
                if asked.about not in changes:
                    self.doubted[asked.about] = ev.Doubt.UNANSWERED
        return first

    def _is_open(self, event_id: int) -> bool:
        return 0 <= event_id < len(self.standing) and self.standing[event_id] is not None


def _as_said(events: Events) -> list[tuple[ev.Event, bool]]:
    """Each event, with whether an edit wrote it but not which."""
    return [(replace(event, edit=None), event.edit is not None) for event in events]
