"""The one gate for silence. Routes reach matches only through it, so none has to remember to keep quiet.

What comes out of the gate holds no ruling, which covers every view and export. Hints are worked out from a
bare position, so they are asked for here too.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import abort

from referee.formats.ids import xgid
from referee.record.games import Turn
from referee.record.gaps import Filling, gap_fillings
from referee.record.likeliest import Reading, likeliest_readings
from referee.record.match import Match
from referee.record.refusals import NothingToChangeError, RefusedError
from referee.record.silence import as_shown, is_hushed
from referee.record.store import Listing
from referee.rules.cube import Player
from referee.rules.disputes import situation_of
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from web.table import Snapshot, Table

_NO_RULINGS = "A silent match gets no rulings until it is over, or its silence is lifted under Options."
_NOT_ENTERED = "That was not entered. Check it against the board; in a play, give each die's move by itself."


class Gate:
    """A table that gives each match as it may be shown."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __getattr__(self, name: str) -> Any:
        return getattr(self._table, name)

    @property
    def now(self) -> Snapshot:
        return _shown(self._table.now)

    def wait(self, version: str, timeout_s: float) -> Snapshot:
        return _shown(self._table.wait(version, timeout_s))

    def match(self, match_id: int) -> Match:
        return as_shown(self._table.match(match_id))

    def matches(self) -> list[Listing]:
        now = self._table.now
        hushed = now.match_id if now.match and is_hushed(now.match) else None
        return [replace(each, questions=0) if each.id == hushed else each for each in self._table.matches()]

    def change(self, match_id: int, revision: int, change: Callable[[Match], Match]) -> Match:
        """`change` alone is given the whole match. A refusal's reason would be a ruling."""

        def quietly(match: Match) -> Match:
            try:
                return change(match)
            except RefusedError as refusal:
                if is_hushed(match) and not isinstance(refusal, NothingToChangeError):
                    raise RefusedError(_NOT_ENTERED) from None
                raise

        return as_shown(self._table.change(match_id, revision, quietly))


def gives_rulings(match: Match | None) -> bool:
    return match is None or not is_hushed(match)


def require_rulings(match: Match | None) -> None:
    if not gives_rulings(match):
        abort(422, _NO_RULINGS)


def plays_of(match: Match, position: Position, roll: Roll) -> dict[Position, Play] | None:
    return legal_plays(position, roll) if gives_rulings(match) else None


def fillings_of(match: Match, gap: Turn) -> list[Filling]:
    return gap_fillings(match, gap) if gives_rulings(match) else []


def readings_of(match: Match, turn: Turn) -> list[Reading]:
    return likeliest_readings(match, turn) if gives_rulings(match) else []


def xgid_of(match: Match) -> str | None:
    """An ID is one paste away from an engine's advice. Between games it is that of the starting position."""
    if not gives_rulings(match):
        return None
    if match.on_turn is None:
        return xgid(situation_of(Position.start(), match.starter or Player.LIGHT, match.stakes))
    doubled = match.offer is not None
    return xgid(situation_of(match.position, match.on_turn, match.stakes, match.roll, doubled=doubled))


def pips_of(match: Match) -> tuple[int, int] | None:
    return match.seen_by(Player.LIGHT).pips if match.game and gives_rulings(match) else None


def _shown(snapshot: Snapshot) -> Snapshot:
    return replace(snapshot, match=as_shown(snapshot.match)) if snapshot.match else snapshot
