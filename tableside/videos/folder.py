"""One match's footage on disk, and how far it has got. Each small file there has one writer."""

import json
import time
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar, TypeVar

import msgspec

from referee.events import Settings
from referee.messages import Message
from referee.record.event_json import message_from_json, to_json
from referee.sighting import Corners
from referee.whole_file import write_whole
from web.ports.videos import VIDEO_TYPES, VideoState

_TRIES = 20


class VideoOrder(msgspec.Struct):
    """What the user has asked for, and the state that it is in. The dashboard writes it."""

    FILE: ClassVar = "order.json"

    names: list[str]
    sizes: list[int]
    state: VideoState = "arriving"
    settings: Settings | None = None
    corners: Corners | None = None
    message: Message | None = None  # Why the work stopped.
    match: int | None = None  # In the user's store, from the moment that copying there begins.


class Probe(msgspec.Struct):
    """What a first look at the files found."""

    FILE: ClassVar = "look.json"

    seconds: list[float | None] = msgspec.field(default_factory=list)  # None for one that cannot be read.
    problems: list[Message] = msgspec.field(default_factory=list)
    size_px: tuple[int, int] = (0, 0)
    corners: Corners | None = None
    advice: tuple[Message, ...] = ()


class ReadingProgress(msgspec.Struct):
    """How far the reading has got, on the one timeline of all the files."""

    FILE: ClassVar = "progress.json"

    starts: list[float] = msgspec.field(default_factory=lambda: [0.0])  # Of each file that has been begun.
    reached: float = 0.0
    problems: list[Message] = msgspec.field(default_factory=list)


_Note = TypeVar("_Note", VideoOrder, Probe, ReadingProgress)


class VideoFolder:
    """Its notes go through `json`, because msgspec refuses a file name that is not valid Unicode."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.picture = path / "first.jpg"
        # The match grows in a store of its own, where no tap can change it and no live table waits for it.
        self.draft = path / "draft"

    def video(self, order: VideoOrder, index: int) -> Path:
        """Where a file is kept. It is named by its index, so that nothing a user typed is part of a path."""
        suffix = PurePosixPath(order.names[index]).suffix.lower()
        return self.path / f"{index}{suffix if suffix in VIDEO_TYPES else '.video'}"

    def read(self, kind: type[_Note]) -> _Note | None:
        """None if it is not there yet, or damaged."""
        try:
            return msgspec.convert(
                json.loads((self.path / kind.FILE).read_bytes()), kind, dec_hook=_stored_message
            )
        except (OSError, ValueError, KeyError, msgspec.ValidationError):
            return None

    def write(self, note: VideoOrder | Probe | ReadingProgress) -> None:
        path, content = (
            self.path / note.FILE,
            json.dumps(msgspec.to_builtins(note, enc_hook=to_json)).encode(),
        )
        for _ in range(_TRIES):
            with suppress(PermissionError):  # Windows replaces no file while it is being read.
                return write_whole(path, content)
            time.sleep(0.05)
        return write_whole(path, content)

    def forget(self, kind: type[_Note]) -> None:
        (self.path / kind.FILE).unlink(missing_ok=True)


def _stored_message(_: type, stored: Any) -> Message:
    """A stored message. Release 0.1.0 stored its words alone."""
    return Message.verbatim(stored) if isinstance(stored, str) else message_from_json(stored)
