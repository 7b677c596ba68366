"""How the table was left, so that `serve` comes back to the same match and camera."""

import json
import threading
from pathlib import Path
from typing import Any

from referee.record.store import StoreError
from web.private_file import write_private


class Memory:
    """A few values kept in a private file, since one may be a stream's address. With no folder, in none."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / "table.json"
        self._lock = threading.Lock()
        self._values: dict[str, Any] = {}
        if self._path and self._path.exists():
            try:
                self._values = dict(json.loads(self._path.read_bytes()))
            except (OSError, ValueError, TypeError):
                raise StoreError(f"cannot read {self._path}: delete it; no match is kept there") from None

    def recall(self, name: str) -> Any:
        return self._values.get(name)

    def remember(self, **values: Any) -> None:
        with self._lock:
            changed = self._values | values
            if self._path and changed != self._values:
                try:
                    write_private(self._path, json.dumps(changed).encode())
                except OSError as error:
                    raise StoreError(f"cannot write {self._path}: {error.strerror}") from error
            self._values = changed
