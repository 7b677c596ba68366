"""The stored matches. One that is at a table is read and changed through that table."""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol
from weakref import WeakValueDictionary

from referee.follow import has_moved_on
from referee.messages import Message
from referee.record.clock import timekeeper, wall
from referee.record.match import Match
from referee.store.listing import Listing
from referee.store.store import Store, UnknownMatchError
from tableside.pictures.archive import PictureArchive
from tableside.pictures.proofs import ArchivedProofs
from web.ports.errors import ConflictError, NoSuchMatchError
from web.ports.table import Snapshot

MOVED_ON = Message("match.moved_on", "The match has just moved on, so that was not entered. Look again.")


class MatchHolder(Protocol):
    """A live table, which has the latest state of its match."""

    @property
    def now(self) -> Snapshot: ...

    def change(self, match_id: int, change: Callable[[Match], Match]) -> Match | None:
        """Apply a change between two frames; it saves the match that it gives. None if the match has left."""

    def camera_t(self, wall_ms: int) -> float | None:
        """The time on the sightings' clock at that time of day; None with no live camera."""

    def unseating(self, match_id: int) -> AbstractContextManager[None]:
        """Hold the match still, and take it off the table if the block succeeds."""

    def disown(self, match_id: int) -> None:
        """The match, which may once have been here, has gone to another table."""


class StoredMatches:
    """Implements web.ports.matches.Matches."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.archive = PictureArchive(store)
        self.proofs = ArchivedProofs(store, self.archive)
        self._lock = threading.Lock()  # For these two.
        self._match_locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
        self._tables: tuple[MatchHolder, ...] = ()

    def add_table(self, table: MatchHolder) -> None:
        with self._lock:
            self._tables = (*self._tables, table)

    def remove_table(self, table: MatchHolder) -> None:
        with self._lock:
            self._tables = tuple(each for each in self._tables if each is not table)

    @contextmanager
    def seating(self, match_id: int, table: MatchHolder) -> Iterator[None]:
        """Hold the match while it is brought to that table. Raises ConflictError if it is at another."""
        with self._lock_of(match_id):
            if self._table_of(match_id) not in (None, table):
                raise ConflictError(Message("match.at_another_table", "That match is at another table."))
            yield
            for other in self._tables:
                if other is not table:
                    other.disown(match_id)

    def is_live(self, match_id: int) -> bool:
        return self._table_of(match_id) is not None

    def is_any_in_play(self) -> bool:
        return any(match and not match.is_over for match in (table.now.match for table in self._tables))

    def keep(self, match: Match) -> int:
        return self.store.create(match)

    def import_match(self, match: Match) -> tuple[int, bool]:
        return self.store.import_match(match)

    def match(self, match_id: int) -> Match:
        for now in (table.now for table in self._tables):
            if now.match and now.match_id == match_id:
                return now.match
        with _found(match_id):
            return self.store.load(match_id)

    def change(self, match_id: int, revision: int | None, change: Callable[[Match], Match]) -> Match:
        def saved(match: Match) -> Match:
            if revision is not None and has_moved_on(match, revision):
                raise ConflictError(MOVED_ON)
            changed = change(match)
            if table:
                changed = timekeeper.with_camera_time(match, changed, table.camera_t)
            changed = timekeeper.keep_time(match, changed, wall.now_ms())
            if not table:
                changed = timekeeper.put_away(changed, wall.now_ms())
            self.store.save(match_id, changed)
            return changed

        with self._lock_of(match_id):
            table = self._table_of(match_id)
            return (table.change(match_id, saved) if table else None) or saved(self.match(match_id))

    def listing(self) -> list[Listing]:
        return self.store.listing()

    def photo(self, match_id: int, event_id: int) -> bytes | None:
        return self.store.photo(match_id, event_id)

    def photographed(self, match_id: int) -> frozenset[int]:
        return self.store.photographed(match_id)

    def delete(self, match_id: int) -> None:
        with self._lock_of(match_id), _found(match_id):
            table = self._table_of(match_id)
            with table.unseating(match_id) if table else nullcontext():
                self.store.delete(match_id)
                self.archive.forget(match_id)

    def _lock_of(self, match_id: int) -> "threading.RLock":
        """Held to change or delete the match, or to bring it to a table. Taken before any lock of a table.

        Each match has its own, so that a tap which waits at one table holds up no other.
        """
        with self._lock:
            return self._match_locks.setdefault(match_id, threading.RLock())

    def _table_of(self, match_id: int) -> MatchHolder | None:
        return next((table for table in self._tables if table.now.match_id == match_id), None)


@contextmanager
def _found(match_id: int) -> Iterator[None]:
    try:
        yield
    except UnknownMatchError:
        raise NoSuchMatchError(Message("match.unknown", "There is no match {id}.", id=match_id)) from None
