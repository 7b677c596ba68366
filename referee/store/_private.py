"""Keeping the store's files from the computer's other accounts."""

import stat
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

_STORE_FILES = ("tableside.db*", "tableside-v*.db*", "tableside.reserve", "tableside.*lock", "table.lock")
# What else Tableside, or a file manager, puts in a data folder.
_OTHER_NAMES = (
    *("table.json", "address", "videos", "readings", "certificate.pem", "*-key", "scoreboard-readers"),
    *("tableside.wipe", ".tableside-*", ".DS_Store"),
)


def make_private(folder: Path, database: Path) -> None:
    """Make the folder and the database if need be, and close what is the store's to all but its owner.

    A folder that also holds other things keeps its own mode. Raises OSError only if it cannot be made.
    """
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(OSError):  # SQLite gives its log the mode of this file.
        database.touch(mode=0o600, exist_ok=False)
    with suppress(OSError):
        names = [path.name for path in folder.iterdir()]
        is_shared = bool(folder.stat().st_mode & stat.S_ISVTX) or not all(
            _is_among(name, _STORE_FILES + _OTHER_NAMES) for name in names
        )
        own = [folder / name for name in names if not is_shared or _is_among(name, _STORE_FILES)]
        own = [path for path in own if not path.is_symlink()]  # It may lead to what others share.
        for path in own if is_shared else (folder, *own):
            _close(path)


def _is_among(name: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _close(path: Path) -> None:
    with suppress(OSError):  # The disk may be read-only or have no modes, or the file be another's.
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & ~0o077)
