"""What a store of format version 1 lacks, worked out from its matches."""

import sqlite3
from contextlib import suppress
from itertools import takewhile

from referee import events as ev
from referee.record.match import Match
from referee.store import _rows
from referee.store.listing import fingerprint, summary_of


def upgrade(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Give each match of version 1 its new summary and, if it was imported, its fingerprint."""
    for (match_id,) in old.execute("SELECT id FROM matches").fetchall():
        with suppress(_rows.DamagedMatchError):
            match = _rows.folded(match_id, *_rows.read(old, match_id))
            imported = _as_imported(match)
            row = (summary_of(match), imported and fingerprint(imported), match_id)
            new.execute("UPDATE matches SET summary = ?, fingerprint = ? WHERE id = ?", row)


def _as_imported(match: Match) -> Match | None:
    """Version 1 did not mark imports, but only they begin with a game that the camera did not start."""
    if match.events[:1] != (ev.GameStarted(),):
        return None
    later = (ev.Corrected, ev.Undone, ev.Adjusted)
    events = tuple(takewhile(lambda event: event.t is None and not isinstance(event, later), match.events))
    return match if len(events) == len(match.events) else Match(match.initial_settings, events)
