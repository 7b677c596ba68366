"""Making matches anew under their ids, as when footage is split otherwise."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from referee.messages import Message
from referee.record.match import Match
from referee.store import _rows
from referee.store._database import StoreError


class ChangedMeanwhileError(StoreError):
    """A match is no longer as its writer last saw it."""


class Rewritten(NamedTuple):
    """A match's new log. The photos of its old one go."""

    match_id: int | None  # None for a new match.
    match: Match
    attachments: Mapping[str, bytes]
    outdated: tuple[str, ...] = ("",)  # Attachments whose names begin so go too.


def require_revision(db: sqlite3.Connection, match_id: int, revision: int) -> None:
    _rows.require(db, match_id)
    if db.execute("SELECT count(*) FROM events WHERE match = ?", (match_id,)).fetchone() != (revision,):
        raise ChangedMeanwhileError(
            Message("store.changed_meanwhile", "match {match} was changed in the meantime", match=match_id)
        )


def write(db: sqlite3.Connection, rewritten: Rewritten, rows: _rows.UnwrittenRows) -> int:
    if (match_id := rewritten.match_id) is None:
        match_id = _rows.insert(db, rows, None)
    else:
        db.execute("DELETE FROM events WHERE match = ?", (match_id,))
        db.execute("DELETE FROM photos WHERE match = ?", (match_id,))
        for prefix in rewritten.outdated:
            sql = "DELETE FROM attachments WHERE match = ? AND substr(name, 1, ?) = ?"
            db.execute(sql, (match_id, len(prefix), prefix))
        db.execute("UPDATE matches SET settings = ? WHERE id = ?", (rows.settings, match_id))
        db.execute("UPDATE matches SET suspect = NULL WHERE id = ?", (match_id,))
        _rows.append(db, match_id, rows, {})
    attached = ((match_id, name, content) for name, content in rewritten.attachments.items())
    db.executemany("INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)", attached)
    return match_id


def add_photos(db: sqlite3.Connection, match_id: int, photos: Mapping[int, bytes]) -> None:
    _rows.require(db, match_id)
    sql = "INSERT INTO photos (match, jpeg) VALUES (?, ?)"
    photo_ids = {jpeg: db.execute(sql, (match_id, jpeg)).lastrowid for jpeg in dict.fromkeys(photos.values())}
    rows = ((photo_ids[jpeg], match_id, event_id) for event_id, jpeg in photos.items())
    db.executemany("UPDATE events SET photo = ? WHERE match = ? AND id = ?", rows)
