"""A match as JSON and as CSV, for other programs and spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any

from referee.formats.clock_times import clock_facts, press_rows, time_of
from referee.formats.doubts import record_doubts, seconds, turn_doubts
from referee.formats.ids import position_id, xgid
from referee.record.clock.decision_times import decision_times
from referee.record.decision_words import KINDS, decision_in_full, decision_in_words
from referee.record.event_json import to_json
from referee.record.games import Game, LoggedDecision, LoggedThrow, Result, Turn
from referee.record.match import Match
from referee.record.reports.audit import SUSPECTED
from referee.record.trust import Trust, whole_trust
from referee.record.vouching import CHECK_TAGS
from referee.rules.disputes import situation_of
from referee.rules.notation import format_play

FORMAT_VERSION = 1

# A spreadsheet would run a name like "=1+1" as a formula. Quotes do not keep a cell whole where it splits
# at semicolons or tabs, as it does in much of Europe, so a formula could begin after one of those too.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*+[=+@-])""")
# What it would take for a number, a date, a time or a truth value: 007, 1-2, $5, Mar-1, TRUE.
_MONTH = (
    r"(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?"
)
_VALUE = re.compile(rf"(?i)\W*+(?:{_MONTH})?\W*+\d|\s*+(?:true|false)\s*+$")

_COLUMNS = (
    "game",
    "turn",
    "seconds",
    "player",
    "action",
    "die_1",
    "die_2",
    "play",
    "cube",
    "points",
    "note",
    "xgid",
    "inferred",
    "origin",
    "doubt",
    "until",
    "counts",
    "checked",
    "unknown_roll",
    "clock_s",
    "left_s",
    "event",
    "round",
)


def write_json(match: Match) -> str:
    settings, trust, times = match.settings, whole_trust(match), decision_times(match)
    record = {
        "format": FORMAT_VERSION,
        "names": settings.names,
        "match_length": settings.length,
        "rules": to_json(settings.rules),
        "tags": dict(settings.tags),
        "final_score": match.score,
        "winner": match.winner,
        "games": [
            {
                "score": game.stakes.score,
                "crawford": game.stakes.crawford,
                "turns": [
                    _turn(turn, number, game, trust) | time_of(turn, times)
                    for number, turn in enumerate(game.turns, 1)
                ],
                "result": game.result and to_json(game.result) | {"presumed": game.number in trust.presumed},
                "counts": game.counts,
            }
            for game in match.games
        ],
        "throws": [_throw(throw) | time_of(throw, times) for throw in match.throws],
        "decisions": [_decision(each, match) for each in match.decisions],
        "clock": clock_facts(match, times),
        "flags": [
            {"game": f.game, "turn": f.turn, "kind": f.kind, "sentence": f.sentence} for f in match.flags
        ],
        "questions": [question.event.text for question in match.questions],
        **record_doubts(trust),
    }
    return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def write_csv(match: Match) -> str:
    """One row for each turn, result, decision, warning, open question and throw that was no turn's roll."""
    trust, times = whole_trust(match), decision_times(match)
    rows = [(throw.id, _throw(throw) | time_of(throw, times) | {"action": "throw"}) for throw in match.throws]
    for game in match.games:
        for number, turn in enumerate(game.turns, 1):
            facts = _turn(turn, number, game, trust) | time_of(turn, times)
            rows.append((turn.id, facts | {"game": game.number, "turn": number}))
        rows += press_rows(game.number, times, len(match.events) if game.end_id is None else game.end_id)
        if game.result and game.end_id is not None:
            rows.append((game.end_id, _win(game, game.result, trust)))
    rows += press_rows(len(match.games) + 1, times, len(match.events))
    for each in match.decisions:
        note = str(decision_in_full(each, match.settings.names))
        rows.append((each.id, _decision(each, match) | {"note": note}))
    rows += _doubt_rows(match, trust)
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    in_order = sorted(rows, key=lambda pair: pair[0])
    tags = match.settings.tags
    common = {"checked": trust.checked, **event_cells(tags.get("Event", ""), tags.get("Round", ""))}
    writer.writerows(_row(match, facts | common) for _, facts in in_order)
    return text.getvalue()


def _turn(turn: Turn, number: int, game: Game, trust: Trust) -> dict[str, Any]:
    ruling, is_suspected = turn.ruling if turn.illegal or turn.misfit else None, trust.is_suspected(turn)
    return {
        "seconds": seconds(turn.t),
        "player": turn.player,
        "action": turn.kind,
        "dice": (turn.roll.a, turn.roll.b) if turn.roll else None,
        "play": None if turn.play is None else format_play(turn.play),
        "cube": turn.cube_value or turn.stakes.cube.value,
        "illegal": turn.illegal and not is_suspected,
        "note": str(SUSPECTED) if is_suspected else ruling.sentence if ruling else None,
        "xgid": xgid(situation_of(turn.before, turn.player, turn.stakes, turn.roll)),
        "position_id": position_id(turn.after),
        **turn_doubts(turn, trust),
        "counts": game.counts and (game.ended_after is None or number <= game.ended_after),
    }


def _win(game: Game, result: Result, trust: Trust) -> dict[str, Any]:
    is_presumed = game.number in trust.presumed
    return {
        "game": game.number,
        "player": result.winner,
        "action": "win",
        "points": result.points if game.counts else 0,
        "note": result.ending,
        "inferred": is_presumed,
        "doubt": "presumed" if is_presumed else None,
        "counts": game.counts,
    }


def _decision(decision: LoggedDecision, match: Match) -> dict[str, Any]:
    event = decision.event
    return {
        "action": KINDS[type(event)],
        "game": decision.game,
        "after_turn": decision.turns,
        **{name: getattr(event, name, None) for name in ("player", "points", "minutes", "on_time")},
        "seconds_added": getattr(event, "seconds", None),
        "by": event.by,
        "note": event.note,
        "at": event.at,
        "text": str(decision_in_words(decision, match.settings.names)),
        "score": decision.score,
        "counts": decision.counts,
    }


def _doubt_rows(match: Match, trust: Trust) -> Iterator[tuple[int, dict[str, Any]]]:
    """Warnings, open questions, and a checked record's tags, each with the id at which it goes."""
    for warning in trust.warnings:
        span = {"seconds": seconds(warning.t), "until": seconds(warning.until)}
        yield warning.id, {"action": "warning", "doubt": warning.code, "note": str(warning.message), **span}
    for asked in (question.event for question in match.questions):
        yield asked.about, {"action": "question", "seconds": seconds(asked.t), "note": asked.text}
    for tag in CHECK_TAGS.values() if trust.checked else ():
        if value := match.settings.tags.get(tag):
            yield len(match.events), {"action": "tag", "note": f"{tag}: {value}"}


def _throw(throw: LoggedThrow) -> dict[str, Any]:
    event = throw.event
    return {
        "seconds": seconds(event.t),
        "player": event.player,
        "dice": event.values,
        "verdict": event.verdict,
        "reason": event.reason,
        "overruled": throw.overruled,
        "note": event.sentence,
    }


def _row(match: Match, facts: dict[str, Any]) -> dict[str, Any]:
    row = {key: json.dumps(fact) if isinstance(fact, bool) else fact for key, fact in facts.items()}
    row |= dict(zip(("die_1", "die_2"), facts.get("dice") or (), strict=False))
    if facts.get("player") is not None:
        row["player"] = as_text(match.settings.names[facts["player"]])
    if facts.get("note"):
        row["note"] = _FORMULA.sub("'", facts["note"])
    if facts.get("play"):  # With its dice in front, "8/5" is not turned into a date.
        row["play"] = f"{row['die_1']}{row['die_2']}: {facts['play']}"
    return row


def event_cells(event: str, round_name: str) -> dict[str, str]:
    """The columns `event` and `round`. A round's number stays a number."""
    return {"event": as_text(event), "round": round_name if round_name.isdecimal() else as_text(round_name)}


def as_text(name: str) -> str:
    """The name, with an apostrophe before whatever a spreadsheet would run or turn into a value."""
    guarded = _FORMULA.sub("'", name)
    return f"'{guarded}" if _VALUE.match(name) and not guarded.startswith("'") else guarded
