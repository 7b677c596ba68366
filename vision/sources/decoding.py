"""Decodes the frames of one video file in order, and no more of them than are needed."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import NamedTuple

import cv2
from cv2.typing import MatLike

from vision.sources.capture import open_file

_SEEK_EARLY_S = 5.0
_BAD_READS = 30  # In a row, before the rest of a file is given up.
_UNDECODED = -1  # As a capture's format, it gives the packets as they are.
# What one thread decodes, in pixels for each second of video, while the watcher reads that second.
# Threads cost a tenth more CPU time, so a small video gets only one.
_PIXELS_FOR_A_THREAD = 10e6


class Packet(NamedTuple):
    t: float
    is_key: bool


def packets(path: str, from_frame: int = 0) -> Generator[Packet, None, None]:
    """Yields the picture's packets in the file's order, decodable or not, from about that frame."""
    capture = open_file(path)
    try:
        if not capture.set(cv2.CAP_PROP_FORMAT, _UNDECODED):
            return
        if from_frame:
            capture.set(cv2.CAP_PROP_POS_FRAMES, from_frame)
        while capture.grab():
            yield Packet(_seconds(capture), bool(capture.get(cv2.CAP_PROP_LRF_HAS_KEY_FRAME)))
    finally:
        capture.release()


def _seconds(capture: cv2.VideoCapture) -> float:
    return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000


class Decoder:
    """Skips the frames that no other refers to, while those that remain are within `most_apart_s`.

    They are about half of a phone's frames. Where the rest lie further apart, it goes back, and decodes every
    frame after `skips_until_s`.
    """

    def __init__(
        self,
        path: str,
        interval_s: float,
        duration_s: float,
        pixels: float,
        most_apart_s: float,
        skips_until_s: float | None = None,
    ) -> None:
        self._path, self._interval_s, self._duration_s = path, interval_s, duration_s
        self._most_apart_s = most_apart_s
        self._threads = min(math.ceil(pixels / interval_s / _PIXELS_FOR_A_THREAD), cv2.getNumberOfCPUs())
        self.skips_until_s, self.is_skipping = skips_until_s, False
        self._capture = cv2.VideoCapture()

    def times(self, start_s: float) -> Generator[float, None, None]:
        """Yields each frame's time as it is decoded, from `start_s` or somewhat before."""
        last_t, until_s = -math.inf, self.skips_until_s
        self.is_skipping = self._most_apart_s > 2 * self._interval_s and (
            until_s is None or start_s <= until_s
        )
        if self.is_skipping:
            with closing(self._decoded(start_s, references_only=True)) as times:
                for t in times:
                    if t >= start_s and self._most_apart_s < t - last_t < math.inf:
                        self.skips_until_s, self.is_skipping, start_s = last_t, False, last_t
                        break
                    yield (last_t := t)
                else:
                    return
        with closing(self._decoded(start_s, references_only=False)) as times:
            yield from (t for t in times if t > last_t)

    def picture(self) -> MatLike | None:
        """Converts the frame whose time was yielded last."""
        return self._capture.retrieve()[1]

    def _decoded(self, start_s: float, references_only: bool) -> Generator[float, None, None]:
        t = -self._interval_s
        try:
            for stamp in self._stamps(start_s, references_only):
                yield (t := stamp if stamp > t else t + self._interval_s)
        finally:
            self._capture.release()

    def _stamps(self, start_s: float, references_only: bool) -> Iterator[float]:
        """Seeking goes by the mean frame rate, which a phone does not keep to, so it may overshoot."""
        early_s = _SEEK_EARLY_S
        while True:
            self._capture.release()
            self._capture = capture = open_file(self._path, self._threads, references_only)
            if (number := int((min(start_s, self._duration_s) - early_s) / self._interval_s)) <= 0:
                break
            capture.set(cv2.CAP_PROP_POS_FRAMES, number)
            if capture.grab() and 0 < _seconds(capture) < start_s:
                yield _seconds(capture)
                break
            early_s *= 4
        while any(capture.grab() for _ in range(_BAD_READS)):
            yield _seconds(capture)
