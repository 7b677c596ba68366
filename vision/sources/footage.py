"""Recorded footage: video files and photos, one after another on one timeline."""

import atexit
import math
import queue
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

import cv2

from referee.messages import Message
from vision.sources import time_lapse
from vision.sources.base import Frame, Source, file_error
from vision.sources.capture import open_file
from vision.sources.containers import Container, container_of
from vision.sources.photos import PHOTO_SUFFIXES, load_photo
from vision.sources.still_spells import StillSpells

MAX_FRAME_PIXELS = 9_000_000  # Takes 4K.

_DECODE_AHEAD = 4  # Frames; 25 MB at 1080p.
_SEEK_EARLY_S = 5.0
_BAD_READS = 30  # In a row, before the rest of a file is given up.
# How much shorter than it claims a video may be. A trimmed MP4 also counts the frames that it skips.
_SHORTFALL_S, _WHOLE_MP4_SHORTFALL_S = 0.5, 10.0
_UNDECODED = -1  # As a capture's format, it gives the packets as they are.


class Footage(Source):
    """Files played in the order given. All are checked at once, so a bad name costs no waiting.

    A video that breaks off gives the frames it has, then raises SourceError. With `paced`, frames come
    no faster than they were filmed. Frames beyond `most_fps` are passed over without being converted,
    unless the video is a time-lapse, and so are those of the first file before `start_s`. Whether
    it is one is told from its pictures, unless `is_time_lapse` says. If it `has_gaps` before `start_s`, it is
    decoded from its beginning, since how a gap is filled depends on those before.
    """

    def __init__(
        self,
        paths: Sequence[str | Path],
        paced: bool = False,
        most_fps: float = math.inf,
        start_s: float = 0.0,
        is_time_lapse: bool | None = None,
        has_gaps: bool = False,
    ) -> None:
        super().__init__(Message.verbatim(", ".join(Path(path).name for path in paths)))
        self._parts = [
            _PhotoPart(p)
            if Path(p).suffix.lower() in PHOTO_SUFFIXES
            else _VideoPart(p, most_fps, is_time_lapse, has_gaps)
            for p in paths
        ]
        self._paced, self._start_s = paced, start_s
        self.speed = min((part.speed for part in self._parts), default=1.0)
        # As the files claim; 0 if they do not.
        self.duration_s = sum(part.duration_s for part in self._parts)
        if all(part.frame_count for part in self._parts):
            self.frame_count = sum(part.frame_count for part in self._parts)

    @property
    def has_gaps(self) -> bool:
        """Whether frames have been missing so far."""
        return any(part.has_gaps for part in self._parts)

    def __iter__(self) -> Iterator[Frame]:
        ahead: queue.Queue[Frame | Exception | None] = queue.Queue(_DECODE_AHEAD)
        decoder = threading.Thread(target=self._decode, args=(ahead,), name="footage", daemon=True)
        decoder.start()

        def stop() -> None:
            self.close()
            while decoder.is_alive():  # It may be waiting for room in the queue.
                with suppress(queue.Empty):
                    ahead.get(timeout=0.01)

        atexit.register(stop)  # An error can leave this unfinished, and exiting in mid-frame would abort.
        began = -math.inf
        try:
            while (item := ahead.get()) is not None:
                if isinstance(item, Exception):
                    raise item
                if self._paced:
                    # After a stall, go on from here instead of racing to catch up.
                    now = time.monotonic()
                    began = now - item.t if now - item.t > began + 0.5 else began
                    self._closed.wait(began + item.t - now)
                if self._closed.is_set():
                    return
                yield item
        finally:
            atexit.unregister(stop)
            stop()

    def _decode(self, ahead: queue.Queue[Frame | Exception | None]) -> None:
        offset = t = 0.0
        try:
            for part in self._parts:
                start_s = self._start_s if part is self._parts[0] else 0.0
                with closing(part.frames(start_s)) as frames:
                    for t, image in frames:
                        if self._closed.is_set():
                            return
                        ahead.put(Frame(offset + t, image))
                offset += t + part.interval_s
        except Exception as error:  # Raised again in the reader's thread.
            ahead.put(error)
        finally:
            ahead.put(None)


class _PhotoPart:
    """A photo, held for two seconds so that it counts as a scene at rest."""

    frame_count = 10
    interval_s = 0.2
    duration_s = frame_count * interval_s
    speed = 1.0
    has_gaps = False

    def __init__(self, path: str | Path) -> None:
        _check_readable(path)
        self._path = path

    def frames(self, start_s: float) -> Generator[Frame, None, None]:
        image = load_photo(self._path)
        for index in range(math.ceil(start_s / self.interval_s), self.frame_count):
            yield Frame(index * self.interval_s, image)


class _VideoPart:
    def __init__(self, path: str | Path, most_fps: float, is_sped_up: bool | None, has_gaps: bool) -> None:
        _check_readable(path)
        self._path, self.has_gaps = path, has_gaps
        capture = self._open()
        try:
            if (
                capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
                > MAX_FRAME_PIXELS
            ):
                raise file_error(
                    path,
                    Message(
                        "source.video_too_large", "the video is over the limit of 4K; export it at 1080p"
                    ),
                )
            # FFmpeg would play a text file as a terminal animation.
            if capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi") or not capture.grab():
                raise file_error(
                    path, Message("source.not_a_video", "not a video, or one that is damaged or cut short")
                )
            self._filmed = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
            fps = capture.get(cv2.CAP_PROP_FPS)
            self.interval_s = 1 / fps if fps > 0 else 0.04
            self.duration_s = self._filmed * self.interval_s
            if is_sped_up is None and most_fps < time_lapse.LEAST_FPS <= fps:
                is_sped_up = time_lapse.is_time_lapse(capture, self._filmed)
            self.speed = time_lapse.SPEED if is_sped_up else 1.0
            step = max(1, round(1 / self.interval_s / self.speed / most_fps))
            self._apart_s = (step - 0.5) * self.interval_s if step > 1 else 0.0
            self.frame_count = math.ceil(self._filmed / step)
        finally:
            capture.release()

    def frames(self, start_s: float) -> Generator[Frame, None, None]:
        capture, count = self._open_before(0.0 if self.has_gaps else start_s)
        t, given_t, bad_reads, spells = -self.interval_s, -math.inf, 0, StillSpells()
        try:
            while bad_reads < _BAD_READS:
                ok = capture.grab()
                bad_reads = 0 if ok else bad_reads + 1
                if ok:
                    stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                    t = stamp if stamp > t else t + self.interval_s
                    count += 1
                    is_due = t - given_t >= self._apart_s or given_t < start_s <= t
                    if (is_due or spells.has_gaps) and (image := capture.retrieve()[1]) is not None:
                        frames = spells.before(frame := Frame(t, image))
                        self.has_gaps |= spells.has_gaps
                        if is_due:
                            given_t, frames = t, [*frames, frame]
                        yield from (frame for frame in frames if frame.t >= start_s)
        finally:
            capture.release()
        # With a varying frame rate either measure can fall short alone.
        self._require_whole(t, max(t + self.interval_s, count * self.interval_s))

    def _open_before(self, start_s: float) -> tuple[cv2.VideoCapture, int]:
        """A capture whose next frame is not after `start_s`, and that frame's number.

        Seeking goes by the mean frame rate, which a phone does not keep to, so it may overshoot.
        """
        early_s = _SEEK_EARLY_S
        while (count := int((min(start_s, self.duration_s) - early_s) / self.interval_s)) > 0:
            capture = self._open()
            capture.set(cv2.CAP_PROP_POS_FRAMES, count)
            if capture.grab() and 0 < capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 < start_s:
                capture.set(cv2.CAP_PROP_POS_FRAMES, count)
                return capture, count
            capture.release()
            early_s *= 4
        return self._open(), 0

    def _require_whole(self, last_t: float, read_s: float) -> None:
        container, missing_s = container_of(Path(self._path)), self.duration_s - read_s
        if container is Container.CUT_STREAM:
            reason = Message("source.stream_cut_short", "the video is cut short at {at_s:.1f} s", at_s=last_t)
            raise file_error(self._path, reason)
        if container is Container.WHOLE_STREAM and missing_s > _SHORTFALL_S:  # The sound may go on longer.
            missing_s = self._last_packet_s() - read_s
        if missing_s > (_WHOLE_MP4_SHORTFALL_S if container is Container.WHOLE_MP4 else _SHORTFALL_S):
            raise file_error(
                self._path,
                Message(
                    "source.video_cut_short",
                    "the video is cut short or damaged at {at_s:.1f} s of {duration_s:.1f}",
                    at_s=last_t,
                    duration_s=self.duration_s,
                ),
            )

    def _last_packet_s(self) -> float:
        """The time of the picture's last packet, whether or not it can be decoded."""
        capture, last_s = self._open(), 0.0
        try:
            capture.set(cv2.CAP_PROP_FORMAT, _UNDECODED)
            while capture.grab():
                last_s = max(last_s, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
        finally:
            capture.release()
        return last_s

    def _open(self) -> cv2.VideoCapture:
        return open_file(str(Path(self._path).absolute()))  # Absolute, so that "a:b.mp4" is no protocol.


def _check_readable(path: str | Path) -> None:
    try:
        Path(path).open("rb").close()
    except OSError as error:
        raise file_error(path, error) from None
