"""The table: frames go in, the follower turns them into events, and the store keeps them."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf
from typing import Any, Protocol

from cv2.typing import MatLike
from msgspec import structs

from referee.board.layout import LAYOUTS
from referee.board.of_match import layout_of
from referee.events import Replayed
from referee.follow import Follower
from referee.messages import Message
from referee.record.match import Match
from referee.sighting import Corners, Sighting
from referee.store.store import DamagedMatchError, StoreError
from tableside.live.error_reporter import ErrorReporter
from tableside.live.live_match import LiveMatch
from tableside.live.mismatch import MismatchDetector
from tableside.live.put_back import NOW, PutBack
from tableside.live.saved_state import SavedState
from tableside.matches import MOVED_ON, StoredMatches
from vision.checkers.places import Places
from vision.sources import Frame
from web.ports.camera import CameraState
from web.ports.errors import ConflictError, NoSuchMatchError
from web.ports.table import Snapshot

_TAP_WAITS_S = 0.25  # For the frame that is being followed. A slower one is given up, and the tap goes first.
# How long "The board is right" is shown. If no checker had to move, an earlier turn is probably wanted.
_PUT_RIGHT_S, _WAS_RIGHT_S = 3.0, 30.0

_log = logging.getLogger(__name__)


class FrameReader(Protocol):
    speed: float

    def look(self, frame_bgr: MatLike, t: float, /) -> Sighting: ...

    def last_look(self, frame_bgr: MatLike, /) -> Sighting | None: ...

    def places(self) -> Places | None: ...

    def set_corners(self, corners: Corners | None, /) -> None: ...


class LiveTable:
    """Nothing is shown in `now` until it is on disk. One thread calls the camera's side; any, the rest."""

    def __init__(
        self,
        matches: StoredMatches,
        watcher: FrameReader,
        memory: SavedState | None = None,
        on_sighting: Callable[[Sighting], object] | None = None,
    ) -> None:
        """`on_sighting` is given all that the follower is."""
        self.watcher = watcher
        self.matches, self._store, self._album = matches, matches.store, matches.archive
        self._memory, self._on_sighting = memory or SavedState(), on_sighting
        self._mishaps = ErrorReporter()
        self._stepping = threading.Lock()  # Held while the follower works. Taken before the others.
        self._lock = threading.RLock()  # For the record. Never held while following or packing a picture.
        self._news = threading.Condition()  # For `now`, and held for nothing else.
        self._is_closed = False
        self._last_image: MatLike | None = None
        self._sitting: LiveMatch | None = None
        self._latest: tuple[Sighting, Places | None] | None = None
        self._right_until: tuple[float, Match | None] = -inf, None  # Or until that record changes.
        self.now = Snapshot(_new_version())
        matches.add_table(self)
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
        sighting, self._last_image = self.watcher.look(frame.image, frame.t), frame.image
        self.follow(sighting, frame.image)
        return sighting

    def follow(self, sighting: Sighting, image: MatLike | None = None) -> None:
        """As `see`, for a frame that has been looked at already. With no image there are no pictures."""
        if self.now.camera.mishap and self._mishaps.is_over():
            self.tell(mishap=None)
        places = self.watcher.places() if image is not None and sighting.corners else None
        with self._lock:
            if (sitting := self._sitting) is None:
                return
            sighting = sitting.on_the_clock(sighting)
            self._latest = sighting, places
            is_followed = not self._is_guiding(sitting, sighting, places)
            seen, sighting = sighting, sitting.left_lying.hidden_from(sighting)
        if image is not None and (not sitting.match.is_over or sitting.match.questions):
            with self._keeping_pictures():
                still = sitting.reel.see(image, seen, places, time.time() if self._is_live else None)
                self._album.add(sitting.match_id, sighting, still, is_followed)
        if is_followed:
            if self._on_sighting:
                self._on_sighting(sighting)
            self._step(sitting, lambda follower, match: follower.see(sighting, match))

    def interrupt(self) -> None:
        """Frames were lost, or the camera has changed: the next one does not follow from the last."""
        if sitting := self._sitting:
            sitting.is_interrupted = True

    def finish(self) -> None:
        """Settle the last turn, at the end of footage."""
        image, self._last_image = self._last_image, None
        if image is not None and (sighting := self.watcher.last_look(image)):
            self.follow(sighting, image)
        self._album.flush()
        if sitting := self._sitting:
            self._step(sitting, Follower.finish)

    def flush(self) -> None:
        """Write out the latest pictures and sightings."""
        self._album.flush()

    def show_camera(self, camera: CameraState) -> None:
        self._show(camera=camera)

    def tell(self, **changes: Any) -> None:
        """Change some of what is shown about the camera."""
        with self._news:
            self._show(camera=structs.replace(self.now.camera, **changes))

    def mishap(self, part: Message, error: Exception) -> None:
        """Log a fault of our own, and say at the table that this part has been started again."""
        self.tell(mishap=self._mishaps.note(part, error))

    @property
    def _is_live(self) -> bool:
        return self.now.camera.source not in ("", "file")

    @contextmanager
    def _keeping_pictures(self) -> Iterator[None]:
        """The record does not wait on its pictures."""
        try:
            yield
        except Exception as error:
            self.mishap(Message("part.pictures", "Keeping pictures"), error)

    def _step(self, sitting: LiveMatch, step: Callable[[Follower, Match], Match]) -> None:
        with self._stepping:
            follower, before = sitting.follower, sitting.match
            try:
                if sitting.is_interrupted:
                    sitting.is_interrupted = False
                    follower.interrupt()
                match, known = step(follower, before), len(before.events)
            except Exception as error:  # All that it must not forget is on record, so another takes over.
                sitting.follower, match, known = Follower(), before, len(before.events)
                self.mishap(Message("part.follower", "Following the game"), error)
            photos = {}
            if new := dict(enumerate(match.events[known:], known)):
                with self._keeping_pictures():
                    photos = sitting.reel.photos(new, layout_of(match) or LAYOUTS[0])
                match = match.timed(known, time.time()) if self._is_live else match
            with self._lock:
                if sitting is not self._sitting:
                    return
                if new and (sitting.match is not before or sitting.put_back):
                    sitting.follower = Follower()  # A tap came first, so what it believes was never written.
                elif new:
                    sitting.match = match
                    sitting.unsaved_photos |= photos
                self._save()

    def _save(self) -> None:
        if (sitting := self._sitting) is None or sitting.match is self.now.match:
            return
        try:
            self._store.save(sitting.match_id, sitting.match, sitting.unsaved_photos)
        except StoreError as error:
            self._show(trouble=error.message)
            raise
        sitting.unsaved_photos = {}
        self._show(match=sitting.match, trouble=None)

    # Putting the board back

    def _is_guiding(self, sitting: LiveMatch, sighting: Sighting, places: Places | None) -> bool:
        if sitting.put_back is None and self._is_live and sitting.parting.is_resumed(sighting, sitting.match):
            sitting.put_back = PutBack(sitting.match, NOW)
        if (put_back := sitting.put_back) is None:
            if self._is_live:
                sitting.parting.see(sighting, sitting.match)
            is_shown = sighting.t < self._right_until[0] and sitting.match is self._right_until[1]
            self._show(offer=sitting.parting.offer, guidance=self.now.guidance if is_shown else None)
            return False
        put_back.see(sighting, places)
        if put_back.is_finished:
            self._end_guidance(sitting, put_back, put_back.played_on(True, time.time()))
            shown_s = _PUT_RIGHT_S if put_back.guidance.arrows else _WAS_RIGHT_S
            self._right_until = sighting.t + shown_s, sitting.match
            self._show(guidance=replace(put_back.guidance, is_over=True))
        elif put_back.is_ignored:
            self.stop_guiding()
        else:
            self._show(guidance=put_back.guidance, offer=None)
        return sitting.put_back is not None

    def _start_guidance(self, sitting: LiveMatch, key: str | None) -> None:
        put_back = sitting.put_back = PutBack(sitting.match, key)
        if self._latest:
            put_back.see(*self._latest)
        self._show(guidance=put_back.guidance, offer=None)

    def _end_guidance(self, sitting: LiveMatch, put_back: PutBack, match: Match) -> None:
        """The follower saw none of it, and starts afresh from the record."""
        sitting.put_back, sitting.match, sitting.follower = None, match, Follower()
        sitting.left_lying, sitting.parting = put_back.left_lying(match.roll), MismatchDetector(sitting.t)

    def put_back(self, match_id: int, key: str | None) -> None:
        with self._at_the_table(match_id) as sitting:
            self._start_guidance(sitting, key)

    def turn_board(self) -> None:
        with self._lock:
            if self._sitting and (put_back := self._sitting.put_back):
                put_back.turn_round()
                self._show(guidance=put_back.guidance)

    def play_on(self, match_id: int, revision: int, key: str, keep_roll: bool) -> None:
        with self._at_the_table(match_id) as sitting:
            put_back = sitting.put_back
            if put_back is None or (put_back.key, len(sitting.match.events)) != (key, revision):
                raise ConflictError(MOVED_ON)
            match = put_back.played_on(keep_roll, time.time())
            if match is not sitting.match:
                self._store.save(match_id, match)
            self._end_guidance(sitting, put_back, match)
            self._show(match=match, guidance=None)

    def stop_guiding(self) -> None:
        with self._lock:
            if (sitting := self._sitting) and sitting.put_back:
                self._end_guidance(sitting, sitting.put_back, sitting.match)
            self._show(guidance=None)

    @contextmanager
    def _at_the_table(self, match_id: int) -> Iterator[LiveMatch]:
        with self._between_frames():
            if self._sitting is None or self._sitting.match_id != match_id:
                self.matches.match(match_id)
                raise ConflictError(
                    Message(
                        "table.other_match",
                        "That match is not at the table. Choose Play on in its review first.",
                    )
                )
            yield self._sitting

    # The dashboard's side; web.ports.table.Table and MatchHolder say what each of these promises.

    def wait(self, version: str, timeout_s: float) -> Snapshot:
        with self._news:
            self._news.wait_for(lambda: self.now.version != version or self._is_closed, timeout_s)
            return self.now

    def seat(self, match_id: int) -> None:
        with self.matches.lock, self._between_frames():
            match = self.matches.match(match_id)
            self._memory.remember(match=match_id)
            if match_id != self.now.match_id:
                self._sitting, self._latest = LiveMatch(match_id, match, self._album.last_t(match_id)), None
                self._show(match_id=match_id, match=match, guidance=None, offer=None)

    def change(self, change: Callable[[Match], Match]) -> Match:
        with self._between_frames():
            sitting = self._sitting
            assert sitting, "StoredMatches asks only the table that has the match"
            before = sitting.match
            match = sitting.match = change(before)
            self._show(match=match)
            is_replay = match.events[len(before.events) :] and isinstance(match.events[-1], Replayed)
            if sitting.put_back or (is_replay and self._is_live and self.now.camera.board_found):
                self._start_guidance(sitting, None)
            return match

    @contextmanager
    def unseating(self) -> Iterator[None]:
        with self._lock:
            yield
            self._sitting = None
            self._show(match_id=None, match=None, trouble=None, guidance=None, offer=None)

    def close(self) -> None:
        """Let go of everybody who is waiting."""
        with self._news:
            self._is_closed = True
            self._news.notify_all()
        self._album.flush()

    @contextmanager
    def _between_frames(self) -> Iterator[None]:
        """Hold the record, with all that the camera has followed on disk."""
        has_waited = self._stepping.acquire(timeout=_TAP_WAITS_S)
        try:
            with self._lock:
                self._save()
                yield
        finally:
            if has_waited:
                self._stepping.release()

    def _show(self, **changes: Any) -> None:
        with self._news:
            if any(getattr(self.now, name) != value for name, value in changes.items()):
                self.now = replace(self.now, version=_new_version(), **changes)
                self._news.notify_all()


def _new_version() -> str:
    return secrets.token_hex(6)
