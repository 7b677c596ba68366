"""How the table was left, so that `serve` comes back to the same match and camera."""

import json
import logging
import threading
from pathlib import Path

import msgspec

from referee.messages import Message
from referee.sighting import Corners
from referee.store.store import Store, StoreError
from referee.whole_file import write_whole

_log = logging.getLogger(__name__)


class TableFile(msgspec.Struct, frozen=True, omit_defaults=True):
    """The contents of table.json."""

    match: int | None = None
    source: str | None = None
    camera_name: str | None = None
    corners: Corners | None = None
    corners_for: tuple[int, int] | None = None  # The size of the picture that they were given for.
    video: str | None = None
    watched: dict[str, float] | None = None  # By match, the seconds of that video that it has on record.
    phones: bool | None = None  # Whether they were allowed to connect.


class SavedState:
    """Keeps table.json, privately since it may hold a stream's address. With no folder, it writes nothing.

    The text goes through `json`, because msgspec refuses a file name that is not valid Unicode.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / "table.json"
        self._lock = threading.Lock()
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

        A failure raises StoreError if `match` is given, which must be found again after a crash. Otherwise
        it only warns: a full disk must not keep out the dashboard, where matches are deleted.
        """
        with self._lock:
            changed = msgspec.structs.replace(self.now, **changes)
            if self._path and any(value != getattr(self._written, name) for name, value in changes.items()):
                try:
                    write_whole(self._path, json.dumps(msgspec.to_builtins(changed)).encode(), private=True)
                    self._written = changed
                except OSError as error:
                    message = Message(
                        "saved.unwritable",
                        "cannot write {path}: {cause}",
                        path=str(self._path),
                        cause=str(error.strerror),
                    )
                    if "match" in changes:
                        raise StoreError(message) from error
                    _log.warning("Warning: %s", message)
            self.now = changed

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
