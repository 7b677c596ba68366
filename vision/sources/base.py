"""What every source of frames has in common."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from cv2.typing import MatLike

from referee.messages import InputError, Message


class SourceError(InputError):
    """A picture, video or address that cannot be used. The message is one line, fit to show."""


def file_error(path: str | Path, reason: Message | OSError) -> SourceError:
    """Returns an error that gives the file's name before the reason."""
    if isinstance(reason, OSError):
        reason = Message.verbatim(str(reason.strerror))
    return SourceError(Message("source.in_file", "{path}: {reason}", path=str(path), reason=reason))


class Frame(NamedTuple):
    t: float  # Seconds on the source's own clock; always rising.
    image: MatLike  # Upright, BGR.


class Source(ABC):
    """Frames to iterate over, once. `close` may be called from any thread, and ends the iteration."""

    name: Message  # Safe to show and to log.
    frame_count: int | None = None  # An estimate for a progress bar; None if live or unknown.
    speed = 1.0  # Seconds at the table for each of the source's own: more in a time-lapse.
    least_apart_s = 0.0  # A live source drops a frame that comes sooner than this after the last.

    def __init__(self, name: Message) -> None:
        self.name = name
        self._closed = threading.Event()

    @abstractmethod
    def __iter__(self) -> Iterator[Frame]: ...

    @property
    def problem(self) -> Message | None:
        """Why a live source gives no frames just now, in a player's words."""
        return None

    def close(self) -> None:
        self._closed.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
