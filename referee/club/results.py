"""An event's results, from the matches' summaries."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from enum import StrEnum

from referee.club.event import Bye
from referee.formats.tables import as_text, event_cells
from referee.store.listing import Listing, without_repeats

_EVENING = timedelta(hours=24)
_COLUMNS = (
    *("date", "event", "round", "match", "player_1", "player_2", "score_1", "score_2", "length", "winner"),
    *("status", "penalty_points_1", "penalty_points_2", "checked", "doubts"),
)


class ResultStatus(StrEnum):
    NOT_STARTED = "not_started"
    UNFINISHED = "unfinished"
    PLAYED = "played"
    STOPPED = "stopped"  # Ended by agreement, with no winner.
    FORFEIT = "forfeit"
    TIME = "time"
    PENALTY = "penalty"  # A penalty decided it.
    DAMAGED = "damaged"
    BYE = "bye"


def matches_of(event: str, listing: Iterable[Listing], now: datetime) -> list[Listing]:
    """Its matches, the newest first. With no name, those of no event that began here in the last 24 hours."""
    own = (listed for listed in listing if listed.event == event)
    if not event:
        since = now - _EVENING
        own = (listed for listed in own if listed.created >= since and not listed.imported)
    return without_repeats(own)


def byes_of(event: str, byes: Iterable[Bye], now: datetime) -> list[Bye]:
    since = (now - _EVENING).astimezone().date()
    return [bye for bye in byes if bye.event == event and (event or bye.day >= since)]


def status_of(listed: Listing) -> ResultStatus:
    if listed.damaged:
        return ResultStatus.DAMAGED
    if not listed.finished:
        return ResultStatus.UNFINISHED if listed.revision else ResultStatus.NOT_STARTED
    if listed.decided_by:
        return ResultStatus(listed.decided_by)
    return ResultStatus.STOPPED if listed.winner is None else ResultStatus.PLAYED


def results_csv(matches: Iterable[Listing], byes: Iterable[Bye]) -> bytes:
    """A row for each match, the oldest first, and then for each bye."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    writer.writerows(_rows(matches, byes))
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the byte order mark.


def _rows(matches: Iterable[Listing], byes: Iterable[Bye]) -> Iterator[dict[str, object]]:
    for listed in sorted(matches, key=lambda each: each.id):
        names = list(map(as_text, listed.names))
        row: dict[str, object] = {
            "date": listed.date,
            **event_cells(listed.event, listed.round),
            "match": listed.id,
            "length": listed.length,
            "winner": None if listed.winner is None else names[listed.winner],
            "status": status_of(listed),
            "checked": str(listed.checked).lower(),
            "doubts": None if listed.checked else ", ".join(map(str, listed.marks)),
        }
        for column, pair in (
            ("player", names),
            ("score", listed.score),
            ("penalty_points", listed.penalties),
        ):
            row |= {f"{column}_1": pair[0], f"{column}_2": pair[1]}
        yield row
    for bye in byes:
        cells = event_cells(bye.event, bye.round)
        yield {"date": bye.day, **cells, "player_1": as_text(bye.name), "status": ResultStatus.BYE}
