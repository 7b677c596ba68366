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
from vision.sources.decoding import Decoder, packets
from vision.sources.photos import PHOTO_SUFFIXES, load_photo
from vision.sources.still_spells import StillSpells

MAX_FRAME_PIXELS = 9_000_000  # Takes 4K.

_DECODE_AHEAD = 4  # Frames; 25 MB at 1080p.
_MOST_APART = 1.3  # Of the interval that is asked for: three frames at 24 a second.
# How much shorter than it claims a video may be. A trimmed MP4 also counts the frames that it skips.
_SHORTFALL_S, _WHOLE_MP4_SHORTFALL_S = 0.5, 10.0


class Footage(Source):
    """Files played in the order given. All are checked at once, so a bad name costs no waiting.

    A video that breaks off gives the frames it has, then raises SourceError. With `paced`, frames come
    no faster than they were filmed. Frames beyond `most_fps` are passed over, undecoded where they can be,
    unless the video is a time-lapse, and so are those of the first file before `start_s`. Whether
    it is one is told from its pictures, unless `is_time_lapse` says.

    To go on with the very frames of an earlier reading, give its `has_gaps` and `skips_until_s`. A file with
    gaps is decoded from its beginning, since how a gap is filled depends on those before.
    """

    def __init__(
        self,
        paths: Sequence[str | Path],
        paced: bool = False,
        most_fps: float = math.inf,
        start_s: float = 0.0,
        is_time_lapse: bool | None = None,
        has_gaps: bool = False,
        skips_until_s: float | None = None,
    ) -> None:
        super().__init__(Message.verbatim(", ".join(Path(path).name for path in paths)))
        self._parts = [
            _PhotoPart(p)
            if Path(p).suffix.lower() in PHOTO_SUFFIXES
            else _VideoPart(p, most_fps, is_time_lapse, has_gaps, skips_until_s)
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

    @property
    def skips_until_s(self) -> float | None:
        """The time in the first file after which every frame is decoded, once there is one."""
        return self._parts[0].skips_until_s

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
    skips_until_s = None

    def __init__(self, path: str | Path) -> None:
        _check_readable(path)
        self._path = path

    def frames(self, start_s: float) -> Generator[Frame, None, None]:
        image = load_photo(self._path)
        for index in range(math.ceil(start_s / self.interval_s), self.frame_count):
            yield Frame(index * self.interval_s, image)


class _VideoPart:
    def __init__(
        self,
        path: str | Path,
        most_fps: float,
        is_sped_up: bool | None,
        has_gaps: bool,
        skips_until_s: float | None,
    ) -> None:
        _check_readable(path)
        self._path, self.has_gaps = path, has_gaps
        self._file = str(Path(path).absolute())  # So that "a:b.mp4" is no protocol.
        capture = open_file(self._file)
        try:
            pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
            if pixels > MAX_FRAME_PIXELS:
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
            filmed, fps = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT))), capture.get(cv2.CAP_PROP_FPS)
            self.interval_s = 1 / fps if fps > 0 else 0.04
            self.duration_s = filmed * self.interval_s
            if is_sped_up is None and most_fps < time_lapse.LEAST_FPS <= fps:
                is_sped_up = time_lapse.is_time_lapse(capture, filmed, self._key_frame_in)
        finally:
            capture.release()
        self.speed = time_lapse.SPEED if is_sped_up else 1.0
        wanted_s = 1 / self.speed / most_fps
        self._step = max(1, round(wanted_s / self.interval_s))
        self.frame_count = math.ceil(filmed / self._step)
        self._decoder = Decoder(
            self._file, self.interval_s, self.duration_s, pixels, _MOST_APART * wanted_s, skips_until_s
        )

    @property
    def skips_until_s(self) -> float | None:
        return self._decoder.skips_until_s

    def _key_frame_in(self, numbers: range) -> int | None:
        with closing(packets(self._file, numbers.start)) as later:
            for packet in later:
                if (number := round(packet.t / self.interval_s)) >= numbers.stop:
                    break
                if packet.is_key and number in numbers:
                    return number
        return None

    def frames(self, start_s: float) -> Generator[Frame, None, None]:
        decoder, spells, t, given = self._decoder, StillSpells(), -self.interval_s, -1
        with closing(decoder.times(0.0 if self.has_gaps else start_s)) as times:
            for t in times:
                # The first frame of each step is given, so the mean rate holds whichever are skipped.
                step = round(t / self.interval_s) // self._step
                is_due = step > given or self._step == 1
                if (is_due or spells.has_gaps) and (image := decoder.picture()) is not None:
                    frames = spells.before(frame := Frame(t, image), is_unbroken=decoder.is_skipping)
                    self.has_gaps |= spells.has_gaps
                    if is_due:
                        given, frames = step, [*frames, frame]
                    yield from (frame for frame in frames if frame.t >= start_s)
        self._require_whole(t)

    def _require_whole(self, last_t: float) -> None:
        container = container_of(Path(self._path))
        if container is Container.CUT_STREAM:
            reason = Message("source.stream_cut_short", "the video is cut short at {at_s:.1f} s", at_s=last_t)
            raise file_error(self._path, reason)
        allowed_s = _WHOLE_MP4_SHORTFALL_S if container is Container.WHOLE_MP4 else _SHORTFALL_S
        if self.duration_s - last_t - self.interval_s <= allowed_s:
            return
        # A varying frame rate, or sound that goes on longer, also makes a video shorter than it claims.
        times = [packet.t for packet in packets(self._file)]
        is_all_decoded = max(times, default=0) - last_t - self.interval_s <= allowed_s
        is_all_there = self.duration_s - len(times) * self.interval_s <= allowed_s
        if not (is_all_decoded and (is_all_there or container is Container.WHOLE_STREAM)):
            raise file_error(
                self._path,
                Message(
                    "source.video_cut_short",
                    "the video is cut short or damaged at {at_s:.1f} s of {duration_s:.1f}",
                    at_s=last_t,
                    duration_s=self.duration_s,
                ),
            )


def _check_readable(path: str | Path) -> None:
    try:
        Path(path).open("rb").close()
    except OSError as error:
        raise file_error(path, error) from None
