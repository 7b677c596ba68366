"""One match's footage, from its first byte to its place in the store."""

import shutil
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from referee.messages import Message
from referee.store.store import Store, StoreError
from tableside.child_process import ChildProcess
from tableside.host.awake import stay_awake
from tableside.videos.draft import copy_match
from tableside.videos.folder import Probe, ReadingProgress, VideoFolder, VideoOrder
from web.ports.videos import SentFile, Video, VideoState

_ENVIRONMENT = {
    # A playlist would have FFmpeg open whichever of this computer's files it names.
    "OPENCV_FFMPEG_CAPTURE_OPTIONS": "format_whitelist;mov,matroska,avi,mpegts,mpeg,asf,flv,ogg",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
    "OPENBLAS_NUM_THREADS": "1",
}
_NO_GAME = Message(
    "video.no_game", "No game was seen. The camera must stand still and show the whole board, with its dice."
)
_UNDECODED = Message("video.undecoded", "the video could not be decoded")
_PACE_AFTER_S = 3  # Of work, before the time left is worth guessing.


class VideoJob:
    """`probe`, `read` and `keep` take long. Each ends once the `stop` that it was given is set."""

    def __init__(self, folder: VideoFolder, order: VideoOrder) -> None:
        self.folder, self.order = folder, order
        self.lock = threading.RLock()  # For a change of state, or of the files.
        self.stop = threading.Event()
        self._working = threading.Lock()
        self._pace_from: tuple[float, float] | None = None  # The clock, and the time reached in the footage.

    @property
    def paths(self) -> list[Path]:
        return [self.folder.video(self.order, index) for index in range(len(self.order.names))]

    @property
    def arrived(self) -> list[int]:
        return list(map(_size, self.paths))

    def become(self, state: VideoState, message: Message | None = None) -> None:
        with self.lock:
            self.order.state, self.order.message = state, message
            with suppress(OSError):  # On a full disk the page must still say what happened.
                self.folder.write(self.order)

    def interrupt(self) -> None:
        """Returns once nothing is at work in the folder."""
        self.stop.set()
        with self._working:
            self.stop = threading.Event()

    def start_over(self) -> None:
        shutil.rmtree(self.folder.draft, ignore_errors=True)
        self.folder.forget(ReadingProgress)

    def probe(self, stop: threading.Event) -> None:
        with self._working:
            failure = self._run("probe", stop)
            if not stop.is_set():
                self.become("ready" if self.folder.picture.exists() and not failure else "failed", failure)

    def read(self, store: Store, stop: threading.Event) -> None:
        with self._working:
            if stop.is_set():
                return
            self._pace_from = None
            self.become("reading")
            with stay_awake():
                if failure := self._run("read", stop):
                    self.become("ready", failure)
                elif not stop.is_set():
                    self._keep(store)

    def keep(self, store: Store, stop: threading.Event) -> None:
        """Make a match of what has been read so far."""
        with self._working:
            if not stop.is_set():
                self._keep(store)

    def view(self) -> Video:
        order, probe = self.order, self.folder.read(Probe) or Probe()
        progress = self.folder.read(ReadingProgress) or ReadingProgress()
        total_s = sum(seconds or 0 for seconds in probe.seconds)
        return Video(
            id=self.folder.path.name,
            state=order.state,
            files=[
                SentFile(name, size, arrived)
                for name, size, arrived in zip(order.names, order.sizes, self.arrived, strict=True)
            ],
            seconds=total_s,
            read_s=progress.reached,
            left_s=self._left_s(progress.reached, total_s) if order.state == "reading" else None,
            size_px=probe.size_px,
            corners=order.corners or probe.corners,
            corners_by_hand=order.corners is not None,
            advice=probe.advice,
            problems=[each for each in (*probe.problems, *progress.problems, order.message) if each],
            settings=order.settings,
            match=order.match if order.state == "done" else None,
        )

    def _left_s(self, reached: float, total_s: float) -> float | None:
        then, began = self._pace_from = self._pace_from or (time.monotonic(), reached)
        spent_s = time.monotonic() - then
        if spent_s < _PACE_AFTER_S or not began < reached < total_s:
            return None
        return (total_s - reached) * spent_s / (reached - began)

    def _keep(self, store: Store) -> None:
        def begun(match_id: int) -> None:
            self.order.match = match_id
            self.become("keeping")

        try:
            with Store(self.folder.draft) as draft:
                match_id = copy_match(draft, store, self.order.match, begun)
        except StoreError as error:
            self.become(
                "ready",
                Message("video.not_stored", "The match could not be stored: {cause}.", cause=error.message),
            )
            return
        self.become("ready" if match_id is None else "done", _NO_GAME if match_id is None else None)
        if match_id is not None:
            shutil.rmtree(self.folder.draft, ignore_errors=True)

    def _run(self, work: str, stop: threading.Event) -> Message | None:
        """Runs the worker until it ends or `stop` is set. Returns why it failed, if it did."""
        if stop.is_set():
            return None
        try:
            self.folder.write(self.order)  # The worker takes its orders from the disk.
            arguments = ("-m", "tableside.videos._worker", work, str(self.folder.path))
            with ChildProcess(*arguments, environment=_ENVIRONMENT) as child:
                while child.process.poll() is None and not stop.is_set():
                    with suppress(subprocess.TimeoutExpired):
                        child.process.wait(0.2)
                if stop.is_set() or not child.process.returncode:
                    return None
                cause = child.last_error_line() or _UNDECODED
        except OSError as error:
            cause = error.strerror or str(error)
        return Message("video.stopped", "The work stopped: {cause}. What was read is kept.", cause=cause)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
