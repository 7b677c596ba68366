"""The table: frames go in, the follower turns them into events, and the store keeps them."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Protocol

from cv2.typing import MatLike

from referee.follow import Follower
from referee.record.events import Rolled, Thrown
from referee.record.match import Match
from referee.record.store import DamagedMatchError, Listing, Store, StoreError, UnknownMatchError
from referee.sighting import Corners, Sighting
from tableside.memory import Memory
from tableside.photos import photograph
from vision.sources import Frame
from web.table import CameraState, ConflictError, NoSuchMatchError, Snapshot

_log = logging.getLogger(__name__)


class Watcher(Protocol):
    def look(self, frame_bgr: MatLike, t: float, /) -> Sighting: ...

    def set_corners(self, corners: Corners | None, /) -> None: ...


class Table:
    """Nothing is shown in `now` until it is on disk. One thread calls `see`; any may call the rest."""

    def __init__(self, store: Store, watcher: Watcher, memory: Memory | None = None) -> None:
        self.watcher = watcher
        self._store = store
        self._memory = memory or Memory()
        self._lock = threading.Condition()
        self._is_closed = False
        self._follower = Follower()
        # While the disk is full the camera goes on following, and this runs ahead of what is shown.
        self._followed: Match | None = None
        self._unsaved_photos: dict[int, bytes] = {}
        self._last_seen: tuple[MatLike, Sighting] | None = None
        # A throw may be reported only as its dice are snatched up.
        self._dice_seen: tuple[MatLike, Sighting] | None = None
        self.now = Snapshot(_new_version())
        self._resume()

    def _resume(self) -> None:
        """Go back to the match that was at the table, or else start with none and say why."""
        if loss := self._memory.loss(self._store):
            _log.warning("Warning: %s", loss)
            with suppress(StoreError):  # The number will be given to another match.
                self._memory.remember(match=None)
        elif (match_id := self._memory.recall("match")) is not None:
            try:
                self.seat(match_id)
            except NoSuchMatchError:
                pass
            except DamagedMatchError as error:
                _log.warning("Warning: the table is empty, as %s.", error)

    # The camera's side

    def see(self, frame: Frame) -> Sighting:
        """Follow one frame. After a StoreError the events are still held, and saved with a later frame."""
        sighting = self.watcher.look(frame.image, frame.t)
        self._last_seen = (frame.image, sighting)
        if sighting.dice:
            self._dice_seen = self._last_seen
        self._follow(lambda match: self._follower.see(sighting, match))
        return sighting

    def finish(self) -> None:
        """Settle the last turn, at the end of footage."""
        self._follow(self._follower.finish)

    def show_camera(self, camera: CameraState) -> None:
        if camera != self.now.camera:
            with self._lock:
                self._show(camera=camera)

    def _follow(self, step: Callable[[Match], Match]) -> None:
        with self._lock:
            if self._followed is None:
                return
            known = len(self._followed.events)
            self._followed = step(self._followed)
            new = self._followed.events[known:]
            seen = self._dice_seen if new and isinstance(new[0], Rolled | Thrown) else self._last_seen
            if new and seen:
                self._unsaved_photos |= dict.fromkeys(range(known, known + len(new)), photograph(*seen))
            self._save_followed()

    def _save_followed(self) -> None:
        if self._followed is self.now.match or self._followed is None or self.now.match_id is None:
            return
        try:
            self._store.save(self.now.match_id, self._followed, self._unsaved_photos)
        except StoreError as error:
            if str(error) != self.now.trouble:
                self._show(trouble=str(error))
            raise
        self._unsaved_photos = {}
        self._show(match=self._followed, trouble=None)

    # The dashboard's side; web.table.Table says what each of these promises.

    def wait(self, version: str, timeout_s: float) -> Snapshot:
        with self._lock:
            self._lock.wait_for(lambda: self.now.version != version or self._is_closed, timeout_s)
            return self.now

    def keep(self, match: Match) -> int:
        return self._store.create(match)

    def import_match(self, match: Match) -> tuple[int, bool]:
        return self._store.import_match(match)

    def seat(self, match_id: int) -> None:
        with self._lock:
            self._save_followed()
            match = self.match(match_id)
            self._memory.remember(match=match_id)
            if match_id != self.now.match_id:
                self._follower, self._followed = Follower(), match
                self._show(match_id=match_id, match=match)

    def change(self, match_id: int, revision: int, change: Callable[[Match], Match]) -> Match:
        with self._lock:
            self._save_followed()
            match = self.match(match_id)
            if revision != len(match.events):
                raise ConflictError("The match has just moved on, so that was not entered. Look again.")
            match = change(match)
            self._store.save(match_id, match)
            if match_id == self.now.match_id:
                self._followed = match
                self._show(match=match)
            return match

    def match(self, match_id: int) -> Match:
        now = self.now
        if now.match and match_id == now.match_id:
            return now.match
        with _found(match_id):
            return self._store.load(match_id)

    def matches(self) -> list[Listing]:
        return self._store.listing()

    def photo(self, match_id: int, event_id: int) -> bytes | None:
        return self._store.photo(match_id, event_id)

    def photographed(self, match_id: int) -> frozenset[int]:
        return self._store.photographed(match_id)

    def delete(self, match_id: int) -> None:
        with self._lock, _found(match_id):
            self._store.delete(match_id)
            if match_id == self.now.match_id:
                self._followed, self._unsaved_photos = None, {}
                self._show(match_id=None, match=None, trouble=None)

    def close(self) -> None:
        """Let go of everybody who is waiting."""
        with self._lock:
            self._is_closed = True
            self._lock.notify_all()

    def _show(self, **changes: Any) -> None:
        self.now = replace(self.now, version=_new_version(), **changes)
        self._lock.notify_all()


@contextmanager
def _found(match_id: int) -> Iterator[None]:
    try:
        yield
    except UnknownMatchError:
        raise NoSuchMatchError(f"There is no match {match_id}.") from None


def _new_version() -> str:
    return secrets.token_hex(6)
