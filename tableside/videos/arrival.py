"""Taking in a video's bytes, as far as the disk has room for them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.messages import Message
from web.ports.errors import ConflictError, NoRoomError

_SPARE_BYTES = 300_000_000  # Left for the photos of this match, and of one at the table.


def append(path: Path, at: int, piece: bytes) -> None:
    """Add what is new of a piece that begins at byte `at`. One whose answer was lost comes twice."""
    path.touch(mode=0o600)
    with path.open("r+b") as file:
        file.seek(at)
        known = file.read(len(piece))
        if piece.startswith(known):
            file.seek(0, os.SEEK_END)
            file.write(piece[len(known) :])
            return
        file.truncate(0)
    if at:
        raise ConflictError(
            Message("video.other_file", "That is another file than the one that had begun. Choose it again.")
        )
    append(path, at, piece)


def require_room(folder: Path, size: int) -> None:
    if (short := size + _SPARE_BYTES - shutil.disk_usage(folder).free) > 0:
        raise NoRoomError(
            Message(
                "video.no_room",
                "The video does not fit on this computer's disk: free {megabytes:,} MB more, and "
                "choose it again. Whatever has arrived is kept.",
                megabytes=-(-short // 10**6),
            )
        )


@contextmanager
def on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NoRoomError(
            Message(
                "video.disk_refused",
                "The disk refused that: {cause}. Whatever has arrived is kept.",
                cause=str(error.strerror),
            )
        ) from error
