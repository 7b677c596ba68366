"""Writing a file so that a failure leaves the old one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """As `Path.write_bytes`, but on a full disk or a crash the file is as it was. Raises OSError.

    A `private` file, such as a key, is readable by this user alone, and replaces whatever had its name.
    """
    if not private and path.exists() and not path.is_file():
        path.write_bytes(content)  # A pipe or a device has nothing to lose, and must stay one.
        return
    with replacing(path, private=private) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """An empty draft to fill, which is synced to disk and takes the file's place unless the block fails.

    The file keeps its permissions, and a link goes on pointing at it, unless it is `private`.
    """
    if not private:
        path = Path(os.path.realpath(path))
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = path.with_name(f".tableside-{secrets.token_hex(4)}.part")
    draft.touch(mode=0o600 if private else 0o666, exist_ok=False)
    try:
        if not private:
            with suppress(OSError):  # There is no old file, or the disk has no permissions.
                shutil.copymode(path, draft)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
