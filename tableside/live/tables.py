"""The tables of one server, each with its own match, camera and file."""

import logging
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from referee.messages import InputError, Message
from referee.sighting import Corners, Sighting
from tableside.live.camera import LiveCamera
from tableside.live.pacing import Pacer
from tableside.live.saved_state import SavedState, added_tables
from tableside.live.table import FrameReader, LiveTable
from tableside.matches import StoredMatches
from web.ports.errors import NoSuchTableError
from web.ports.tables import MOST_TABLES, TOO_MANY_TABLES, ListedTable, table_name
from web.roles import FIRST_TABLE

_CHECK_EVERY_S = 1.0

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class RunningTable(ListedTable):
    table: LiveTable
    camera: LiveCamera
    saved: SavedState


class LiveTables:
    """Implements web.ports.tables.Tables."""

    def __init__(
        self,
        folder: Path,
        matches: StoredMatches,
        watcher: FrameReader,
        saved: SavedState,
        unpair: Callable[[int], object],
        on_sighting: Callable[[Sighting], object] | None = None,
    ) -> None:
        """`watcher`, `saved` and `on_sighting` are the first table's. Others get a watcher of its class."""
        self._folder, self._matches, self._new_watcher, self._unpair = folder, matches, type(watcher), unpair
        self._lock = threading.Lock()  # Held to add, rename or remove one.
        self._news = threading.Condition()
        self._version, self._closed, self._pacer = secrets.token_hex(6), threading.Event(), Pacer()
        added = added_tables(folder)
        # Replaced whole, so that it is read with no lock.
        self._tables = {FIRST_TABLE: self._started(saved, watcher, on_sighting)}
        self._tables |= {each.table_id: self._started(each, self._new_watcher()) for each in added}
        self._steward = threading.Thread(target=self._check_cameras, name="steward", daemon=True)
        self._steward.start()

    def open_cameras(self, source: str | None = None, corners: Corners | None = None) -> None:
        """Start each as it was left, or the first as the command line says."""
        first, *added = self.all()
        first.camera.open(source, corners)
        for each in added:
            try:
                each.camera.open()
            except InputError as error:  # Its file names an address or corners that cannot be used.
                _log.warning("Warning: %s has no camera: %s", each.name, error)

    def all(self) -> Sequence[RunningTable]:
        return list(self._tables.values())

    def one(self, table_id: int) -> RunningTable:
        if found := self._tables.get(table_id):
            return found
        raise NoSuchTableError(table_id)

    def add(self, name: str) -> RunningTable:
        with self._lock:
            free = [n for n in range(FIRST_TABLE, FIRST_TABLE + MOST_TABLES) if n not in self._tables]
            if not free:
                raise InputError(TOO_MANY_TABLES)
            saved = SavedState(self._folder, free[0])
            self._check_name(saved.table_id, name)
            self._unpair(saved.table_id)  # An earlier table's file may have been deleted by hand.
            saved.update(name=name)
            return self._list(self._started(saved, self._new_watcher()))

    def rename(self, table_id: int, name: str) -> RunningTable:
        with self._lock:
            renamed = self.one(table_id)
            self._check_name(table_id, name)
            renamed.saved.update(name=name)
            return self._list(replace(renamed, name=table_name(table_id, name)))

    def remove(self, table_id: int) -> None:
        with self._lock:
            removed = self.one(table_id)
            if table_id == FIRST_TABLE:
                raise InputError(Message("tables.first_stays", "The first table cannot be removed."))
            removed.table.remove()
            self._unpair(table_id)
            self._tables = {number: each for number, each in self._tables.items() if each is not removed}
            self._announce()
        removed.camera.close()

    def home_of(self, match_id: int) -> int:
        tables = self.all()
        has_it = (each.id for each in tables if each.table.now.match_id == match_id)
        had_it = (each.id for each in tables if match_id in each.saved.now.played)
        return next(has_it, None) or next(had_it, FIRST_TABLE)

    def wait(self, version: str, timeout_s: float) -> str:
        with self._news:
            self._news.wait_for(lambda: self._version != version or self._closed.is_set(), timeout_s)
            return self._version

    def close(self) -> None:
        """Stop the cameras, and let go of everybody who is waiting."""
        with self._news:
            self._closed.set()
            self._news.notify_all()
        self._steward.join()
        for each in self.all():
            each.camera.close()
            each.table.close()

    def _check_cameras(self) -> None:
        while not self._closed.wait(_CHECK_EVERY_S):
            self._pacer.review()
            for each in self.all():
                each.camera.check()

    def _is_in_use(self, webcam: str) -> bool:
        return any(each.table.now.camera.source == webcam for each in self.all())

    def _started(
        self, saved: SavedState, watcher: FrameReader, on_sighting: Callable[[Sighting], object] | None = None
    ) -> RunningTable:
        table = LiveTable(self._matches, watcher, saved, on_sighting, self._announce)
        name = table_name(saved.table_id, saved.now.name)
        camera = LiveCamera(table, saved, self._pacer, self._is_in_use)
        return RunningTable(saved.table_id, name, table, camera, saved)

    def _list(self, table: RunningTable) -> RunningTable:
        self._tables = dict(sorted((self._tables | {table.id: table}).items()))
        self._announce()
        return table

    def _check_name(self, table_id: int, name: str) -> None:
        others = (str(each.name).casefold() for each in self.all() if each.id != table_id)
        if str(shown := table_name(table_id, name)).casefold() in others:
            raise InputError(Message("tables.name_taken", "Another table is called {name}.", name=shown))

    def _announce(self) -> None:
        with self._news:
            self._version = secrets.token_hex(6)
            self._news.notify_all()
