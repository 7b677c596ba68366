"""Leaving no trace in the store's files of what has been deleted."""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

_QUICK_BYTES = 32 * 2**20  # Rewriting a larger file would hold up the table for more than a moment.


class Wiper:
    """Even with `secure_delete`, SQLite leaves old copies of rows in the slack of pages that it has split.

    Only writing the file anew removes those. A mark in the folder says that this is still owed.
    """

    def __init__(self, folder: Path) -> None:
        self._mark = folder / "tableside.wipe"

    @property
    def is_owed(self) -> bool:
        return self._mark.exists()

    def owe(self) -> None:
        with suppress(OSError):
            self._mark.touch(mode=0o600)

    def wipe(self, db: sqlite3.Connection, however_large: bool = False) -> None:
        """Empty the log and cut off the free pages. Then write the file anew, if there is room and time."""
        self.owe()
        with suppress(OSError):
            try:
                _shrink(db)
                size = file_bytes(db)
                has_room = shutil.disk_usage(self._mark.parent).free > 2 * size
                if not has_room or (size > _QUICK_BYTES and not however_large):
                    return
                db.execute("VACUUM")
                is_settled = not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            except sqlite3.Error as error:
                is_settled = type(error) is sqlite3.DatabaseError  # Damage, with which it never succeeds.
            if is_settled:
                self._mark.unlink(missing_ok=True)


def file_bytes(db: sqlite3.Connection) -> int:
    return int(
        db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
    )


def _shrink(db: sqlite3.Connection) -> None:
    """Close up the file in growing steps, each of which makes the room that the next one takes."""
    pages, step = db.execute("PRAGMA freelist_count").fetchone()[0], 16
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    while pages > 0:
        db.executescript(f"PRAGMA incremental_vacuum({step}); PRAGMA wal_checkpoint(TRUNCATE)")
        pages, step = pages - step, step * 3 // 2
