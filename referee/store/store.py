"""Every match's events and photos, in one SQLite file."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from referee.messages import Message
from referee.record.event_json import event_from_json
from referee.record.match import Match
from referee.store import _rewriting, _rows
from referee.store._database import Database, StoreError, format_version
from referee.store._rewriting import ChangedMeanwhileError, Rewritten
from referee.store._rows import DamagedMatchError, UnknownMatchError
from referee.store._upgrade import FORMAT_CHANGES, FORMAT_VERSION
from referee.store.listing import Listing, damaged_listing, fingerprint, read_listing, summary_of

__all__ = [
    "FORMAT_VERSION",
    "PICTURES",
    "ChangedMeanwhileError",
    "DamagedMatchError",
    "Listing",
    "Rewritten",
    "Store",
    "StoreError",
    "UnknownMatchError",
]

PICTURES = "pictures/"  # Attachments named so are counted and cleared with the photos.
_PREFIXED = (
    "match = :match AND name >= :prefix AND name < :prefix || char(0x10FFFF)"  # A range uses the index.
)


class Store:
    """May be shared between threads. Other processes may read, and add matches, at the same time."""

    def __init__(self, folder: Path, *, exclusive: bool = False) -> None:
        """`exclusive` is for a live table, of which a store has one at a time."""
        self._database = Database(folder, exclusive, FORMAT_CHANGES)
        self._is_sound: dict[int, bool] = {}  # By match, for those looked at so far.
        self._remade: dict[tuple[int, bytes], bytes] = {}  # Summaries, by the match and the one outdated.
        # Review asks for the same match at every step, and folding a long one takes a tenth of a second.
        self._last_opened: tuple[int, _rows.Rows, Match] | None = None

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Matches

    def create(self, match: Match) -> int:
        """Store a new match with whatever events it has, and give its id. Ids are never used again."""
        new = _rows.unwritten(match)
        with self._database.writing() as db:
            return _rows.insert(db, new, None)

    def import_match(self, match: Match) -> tuple[int, bool]:
        """Store a match read from a file, unless it was imported before: its id, and whether it is new.

        The earlier import keeps its corrections. One that is damaged does not count.
        """
        key, query = fingerprint(match), "SELECT id FROM matches WHERE fingerprint = ? ORDER BY id"
        with self._database.reading() as db:
            earlier = db.execute(query, (key,)).fetchall() if format_version(db) > 1 else []
        for (match_id,) in earlier:
            with suppress(DamagedMatchError, UnknownMatchError):
                self.load(match_id)
        new = _rows.unwritten(match)
        with self._database.writing() as db:
            for (match_id,) in db.execute(query, (key,)).fetchall():
                if self._is_sound.get(match_id, True):
                    return match_id, False
            return _rows.insert(db, new, key), True

    def save(self, match_id: int, match: Match, photos: Mapping[int, bytes] | None = None) -> None:
        """Append the events that the store does not have yet. They are on disk, all or none, on return.

        `photos` holds JPEGs by event id; one picture given for several events is kept once.
        """
        with self._database.writing() as db:
            _rows.require(db, match_id)
            query = "SELECT id, CAST(body AS BLOB) FROM events WHERE match = ? ORDER BY id DESC LIMIT 1"
            last = db.execute(query, (match_id,)).fetchone()
            stored = last[0] + 1 if last else 0
            try:
                is_same = not last or match.events[last[0] : stored] == (
                    event_from_json(json.loads(last[1])),
                )
            except Exception as error:
                raise _rows.damaged(match_id) from error
            if not is_same:
                raise StoreError(
                    Message(
                        "store.changed_elsewhere",
                        "match {match} was changed elsewhere in the meantime: open it again",
                        match=match_id,
                    )
                )
            new = _rows.unwritten(match, stored)
            _rows.append(db, match_id, new, photos or {})
        if (opened := self._last_opened) and opened[0] == match_id:
            settings, events = opened[1]
            written = [(event_id, body.encode()) for event_id, body in new.events]
            self._last_opened = (match_id, (settings, events + written), match)

    def rewrite(
        self, matches: Sequence[Rewritten], deleted: Iterable[int], revisions: Mapping[int, int]
    ) -> list[int]:
        """Write these matches anew and delete those, all or none, and give the ids of the former.

        Raises ChangedMeanwhileError unless each match in `revisions` still has that many events.
        """
        rows = [_rows.unwritten(each.match) for each in matches]
        with self._database.writing() as db:
            for match_id, revision in revisions.items():
                _rewriting.require_revision(db, match_id, revision)
            db.executemany("DELETE FROM matches WHERE id = ?", ((match_id,) for match_id in deleted))
            return [_rewriting.write(db, *pair) for pair in zip(matches, rows, strict=True)]

    def load(self, match_id: int) -> Match:
        try:
            with self._database.reading() as db:
                rows = _rows.read(db, match_id)
            last = self._last_opened
            match = last[2] if last and last[:2] == (match_id, rows) else _rows.folded(match_id, *rows)
        except DamagedMatchError:
            self._is_sound[match_id] = False
            raise
        self._is_sound[match_id], self._last_opened = True, (match_id, rows, match)
        return match

    def listing(self) -> list[Listing]:
        """Every match, the newest first. One that cannot be opened is marked as damaged."""
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT id, CAST(created AS BLOB), CAST(updated AS BLOB), CAST(summary AS BLOB) "
                "FROM matches ORDER BY id DESC"
            ).fetchall()
        return [self._listed(*row) for row in rows]

    def last_id(self) -> int:
        """The highest id ever given out, whether or not that match is still here; 0 in a new store."""
        with self._database.reading() as db:
            return int(db.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()[0])

    def delete(self, match_id: int) -> None:
        """Remove a match with its photos and attachments, for good. This works on a full disk."""
        self._remove(match_id, "DELETE FROM matches WHERE id = :match")

    # Photos

    def photo(self, match_id: int, event_id: int) -> bytes | None:
        with self._database.reading() as db:
            row = db.execute(
                "SELECT jpeg FROM photos WHERE id = (SELECT photo FROM events WHERE match = ? AND id = ?)",
                (_rows.as_key(match_id), _rows.as_key(event_id)),
            ).fetchone()
        return row[0] if row else None

    def add_photos(self, match_id: int, photos: Mapping[int, bytes]) -> None:
        """Keep JPEGs, by event id, for events that are stored without one."""
        with self._database.writing() as db:
            _rewriting.add_photos(db, match_id, photos)

    def photographed(self, match_id: int) -> frozenset[int]:
        """The ids of the events that have a photo."""
        with self._database.reading() as db:
            query = "SELECT id FROM events WHERE match = ? AND photo IS NOT NULL"
            return frozenset(event_id for (event_id,) in db.execute(query, (_rows.as_key(match_id),)))

    def picture_bytes(self, match_id: int) -> int:
        """The room that a match's photos take, with its attachments whose names begin with `PICTURES`."""
        with self._database.reading() as db:
            query = "SELECT total(length(jpeg)) FROM photos WHERE match = ?"
            photos = int(db.execute(query, (_rows.as_key(match_id),)).fetchone()[0])
        return photos + sum(self.attachments(match_id, PICTURES).values())

    def clear_pictures(self, match_id: int) -> None:
        """Remove what `picture_bytes` counts, for good, and keep the record. This works on a full disk."""
        self.detach_all(match_id, PICTURES)
        self._remove(
            match_id,
            "UPDATE events SET photo = NULL WHERE match = :match AND photo IS NOT NULL",
            "DELETE FROM photos WHERE match = :match",
        )

    # Attachments: named contents that are kept with a match but are no part of its record

    def attach(self, match_id: int, name: str, content: bytes) -> None:
        """Keep `content`, in place of whatever had that name."""
        self.attach_all(match_id, {name: content})

    def attach_all(self, match_id: int, contents: Mapping[str, bytes]) -> None:
        """Keep several by name, all or none, for the cost of one sync to disk."""
        with self._database.writing() as db:
            _rows.require(db, match_id)
            rows = ((match_id, name, content) for name, content in contents.items())
            db.executemany("INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)", rows)

    def attachment(self, match_id: int, name: str) -> bytes | None:
        with self._database.reading() as db:
            query = "SELECT content FROM attachments WHERE match = ? AND name = ?"
            row = (
                db.execute(query, (_rows.as_key(match_id), name)).fetchone()
                if format_version(db) > 1
                else None
            )
        return row[0] if row else None

    def attachments(self, match_id: int, prefix: str = "") -> dict[str, int]:
        """The size in bytes of each one whose name begins with `prefix`, by name, in order."""
        with self._database.reading() as db:
            query = f"SELECT name, length(content) FROM attachments WHERE {_PREFIXED} ORDER BY name"
            values = {"match": _rows.as_key(match_id), "prefix": prefix}
            return dict(db.execute(query, values)) if format_version(db) > 1 else {}

    def detach_all(self, match_id: int, prefix: str) -> None:
        """Remove the attachments whose names begin with `prefix`."""
        if self.attachments(match_id, prefix):
            self._remove(match_id, f"DELETE FROM attachments WHERE {_PREFIXED}", prefix=prefix)

    def _remove(self, match_id: int, *statements: str, **values: str) -> None:
        def removal(db: sqlite3.Connection) -> None:
            _rows.require(db, match_id)
            for statement in statements:
                db.execute(statement, {"match": match_id, **values})

        self._database.remove(removal)

    def _listed(self, match_id: int, created: bytes, updated: bytes, summary: bytes) -> Listing:
        if match_id not in self._is_sound:
            with self._database.reading() as db:
                self._is_sound[match_id] = _rows.looks_sound(db, match_id)
            if not self._is_sound[match_id]:
                with suppress(DamagedMatchError, UnknownMatchError):
                    self.load(match_id)  # Opening it decides whether it is damaged.
        listed = read_listing(match_id, created, updated, summary)
        if listed is None and self._is_sound[match_id]:
            with suppress(DamagedMatchError, UnknownMatchError):
                listed = read_listing(match_id, created, updated, self._summary_anew(match_id, summary))
        if listed is None:
            with self._database.reading() as db:
                query = "SELECT CAST(settings AS BLOB) FROM matches WHERE id = ?"
                (settings,) = db.execute(query, (match_id,)).fetchone() or (b"",)
            return damaged_listing(match_id, created, updated, settings)
        return listed if self._is_sound[match_id] else replace(listed, damaged=True)

    def _summary_anew(self, match_id: int, outdated: bytes) -> bytes:
        if (match_id, outdated) not in self._remade:
            summary = summary_of(self.load(match_id))
            self._remade[match_id, outdated] = summary.encode()
            with self._database.reading() as db:
                is_upgraded = format_version(db) == FORMAT_VERSION
            if is_upgraded:  # Or each match would try the upgrade again.
                with suppress(StoreError), self._database.writing() as db:  # The disk may be full.
                    update = "UPDATE matches SET summary = ? WHERE id = ? AND CAST(summary AS BLOB) = ?"
                    db.execute(update, (summary, match_id, outdated))
        return self._remade[match_id, outdated]
