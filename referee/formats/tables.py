"""A match as JSON and as CSV, for other programs and spreadsheets."""

import csv
import io
import json
import re
from typing import Any

from referee.formats.ids import position_id, xgid
from referee.record.event_json import to_json
from referee.record.games import LoggedThrow, Turn
from referee.record.match import Match
from referee.rules.disputes import situation_of
from referee.rules.notation import format_play

FORMAT_VERSION = 1

# A spreadsheet would run a name like "=1+1" as a formula. Quotes do not keep a cell whole where it splits
# at semicolons or tabs, as it does in much of Europe, so a formula could begin after one of those too.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*+[=+@-])""")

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
)


def write_json(match: Match) -> str:
    settings = match.settings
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
                "turns": [_turn(turn) for turn in game.turns],
                "result": to_json(game.result),
            }
            for game in match.games
        ],
        "throws": [_throw(throw) for throw in match.throws],
        "flags": [
            {"game": f.game, "turn": f.turn, "kind": f.kind, "sentence": f.sentence} for f in match.flags
        ],
        "questions": [question.event.text for question in match.questions],
    }
    return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def write_csv(match: Match) -> str:
    """One row for each turn, result and throw that was no turn's roll, in the order they happened."""
    rows = [(throw.id, _row(match, _throw(throw) | {"action": "throw"})) for throw in match.throws]
    for game in match.games:
        for number, turn in enumerate(game.turns, 1):
            rows.append((turn.id, _row(match, _turn(turn) | {"game": game.number, "turn": number})))
        if game.result and game.end_id is not None:
            result = {"game": game.number, "player": game.result.winner, "points": game.result.points}
            rows.append((game.end_id, _row(match, result | {"action": "win", "note": game.result.ending})))
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(row for _, row in sorted(rows, key=lambda pair: pair[0]))
    return text.getvalue()


def _turn(turn: Turn) -> dict[str, Any]:
    ruling = turn.ruling if turn.illegal or turn.misfit else None
    return {
        "seconds": turn.t,
        "player": turn.player,
        "action": turn.kind,
        "dice": (turn.roll.a, turn.roll.b) if turn.roll else None,
        "play": None if turn.play is None else format_play(turn.play),
        "cube": turn.cube_value or turn.stakes.cube.value,
        "illegal": turn.illegal,
        "note": ruling.sentence if ruling else None,
        "xgid": xgid(situation_of(turn.before, turn.player, turn.stakes, turn.roll)),
        "position_id": position_id(turn.after),
    }


def _throw(throw: LoggedThrow) -> dict[str, Any]:
    event = throw.event
    return {
        "seconds": event.t,
        "player": event.player,
        "dice": event.values,
        "verdict": event.verdict,
        "reason": event.reason,
        "overruled": throw.overruled,
        "note": event.sentence,
    }


def _row(match: Match, facts: dict[str, Any]) -> dict[str, Any]:
    row = facts | dict(zip(("die_1", "die_2"), facts.get("dice") or (), strict=False))
    if facts["player"] is not None:
        row["player"] = _FORMULA.sub("'", match.settings.names[facts["player"]])
    if facts.get("note"):
        row["note"] = _FORMULA.sub("'", facts["note"])
    if facts.get("play"):  # With its dice in front, "8/5" is not turned into a date.
        row["play"] = f"{row['die_1']}{row['die_2']}: {facts['play']}"
    return row
