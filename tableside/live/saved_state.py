"""How the table was left, so that `serve` comes back to the same match and camera."""

import json
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from referee.store.store import Store, StoreError
from web.serving.private_file import write_private

_log = logging.getLogger(__name__)


def _are_corners(value: Any) -> bool:
    return len(value) == 4 and all(type(x) in (int, float) and type(y) in (int, float) for x, y in value)


# Any value may also be null.
_CHECKS: dict[str, Callable[[Any], bool]] = {
    "match": lambda value: type(value) is int,
    "source": lambda value: type(value) is str,
    "camera_name": lambda value: type(value) is str,
    "corners": _are_corners,
    "corners_for": lambda value: [type(side) for side in value] == [int, int],  # The picture's size.
    "video": lambda value: type(value) is str,
    # By match, the seconds of that video that it has on record.
    "watched": lambda value: all(type(t) in (int, float) for t in dict(value).values()),
}


class SavedState:
    """A few values kept in a private file, since one may be a stream's address. With no folder, in none."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / "table.json"
        self._lock = threading.Lock()
        self._values: dict[str, Any] = {}
        if self._path and self._path.exists():
            try:
                self._values = _checked(json.loads(self._path.read_bytes()))
            except (OSError, ValueError, TypeError):
                raise StoreError(f"cannot read {self._path}: delete it; no match is kept there") from None
        self._written = self._values

    def recall(self, name: str) -> Any:
        return self._values.get(name)

    def remember(self, **values: Any) -> None:
        """A match must be found again after a crash, so that raises StoreError if it cannot be written.

        The rest only warns: a full disk must not keep out the dashboard, where matches are deleted.
        """
        with self._lock:
            changed = self._values | values
            if self._path and any(value != self._written.get(name) for name, value in values.items()):
                try:
                    write_private(self._path, json.dumps(changed).encode())
                    self._written = changed
                except OSError as error:
                    if "match" in values:
                        raise StoreError(f"cannot write {self._path}: {error.strerror}") from error
                    _log.warning("Warning: cannot write %s: %s", self._path, error.strerror)
            self._values = changed

    def loss(self, store: Store) -> str | None:
        """A warning if the store never had the match that was at the table: it was emptied or replaced."""
        match_id = self.recall("match")
        if self._path is None or match_id is None or match_id <= store.last_id():
            return None
        return (
            f"match {match_id} was at the table, but the store in {self._path.parent} has never held it. "
            "If tableside.db was emptied, removed or replaced by mistake, restore it from a backup."
        )


def _checked(values: Any) -> dict[str, Any]:
    if not isinstance(values, dict):
        raise TypeError("not an object")
    if not all(values.get(name) is None or fits(values[name]) for name, fits in _CHECKS.items()):
        raise ValueError("a value is of the wrong kind")
    return values
