"""The dashboard's camera: one thread feeds the table from whichever source is chosen."""

import logging
import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.record.store import StoreError
from referee.sighting import Corners, Sighting, Xy
from tableside.memory import Memory
from tableside.table import Table
from vision import sources
from vision.geometry import check_corners
from vision.sources import Footage, Frame, PushedFrames, Source, SourceError, encode_jpeg
from web.table import CameraState, ConflictError, Picture

_PICTURE_PX = 960  # The live picture is only looked at, and may be crossing a crowded Wi-Fi.
_PICTURE_QUALITY = 70

_log = logging.getLogger(__name__)


class LiveCamera:
    """web.table.Camera says what each of the dashboard's calls promises."""

    def __init__(self, table: Table, memory: Memory) -> None:
        self._table = table
        self._memory = memory
        self._lock = threading.Condition()
        self._is_closed = False
        self._source: Source | None = None
        self._phone: str | None = None
        self._corners: Corners | None = None
        self._latest: tuple[str, Frame, Sighting] | None = None
        self._picture: Picture | None = None
        self._clock = 0.0  # Keeps rising when one source follows another.
        self._has_failed = False
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._thread.start()

    def open(self, name: str | None = None, corners: Corners | None = None) -> None:
        """Start as the command line says: with any source, files included, or else as the table was left."""
        remembered = self._memory.recall("source") or ""
        if name in (None, remembered):
            corners = corners or self._memory.recall("corners")
        if name is None or name in ("", "phone"):
            source = self._live(remembered if name is None else name)
        else:
            source = sources.open_source(name, paced=True, report=self._report)
        if not isinstance(source, Footage):
            self._memory.remember(source=remembered if name is None else name, corners=corners)
        self._use(source, corners and check_corners(corners))

    def found(self) -> dict[int, str]:
        in_use = self._table.now.camera  # Some systems will not open a camera twice, even to list it.
        return (
            {int(in_use.source): in_use.name} if in_use.source.isdecimal() else {}
        ) | sources.list_cameras()

    def choose(self, source: str, phone: str | None = None) -> None:
        with self._lock:
            is_same = source == self._memory.recall("source") and not isinstance(self._source, Footage)
            if not is_same:
                opened = self._live(source)
                self._memory.remember(source=source, corners=None)
                self._use(opened, None)
            self._phone = phone or self._phone

    def receive(self, jpeg: bytes, phone: str) -> None:
        with self._lock:
            source = self._source
            self._phone = self._phone or phone  # After a restart, the phone that was filming carries on.
            if not isinstance(source, PushedFrames) or phone != self._phone:
                raise ConflictError("Another camera has taken over.")
        source.push(jpeg)

    def set_corners(self, corners: Sequence[Xy] | None) -> None:
        checked = None if corners is None else check_corners(corners)
        with self._lock:
            if not isinstance(self._source, Footage):
                self._memory.remember(corners=checked)
            self._corners = checked
            self._tell(corners_by_hand=checked is not None)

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

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._use(None, None)
        self._thread.join()

    def _live(self, source: str) -> Source | None:
        """Never a file: nobody on the network may have this computer's files shown to them."""
        if not source:
            return None
        if source == "phone":
            return PushedFrames(self._report)
        if source.isdecimal() and len(source) <= 2:
            return sources.Camera(int(source), self._report)
        return sources.Stream(source, self._report)

    def _use(self, source: Source | None, corners: Corners | None) -> None:
        with self._lock:
            if self._source:
                self._source.close()
            self._source, self._corners, self._phone, self._latest = source, corners, None, None
            state = CameraState(_kind(source), source.name, source.problem) if source else CameraState()
            self._table.show_camera(replace(state, corners_by_hand=corners is not None))
            self._lock.notify_all()

    def _report(self, _: str | None) -> None:
        with self._lock:
            self._tell(problem=self._source.problem if self._source else None)

    def _tell(self, **changes: Any) -> None:
        self._table.show_camera(replace(self._table.now.camera, **changes))

    def _run(self) -> None:
        source = None
        while True:
            with self._lock:
                while self._source is source and not self._is_closed:
                    self._lock.wait()
                if self._is_closed:
                    return
                source = self._source
            if source:
                self._watch(source)

    def _watch(self, source: Source) -> None:
        began, ending = self._clock + 1, "The video has ended."
        corners = self._corners
        self._table.watcher.set_corners(corners)
        try:
            for t, image in source:
                if corners != self._corners:
                    self._table.watcher.set_corners(corners := self._corners)
                self._clock = began + t
                self._see(source, Frame(self._clock, image))
                # A video stays on its first frame until there is a match to follow.
                while isinstance(source, Footage) and self._source is source and not self._table.now.match:
                    self._table.wait(self._table.now.version, 0.2)
        except SourceError as error:
            ending = str(error)
        with self._lock:
            if self._source is source:
                with suppress(StoreError):  # The table shows it.
                    self._table.finish()
                self._tell(problem=ending)

    def _see(self, source: Source, frame: Frame) -> None:
        try:
            sighting = self._table.see(frame)
        except StoreError:  # The table shows it, and tries again.
            return
        except Exception:  # One frame that cannot be followed must not end the evening.
            if not self._has_failed:
                _log.exception("A frame could not be followed; carrying on with the next.")
            self._has_failed = True
            return
        with self._lock:
            if self._source is source:
                self._latest = (secrets.token_hex(4), frame, sighting)
                self._lock.notify_all()
                self._tell(advice=sighting.advice, board_found=sighting.corners is not None)


def _kind(source: Source) -> str:
    if isinstance(source, sources.Camera):
        return source.name.removeprefix("camera ")
    return (
        "phone" if isinstance(source, PushedFrames) else "file" if isinstance(source, Footage) else "stream"
    )
