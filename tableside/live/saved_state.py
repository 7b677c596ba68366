"""How a table was left, so that `serve` comes back to the same match and camera."""

import json
import logging
import threading
from pathlib import Path

import msgspec

from referee.messages import Message
from referee.sighting import Corners
from referee.store.store import Store, StoreError
from referee.whole_file import write_whole
from web.ports.tables import MOST_TABLES
from web.roles import FIRST_TABLE

_log = logging.getLogger(__name__)


class TableFile(msgspec.Struct, frozen=True, omit_defaults=True):
    """The contents of table.json, or of an added table's table-ID.json."""

    match: int | None = None
    source: str | None = None
    camera_name: str | None = None
    corners: Corners | None = None
    corners_for: tuple[int, int] | None = None  # The size of the picture that they were given for.
    video: str | None = None
    watched: dict[str, float] | None = None  # By match, the seconds of that video that it has on record.
    phones: bool | None = None  # Whether they were allowed to connect. Only the first table's counts.
    name: str | None = None
    played: tuple[int, ...] = ()  # The matches that were last at this table, if it is an added one.


class SavedState:
    """Keeps a table's file, privately since it may hold a stream's address. With no folder, nothing is kept.

    The text goes through `json`, because msgspec refuses a file name that is not valid Unicode.
    """

    def __init__(self, folder: Path | None = None, table_id: int = FIRST_TABLE) -> None:
        self.table_id = table_id
        self._path = folder and _file(folder, table_id)
        self._lock = threading.RLock()
        self.now = TableFile()
        if self._path and self._path.exists():
            try:
                self.now = msgspec.convert(json.loads(self._path.read_bytes()), TableFile)
            except (OSError, ValueError, msgspec.ValidationError):
                message = Message(
                    "saved.unreadable",
                    "cannot read {path}: delete it; no match is kept there",
                    path=str(self._path),
                )
                raise StoreError(message) from None
        self._written = self.now

    def update(self, **changes: object) -> None:
        """Change some of the fields of `now`, and write the file.

        A failure raises StoreError if `match` or `name` is given, which must be there after a crash.
        Otherwise it only warns: a full disk must not keep out the dashboard, where matches are deleted.
        """
        with self._lock:
            changed = msgspec.structs.replace(self.now, **changes)
            if self._path and any(value != getattr(self._written, name) for name, value in changes.items()):
                try:
                    write_whole(self._path, json.dumps(msgspec.to_builtins(changed)).encode(), private=True)
                    self._written = changed
                except OSError as error:
                    if changes.keys() & {"match", "name"}:
                        raise StoreError(self._unwritable(error)) from error
                    _log.warning("Warning: %s", self._unwritable(error))
            self.now = changed

    def seat(self, match_id: int) -> None:
        with self._lock:
            is_noted = self.table_id == FIRST_TABLE or match_id in self.now.played
            self.update(match=match_id, played=self.now.played if is_noted else (*self.now.played, match_id))

    def disown(self, match_id: int) -> None:
        """The match has gone to another table."""
        with self._lock:
            if match_id in self.now.played:
                self.update(played=tuple(each for each in self.now.played if each != match_id))

    def delete(self) -> None:
        """Remove the file, and write it no more."""
        with self._lock:
            try:
                if self._path:
                    self._path.unlink(missing_ok=True)
            except OSError as error:
                raise StoreError(self._unwritable(error)) from error
            self._path = None

    def _unwritable(self, error: OSError) -> Message:
        return Message(
            "saved.unwritable",
            "cannot write {path}: {cause}",
            path=str(self._path),
            cause=str(error.strerror),
        )

    def loss(self, store: Store) -> Message | None:
        """A warning if the store never had the match that was at the table: it was emptied or replaced."""
        match_id = self.now.match
        if self._path is None or match_id is None or match_id <= store.last_id():
            return None
        return Message(
            "saved.match_lost",
            "match {id} was at the table, but the store in {folder} has never held it. "
            "If tableside.db was emptied, removed or replaced by mistake, restore it from a backup.",
            id=match_id,
            folder=str(self._path.parent),
        )


def added_tables(folder: Path) -> list[SavedState]:
    """Of every table but the first, in order."""
    ids = range(FIRST_TABLE + 1, FIRST_TABLE + MOST_TABLES)
    return [SavedState(folder, table_id) for table_id in ids if _file(folder, table_id).exists()]


def saved_tables(folder: Path) -> list[SavedState]:
    return [SavedState(folder), *added_tables(folder)]


def _file(folder: Path, table_id: int) -> Path:
    return folder / ("table.json" if table_id == FIRST_TABLE else f"table-{table_id}.json")
