"""Carries a person's corrections, answers and confirmations from one record of footage to another.

An edit names events by their ids, which hold in one log only. Here each id is exchanged for what the
follower wrote there and when, which is looked for in the other log.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zlib import crc32

from msgspec import Struct, field, structs

from referee import events as ev
from referee.messages import InputError, Message
from referee.record.event_json import event_from_json, to_json
from referee.record.fold.log import ASIDES
from referee.record.games import Ending, Turn
from referee.record.match import Match
from referee.record.words import events_in_words
from referee.rules.cube import Player, Win
from tableside.videos.record.splitting import times_of

_SAME_TURN_S = 1.5
_OF_THE_ROLL = (ev.Played, ev.Replayed, ev.LetStand)  # These go by their roll's time, which is the surer.
_INCIDENTAL = frozenset({"t", "at", "basis", "overrules", "sentence", "messages", "inferred", "opening"})
_CHECK = Message("carry.check", "marking the match as checked")

_Mark = tuple[str, float, float]  # What an event is and whose, its turn's time, and its own.
_Anchor = list[_Mark] | str  # What the follower wrote under an id, or the `key` of the edit that has it.


class PortableEdit(Struct):
    """One thing that a person entered. Its ids are those of the log that it was entered in."""

    key: str
    t: float
    what: Message
    id: int
    event: dict[str, Any]
    anchors: dict[str, _Anchor] = field(default_factory=dict)
    after: int | None = None  # The record's last event, if this one goes on from there.
    question: dict[str, Any] | None = None  # That it answers.
    said: str = ""  # What it vouches for.
    result: tuple[float, Player, Win] | None = None  # That it gives the game whose last turn is at that time.

    def moved(self, move: Callable[[float], float]) -> "PortableEdit":
        """The same on another timeline."""
        anchors = {
            key: anchor if isinstance(anchor, str) else [(kind, move(a), move(b)) for kind, a, b in anchor]
            for key, anchor in self.anchors.items()
        }
        event = _changed(self.event, {"t": move, "until": move})
        result = self.result and (move(self.result[0]), *self.result[1:])
        return structs.replace(self, t=move(self.t), event=event, anchors=anchors, result=result)


def edits_of(match: Match, followed: int, name: str) -> list[PortableEdit]:
    """What people have entered after the first `followed` events. `name` tells this log from all others."""
    marks, edits = _marks(Match(match.initial_settings, match.events[:followed])), []
    for event_id, event in enumerate(match.events[followed:], followed):
        if event.t is not None or event_id in match.log.undone or not (edit := _portable(match, event_id)):
            continue
        edit.key, ids = f"{name}:{event_id}", _ids_in([edit.event, edit.question or {}]) - {event_id}
        ids |= set() if edit.after is None else {edit.after}
        edit.anchors = {str(each): marks.get(each) or f"{name}:{each}" for each in ids}
        places = (
            marks[each][0][1] for each in _ids_in([edit.event, edit.question or {}], False) if each in marks
        )
        edit.t = edit.result[0] if edit.result else min(places, default=edit.t)
        edits.append(edit)
    return edits


def carry(edits: Sequence[PortableEdit], match: Match) -> tuple[Match, list[PortableEdit]]:
    """The follower's `match` with the edits applied, and those for which it has no place."""
    carrier, unplaced = _EditCarrier(match), []
    for edit in edits:
        if not carrier.apply(edit):
            unplaced.append(edit)
    return carrier.match, unplaced


def outline_of(match: Match) -> str:
    """A checksum of every turn and the score."""
    turns = [(turn.kind.value, turn.outline) for game in match.games for turn in game.turns]
    return f"{crc32(repr((turns, match.score)).encode()):08x}"


def _portable(match: Match, event_id: int) -> PortableEdit | None:
    """None for what needs no carrying: a change of settings, or what a later edit has made void."""
    event = match.events[event_id]
    last_t = max((t for game in match.games for t in times_of(game)), default=0.0)
    stored = to_json(replace(event, settled=None) if isinstance(event, ev.Rewrite) else event)
    edit = PortableEdit("", last_t, _CHECK, event_id, stored)
    if isinstance(event, ev.Checked):
        return structs.replace(edit, said=outline_of(match)) if match.log.check_id == event_id else None
    if isinstance(event, ev.Confirmed):
        stands = match.log.confirmed.get(event.subject) is event
        timed = (pair for pair in _timed_turns(match) if stands and pair[1].name == event.subject)
        t = next((t for t, turn in timed if turn.outline == event.stood), None)
        return None if t is None else structs.replace(edit, t=t, what=event.message, said=event.stood)
    if (
        isinstance(event, ASIDES)
        or (isinstance(event, ev.Corrected) and not event.replacements)
        or (isinstance(event, ev.Undone) and all(match.events[each].t is None for each in event.targets))
    ):
        return None
    before = Match(match.initial_settings, match.events[:event_id])
    after, about = Match(match.initial_settings, match.events[: event_id + 1]), event_id
    if isinstance(event, ev.Answered) and isinstance(asked := match.events[event.question], ev.Asked):
        about, edit.question, edit.said = asked.about, to_json(asked), _said(before.standing(asked.about))
        edit.what = Message("carry.answer", "the answer to “{question}”", question=asked.message)
    elif isinstance(event, ev.Rewrite):
        undone = Message("carry.undo", "an undo")
        edit.what = event.message if isinstance(event, ev.Corrected) else undone
    else:
        edit.what = events_in_words([event], match.settings.names)
    if not isinstance(event, ev.Rewrite) or event_id in match.log.changes(event):
        edit.after = _last_id(before)
    for game in after.games:
        is_given = game.edit == event_id or (game.end_id == about and event.t is None)
        is_skipped = isinstance(event, ev.Answered) and event.choice is None
        if is_given and not is_skipped and game.result and game.result.ending is Ending.RESIGNED:
            edit.result = (_last_roll_t(game.turns), game.result.winner, game.result.win)
    return edit


class _EditCarrier:
    def __init__(self, match: Match) -> None:
        self.match, self._marks = match, _marks(match)
        self._carried: dict[str, int] = {}  # The new id of each edit, by its key.

    def apply(self, edit: PortableEdit) -> bool:
        """Whether the edit had a place."""
        new_id = len(self.match.events)
        for way in (self._as_entered, self._as_result):
            try:
                match = way(edit)
            except (InputError, KeyError):  # It is refused here, or an event that it needs is missing.
                continue
            if match is not None:
                self.match, self._carried[edit.key] = match, new_id
                return True
        return False

    def _as_entered(self, edit: PortableEdit) -> Match | None:
        match, event = self.match, event_from_json(edit.event)
        if isinstance(event, ev.Checked):
            return match.check(event.score, event.tags) if outline_of(match) == edit.said else None
        if isinstance(event, ev.Confirmed):
            near = (turn for t, turn in _timed_turns(match) if abs(t - edit.t) <= _SAME_TURN_S)
            kind = event.subject.partition("-")[0]
            turn = next((turn for turn in near if (turn.kind, turn.outline) == (kind, edit.said)), None)
            return match.confirm(turn) if turn else None
        found = {int(old): self._find(anchor) for old, anchor in edit.anchors.items()}
        ids = {old: new for old, new in found.items() if new is not None} | {edit.id: len(match.events)}
        if edit.after is not None and ids[edit.after] != _last_id(match):
            return None
        if isinstance(event, ev.Answered) and edit.question:
            return self._answered(edit, edit.question, event, ids)
        return self._with(event_from_json(_with_ids(edit.event, ids)))

    def _answered(
        self, edit: PortableEdit, question: dict[str, Any], answer: ev.Answered, ids: dict[int, int]
    ) -> Match | None:
        """Gives the same answer. A question that the follower no longer asks is first put back."""
        match, about = self.match, ids[question["about"]]
        chosen = [] if answer.choice is None else [question["choices"][answer.choice]]
        asked = event_from_json(_with_ids({**question, "choices": chosen}, ids))
        assert isinstance(asked, ev.Asked)
        changes = asked.choices[0].replacements if chosen else {}
        if chosen and not changes and _said(match.standing(about)) != edit.said:
            return None
        for each in match.questions:
            if (each.event.about, each.event.message.code) != (about, asked.message.code):
                continue
            effects = [_effect(choice.replacements) for choice in each.event.choices]
            if not chosen or _effect(changes) in effects:
                is_same = effects[answer.choice or 0 :][:1] == [_effect(changes)]
                choice = answer.choice if is_same or not chosen else effects.index(_effect(changes))
                return match.add(ev.Answered(each.id, choice, at=answer.at))
        if not chosen:
            return match
        match, question_id = match.add(asked), len(match.events)
        return match.enter(ev.Answered(question_id, 0, at=answer.at))

    def _as_result(self, edit: PortableEdit) -> Match | None:
        """A game's end is recorded in other ways where a match is cut or joined, but its result holds."""
        if edit.result is None:
            return None
        t, winner, win = edit.result
        game = next((g for g in self.match.games if abs(_last_roll_t(g.turns) - t) <= _SAME_TURN_S), None)
        return self.match.correct_result(game, winner, game.stakes.worth(win).points) if game else None

    def _with(self, event: ev.Event) -> Match:
        log = self.match.log
        if isinstance(event, ev.Corrected):
            ids = event.replacements
            games = range(log.games_at(min(ids)).start, log.games_at(max(ids)).stop)
            event = replace(event, settled=log.script(games).written()[1] or None)
        return self.match.add(event)

    def _find(self, anchor: _Anchor) -> int | None:
        if isinstance(anchor, str):
            return self._carried.get(anchor)
        alike = [
            (sum(abs(ours[2] - theirs[2]) for ours, theirs in pairs), event_id)
            for event_id, marks in self._marks.items()
            if len(marks) == len(anchor) and (pairs := list(zip(marks, anchor, strict=True)))
            if all(
                ours[0] == theirs[0] and abs(ours[1] - theirs[1]) <= _SAME_TURN_S for ours, theirs in pairs
            )
        ]
        return min(alike)[1] if alike else None


def _marks(match: Match) -> dict[int, list[_Mark]]:
    marks: dict[int, list[_Mark]] = {}
    rolled_t = 0.0
    for event_id, first in enumerate(match.events):
        standing = match.standing(event_id)
        for event in standing or (() if match.log.standing[event_id] is None else (first,)):
            t = event.t or 0.0
            rolled_t = t if standing and isinstance(event, ev.Rolled) else rolled_t
            kind = f"{type(event).__name__} {getattr(event, 'player', '')}{'' if standing else ' gone'}"
            marks.setdefault(event_id, []).append(
                (kind, rolled_t if isinstance(event, _OF_THE_ROLL) else t, t)
            )
    return marks


def _timed_turns(match: Match) -> Iterator[tuple[float, Turn]]:
    """Each turn with its time. One that was put in by hand has that of the turn before."""
    t = None
    for game in match.games:
        for turn in game.turns:
            t = turn.t if turn.t is not None else t
            yield (min(times_of(game), default=0.0) if t is None else t), turn
        t = None


def _last_roll_t(turns: Sequence[Turn]) -> float:
    return max((turn.t for turn in turns if turn.t is not None), default=0.0)


def _last_id(match: Match) -> int | None:
    """Of the last event that happened on the board."""
    ids = reversed(range(len(match.events)))
    return next((i for i in ids if not all(isinstance(e, ASIDES) for e in match.standing(i))), None)


def _said(events: Sequence[ev.Event]) -> str:
    """What the events state, whenever and in whichever words."""
    return repr([{k: v for k, v in to_json(event).items() if k not in _INCIDENTAL} for event in events])


def _effect(replacements: ev.Replacements) -> dict[int, str]:
    return {event_id: _said(events) for event_id, events in replacements.items()}


def _ids_in(stored: list[dict[str, Any]], with_passing: bool = True) -> set[int]:
    """The ids that stored events name, with or without those that they only mention in passing."""
    ids: set[int] = set()

    def note(each: int) -> int:
        ids.add(each)
        return each

    _changed(stored, _id_changes(note, note if with_passing else int))
    return ids


def _with_ids(stored: dict[str, Any], ids: Mapping[int, int]) -> Any:
    """A stored event with other ids. Raises KeyError if it needs one that is not given."""

    def renamed(subject: str) -> str:
        return re.sub(r"(?<!result)-(\d+)", lambda found: f"-{ids.get(int(found[1]), found[1])}", subject)

    changes = _id_changes(ids.__getitem__, ids.get) | {"subject": renamed}
    return _changed(stored, changes | {"edit": lambda each: ids.get(each, max(ids.values()))})


def _id_changes(needed: Callable[[int], Any], passing: Callable[[int], Any]) -> dict[str, Callable[..., Any]]:
    return {
        "about": needed,
        "targets": lambda targets: [*map(needed, targets)],
        "replacements": lambda events: {str(needed(int(key))): each for key, each in events.items()},
        "overrules": passing,
        "edit": passing,
    }


def _changed(stored: Any, changes: Mapping[str, Callable[..., Any]]) -> Any:
    """Stored events, with each field that `changes` names put through its function, at any depth."""
    if isinstance(stored, list):
        return [_changed(each, changes) for each in stored]
    if not isinstance(stored, dict):
        return stored
    inner = {k: v if k in ("messages", "tags") else _changed(v, changes) for k, v in stored.items()}
    return {k: changes[k](v) if k in changes and v is not None else v for k, v in inner.items()}
