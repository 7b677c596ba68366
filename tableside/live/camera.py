"""The dashboard's camera: one thread feeds the table from the chosen source, and restarts it on errors."""

import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from msgspec.structs import replace

from referee.messages import Message
from referee.sighting import Corners, Sighting, Xy
from referee.store.store import StoreError
from tableside.live.pacing import STUCK_S, Pacer, TablePace
from tableside.live.saved_state import SavedState
from tableside.live.table import LiveTable
from tableside.live.video_file import VideoFile
from vision import sources
from vision.geometry import check_corners
from vision.sources import Footage, Frame, PushedFrames, Source, SourceError, encode_jpeg
from web.ports.camera import CameraState, Picture
from web.ports.errors import ConflictError

_PICTURE_PX = 960  # The live picture is only looked at, and may be crossing a crowded Wi-Fi.
_PICTURE_QUALITY = 70
_DROP_S = 3.0  # Between two frames of a live source.
_RESTART_S = 1.0
_ENDED = Message("camera.video_ended", "The video has ended.")
_SLOWED = Message(
    "camera.slowed",
    "The computer cannot keep up, so it looks less often at tables where nothing is happening. "
    "What it misses is marked in the record.",
)
_VISION = Message("part.vision", "Reading the picture")


class LiveCamera:
    """web.ports.camera.Camera says what each of the dashboard's calls promises."""

    def __init__(
        self,
        table: LiveTable,
        saved: SavedState,
        pacer: Pacer | None = None,
        is_in_use: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`pacer` is that of all the tables. `is_in_use` says whether any of them has that webcam."""
        self._table, self._saved, self._pacer, self._is_in_use = table, saved, pacer or Pacer(), is_in_use
        self._lock = threading.Condition()
        self._is_closed = False
        self._source: Source | None = None
        self._video: VideoFile | None = None  # As the command line gave it.
        self._new_demo: Callable[[], object] | None = None
        self._phone: str | None = None
        self._corners: Corners | None = None
        self._corners_for: tuple[int, int] | None = None  # The size of the picture that they were given for.
        self._latest: tuple[str, Frame, Sighting] | None = None
        self._picture: Picture | None = None
        self._start_thread()

    def open(self, name: str | None = None, corners: Corners | None = None) -> None:
        """Start as the command line says: with any source, files included, or else as the table was left."""
        remembered, size = self._remembered(), None
        if name in (None, remembered) and not corners:
            corners, size = self._saved.now.corners, self._saved.now.corners_for
        if name is None or name in ("", "phone"):
            source = self._live(remembered if name is None else name)
        else:
            source = sources.open_source(name, paced=True, report=self._report)
        if name and isinstance(source, Footage):
            self._video = VideoFile(name, self._saved)
        else:
            self._remember(remembered if name is None else name, corners, size)
        self._use(source, corners and check_corners(corners), size)

    def play_demo(self, new_match: Callable[[], object]) -> None:
        """Say that the video is the demo, and play it. `new_match` brings a fresh match to the table."""
        self._new_demo = new_match
        self.choose("demo")

    def found(self) -> dict[int, str]:
        in_use = self._table.now.camera  # Some systems will not open a camera twice, even to list it.
        return (
            {int(in_use.source): str(in_use.name)} if in_use.source.isdecimal() else {}
        ) | sources.list_cameras()

    def choose(self, source: str, phone: str | None = None) -> None:
        if source == "demo" and self._new_demo:
            self._new_demo()
            source = "file"
        with self._lock:
            if source == "file" and self._video:
                if not isinstance(self._source, Footage):
                    self._use(self._video.open(None), None)
                self._table.tell(is_demo=self._new_demo is not None)
            elif source != self._saved.now.source or isinstance(self._source, Footage):
                if source.isdecimal() and self._is_in_use(source):
                    raise ConflictError(Message("camera.at_another_table", "Another table has that camera."))
                opened = self._live(source)
                self._remember(source, None, None)
                self._use(opened, None)
            self._phone = phone or self._phone

    def receive(self, jpeg: bytes, phone: str) -> None:
        with self._lock:
            source = self._source
            self._phone = self._phone or phone  # After a restart, the phone that was filming carries on.
            if not isinstance(source, PushedFrames) or phone != self._phone:
                raise ConflictError(Message("camera.taken_over", "Another camera has taken over."))
        source.push(jpeg)

    def set_corners(self, corners: Sequence[Xy] | None) -> None:
        checked = None if corners is None else check_corners(corners)
        with self._lock:
            self._give_corners(checked, self._latest[2].size_px if checked and self._latest else None)

    def picture(self, version: str, timeout_s: float) -> Picture | None:
        def newer() -> tuple[str, Frame, Sighting] | None:
            return self._latest if self._latest and self._latest[0] != version else None

        with self._lock:
            self._lock.wait_for(lambda: newer() or self._is_closed, timeout_s)
            latest, picture = newer(), self._picture
        if latest is None:
            return None
        newest, frame, sighting = latest
        if picture is None or picture.version != newest:  # Encoded only for somebody who is watching.
            jpeg = encode_jpeg(frame.image, _PICTURE_PX, _PICTURE_QUALITY)
            self._picture = picture = Picture(newest, jpeg, sighting)
        return picture

    def check(self) -> None:
        """Say if the computer is behind, and replace a watcher that hangs. Call it now and then."""
        with self._lock:
            source = self._source
            self._table.tell(slowed=_SLOWED if source and self._pacer.is_behind else None)
            if self._pace.is_stuck and not self._is_closed:
                self._table.report_error(_VISION, TimeoutError(f"one frame took over {STUCK_S:g} seconds"))
                self._table.watcher = type(self._table.watcher)()
                self._renew(source)
                self._start_thread()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._use(None, None)
        self._thread.join(STUCK_S)

    def _start_thread(self) -> None:
        """Any earlier one ends as soon as it can, and follows nothing more."""
        self._pace = TablePace(self._pacer)
        self._thread = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._thread.start()

    @property
    def _is_abandoned(self) -> bool:
        return threading.current_thread() is not self._thread

    def _remembered(self) -> str:
        source, name = self._saved.now.source or "", self._saved.now.camera_name
        # A Mac numbers its cameras anew whenever one is plugged in.
        return str(sources.find_camera(int(source), name)) if source.isdecimal() and name else source

    def _remember(self, source: str, corners: Corners | None, size: tuple[int, int] | None) -> None:
        is_known = source == self._saved.now.source and self._saved.now.camera_name
        name = is_known or (sources.list_cameras().get(int(source)) if source.isdecimal() else None)
        self._saved.update(source=source, camera_name=name, corners=corners, corners_for=size)

    def _give_corners(self, corners: Corners | None, size: tuple[int, int] | None) -> None:
        if not isinstance(self._source, Footage):
            self._saved.update(corners=corners, corners_for=size)
        self._corners, self._corners_for = corners, size
        self._table.tell(corners_by_hand=corners is not None)

    def _live(self, source: str) -> Source | None:
        """Opens a live source. Never a file: nobody on the network may be shown this computer's files."""
        if not source:
            return None
        if source == "phone":
            return PushedFrames(self._report)
        if source.isdecimal() and len(source) <= 2:
            return sources.LocalCamera(int(source), self._report)
        return sources.Stream(source, self._report)

    def _use(
        self, source: Source | None, corners: Corners | None, size: tuple[int, int] | None = None
    ) -> None:
        with self._lock:
            if self._source:
                self._source.close()
            self._source, self._phone, self._latest = source, None, None
            self._corners, self._corners_for = corners, size
            state = CameraState(_kind(source), source.name, source.problem) if source else CameraState()
            self._table.show_camera(
                replace(state, corners_by_hand=corners is not None, is_demo=self._new_demo is not None)
            )
            self._lock.notify_all()
            if not self._is_closed and (source is None or source.problem):
                self._table.lose_picture()

    def _reopen(self, source: Source, again: Callable[[], Source | None]) -> Source | None:
        """Put a fresh source in place of one that is spent, unless another has been chosen meanwhile."""
        source.close()
        fresh = again()
        with self._lock:
            if self._source is not source:
                return None
            self._source = fresh
            return fresh

    def _report(self, _: object) -> None:
        with self._lock:
            self._table.tell(problem=(problem := self._source.problem if self._source else None))
            if problem:
                self._table.lose_picture()

    def _supervise(self) -> None:
        while not self._is_abandoned:
            with self._lock:
                self._lock.wait_for(lambda: self._source or self._is_closed)
                if (source := self._source) is None:
                    return
            try:
                if isinstance(source, Footage) and self._video:
                    self._play(source, self._video)
                else:
                    self._watch(source)
                    if self._source is source:
                        raise RuntimeError(f"{source.name} stopped giving frames")
            except Exception as error:
                self._table.report_error(Message("part.camera", "The camera"), error)
                self._restart()

    def _restart(self) -> None:
        with self._lock:
            source = self._source
            if self._lock.wait_for(lambda: self._source is not source, _RESTART_S):
                return
        self._renew(source)

    def _renew(self, source: Source | None) -> None:
        if source and not isinstance(source, Footage):  # A video is opened afresh in any case.
            self._reopen(source, lambda: self._live(self._saved.now.source or ""))

    def _play(self, source: Source, video: VideoFile) -> None:
        """Follow the video for the match at the table, from where that match's record of it ends."""
        table, match_id, ending = self._table, self._table.now.match_id, _ENDED

        def is_current() -> bool:
            return self._source is source and table.now.match_id == match_id

        def wait_while(condition: Callable[[], object]) -> None:
            while is_current() and condition():
                table.wait(table.now.version, 0.2)

        def is_guiding() -> bool:
            return table.now.guidance is not None and not table.now.guidance.is_over

        def after_frame(t: float) -> bool:
            if table.now.match_id == match_id:
                video.note(table.now, t)
            # It stays on its first frame until there is a match, and cannot put its own board back.
            # New corners take one more frame, to show what they find.
            corners = self._corners
            wait_while(lambda: self._corners == corners and (match_id is None or is_guiding()))
            return is_current()

        try:
            if (fresh := self._reopen(source, lambda: video.open(match_id))) is None:
                return
            source = fresh
            table.tell(problem=None)
            has_frames = self._watch(source, after_frame)
        except SourceError as error:
            ending, has_frames = error.message, True
        if is_current() and not self._is_abandoned:
            with suppress(StoreError):  # The table shows it.
                if has_frames:
                    table.finish()
            video.note(table.now, None)
            table.tell(problem=ending)
            wait_while(lambda: True)

    def _watch(self, source: Source, go_on: Callable[[float], bool] = lambda _: True) -> bool:
        """Give the table each frame while `go_on` allows. Returns whether there was any."""
        last_t, given = -inf, None
        self._table.interrupt()
        self._table.watcher.set_corners(None)
        self._table.watcher.speed = source.speed
        for frame in source:
            size = (frame.image.shape[1], frame.image.shape[0])
            with self._lock:
                if self._source is not source:
                    break
                if self._corners and self._corners_for != size:  # As when a phone is turned on its side.
                    self._give_corners(*((None, None) if self._corners_for else (self._corners, size)))
                corners, latest = self._corners, self._latest
            is_dropped = frame.t - last_t > _DROP_S and not isinstance(source, Footage)
            if is_dropped or corners != given or (latest and latest[1].image.shape != frame.image.shape):
                self._table.interrupt()
            if corners != given:
                self._table.watcher.set_corners(given := corners)
            last_t = frame.t
            self._see(source, frame, given)
            if self._is_abandoned or not go_on(frame.t):
                break
        return last_t > -inf

    def _see(self, source: Source, frame: Frame, corners: Corners | None) -> None:
        pace, watcher = self._pace, self._table.watcher
        try:
            with pace.timed():
                with pace.looking():
                    sighting = watcher.look(frame.image, frame.t)
                if self._is_abandoned:
                    return
                with suppress(StoreError):  # The table shows it, and tries again.
                    self._table.follow(sighting, frame.image, pace.see(sighting))
        except Exception as error:  # Skip the frame, and go on with the next.
            self._table.report_error(_VISION, error)
            watcher.set_corners(corners)
            self._table.interrupt()
            return
        match = self._table.now.match
        source.least_apart_s = pace.least_apart_s(is_in_play=match is not None and not match.is_over)
        with self._lock:
            if self._source is source:
                self._latest = (secrets.token_hex(4), frame, sighting)
                self._lock.notify_all()
                advice = tuple(each.message for each in sighting.advice)
                self._table.tell(advice=advice, board_found=sighting.corners is not None)


def _kind(source: Source) -> str:
    if isinstance(source, sources.LocalCamera):
        return str(source.index)
    return (
        "phone" if isinstance(source, PushedFrames) else "file" if isinstance(source, Footage) else "stream"
    )
