"""The copies that upgrades keep, which must not outlive what is deleted from the store."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path


def remove_from_copies(
    folder: Path, statements: Sequence[str], values: Mapping[str, object], created: bytes
) -> None:
    """Run a removal on each copy that holds `values["match"]`. One that cannot be changed is deleted.

    `created` tells that match from another of the same number, in the copy of a store since replaced.
    """
    for copy in folder.glob("tableside-v[0-9].db"):
        if _created(copy, values) != created:
            continue
        try:
            with closing(sqlite3.connect(copy, isolation_level=None)) as db:
                db.execute("PRAGMA foreign_keys = ON")
                if sum(db.execute(statement, values).rowcount for statement in statements):
                    db.execute("VACUUM")
        except sqlite3.Error:  # It is damaged, or the disk is full.
            for file in list(folder.glob(f"{copy.name}*")):
                with suppress(OSError):
                    file.unlink()


def _created(copy: Path, values: Mapping[str, object]) -> bytes | None:
    name = f"{copy.absolute().as_uri()}?immutable=1"  # This way reading takes no room.
    with suppress(sqlite3.Error), closing(sqlite3.connect(name, uri=True)) as db:
        row = db.execute("SELECT CAST(created AS BLOB) FROM matches WHERE id = :match", values).fetchone()
        return row[0] if row else None
    return None
