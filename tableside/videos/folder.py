"""One match's footage on disk, and how far it has got. Each small file there has one writer."""

import json
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from referee.sighting import Corners
from referee.whole_file import write_whole
from web.ports.videos import VIDEO_TYPES, VideoState

_TRIES = 20


@dataclass
class Order:
    """What the user has asked for. The dashboard writes it."""

    names: list[str]
    sizes: list[int]
    state: VideoState = "arriving"
    settings: dict[str, Any] | None = None
    corners: Corners | None = None
    message: str | None = None  # Why the work stopped.
    match: int | None = None  # In the user's store, from the moment that copying there begins.


@dataclass
class Look:
    """The first look at the files."""

    seconds: list[float | None] = field(default_factory=list)  # None for one that cannot be read.
    problems: list[str] = field(default_factory=list)
    size_px: tuple[int, int] = (0, 0)
    corners: Corners | None = None
    advice: tuple[str, ...] = ()


@dataclass
class Progress:
    """How far the reading has got, on the one timeline of all the files."""

    starts: list[float] = field(default_factory=lambda: [0.0])  # Of each file that has been begun.
    reached: float = 0.0
    problems: list[str] = field(default_factory=list)


_Note = TypeVar("_Note", Order, Look, Progress)


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.picture = path / "first.jpg"
        # The match grows in a store of its own, where no tap can change it and no live table waits for it.
        self.draft = path / "draft"

    def video(self, order: Order, index: int) -> Path:
        """Nothing that a user typed is part of a path."""
        suffix = PurePosixPath(order.names[index]).suffix.lower()
        return self.path / f"{index}{suffix if suffix in VIDEO_TYPES else '.video'}"

    def read(self, kind: type[_Note]) -> _Note | None:
        """None if it is not there yet, or damaged."""
        try:
            return kind(**json.loads(self._note(kind).read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, note: Order | Look | Progress) -> None:
        path, content = self._note(type(note)), json.dumps(asdict(note)).encode()
        for _ in range(_TRIES):
            with suppress(PermissionError):  # Windows replaces no file while it is being read.
                return write_whole(path, content)
            time.sleep(0.05)
        return write_whole(path, content)

    def forget(self, kind: type[_Note]) -> None:
        self._note(kind).unlink(missing_ok=True)

    def _note(self, kind: type) -> Path:
        return self.path / f"{kind.__name__.lower()}.json"
