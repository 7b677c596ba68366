"""Each format of the store, as a change to the one before. A released format is never edited."""

import sqlite3
from contextlib import suppress
from itertools import takewhile

from referee import events as ev
from referee.record.match import Match
from referee.store import _rows
from referee.store._database import FormatChange
from referee.store.listing import fingerprint, summary_of

_FORMAT_1 = (
    """CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT, created TEXT NOT NULL, updated TEXT NOT NULL,
    settings TEXT NOT NULL, summary TEXT NOT NULL
)""",
    """CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, id INTEGER NOT NULL, body TEXT NOT NULL,
    photo INTEGER, PRIMARY KEY (match, id)
) WITHOUT ROWID""",
    """CREATE TABLE photos (
    id INTEGER PRIMARY KEY, match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, jpeg BLOB NOT NULL
)""",
    "CREATE INDEX photos_by_match ON photos (match)",
)
_FORMAT_2 = (
    "ALTER TABLE matches ADD COLUMN fingerprint TEXT",
    "CREATE INDEX matches_by_fingerprint ON matches (fingerprint)",
    """CREATE TABLE attachments (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, name TEXT NOT NULL, content BLOB NOT NULL,
    PRIMARY KEY (match, name)
)""",
)


def _fill_format_2(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Give each match of format 1 its new summary and, if it was imported, its fingerprint."""
    for (match_id,) in old.execute("SELECT id FROM matches").fetchall():
        with suppress(_rows.DamagedMatchError):
            match = _rows.folded(match_id, *_rows.read(old, match_id))
            imported = _as_imported(match)
            row = (summary_of(match), imported and fingerprint(imported), match_id)
            new.execute("UPDATE matches SET summary = ?, fingerprint = ? WHERE id = ?", row)


def _as_imported(match: Match) -> Match | None:
    """The match as its file gave it, or None if it was not imported.

    Format 1 did not mark imports, but only they begin with a game that the camera did not start.
    """
    if match.events[:1] != (ev.GameStarted(),):
        return None
    later = (ev.Corrected, ev.Undone, ev.Adjusted)
    events = tuple(takewhile(lambda event: event.t is None and not isinstance(event, later), match.events))
    return match if len(events) == len(match.events) else Match(match.initial_settings, events)


FORMAT_CHANGES = (
    FormatChange(_FORMAT_1),
    FormatChange(_FORMAT_2, _fill_format_2, keeps_copy=True),
    # Format 3: events may hold "messages", which a reader of format 2 would take for damage.
    FormatChange(),
)
FORMAT_VERSION = len(FORMAT_CHANGES)
