"""One drop of footage, and the long work on it: a first look, the reading, and storing its matches."""

import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path

from referee.messages import Message, joined
from referee.record.warnings import RecordWarning
from tableside.child_process import ChildProcess
from tableside.host.awake import stay_awake
from tableside.videos.folder import Probe, VideoFolder, VideoOrder
from tableside.videos.read.ordering import filmed_order
from tableside.videos.read.timeline import Timeline
from web.ports.videos import SentFile, Video, VideoState, VideoWarning

_ENVIRONMENT = {
    # A playlist would have FFmpeg open whichever of this computer's files it names.
    "OPENCV_FFMPEG_CAPTURE_OPTIONS": "format_whitelist;mov,matroska,avi,mpegts,mpeg,asf,flv,ogg",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
    "OPENBLAS_NUM_THREADS": "1",
}
_NO_GAME = Message("video.no_game", "No game was seen.")
_SHOW_ALL = Message("video.show_all", "The camera must show the whole board, with its dice.")
_NO_GAME_YET = Message("video.no_game_yet", "No game has been seen in what was read so far.")
_UNDECODED = Message("video.undecoded", "the video could not be decoded")
_PACE_AFTER_S = 3  # Of work, before the time left is worth guessing.

Outcome = tuple[VideoState, Message | None]


class VideoJob:
    """`probe`, `read` and `keep` take long. Each ends once `stop` is set, and gives the next state."""

    def __init__(self, folder: VideoFolder, order: VideoOrder) -> None:
        self.folder, self.order = folder, order
        self.lock = threading.RLock()  # For a change of state, or of the files.
        self.stop = threading.Event()
        self.working = threading.Lock()
        self._pace_from: tuple[float, float] | None = None  # The clock, and the time reached in the footage.

    @property
    def paths(self) -> list[Path]:
        return [self.folder.video(self.order, index) for index in range(len(self.order.names))]

    @property
    def arrived(self) -> list[int]:
        return list(map(_size, self.paths))

    @property
    def timeline(self) -> Timeline:
        return self.folder.released_timeline(self.order) or self.folder.timeline(self.order)

    def become(self, state: VideoState, message: Message | None = None) -> None:
        with self.lock:
            self.order.state, self.order.message = state, message
            with suppress(OSError):  # On a full disk the page must still say what happened.
                self.folder.write(self.order)

    def interrupt(self) -> None:
        """Returns once nothing is at work in the folder."""
        self.stop.set()
        with self.working:
            self.stop = threading.Event()

    def probe(self, stop: threading.Event) -> Outcome:
        if (failure := self._run(stop, "probe")) or not self.folder.picture.exists():
            return "failed", failure
        if self.order.goes_on:
            self.order.sequence = filmed_order(self.folder.recordings(self.order))
        return "waiting" if self.order.goes_on else "ready", None

    def read(self, stop: threading.Event) -> Outcome:
        self._pace_from = None
        self.become("reading", self.order.message)
        failure = self._run(stop, "read")
        return "ready" if failure else "keeping", failure

    def keep(self, stop: threading.Event, store: Path, at_table: list[int], gently: bool) -> Outcome:
        """Make the matches of what has been read so far. `gently` gives way to live tables."""
        if failure := self._run(stop, "keep", str(store), *map(str, at_table), gently=gently):
            return "ready", failure
        is_read, made = self.folder.timeline(self.order).is_read, self.folder.made()
        state: VideoState = (
            "waiting" if self.order.goes_on and not is_read else "done" if made.ids else "ready"
        )
        no_game = joined(_NO_GAME, *(made.why_none or [_SHOW_ALL])) if is_read else _NO_GAME_YET
        return state, None if made.ids else no_game

    def view(self) -> Video:
        order, probe, timeline = self.order, self.folder.read(Probe) or Probe(), self.timeline
        made, has_look = self.folder.made(), bool(probe.seconds)
        broken = (reel.part.problem for reel in timeline.reels if reel.part.problem)
        warnings = (RecordWarning(0, w.code, w.t or 0.0, w.until, w.about) for w in timeline.warnings())
        return Video(
            id=self.folder.path.name,
            state=order.state,
            files=[
                SentFile(name, size, arrived if order.state in ("arriving", "looking") else arrived or size)
                for name, size, arrived in zip(order.names, order.sizes, self.arrived, strict=True)
            ],
            order=order.playing_order,
            seconds=timeline.seconds,
            read_s=timeline.read_s,
            left_s=self._left_s(timeline.read_s, timeline.seconds) if order.state == "reading" else None,
            is_read=timeline.is_read,
            has_news=timeline.read_s > made.read_s,
            has_deleted=any(self.paths[span.file].exists() for span in made.deleted),
            size_px=probe.size_px,
            has_picture=self.folder.picture.exists(),
            corners=order.corners or probe.corners,
            corners_by_hand=order.corners is not None,
            time_lapse=order.is_time_lapse,
            is_time_lapse=any(reel.part.speed > 1 for reel in timeline.reels),
            advice=probe.advice,
            warnings=[VideoWarning(w.code, w.t, w.until, w.message) for w in warnings if has_look],
            problems=[
                *probe.problems,
                *map(_partly_kept, broken),
                *map(_left_alone, made.left_alone),
                *filter(None, [order.message]),
            ],
            settings=order.settings,
            match=next(iter(made.ids), None) if order.state == "done" else None,
            matches=made.ids,
        )

    def _left_s(self, reached: float, total_s: float) -> float | None:
        then, began = self._pace_from = self._pace_from or (time.monotonic(), reached)
        spent_s = time.monotonic() - then
        if spent_s < _PACE_AFTER_S or not began < reached < total_s:
            return None
        return (total_s - reached) * spent_s / (reached - began)

    def _run(self, stop: threading.Event, work: str, *more: str, gently: bool = True) -> Message | None:
        """Runs the worker until it ends or `stop` is set. Returns why it failed, if it did."""
        try:
            with self.lock:
                self.folder.write(self.order)  # The worker takes its orders from the disk.
            arguments = ("-m", "tableside.videos._worker", work, str(self.folder.path), *more)
            with stay_awake(), ChildProcess(*arguments, gently=gently, environment=_ENVIRONMENT) as child:
                while child.process.poll() is None and not stop.is_set():
                    with suppress(subprocess.TimeoutExpired):
                        child.process.wait(0.2)
                if stop.is_set() or not child.process.returncode:
                    return None
                cause = child.last_error_line() or _UNDECODED
        except OSError as error:
            cause = error.strerror or str(error)
        return Message("video.stopped", "The work stopped: {cause}. What was read is kept.", cause=cause)


def _partly_kept(problem: Message) -> Message:
    """Release 0.1.0 stored the whole sentence, with no code."""
    kept = Message("video.partly_kept", "{problem}. What came before is kept.", problem=problem)
    return kept if problem.code else problem


def _left_alone(match_id: int) -> Message:
    return Message(
        "video.left_alone",
        "Match {id} was left as it is, since it is at the table, has been played on there, or is damaged.",
        id=match_id,
    )


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0
