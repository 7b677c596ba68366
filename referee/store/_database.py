"""The store's SQLite file: its upgrade, and keeping it usable on a full or read-only disk."""

import errno
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from referee.messages import Message, MessageError
from referee.store._private import make_private
from referee.store._wiping import Wiper, file_bytes
from referee.whole_file import replacing

# FULL syncs the write-ahead log at each commit, and fullfsync has a Mac empty the drive's own cache too.
# The log is kept short, and freed pages are not wiped, so that a deletion needs less room than the reserve.
_PRAGMAS = """
PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
PRAGMA wal_autocheckpoint = 64; PRAGMA secure_delete = FAST;
"""
_RESERVE_BYTES = 2**20
_WAIT_S = 10
_NO_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_NO_WRITING = (*_NO_ROOM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_READ_ONLY = Message(
    "store.read_only", "it is read-only; to change anything, copy the folder to a disk that can be written"
)
_CAUSES = {
    sqlite3.SQLITE_FULL: Message(
        "store.disk_full", "the disk is full; delete a match or free some space, and try again"
    ),
    sqlite3.SQLITE_IOERR: Message(
        "store.disk_failing", "the disk is full or failing; free some space and try again"
    ),
    sqlite3.SQLITE_BUSY: Message("store.busy", "another program is holding it; try again"),
    sqlite3.SQLITE_NOTADB: Message("store.not_a_store", "it is not a Tableside store"),
    sqlite3.SQLITE_CORRUPT: Message("store.damaged", "it is damaged; restore it from a backup"),
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Message(
        "store.cannot_open", "it cannot be opened or made; is the folder read-only?"
    ),
}


class StoreError(MessageError):
    """The store cannot do what was asked, and is unchanged. The message is one line for the user."""


@dataclass(frozen=True, slots=True)
class FormatChange:
    """How a store of one format becomes one of the next."""

    statements: tuple[str, ...] = ()
    keeps_copy: bool = False  # Of the file as it was, for a change that rewrites rows.


class Database:
    """May be shared between threads. Whatever goes wrong comes out as a StoreError."""

    def __init__(self, folder: Path, exclusive: bool, changes: Sequence[FormatChange]) -> None:
        """`changes[n]` takes format n to the next. Format 0 is an empty file."""
        self._path, self._reserve = folder / "tableside.db", folder / "tableside.reserve"
        self._changes = changes
        self._mutex = threading.Lock()
        self._table_lock = FileLock(folder / "table.lock", blocking=False, thread_local=False, mode=0o600)
        self._write_lock = FileLock(folder / "tableside.lock", _WAIT_S, thread_local=False, mode=0o600)
        self._wiper = Wiper(folder)
        self._db: sqlite3.Connection | None = None  # None while the disk lets nothing be written.
        self._may_write = True
        self._is_closed = False
        try:
            with self._explained():
                make_private(folder, self._path)
                if exclusive:
                    self._take_table()
            with self._connection() as db:
                self._prepare(db)
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        with self._mutex:
            if self._db and not self._is_closed and self._table_lock.is_locked and self._wiper.is_owed:
                with suppress(StoreError), self._write_locked():
                    self._wiper.wipe(self._db, however_large=True)
            self._is_closed = True
            if self._db:
                self._db.close()
            self._table_lock.release()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._connection() as db:
            db.execute("BEGIN")
            try:
                yield db
            finally:
                db.rollback()  # A commit would fail once a torn page has been met.

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """What the block writes is on disk, all or none, when it ends."""
        with self._connection() as db, self._write_locked():
            self._bring_up_to_date(db)
            with db:
                db.execute("BEGIN IMMEDIATE")
                yield db

    def remove(self, statements: Sequence[str], values: Mapping[str, object]) -> None:
        """Delete something in one transaction, even from a full disk. Its room is given back, and wiped."""
        try:
            self._remove(statements, values)
        except StoreError as error:
            code = error_code(error.__cause__)
            if code in _NO_ROOM:
                with self._explained():
                    self._reserve.unlink(missing_ok=True)
            elif code != sqlite3.SQLITE_CORRUPT:
                raise
            # Rows on a torn page cannot be reached. They are left, under an id that is never used again.
            self._remove(statements, values, cascade=code != sqlite3.SQLITE_CORRUPT)
        self._keep_reserve()

    def _remove(self, statements: Sequence[str], values: Mapping[str, object], cascade: bool = True) -> None:
        with self._connection() as db, self._write_locked():
            # Version 1 closed up the file within the deletion, which needs as much room as it frees.
            db.executescript(f"PRAGMA auto_vacuum = INCREMENTAL; PRAGMA foreign_keys = {int(cascade)}")
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    if not sum(db.execute(statement, values).rowcount for statement in statements):
                        return
                    self._wiper.owe()
            finally:
                db.execute("PRAGMA foreign_keys = ON")
            self._wiper.wipe(db)

    @property
    def owes_wipe(self) -> bool:
        return self._wiper.is_owed

    def wipe(self, however_large: bool = False) -> None:
        """Leave no trace of what a write has deleted."""
        with suppress(StoreError), self._connection() as db, self._write_locked():
            self._wiper.wipe(db, however_large)

    @contextmanager
    def _write_locked(self) -> Iterator[None]:
        """Keep other processes from writing or checkpointing meanwhile.

        Up to SQLite 3.51.2, a write and another connection's checkpoint at one instant can damage the file.
        """
        try:
            self._write_lock.acquire(poll_interval=0.002)
        except Timeout:
            raise _cannot_use(self._path, _CAUSES[sqlite3.SQLITE_BUSY]) from None
        except OSError:  # The disk is read-only or full, which SQLite will say if it matters.
            pass
        try:
            yield
        finally:
            self._write_lock.release()

    def _take_table(self) -> None:
        try:
            self._table_lock.acquire()
        except Timeout:
            raise StoreError(
                Message(
                    "store.in_use",
                    "another Tableside is already using {folder}: close it, or give this one its own --data",
                    folder=str(self._path.parent),
                )
            ) from None
        except OSError as error:
            if error.errno not in (errno.EROFS, errno.EACCES, errno.EPERM) or not self._path.exists():
                raise
            self._may_write = False

    def _prepare(self, db: sqlite3.Connection) -> None:
        version = format_version(db)
        if version > len(self._changes):
            raise StoreError(
                Message(
                    "store.newer",
                    "{path} was written by a newer Tableside: upgrade to open it",
                    path=str(self._path),
                )
            )
        if version == 0:
            with self._write_locked():
                db.execute("PRAGMA auto_vacuum = INCREMENTAL")
                self._bring_up_to_date(db)
        # The log lets others read while a table writes. With no room for that, or for the copy that an
        # upgrade keeps, the store is read as it is, and the next write tries the upgrade again.
        with suppress(sqlite3.OperationalError, OSError, StoreError):
            db.execute("PRAGMA journal_mode = WAL")
            self._keep_reserve()
            if version < len(self._changes):
                with self._write_locked():
                    self._bring_up_to_date(db)

    def _bring_up_to_date(self, db: sqlite3.Connection) -> None:
        if format_version(db) == len(self._changes):
            return
        with db:
            db.execute("BEGIN IMMEDIATE")
            version = format_version(db)  # Another process may have come first.
            changes = self._changes[version:]
            if not changes:
                return
            if version and any(change.keeps_copy for change in changes):
                self._keep_copy(db, self._path.with_name(f"tableside-v{version}.db"))
            for change in changes:
                for statement in change.statements:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(self._changes)}")

    def _keep_copy(self, db: sqlite3.Connection, copy: Path) -> None:
        if not os.access(self._path.parent, os.W_OK):
            raise _cannot_use(self._path, _READ_ONLY)
        needed = file_bytes(db) + _RESERVE_BYTES // 4
        if db is not self._db or shutil.disk_usage(copy.parent).free < needed:
            raise StoreError(
                Message(
                    "store.no_room_to_upgrade",
                    "the disk is too full to upgrade {path}, which keeps a copy of it: "
                    "free {megabytes} MB, or delete some matches, and try again",
                    path=str(self._path),
                    megabytes=needed // 10**6 + 1,
                )
            )
        with (
            replacing(copy, private=True) as draft,
            closing(self._connect()) as reader,
            closing(sqlite3.connect(draft)) as target,
        ):
            reader.backup(target)  # Page by page, so that a damaged match does not stop it.

    def _keep_reserve(self) -> None:
        """Hold some room in a file that can be given up, since deleting from a database takes room."""
        with suppress(OSError):
            held = self._reserve.stat().st_size if self._reserve.exists() else 0
            wanted = min(_RESERVE_BYTES, (held + shutil.disk_usage(self._path.parent).free) // 3)
            if wanted > held and self._may_write:
                self._reserve.touch(mode=0o600)
                with self._reserve.open("ab") as file:
                    file.write(os.urandom(wanted - held))  # Zeros take no room on a disk that compresses.

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._mutex, self._explained():
            if self._is_closed:
                raise _cannot_use(self._path, Message("store.closed", "it has been closed"))
            try:
                self._db = self._db or self._connect()
            except sqlite3.OperationalError as error:
                if error_code(error) not in _NO_WRITING:
                    raise
            if self._db:
                yield self._db
            else:
                with closing(self._connect_without_writing()) as db:
                    yield db

    def _connect_without_writing(self) -> sqlite3.Connection:
        """Even a reader shares the log's index through a file, unless it has the database to itself."""
        if os.access(self._path.parent, os.W_OK) and os.access(self._path, os.W_OK):
            return self._connect(alone=True)
        if self._path.with_name(f"{self._path.name}-wal").exists():  # Copied in use, or after a crash.
            return self._connect(f"mode=ro&vfs={_NO_LOCKS}", alone=True)
        return self._connect("immutable=1")

    def _connect(self, options: str = "", alone: bool = False) -> sqlite3.Connection:
        options = options or ("" if self._may_write else "mode=ro")
        name = f"{self._path.absolute().as_uri()}?{options}" if options else self._path
        db = sqlite3.connect(
            name, timeout=_WAIT_S, isolation_level=None, check_same_thread=False, uri=bool(options)
        )
        try:
            db.executescript(f"PRAGMA locking_mode = EXCLUSIVE;{_PRAGMAS}" if alone else _PRAGMAS)
            format_version(db)
        except sqlite3.Error:
            db.close()
            raise
        return db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(error_code(error), Message.verbatim(str(error)))
            raise _cannot_use(self._path, cause) from error
        except OSError as error:
            raise _cannot_use(self._path.parent, Message.verbatim(str(error.strerror))) from error


def _cannot_use(path: Path, cause: Message) -> StoreError:
    return StoreError(Message("store.cannot_use", "cannot use {path}: {cause}", path=str(path), cause=cause))


def format_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def error_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
