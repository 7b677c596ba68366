"""A small value that is kept as JSON beside the store."""

import threading
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from referee.messages import Message
from referee.store._database import StoreError
from referee.whole_file import write_whole

T = TypeVar("T")


class JsonFile(Generic[T]):
    """It is read when `now` is first asked for. Hold `lock` from reading it to saving a change."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        """With no file, the value is `kind()`."""
        self._path, self._kind = path, kind
        self.lock = threading.RLock()

    @cached_property
    def now(self) -> T:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=self._kind)
        except FileNotFoundError:
            return self._kind()
        except (OSError, ValueError, msgspec.DecodeError):
            message = Message(
                "store.unreadable_file",
                "cannot read {path}: restore it or delete it; no match is kept there",
                path=str(self._path),
            )
            raise StoreError(message) from None

    def save(self, value: T) -> None:
        """It is on disk on return. After a StoreError it is as it was."""
        with self.lock:
            if value == self.now:
                return
            try:
                write_whole(self._path, msgspec.json.encode(value), private=True)
            except OSError as error:
                message = Message(
                    "store.unwritable_file",
                    "cannot write {path}: {cause}",
                    path=str(self._path),
                    cause=str(error.strerror),
                )
                raise StoreError(message) from error
            self.now = value
