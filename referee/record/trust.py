"""How far a record can be trusted. The pages, exports, analysis and dice test all ask here."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from referee.record.games import Origin, Turn, TurnKind
from referee.record.match import Match
from referee.record.warnings import RecordWarning


class Doubt(StrEnum):
    """Why a turn may not be what was played. Of several, the first listed here is given."""

    GAP = "gap"
    ASKED = "asked"  # A question about it is open.
    WORKED_OUT = "worked_out"
    WARNED = "warned"  # It lies under a warning.


@dataclass(frozen=True, slots=True)
class Trust:
    turns: int
    doubts: Mapping[str, Doubt]  # By `Turn.name`, in the order of play.
    warnings: tuple[RecordWarning, ...]
    questions: int  # Still open.


def trust_of(match: Match) -> Trust:
    turns = [turn for game in match.games for turn in game.turns]
    warnings, asked_about = match.warnings, {question.event.about for question in match.questions}
    doubts = {turn.name: doubt for turn in turns if (doubt := _doubt(turn, warnings, asked_about))}
    return Trust(len(turns), doubts, warnings, len(match.questions))


def _doubt(turn: Turn, warnings: tuple[RecordWarning, ...], asked_about: set[int]) -> Doubt | None:
    if turn.kind is TurnKind.GAP:
        return Doubt.GAP
    if turn.id in asked_about or turn.play_id in asked_about:
        return Doubt.ASKED
    if turn.origin is Origin.EDITED or turn.t is None:
        return None
    if turn.inferred:
        return Doubt.WORKED_OUT
    first_t, last_t = turn.t, turn.play_t or turn.t
    return Doubt.WARNED if any(warning.overlaps(first_t, last_t) for warning in warnings) else None
