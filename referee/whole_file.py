"""Writing a file so that a failure leaves the old one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """As `Path.write_bytes`, but on a full disk or a crash the file is as it was. Raises OSError."""
    if path.exists() and not path.is_file():  # A pipe or a device has nothing to lose, and must stay one.
        path.write_bytes(content)
        return
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty draft to fill, which takes the file's place, and its permissions, unless the block fails."""
    path = Path(os.path.realpath(path))  # A link goes on pointing at the file.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".tableside-{secrets.token_hex(4)}.part")
    draft.touch(exist_ok=False)
    try:
        with suppress(OSError):  # There is no old file, or the disk has no permissions.
            shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
