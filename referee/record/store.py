"""The record: every match's events and photos in one SQLite file. docs/store.md describes the format."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from referee.record.event_json import event_from_json, settings_from_json, to_json
from referee.record.match import Match

FORMAT_VERSION = 1

_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, created TEXT NOT NULL, updated TEXT NOT NULL,
    settings TEXT NOT NULL, summary TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, id INTEGER NOT NULL, body TEXT NOT NULL,
    photo INTEGER, PRIMARY KEY (match, id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS photos (
    id INTEGER PRIMARY KEY, match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, jpeg BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS photos_by_match ON photos (match);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class StoreError(Exception):
    """The store cannot do what was asked, and is unchanged. The message is one line for the user."""


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    created: datetime
    updated: datetime
    names: tuple[str, str]
    length: int
    mode: str
    score: tuple[int, int]
    games: int
    finished: bool
    questions: int  # Still open.


class Store:
    """May be shared between threads. Other processes may read, and add matches, at the same time."""

    def __init__(self, folder: Path, *, exclusive: bool = False) -> None:
        """`exclusive` is for a live table, of which a store has one at a time."""
        self._path = folder / "tableside.db"
        self._mutex = threading.Lock()
        self._table_lock = FileLock(folder / "table.lock", blocking=False, thread_local=False)
        with self._explained():
            folder.mkdir(parents=True, exist_ok=True)
            try:
                if exclusive:
                    self._table_lock.acquire()
            except Timeout:
                raise StoreError(
                    f"another Tableside is already using {folder}: close it, or give this one its own --data"
                ) from None
            self._db = sqlite3.connect(self._path, timeout=10, isolation_level=None, check_same_thread=False)
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def _prepare(self) -> None:
        with self._explained():
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise StoreError(f"{self._path} was written by a newer Tableside: upgrade to open it")
            if version == 0:
                self._db.executescript(_SCHEMA)
            # The write-ahead log lets others read while a table writes; FULL syncs it at each commit.
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
            )

    def close(self) -> None:
        with self._mutex:
            self._db.close()
            self._table_lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def create(self, match: Match) -> int:
        """Store a new match with whatever events it has, and give its id. Ids are never used again."""
        with self._transaction("IMMEDIATE"):
            row = (_now(), json.dumps(to_json(match.initial_settings)))
            insert = "INSERT INTO matches (created, updated, settings, summary) VALUES (?, '', ?, '')"
            match_id = self._db.execute(insert, row).lastrowid or 0
            self._write(match_id, match, 0, {})
        return match_id

    def save(self, match_id: int, match: Match, photos: Mapping[int, bytes] | None = None) -> None:
        """Append the events that the store does not have yet. They are on disk, all or none, on return.

        `photos` holds JPEGs by event id; one picture given for several events is kept once.
        """
        with self._transaction("IMMEDIATE"):
            self._settings(match_id)
            last = self._db.execute(
                "SELECT id, body FROM events WHERE match = ? ORDER BY id DESC LIMIT 1", (match_id,)
            ).fetchone()
            stored = last[0] + 1 if last else 0
            if last and match.events[last[0] : stored] != (event_from_json(json.loads(last[1])),):
                raise StoreError(f"match {match_id} was changed elsewhere in the meantime: open it again")
            self._write(match_id, match, stored, photos or {})

    def load(self, match_id: int) -> Match:
        with self._transaction("DEFERRED"):
            settings = self._settings(match_id)
            rows = self._db.execute(
                "SELECT body FROM events WHERE match = ? ORDER BY id", (match_id,)
            ).fetchall()
        try:
            events = json.loads(f"[{','.join(body for (body,) in rows)}]")
            return Match(settings_from_json(json.loads(settings)), map(event_from_json, events))
        except (ValueError, LookupError, TypeError) as error:
            raise StoreError(f"match {match_id} is damaged, or from a newer Tableside ({error!r})") from error

    def listing(self) -> list[Listing]:
        """Every match, the newest first."""
        with self._transaction("DEFERRED"):
            rows = self._db.execute(
                "SELECT id, created, updated, summary FROM matches ORDER BY id DESC"
            ).fetchall()
        return [_listing(*row) for row in rows]

    def photo(self, match_id: int, event_id: int) -> bytes | None:
        with self._transaction("DEFERRED"):
            row = self._db.execute(
                "SELECT jpeg FROM photos WHERE id = (SELECT photo FROM events WHERE match = ? AND id = ?)",
                (_key(match_id), _key(event_id)),
            ).fetchone()
        return row[0] if row else None

    def photographed(self, match_id: int) -> frozenset[int]:
        """The ids of the events that have a photo."""
        with self._transaction("DEFERRED"):
            query = "SELECT id FROM events WHERE match = ? AND photo IS NOT NULL"
            return frozenset(event_id for (event_id,) in self._db.execute(query, (_key(match_id),)))

    def delete(self, match_id: int) -> None:
        """Remove a match with its photos, for good."""
        with self._transaction("IMMEDIATE"):
            self._settings(match_id)
            self._db.execute("DELETE FROM matches WHERE id = ?", (match_id,))

    def _settings(self, match_id: int) -> str:
        row = self._db.execute("SELECT settings FROM matches WHERE id = ?", (_key(match_id),)).fetchone()
        if row is None:
            raise StoreError(f"there is no match {match_id}: `tableside matches` lists them")
        return str(row[0])

    def _write(self, match_id: int, match: Match, first: int, photos: Mapping[int, bytes]) -> None:
        photo_ids: dict[bytes | None, int | None] = {None: None}
        for event_id, event in enumerate(match.events[first:], first):
            jpeg = photos.get(event_id)
            if jpeg not in photo_ids:
                insert = "INSERT INTO photos (match, jpeg) VALUES (?, ?)"
                photo_ids[jpeg] = self._db.execute(insert, (match_id, jpeg)).lastrowid
            body = json.dumps(to_json(event), separators=(",", ":"))
            self._db.execute(
                "INSERT INTO events VALUES (?, ?, ?, ?)", (match_id, event_id, body, photo_ids[jpeg])
            )
        summary = {
            "names": match.settings.names,
            "length": match.settings.length,
            "mode": match.settings.mode,
            "score": match.score,
            "games": len(match.games),
            "finished": match.winner is not None,
            "questions": len(match.questions),
        }
        update = "UPDATE matches SET updated = ?, summary = ? WHERE id = ?"
        self._db.execute(update, (_now(), json.dumps(summary), match_id))

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[None]:
        with self._mutex, self._explained(), self._db:
            self._db.execute(f"BEGIN {kind}")
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = {
                sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
                sqlite3.SQLITE_IOERR: "the disk is full or failing; free some space and try again",
                sqlite3.SQLITE_BUSY: "another program is holding it; try again",
                sqlite3.SQLITE_NOTADB: "it is not a Tableside store",
            }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
            raise StoreError(f"cannot use {self._path}: {cause}") from error
        except OSError as error:
            raise StoreError(f"cannot use {self._path.parent}: {error.strerror}") from error


def _listing(match_id: int, created: str, updated: str, summary: str) -> Listing:
    facts = json.loads(summary)
    facts.update(names=tuple(facts["names"]), score=tuple(facts["score"]))
    return Listing(match_id, datetime.fromisoformat(created), datetime.fromisoformat(updated), **facts)


def _key(number: int) -> int:
    """A number too large for SQLite names no row."""
    return number if abs(number) < 2**63 else -1


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
