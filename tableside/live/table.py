"""The table: frames go in, the follower turns them into events, and the store keeps them."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Protocol

from cv2.typing import MatLike
from msgspec import structs

from referee.board.layout import LAYOUTS
from referee.board.of_match import layout_of
from referee.follow import Follower
from referee.messages import Message
from referee.record.clock import timekeeper, wall
from referee.record.match import Match
from referee.sighting import Corners, Sighting
from referee.store.store import DamagedMatchError, StoreError
from tableside.live.error_reporter import ErrorReporter
from tableside.live.guiding import asks_for_guidance
from tableside.live.live_match import LiveMatch
from tableside.live.saved_state import SavedState
from tableside.matches import MOVED_ON, StoredMatches
from vision.checkers.places import Places
from vision.sources import Frame
from web.ports.camera import CameraState
from web.ports.errors import ConflictError, NoSuchMatchError, NoSuchTableError
from web.ports.table import Snapshot

_TAP_WAITS_S = 0.25  # For the frame that is being followed. A slower one is given up, and the tap goes first.

_log = logging.getLogger(__name__)


class FrameReader(Protocol):
    speed: float

    def look(self, frame_bgr: MatLike, t: float, /) -> Sighting: ...

    def last_look(self, frame_bgr: MatLike, /) -> Sighting | None: ...

    def places(self) -> Places | None: ...

    def set_corners(self, corners: Corners | None, /) -> None: ...


class LiveTable:
    """Follows the seated match, and publishes it in `now` once it is on disk.

    One thread calls the camera's side. Any thread may call the rest.
    """

    def __init__(
        self,
        matches: StoredMatches,
        watcher: FrameReader,
        saved: SavedState | None = None,
        on_sighting: Callable[[Sighting], object] | None = None,
        on_news: Callable[[], object] = lambda: None,
    ) -> None:
        """`on_sighting` is given all that the follower is. `on_news` is called after each new snapshot."""
        self.watcher = watcher
        self.matches, self._store, self._archive = matches, matches.store, matches.archive
        self._saved, self._on_sighting, self._on_news = saved or SavedState(), on_sighting, on_news
        self._errors = ErrorReporter()
        self._stepping = threading.Lock()  # Held while the follower works. Taken before the others.
        self._lock = threading.RLock()  # For the record. Never held while following or packing a picture.
        self._news = threading.Condition()  # For `now`, and held for nothing else.
        self._is_closed = self._is_removed = False
        self._last_image: MatLike | None = None
        self._seated: LiveMatch | None = None
        self.now = Snapshot(_new_version())
        matches.add_table(self)
        self._resume()

    def _resume(self) -> None:
        """Go back to the match that was at the table, or else start with none and say why."""
        if loss := self._saved.loss(self._store):
            _log.warning("Warning: %s", loss)
            with suppress(StoreError):  # The number will be given to another match.
                self._saved.update(match=None, played=())
        elif (match_id := self._saved.now.match) is not None:
            try:
                self.seat(match_id)
            except (NoSuchMatchError, ConflictError):  # Deleted, or another table's file names it too.
                pass
            except DamagedMatchError as error:
                _log.warning("Warning: the table is empty, as %s.", error)

    # The camera's side

    def see(self, frame: Frame) -> Sighting:
        """Follow one frame. After a StoreError the events are still held, and saved with a later frame."""
        sighting, self._last_image = self.watcher.look(frame.image, frame.t), frame.image
        self.follow(sighting, frame.image)
        return sighting

    def follow(self, sighting: Sighting, image: MatLike | None = None, missed_s: float = 0) -> None:
        """As `see`, for a frame that has been looked at already. With no image there are no pictures.

        `missed_s` is the time before it in which the computer was too busy to look.
        """
        if self.now.camera.mishap and self._errors.is_over():
            self.tell(mishap=None)
        places = self.watcher.places() if image is not None and sighting.corners else None
        with self._lock:
            if (seated := self._seated) is None:
                return
            sighting = seated.on_the_clock(sighting)
            if played_on := seated.guiding.see(sighting, places, seated.match, self._is_live):
                seated.play_on(played_on)
            self._show_guiding(seated)
            is_followed = seated.guiding.put_back is None
            if not is_followed:
                seated.wait_out(sighting)
            seen, sighting = sighting, seated.guiding.left_lying.hidden_from(sighting)
        if image is not None and (not seated.match.is_over or seated.match.questions):
            with self._keeping_pictures():
                still = seated.frames.see(image, seen, places, time.time() if self._is_live else None)
                self._archive.add(seated.match_id, sighting, still, is_followed)
        if is_followed:
            if self._on_sighting:
                self._on_sighting(sighting)
            if missed_s:
                span = sighting.t - missed_s, sighting.t
                self._step(seated, lambda follower, match: follower.fall_behind(match, *span))
            self._step(seated, lambda follower, match: follower.see(sighting, match), sighting.t)

    def interrupt(self) -> None:
        """Frames were lost, or the camera has changed: the next one does not follow from the last."""
        if seated := self._seated:
            seated.is_interrupted = True

    def lose_picture(self) -> None:
        """The camera has stopped, or there is none. Any thread may say so."""
        if (seated := self._seated) and not seated.guiding.put_back:
            with suppress(StoreError):  # The table shows it.
                self._step(seated, Follower.lose_picture)

    def finish(self) -> None:
        """Settle the last turn, at the end of footage."""
        image, self._last_image = self._last_image, None
        if image is not None and (sighting := self.watcher.last_look(image)):
            self.follow(sighting, image)
        self.flush()
        if seated := self._seated:
            self._step(seated, Follower.finish)

    def flush(self) -> None:
        """Write out the latest pictures and sightings."""
        if seated := self._seated:
            self._archive.flush(seated.match_id)

    def show_camera(self, camera: CameraState) -> None:
        self._show(camera=camera)

    def tell(self, **changes: Any) -> None:
        """Change some of what is shown about the camera."""
        with self._news:
            self._show(camera=structs.replace(self.now.camera, **changes))

    def report_error(self, part: Message, error: Exception) -> None:
        """Log a fault of our own, and say at the table that this part has been started again."""
        self.tell(mishap=self._errors.note(part, error))

    @property
    def _is_live(self) -> bool:
        return self.now.camera.source not in ("", "file")

    @contextmanager
    def _keeping_pictures(self) -> Iterator[None]:
        """Reports any error in the block and goes on, so that the record survives a fault in its pictures."""
        try:
            yield
        except Exception as error:
            self.report_error(Message("part.pictures", "Keeping pictures"), error)

    def _step(
        self, seated: LiveMatch, step: Callable[[Follower, Match], Match], t: float | None = None
    ) -> None:
        """`t` is the time of the frame that the step follows, if it follows one."""
        with self._stepping:
            follower, before = seated.follower, seated.match
            try:
                if seated.is_interrupted:
                    seated.is_interrupted = False
                    follower.interrupt()
                match, known = step(follower, before), len(before.events)
            except Exception as error:  # A new follower takes over, and starts from the record.
                seated.follower, match, known, t = (
                    Follower(seated.watched_t),
                    before,
                    len(before.events),
                    None,
                )
                self.report_error(Message("part.follower", "Following the game"), error)
            photos = {}
            if new := dict(enumerate(match.events[known:], known)):
                with self._keeping_pictures():
                    photos = seated.frames.photos(new, layout_of(match) or LAYOUTS[0])
                match = match.timed(known, time.time()) if self._is_live else match
                match = timekeeper.keep_time(before, match, wall.now_ms())
            with self._lock:
                if seated is not self._seated:
                    return
                if new and (seated.match is not before or seated.guiding.put_back):
                    seated.play_on(seated.match)  # A tap came first, so what it believes was never written.
                else:
                    seated.watched_t = seated.watched_t if t is None else t
                    if new:
                        seated.match = match
                        seated.unsaved_photos |= photos
                self._save()

    def _save(self) -> None:
        if (seated := self._seated) is None or seated.match is self.now.match:
            return
        try:
            self._store.save(seated.match_id, seated.match, seated.unsaved_photos)
        except StoreError as error:
            self._show(trouble=error.message)
            raise
        seated.unsaved_photos = {}
        self._show(match=seated.match, trouble=None)

    # Putting the board back

    def put_back(self, match_id: int, key: str | None) -> None:
        with self._at_the_table(match_id) as seated:
            seated.guiding.start(seated.match, key)
            self._show_guiding(seated)

    def turn_board(self) -> None:
        with self._lock:
            if (seated := self._seated) and seated.guiding.put_back:
                seated.guiding.put_back.turn_round()
                self._show_guiding(seated)

    def play_on(self, match_id: int, revision: int, key: str, keep_roll: bool) -> None:
        with self._at_the_table(match_id) as seated:
            put_back = seated.guiding.put_back
            if put_back is None or (put_back.key, len(seated.match.events)) != (key, revision):
                raise ConflictError(MOVED_ON)
            match = put_back.played_on(keep_roll, time.time())
            if match is not seated.match:
                self._store.save(match_id, match)
            seated.guiding.end(match, seated.t)
            seated.play_on(match)
            self._show(match=match, guidance=None)

    def stop_guiding(self) -> None:
        with self._lock:
            if seated := self._seated:
                if seated.guiding.put_back:
                    seated.play_on(seated.match)
                seated.guiding.end(seated.match, seated.t)
                self._show_guiding(seated)

    def _show_guiding(self, seated: LiveMatch) -> None:
        guiding = seated.guiding
        self._show(guidance=guiding.guidance, offer=guiding.offer, put_right_at=guiding.right_at)

    @contextmanager
    def _at_the_table(self, match_id: int) -> Iterator[LiveMatch]:
        with self._between_frames():
            if self._seated is None or self._seated.match_id != match_id:
                self.matches.match(match_id)
                raise ConflictError(
                    Message(
                        "table.other_match",
                        "That match is not at the table. Choose Play on in its review first.",
                    )
                )
            yield self._seated

    # The dashboard's side; web.ports.table.Table and MatchHolder say what each of these promises.

    def wait(self, version: str, timeout_s: float) -> Snapshot:
        with self._news:
            self._news.wait_for(lambda: self.now.version != version or self._is_closed, timeout_s)
            return self.now

    def seat(self, match_id: int) -> None:
        with self.matches.seating(match_id, self), self._between_frames():
            if self._is_removed:
                raise NoSuchTableError(self._saved.table_id)
            match = self.matches.match(match_id)
            self._saved.seat(match_id)
            if match_id != self.now.match_id:
                self._put_away()
                self.flush()
                self._seated = LiveMatch(match_id, match, self._archive.last_t(match_id))
                self._show(match_id=match_id, match=match, guidance=None, offer=None, put_right_at=0)

    def disown(self, match_id: int) -> None:
        self._saved.disown(match_id)

    def change(self, match_id: int, change: Callable[[Match], Match]) -> Match | None:
        with self._between_frames():
            if (seated := self._seated) is None or seated.match_id != match_id:
                return None
            before = seated.match
            match = seated.match = change(before)
            self._show(match=match)
            is_wanted = asks_for_guidance(before, match)
            if seated.guiding.put_back or (is_wanted and self._is_live and self.now.camera.board_found):
                seated.guiding.start(match, None)
                self._show_guiding(seated)
            return match

    def camera_t(self, wall_ms: int) -> float | None:
        return self._seated.camera_t(wall_ms) if self._seated and self._is_live else None

    @contextmanager
    def unseating(self, match_id: int) -> Iterator[None]:
        with self._lock:
            yield
            if self.now.match_id == match_id:
                self._unseat()

    def remove(self) -> None:
        """End this table for good. Its match stays in the store; if that cannot be saved, nothing changes."""
        with self._between_frames():
            self._put_away()
            self._saved.delete()
            self._is_removed = True
            self.close()
            self._unseat()
        self.matches.remove_table(self)

    def _put_away(self) -> None:
        """Pause the clock of the match that is leaving the table."""
        if seated := self._seated:
            seated.match = timekeeper.put_away(seated.match, wall.now_ms())
            self._save()

    def _unseat(self) -> None:
        self._seated = None
        self._show(match_id=None, match=None, trouble=None, guidance=None, offer=None)

    def close(self) -> None:
        """Let go of everybody who is waiting."""
        with self._news:
            self._is_closed = True
            self._news.notify_all()
        self.flush()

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
                self._on_news()


def _new_version() -> str:
    return secrets.token_hex(6)
