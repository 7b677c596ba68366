"""A record's doubts as tags in a .mat file's header, written and read back.

The format has no words for them, and other programs accept comments only in the header.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from referee import events as ev
from referee.formats.ids import position_id
from referee.formats.parsed_file import Mark, Place
from referee.messages import Message
from referee.record.fold.script import STALE
from referee.record.games import Turn
from referee.record.match import Match
from referee.record.reach import flagged_turns
from referee.record.reports.identity import match_key
from referee.record.trust import Trust, whole_trust
from referee.record.vouching import confirmation_of
from referee.rules.plays import legal_plays

RESULT = 0  # In a `Place`, for the entry.
UNPLAYED = "unplayed"

_PLACE = r"game (?P<game>[0-9]{1,9}), (?:entry (?P<entry>[0-9]{1,9})|result)"
_SECONDS = r"[0-9]{1,9}(?:\.[0-9]{1,9})?"
_SPAN = rf"({'|'.join(ev.WarningCode)}), ({_SECONDS}) s to (?:({_SECONDS}) s|the end)(?:, (.*))?"
_PRESUMED, _SUSPECTED = "presumed", "suspected"
# The form of each mark's value. A tag of the same name in another form is an ordinary one.
_FORMS = {
    "Doubts": r"(?P<text>.*)",
    "Doubt": rf"{_PLACE}: (?P<text>{'|'.join((*ev.Doubt, _PRESUMED))})",
    "Left": rf"{_PLACE}: (?P<text>(?:{_SUSPECTED}|{UNPLAYED}|{ev.Doubt.MISFIT}) [A-Za-z0-9+/]{{14}})",
    "Question": rf"(?:{_PLACE}|match): (?P<text>.*)",
    "UnknownRoll": rf"{_PLACE}(?P<text>)",
    "Confirmed": rf"{_PLACE}(?P<text>)",
    "Warning": rf"(?P<text>{_SPAN})",
    "Checked": r"final score [0-9]+-[0-9]+, record (?P<text>[0-9a-f]{8})",
}
_AS_RECORDED = Message("answer.as_recorded", "Leave it as recorded")


def read_mark(key: str, value: str) -> Mark | None:
    """The mark that a tag stands for, if any."""
    found = re.fullmatch(_FORMS[key], value) if key in _FORMS else None
    if not found:
        return None
    game, entry = (found.groupdict().get(name) for name in ("game", "entry"))
    return Mark(key, (int(game), int(entry or RESULT)) if game else None, found["text"])


def is_unsure(turn: Turn, trust: Trust) -> bool:
    """Whether a play is neither legal nor known to be illegal. The file then gives only the board it left."""
    return turn.misfit or trust.is_suspected(turn)


def is_forced(turn: Turn) -> bool:
    """Whether its roll left no choice, so that a program which is given no play makes it."""
    return turn.roll is not None and len(legal_plays(turn.before, turn.roll)) < 2


def written_marks(match: Match, trust: Trust, places: Mapping[str, Place]) -> Iterator[tuple[str, str]]:
    """Each tag with its value. `places` has the turns that the file holds, by name."""
    if trust.checked:
        yield "Checked", "final score {}-{}, record {}".format(*match.score, match_key(match)[:8])
    if trust.summary:
        yield "Doubts", str(trust.summary)
    yield from _warnings(match, trust)
    by_id: dict[int, Place] = {}
    for game in (game for game in match.games if game.counts):
        result = (game.number, RESULT)
        for turn in game.turns:
            if place := places.get(turn.name):
                by_id.update(dict.fromkeys(turn.ids, place))
                yield from _turn_marks(turn, trust, _words(place), turn is game.counted_turns[-1])
        if game.end_id is not None:
            by_id.setdefault(game.end_id, result)
        if game.number in trust.presumed:
            yield "Doubt", f"{_words(result)}: {_PRESUMED}"
        left_out = [turn for turn in game.turns if turn.name not in places]
        if any(turn.name in trust.doubts for turn in left_out):
            unfit = Message(
                "question.turns_left_out",
                "Turns of game {game} did not fit, and are left out. Is the game right without them?",
                game=game.number,
            )
            yield "Question", f"match: {unfit}"
    for question in match.questions:
        yield "Question", f"{_words(by_id.get(question.event.about))}: {question.event.text}"


def _warnings(match: Match, trust: Trust) -> Iterator[tuple[str, str]]:
    spans = [(each.code, each.t, each.until, each.about) for each in trust.warnings]
    if trust.uncounted and all(span[0] is not ev.WarningCode.AFTER_THE_MATCH for span in spans):
        later = (turn.t for game in match.games if not game.counts for turn in game.turns)
        spans.append((ev.WarningCode.AFTER_THE_MATCH, next(later, None) or 0.0, None, ""))
    for code, t, until, about in spans:
        end = "the end" if until is None else f"{max(until, 0):.2f} s"
        yield "Warning", ", ".join(filter(None, (code, f"{max(t, 0):.2f} s to {end}", about.strip())))


def _turn_marks(turn: Turn, trust: Trust, place: str, is_last: bool) -> Iterator[tuple[str, str]]:
    if is_unsure(turn, trust):
        yield "Left", f"{place}: {ev.Doubt.MISFIT if turn.misfit else _SUSPECTED} {position_id(turn.after)}"
    elif turn.roll and turn.play_id is None and (is_forced(turn) or not is_last):
        yield "Left", f"{place}: {UNPLAYED} {position_id(turn.after)}"
    if turn.unknown_roll:
        yield "UnknownRoll", place
    if doubt := trust.doubts.get(turn.name):
        yield "Doubt", f"{place}: {doubt}"
    elif turn.name in trust.confirmed:
        yield "Confirmed", place


def _words(place: Place | None) -> str:
    if place is None:
        return "match"
    return f"game {place[0]}, result" if place[1] == RESULT else f"game {place[0]}, entry {place[1]}"


def marked_match(
    settings: ev.Settings, events: Sequence[ev.Event], marks: Sequence[Mark], ids: Mapping[Place, int]
) -> Match:
    """The match with a file's marks on it. `ids` has the id of the event that begins each entry."""
    if not marks:
        return Match(settings, events)
    placed = [(mark, ids.get(mark.place) if mark.place else None) for mark in marks]
    events = list(events)
    for mark, rolled in placed:
        if mark.tag == "UnknownRoll" and rolled is not None and isinstance(roll := events[rolled], ev.Rolled):
            events[rolled] = replace(roll, unknown=True)
        if mark.tag == "Left" and mark.text.startswith(ev.Doubt.MISFIT) and rolled is not None:
            for index, event in enumerate(events[rolled + 1 : rolled + 2], rolled + 1):
                if isinstance(event, ev.Played):
                    events[index] = replace(event, illegal=False, basis=STALE)
    match = Match(settings, events)
    turns = {turn.id: (game, turn) for game in match.games for turn in game.turns}
    unfit = flagged_turns(match)
    confirmed = {at: turns[at] for mark, at in placed if mark.tag == "Confirmed" and at in turns}
    for game, turn in confirmed.values():
        events.append(confirmation_of(turn, game, settings.names, turn.name in unfit))
    for mark, event_id in placed:
        if mark.tag == "Warning" and (span := re.fullmatch(_SPAN, mark.text)):
            code, t, until, about = span.groups()
            until_s = None if until is None else float(until)
            events.append(ev.Warned(ev.WarningCode(code), until_s, about or "", t=float(t)))
        elif mark.tag == "Doubt" and event_id is not None:
            events += _doubted(event_id, mark.text, event_id in turns and turns[event_id][1].name in unfit)
        elif mark.tag == "Question":
            about_id = turns[event_id][1].ids[-1] if event_id in turns else event_id
            events.append(_asked(mark.text, len(events) if about_id is None else about_id))
    match = Match(settings, events)
    # A file that was changed after the check is not the record that was checked.
    if any(mark.tag == "Checked" and match_key(match).startswith(mark.text) for mark in marks):
        checked = match.add(ev.Checked(match.score))
        return checked if whole_trust(checked).checked else match
    return match


def _doubted(event_id: int, doubt: str, is_unfit: bool) -> list[ev.Event]:
    """Gaps, unknown rolls, open questions and misfits are doubts of themselves, and end with their cause."""
    is_own = doubt in (ev.Doubt.GAP, ev.Doubt.UNKNOWN_ROLL, ev.Doubt.ASKED)
    if is_own or (doubt == ev.Doubt.MISFIT and is_unfit):
        return []
    return [ev.Doubted(event_id, ev.Doubt.WORKED_OUT if doubt == _PRESUMED else ev.Doubt(doubt))]


def _asked(text: str, about: int) -> ev.Asked:
    """The file does not hold a question's choices. One that has no place in it is about itself."""
    return ev.Asked(text, (ev.Choice(_AS_RECORDED.text),), about)
