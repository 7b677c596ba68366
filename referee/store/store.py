"""Every match's events and photos, in one SQLite file."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from referee.messages import Message
from referee.record.event_json import event_from_json
from referee.record.match import Match
from referee.store import _imports, _rewriting, _rows
from referee.store._catalogue import Catalogue
from referee.store._copies import remove_from_copies
from referee.store._database import Database, StoreError, format_version
from referee.store._rewriting import ChangedMeanwhileError, Rewritten
from referee.store._rows import DamagedMatchError, UnknownMatchError
from referee.store._upgrade import FORMAT_CHANGES, FORMAT_VERSION
from referee.store.listing import Listing, fingerprint
from referee.store.merges import Merges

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
        self._folder, self._catalogue = folder, Catalogue(self._database)
        self.merges = Merges(folder)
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

        The earlier import keeps its corrections. One that is damaged does not count. Raises InputError for
        the file of a silent match that is still on.
        """
        self._find_imports_of_format_1(match)
        key, query = fingerprint(match), "SELECT id FROM matches WHERE fingerprint = ? ORDER BY id"
        with self._database.reading() as db:
            earlier = db.execute(query, (key,)).fetchall() if format_version(db) > 1 else []
        damaged = {match_id for (match_id,) in earlier if self._if_sound(match_id) is None}
        if len(damaged) == len(earlier):
            self._refuse_if_silent(match)
        new = _rows.unwritten(match)
        with self._database.writing() as db:
            for (match_id,) in db.execute(query, (key,)).fetchall():
                if match_id not in damaged:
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
            gone = db.executemany("DELETE FROM matches WHERE id = ?", ((each,) for each in deleted)).rowcount
            ids = [_rewriting.write(db, *pair) for pair in zip(matches, rows, strict=True)]
        if gone > 0:
            self._database.wipe()
        return ids

    def load(self, match_id: int) -> Match:
        try:
            with self._database.reading() as db:
                rows = _rows.read(db, match_id)
            last = self._last_opened
            match = last[2] if last and last[:2] == (match_id, rows) else _rows.folded(match_id, *rows)
        except DamagedMatchError:
            self._catalogue.note(match_id, is_damaged=True)
            raise
        self._catalogue.note(match_id, is_damaged=False)
        self._last_opened = (match_id, rows, match)
        return match

    def listing(self) -> list[Listing]:
        """Every match, the newest first. One that is known not to open is marked as damaged.

        Merged players have one name. The first call looks through some dozens of the matches, and
        `look_through_one` through the rest.
        """
        return self.merges.applied_to(self._catalogue.listing())

    def look_through_one(self) -> bool:
        """Bring one summary up to date, or else look for damage in one match. False once all are done."""
        return self._catalogue.look_through_one()

    def bring_up_to_date(self, match_id: int) -> None:
        """Make the match's summary again if it is outdated."""
        self._catalogue.bring_up_to_date(match_id)

    def newest_id(self) -> int | None:
        with self._database.reading() as db:
            match_id: int | None = db.execute("SELECT max(id) FROM matches").fetchone()[0]
        return match_id

    def last_id(self) -> int:
        """The highest id ever given out, whether or not that match is still here; 0 in a new store."""
        with self._database.reading() as db:
            return int(db.execute("SELECT total(seq) FROM sqlite_sequence").fetchone()[0])

    def delete(self, match_id: int) -> None:
        """Remove a match with its photos and attachments, for good. This works on a full disk."""
        self._remove(match_id, "DELETE FROM matches WHERE id = :match", also_in_copies=True)
        self._last_opened = None
        for table in ("attachments", "photos", "events"):  # A torn page in one leaves the rows of all three.
            with suppress(StoreError):
                self._remove_orphans(table, match_id)

    def finish_deleting(self) -> None:
        """Write the file anew if a deletion has left that undone. Every other use waits meanwhile."""
        if self._database.owes_wipe:
            self._database.wipe(however_large=True)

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
            also_in_copies=True,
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

    def attachment_of_each(self, match_ids: Sequence[int], name: str) -> dict[int, bytes]:
        """The attachment of that name of those of these matches that have one, in one query."""
        return dict(self._of_each("match, content", match_ids, name))

    def having_attachment(self, match_ids: Sequence[int], name: str) -> set[int]:
        return {match_id for (match_id,) in self._of_each("match", match_ids, name)}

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

    def _of_each(self, columns: str, match_ids: Sequence[int], name: str) -> list[Any]:
        query = f"SELECT {columns} FROM json_each(?) CROSS JOIN attachments ON match = value AND name = ?"
        with self._database.reading() as db:
            return (
                db.execute(query, (json.dumps(match_ids), name)).fetchall() if format_version(db) > 1 else []
            )

    def _remove(self, match_id: int, *statements: str, also_in_copies: bool = False, **more: str) -> None:
        values = {"match": match_id, **more}
        with self._database.reading() as db:
            _rows.require(db, match_id)
            (created,) = db.execute(
                "SELECT CAST(created AS BLOB) FROM matches WHERE id = :match", values
            ).fetchone()
        self._database.remove(statements, values)
        if also_in_copies:
            remove_from_copies(self._folder, statements, values, created)

    def _remove_orphans(self, table: str, match_id: int) -> None:
        with self._database.reading() as db:
            is_left = db.execute(f"SELECT 1 FROM {table} WHERE match = ?", (match_id,)).fetchone()
        if is_left:
            self._database.remove([f"DELETE FROM {table} WHERE match = :match"], {"match": match_id})

    def _if_sound(self, match_id: int) -> Match | None:
        try:
            return self.load(match_id)
        except (DamagedMatchError, UnknownMatchError):
            return None

    def _refuse_if_silent(self, file: Match) -> None:
        for listed in self.listing():
            if listed.hushed and (silent := self._if_sound(listed.id)):
                _imports.refuse_export_of(listed.id, silent, file)

    def _find_imports_of_format_1(self, file: Match) -> None:
        with self._database.reading() as db:
            unknown = _imports.maybe_imported_in_format_1(db, file) if format_version(db) > 1 else []
        for match_id in unknown:
            if match := self._if_sound(match_id):
                row = (_imports.format_1_fingerprint(match), match_id)
                with self._database.writing() as db:
                    db.execute("UPDATE matches SET fingerprint = ? WHERE id = ?", row)
