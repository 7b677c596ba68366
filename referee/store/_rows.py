"""One match as rows of the store, and back."""

import json
import sqlite3
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from referee.messages import Message
from referee.record.event_json import event_from_json, settings_from_json, to_json
from referee.record.match import Match
from referee.store._database import StoreError, error_code
from referee.store.listing import summary_of

Rows = tuple[bytes, list[tuple[int, bytes]]]


class UnwrittenRows(NamedTuple):
    """Rows ready to write. A long import's are made before the lock is taken, so that no tap waits."""

    settings: str
    events: list[tuple[int, str]]
    summary: str


class UnknownMatchError(StoreError):
    """The store has no match of that number."""


class DamagedMatchError(StoreError):
    """One match cannot be opened. It can be deleted, and the others are not affected."""


def require(db: sqlite3.Connection, match_id: int) -> None:
    if not db.execute("SELECT 1 FROM matches WHERE id = ?", (as_key(match_id),)).fetchone():
        raise UnknownMatchError(
            Message(
                "store.unknown_match",
                "there is no match {match}: `tableside matches` lists them",
                match=match_id,
            )
        )


def unwritten(match: Match, first: int = 0) -> UnwrittenRows:
    events = [
        (event_id, json.dumps(to_json(event), separators=(",", ":")))
        for event_id, event in enumerate(match.events[first:], first)
    ]
    return UnwrittenRows(json.dumps(to_json(match.initial_settings)), events, summary_of(match))


def insert(db: sqlite3.Connection, new: UnwrittenRows, key: str | None) -> int:
    sql = "INSERT INTO matches (created, updated, settings, summary, fingerprint) VALUES (?, '', ?, '', ?)"
    match_id = db.execute(sql, (_now(), new.settings, key)).lastrowid or 0
    append(db, match_id, new, {})
    return match_id


def append(db: sqlite3.Connection, match_id: int, new: UnwrittenRows, photos: Mapping[int, bytes]) -> None:
    photo_ids: dict[bytes | None, int | None] = {None: None}
    for jpeg in (photos.get(event_id) for event_id, _ in new.events):
        if jpeg not in photo_ids:
            sql = "INSERT INTO photos (match, jpeg) VALUES (?, ?)"
            photo_ids[jpeg] = db.execute(sql, (match_id, jpeg)).lastrowid
    rows = [(match_id, event_id, body, photo_ids[photos.get(event_id)]) for event_id, body in new.events]
    db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
    db.execute("UPDATE matches SET updated = ?, summary = ? WHERE id = ?", (_now(), new.summary, match_id))


def read(db: sqlite3.Connection, match_id: int) -> Rows:
    """The settings and the events, as bytes, since what is damaged may not even be text."""
    require(db, match_id)
    try:
        query = "SELECT CAST(settings AS BLOB) FROM matches WHERE id = ?"
        (settings,) = db.execute(query, (match_id,)).fetchone()
        query = "SELECT id, CAST(body AS BLOB) FROM events WHERE match = ? ORDER BY id"
        return settings, db.execute(query, (match_id,)).fetchall()
    except sqlite3.DatabaseError as error:
        if error_code(error) == sqlite3.SQLITE_CORRUPT:
            raise damaged(match_id) from error
        raise


def folded(match_id: int, settings: bytes, rows: list[tuple[int, bytes]]) -> Match:
    try:
        events = json.loads(b"[%b]" % b",".join(body for _, body in rows))
        if rows and not len(events) == len(rows) == rows[-1][0] + 1:
            raise ValueError("an event is missing, so the ids after it would name the wrong ones")
        return Match(settings_from_json(json.loads(settings)), map(event_from_json, events))
    except Exception as error:  # A damaged value can fail anywhere in the fold, in any way.
        raise damaged(match_id) from error


def looks_sound(db: sqlite3.Connection, match_id: int) -> bool:
    """Whether every row is there and is JSON, which takes a small part of the time of opening the match."""
    query = """SELECT json_valid(settings) AND (
        SELECT total(json_valid(body)) = coalesce(max(id) + 1, 0) FROM events WHERE match = :match
    ) FROM matches WHERE id = :match"""
    try:
        return bool(db.execute(query, {"match": match_id}).fetchone() == (1,))
    except sqlite3.DatabaseError as error:
        if error_code(error) == sqlite3.SQLITE_CORRUPT:
            return False
        raise


def damaged(match_id: int) -> DamagedMatchError:
    return DamagedMatchError(
        Message(
            "store.damaged_match",
            "match {match} is damaged, or from a newer Tableside; the other matches are not affected",
            match=match_id,
        )
    )


def as_key(number: int) -> int:
    """A number too large for SQLite names no row."""
    return number if abs(number) < 2**63 else -1


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
