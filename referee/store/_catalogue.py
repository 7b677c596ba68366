"""The list of stored matches, kept cheap however many there are.

Finding damage, and making an outdated summary again, take a match's events. So both are done a few matches at
a time. A match that is known or suspected to be damaged is noted in the store, and is always looked at.
"""

import random
import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from referee.record.match import Match
from referee.store import _rows
from referee.store._database import Database, StoreError, format_version
from referee.store._upgrade import FORMAT_VERSION
from referee.store.listing import Listing, damaged_listing, read_listing, summary_of

# The first listing looks through about this many events for damage, and folds this many for new summaries.
_FIRST_GLANCED, _FIRST_FOLDED = 20_000, 2_000
_LEAST_EVENTS = 40  # What even an empty match costs.
_UNCOUNTED_EVENTS = 400  # What one is taken to have, where its summary does not say.
_NEWEST = 10  # Looked at first. The others follow in random order, so that each command sees different ones.

_Row = tuple[int, bytes, bytes, bytes, int]  # A match's id, created, updated, summary, and 1 if imported.


class Catalogue:
    """May be shared between threads: at worst two look at the same match."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._damaged: set[int] = set()
        self._listed: dict[_Row, Listing] = {}
        self._unchecked: deque[Listing] | None = None
        self._outdated: deque[Listing] = deque()

    def listing(self) -> list[Listing]:
        if self._unchecked is None:
            self._begin()
        return self._read()

    def look_through_one(self) -> bool:
        """Bring one summary up to date, or else look for damage in one match. False once all are done."""
        if self._unchecked is None:
            self._begin()
        if self._outdated:
            self.bring_up_to_date(self._outdated.popleft().id)
        elif self._unchecked:
            self._glance_at(self._unchecked.popleft().id)
        return bool(self._outdated or self._unchecked)

    def note(self, match_id: int, is_damaged: bool) -> None:
        """Remember what opening a match has shown."""
        if is_damaged and match_id not in self._damaged:
            self._damaged.add(match_id)
            self._write("UPDATE matches SET suspect = 1 WHERE id = ?", match_id)
        elif not is_damaged:
            self._damaged.discard(match_id)

    def bring_up_to_date(self, match_id: int) -> None:
        with self._database.reading() as db:
            rows = _summary_rows(db, "WHERE id = ?", match_id)
        for row in rows:
            listed = read_listing(*row)
            if (listed is None or listed.is_outdated) and (remade := self._remade(row)):
                self._listed[row] = remade

    def _begin(self) -> None:
        listing = self._read()
        older = listing[_NEWEST:]
        self._unchecked = deque(listing[:_NEWEST] + random.sample(older, len(older)))
        # The unfinished come first, since one of them may be silent.
        outdated = (each for each in listing if each.is_outdated and not each.damaged)
        self._outdated = deque(sorted(outdated, key=lambda each: each.finished))
        for each in _taken(self._outdated, _FIRST_FOLDED):
            self.bring_up_to_date(each.id)
        for each in _taken(self._unchecked, _FIRST_GLANCED):
            self._glance_at(each.id)

    def _read(self) -> list[Listing]:
        with self._database.reading() as db:
            rows = _summary_rows(db, "ORDER BY id DESC")
            has_suspects = format_version(db) == FORMAT_VERSION
            suspects = db.execute("SELECT id FROM matches WHERE suspect").fetchall() if has_suspects else []
        for (match_id,) in suspects:
            if match_id not in self._damaged and self._opened(match_id):
                self._write("UPDATE matches SET suspect = NULL WHERE id = ?", match_id)
        known = self._listed
        listing = [known.get(row) or self._listing_of(row) for row in rows]
        self._listed = dict(zip(rows, listing, strict=True))
        return [replace(each, damaged=True) if each.id in self._damaged else each for each in listing]

    def _listing_of(self, row: _Row) -> Listing:
        if listed := read_listing(*row) or self._remade(row):
            return listed
        with self._database.reading() as db:
            query = "SELECT CAST(settings AS BLOB) FROM matches WHERE id = ?"
            (settings,) = db.execute(query, row[:1]).fetchone() or (b"",)
        return damaged_listing(*row[:3], settings)

    def _remade(self, row: _Row) -> Listing | None:
        match_id, created, updated, outdated, is_imported = row
        if (match := self._opened(match_id)) is None:
            return None
        summary = summary_of(match)
        update = "UPDATE matches SET summary = ? WHERE id = ? AND CAST(summary AS BLOB) = ?"
        self._write(update, summary, match_id, outdated)
        return read_listing(match_id, created, updated, summary.encode(), is_imported)

    def _glance_at(self, match_id: int) -> None:
        with self._database.reading() as db:
            looks_sound = _rows.looks_sound(db, match_id)
        if not looks_sound:
            self._opened(match_id)  # Opening it decides whether it is damaged.

    def _opened(self, match_id: int) -> Match | None:
        try:
            with self._database.reading() as db:
                rows = _rows.read(db, match_id)
            return _rows.folded(match_id, *rows)
        except _rows.DamagedMatchError:
            self.note(match_id, is_damaged=True)
        except _rows.UnknownMatchError:
            pass
        return None

    def _write(self, statement: str, *values: object) -> None:
        """Keep what was found, if the disk allows."""
        with self._database.reading() as db:
            is_upgraded = format_version(db) == FORMAT_VERSION
        if is_upgraded:  # Or each match would try the upgrade again.
            with suppress(StoreError), self._database.writing() as db:
                db.execute(statement, values)


def _taken(queue: deque[Listing], events: int) -> Iterator[Listing]:
    while queue and events > 0:
        listed = queue.popleft()
        events -= _LEAST_EVENTS + (listed.revision if listed.edition > 1 else _UNCOUNTED_EVENTS)
        yield listed


def _summary_rows(db: sqlite3.Connection, which: str, *values: int) -> list[_Row]:
    is_imported = "coalesce(fingerprint != '', 0)" if format_version(db) > 1 else "0"
    columns = f"id, CAST(created AS BLOB), CAST(updated AS BLOB), CAST(summary AS BLOB), {is_imported}"
    return db.execute(f"SELECT {columns} FROM matches {which}", values).fetchall()
