"""The hall's scoreboard, made once for all the pages that wait for it."""

import secrets
import threading
import time
from dataclasses import dataclass

from msgspec.structs import replace

from referee.club.event import ClubEvent
from referee.club.results import ResultStatus
from referee.record.match import Match
from referee.store.json_file import JsonFile
from referee.store.listing import decided_by
from web.api.event import HallJson, HallMatchJson, HallTableJson
from web.ports.table import Snapshot
from web.ports.tables import ListedTable, Tables
from web.views.board import look_json
from web.views.clock import clock_json, reading_json
from web.views.event.words import STATUS_WORDS, event_json
from web.views.score import is_stale, shown_score, terms_of

_TICK_S = 1.0


@dataclass(frozen=True, slots=True)
class _MadeHall:
    """`shown` has each clock as of its last press or stop, so that it changes only with those."""

    tables_version: str
    event: ClubEvent
    shown: HallJson
    matches: list[Match | None]


class SharedHall:
    """Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._made: _MadeHall | None = None

    def wait(self, tables: Tables, event: JsonFile[ClubEvent], version: str, timeout_s: float) -> HallJson:
        """The hall, within a second of its not being as it was at that version, or once the time is up."""
        deadline = time.monotonic() + timeout_s
        made = self._latest(tables, event.now)
        while made.shown.version == version and (left_s := deadline - time.monotonic()) > 0:
            if tables.wait(made.tables_version, left_s) == made.tables_version:
                deadline = 0  # The time is up, or Tableside is stopping.
            else:  # News comes many times a second. All pages look on the same tick, and share the work.
                time.sleep(_TICK_S - time.monotonic() % _TICK_S)
            made = self._latest(tables, event.now)
        return replace(made.shown, tables=list(map(_with_clock_now, made.shown.tables, made.matches)))

    def _latest(self, tables: Tables, event: ClubEvent) -> _MadeHall:
        with self._lock:
            before, tables_version = self._made, tables.wait("", 0)
            if before and before.tables_version == tables_version and before.event is event:
                return before
            seen = [(listed, listed.table.now) for listed in tables.all()]
            version = before.shown.version if before else ""
            shown = HallJson(version, event_json(event), [_table_json(*each) for each in seen])
            if before is None or shown != before.shown:
                shown.version = secrets.token_hex(6)
            self._made = _MadeHall(tables_version, event, shown, [now.match for _, now in seen])
            return self._made


def _table_json(listed: ListedTable, now: Snapshot) -> HallTableJson:
    return HallTableJson(listed.id, listed.name, is_stale(now), _match_json(now.match) if now.match else None)


def _match_json(match: Match) -> HallMatchJson:
    decided = decided_by(match)
    return HallMatchJson(
        names=match.settings.names,
        score=shown_score(match),
        terms=terms_of(match),
        colours=look_json(match).colours,
        clock=reading_json(match.clock) if match.clock and not match.is_over else None,
        winner=match.winner,
        ending=STATUS_WORDS[ResultStatus(decided)] if decided else None,
    )


def _with_clock_now(table: HallTableJson, match: Match | None) -> HallTableJson:
    if match and table.match and table.match.clock:
        return replace(table, match=replace(table.match, clock=clock_json(match)))
    return table
