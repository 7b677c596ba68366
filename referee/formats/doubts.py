"""A record's doubts as plain JSON values, the same in the transcript and the exports."""

from typing import Any

from referee.record.games import Turn, TurnKind
from referee.record.trust import Trust


def record_doubts(trust: Trust) -> dict[str, Any]:
    warnings = [
        {"code": each.code, "t": seconds(each.t), "until": seconds(each.until), "text": each.message.text}
        for each in trust.warnings
    ]
    return {"warnings": warnings, "checked": trust.checked, "doubts": trust.summary and trust.summary.text}


def turn_doubts(turn: Turn, trust: Trust) -> dict[str, Any]:
    return {
        "inferred": trust.is_guess(turn) or turn.kind is TurnKind.GAP,
        "origin": trust.origin(turn),
        "doubt": trust.doubts.get(turn.name),
        "unknown_roll": turn.unknown_roll,
    }


def seconds(t: float | None) -> float | None:
    return None if t is None else round(t, 2)
