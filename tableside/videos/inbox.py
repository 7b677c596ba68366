"""Every video that has been dropped on the dashboard. Implements web.ports.videos.Videos."""

import logging
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from referee.events import Settings
from referee.messages import Message
from referee.sighting import Xy
from referee.store.store import Store
from tableside.videos.folder import Probe, ReadingProgress, VideoFolder, VideoOrder
from tableside.videos.job import VideoJob
from tableside.videos.stills import still
from vision.geometry import check_corners
from web.ports.errors import ConflictError, NoRoomError, NoSuchMatchError
from web.ports.videos import Part, Video, VideoState

_SPARE_BYTES = 300_000_000  # Left for the photos of this match, and of one at the table.

_log = logging.getLogger(__name__)


class VideoInbox:
    def __init__(self, folder: Path, store: Store, sample: Path) -> None:
        self.sample = sample
        self._folder, self._store = folder.absolute(), store
        self._lock = threading.RLock()
        # Apart, so that a new video's first frame does not wait for the last one's hour of reading.
        self._prober, self._reader = ThreadPoolExecutor(1, "probe"), ThreadPoolExecutor(1, "read")
        self._decoding = threading.Lock()
        self._jobs: dict[str, VideoJob] = {}
        for each in map(VideoFolder, sorted(self._folder.glob("*/"))):
            if order := each.read(VideoOrder):
                self._jobs[each.path.name] = job = VideoJob(each, order)
                self._go_on(job, "waiting" if order.state == "reading" else order.state, order.message)

    def close(self) -> None:
        """Stops the work, which goes on at the next start. Call it before the store is closed."""
        with self._lock:
            for job in self._jobs.values():
                job.stop.set()
            self._jobs = {}
        self._prober.shutdown()
        self._reader.shutdown()

    def all(self) -> list[Video]:
        return [job.view() for job in reversed([*self._jobs.values()])]

    def one(self, video: str) -> Video:
        return self._job(video).view()

    def expect(self, files: Sequence[tuple[str, int]]) -> Video:
        order = VideoOrder([name for name, _ in files], [size for _, size in files])
        with self._lock, _on_disk():
            self._folder.mkdir(exist_ok=True, mode=0o700)
            for job in self._jobs.values():
                if (job.order.names, job.order.sizes, job.order.state) == (
                    order.names,
                    order.sizes,
                    "arriving",
                ):
                    self._require_room(sum(order.sizes) - sum(job.arrived))
                    return job.view()
            self._require_room(sum(order.sizes))
            folder = VideoFolder(self._folder / f"{time.time_ns() // 10**6:012x}{secrets.token_hex(2)}")
            folder.path.mkdir()
            folder.write(order)
            self._jobs[folder.path.name] = job = VideoJob(folder, order)
        return job.view()

    def receive(self, video: str, index: int, at: int, piece: bytes) -> Video:
        job = self._job(video)
        with job.lock, _on_disk():
            _require(job, "arriving")
            if index >= len(job.paths) or at > job.arrived[index] or at + len(piece) > job.order.sizes[index]:
                raise ConflictError(
                    Message("video.bad_piece", "That piece does not fit the file. Choose the file again.")
                )
            self._require_room(len(piece))
            with job.paths[index].open("ab") as file:  # A piece whose answer was lost comes twice.
                file.write(piece[job.arrived[index] - at :])
            if job.arrived == job.order.sizes:
                self._go_on(job, "looking")
        return job.view()

    def start(self, video: str, settings: Settings, corners: Sequence[Xy] | None) -> None:
        job, wanted = self._job(video), (settings, check_corners(corners) if corners else None)
        with job.lock, _on_disk():
            _require(job, "ready")
            order = job.order
            if wanted != (order.settings, order.corners):
                job.start_over()
            order.settings, order.corners = wanted
            self._go_on(job, "waiting")

    def cancel(self, video: str) -> None:
        with self._lock:
            job = self._job(video)
            _require(job, "waiting", "reading")
            job.interrupt()
            if job.order.state != "done":  # Unless it got there first.
                job.become("ready")

    def make_do(self, video: str) -> None:
        job = self._job(video)
        with job.lock, _on_disk():
            _require(job, "arriving", "ready")
            if job.order.state == "arriving":
                for path in job.paths:
                    path.touch()
            elif not job.folder.draft.exists():
                raise ConflictError(Message("video.nothing_read", "Nothing has been read yet."))
            self._go_on(job, "looking" if job.order.state == "arriving" else "keeping")

    def remove(self, video: str) -> None:
        with self._lock:
            job = self._job(video)
            job.interrupt()
            with job.lock, _on_disk():
                shutil.rmtree(job.folder.path)
                del self._jobs[video]

    def forget_match(self, match_id: int) -> None:
        if (video := self.of_match(match_id)) and video.state == "done":
            self.remove(video.id)

    def picture(self, video: str) -> Path:
        return self._job(video).folder.picture

    def of_match(self, match_id: int) -> Video | None:
        return next((job.view() for job in [*self._jobs.values()] if job.order.match == match_id), None)

    def parts(self, video: str) -> list[Part]:
        job = self._job(video)
        starts = (job.folder.read(ReadingProgress) or ReadingProgress()).starts
        lengths = (job.folder.read(Probe) or Probe()).seconds
        found = zip(job.paths, starts, lengths, strict=False)
        return [Part(path, start, seconds) for path, start, seconds in found if seconds is not None]

    def still(self, part: Part, t: float) -> bytes:
        with self._decoding:  # One core at most, however fast a slider is dragged.
            return still(part.path, t)

    def _job(self, video: str) -> VideoJob:
        if job := self._jobs.get(video):
            return job
        raise NoSuchMatchError(Message("video.removed", "That video has been removed."))

    def _go_on(self, job: VideoJob, state: VideoState, message: Message | None = None) -> None:
        job.become(state, message)
        if state == "looking":
            self._prober.submit(_guarded, job, partial(job.probe, job.stop))
        elif state == "keeping":
            self._prober.submit(_guarded, job, partial(job.keep, self._store, job.stop))
        elif state == "waiting":
            self._reader.submit(_guarded, job, partial(job.read, self._store, job.stop))

    def _require_room(self, size: int) -> None:
        if (short := size + _SPARE_BYTES - shutil.disk_usage(self._folder).free) > 0:
            raise NoRoomError(
                Message(
                    "video.no_room",
                    "The video does not fit on this computer's disk: free {megabytes:,} MB more, and "
                    "choose it again. Whatever has arrived is kept.",
                    megabytes=-(-short // 10**6),
                )
            )


def _require(job: VideoJob, *states: VideoState) -> None:
    if job.order.state not in states:
        raise ConflictError(
            Message("video.moved_on", "The video has moved on since this page was drawn. Look again.")
        )


def _guarded(job: VideoJob, work: Callable[[], None]) -> None:
    """Runs the work, and logs and shows any error. An executor would hide it, and the page would wait."""
    try:
        work()
    except Exception:
        _log.exception("The work on a video failed.")
        job.become(
            "ready",
            Message(
                "video.internal_error", "The work stopped on a fault in Tableside. What was read is kept."
            ),
        )


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NoRoomError(
            Message(
                "video.disk_refused",
                "The disk refused that: {cause}. Whatever has arrived is kept.",
                cause=str(error.strerror),
            )
        ) from error
