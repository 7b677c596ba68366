"""Live sources. Each keeps only its newest frame, so a slow reader skips frames and never lags."""

import os
import re
import sys
import threading
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import cv2
from cv2.typing import MatLike

from referee.messages import Message, joined
from vision.sources.base import Frame, Source, SourceError
from vision.sources.cameras import filming
from vision.sources.capture import NO_FFMPEG_FOR_STREAMS, has_ffmpeg, open_camera, open_stream
from vision.sources.footage import MAX_FRAME_PIXELS
from vision.sources.photos import decode_frame

Report = Callable[[Message | None], None]

_STALE_S = 3.0  # With no frame for this long, the picture is called lost.
_RETRY_S = 1.0
_SCHEMES = ("http://", "https://", "rtsp://", "rtsps://")
_WAKING_S = 5.0  # How long an open camera may give nothing. Windows and Macs give up a read after a second.
_TRUST = "#trust-certificate"
_STILL_TRYING = Message("source.still_trying", "Still trying.")


class _Live(Source):
    """Holds the newest frame, and the problem if there is one.

    `report` is called with each change of `problem`, in the thread that iterates.
    """

    def __init__(self, name: Message, waiting: Message, lost: Message, report: Report | None) -> None:
        super().__init__(name)
        self._lost = lost
        self._report = report
        self._problem: Message | None = waiting
        self._arrived = threading.Condition()
        self._newest: Frame | None = None
        self._began = time.perf_counter()
        self._last_t = 0.0  # Until the first frame.

    @property
    def problem(self) -> Message | None:
        return self._problem or (self._lost if self._now() - self._last_t > _STALE_S else None)

    def __iter__(self) -> Iterator[Frame]:
        # Unlike any problem and unlike None, so that the first state is always reported.
        reported: Message | None = Message.verbatim("")
        while not self._closed.is_set():
            with self._arrived:
                if self._newest is None:
                    self._arrived.wait(0.1)
                frame, self._newest = self._newest, None
            if self._report and (problem := self.problem) != reported:
                self._report(reported := problem)
            if frame:
                yield frame

    def _is_due(self) -> bool:
        return not (self.least_apart_s and self._last_t) or self._now() - self._last_t >= self.least_apart_s

    def _offer(self, image: MatLike) -> None:
        with self._arrived:
            self._last_t = self._now()
            self._newest, self._problem = Frame(self._last_t, image), None
            self._arrived.notify()

    def _now(self) -> float:
        return time.perf_counter() - self._began


class PushedFrames(_Live):
    """Pictures sent in by a phone's browser."""

    def __init__(self, report: Report | None = None) -> None:
        waiting = Message("source.phone_awaited", "Waiting for the phone's camera.")
        lost = Message(
            "source.phone_lost",
            "The phone has stopped sending pictures. Wake it and keep its camera page open.",
        )
        super().__init__(Message("source.phone", "Phone"), waiting, lost, report)

    def push(self, jpeg: bytes) -> None:
        """Add a frame, from any thread. Raises SourceError for a damaged or oversized one."""
        if self._is_due():
            self._offer(decode_frame(jpeg, MAX_FRAME_PIXELS))


class _Captured(_Live):
    """A source read by its own thread, which reconnects until closed. Over 4K, it raises SourceError."""

    def __init__(self, name: Message, report: Report | None, patience_s: float = 0.0) -> None:
        waiting = Message("source.connecting", "Connecting to {name}.", name=name)
        lost = Message("source.lost", "Lost the picture from {name}. Reconnecting.", name=name)
        super().__init__(name, waiting, lost, report)
        self._patience_s = patience_s
        self._refusal: SourceError | None = None

    def __iter__(self) -> Iterator[Frame]:
        reader = threading.Thread(target=self._read, name="capture", daemon=True)
        reader.start()
        try:
            yield from super().__iter__()
        finally:
            self.close()
            reader.join(1)  # Long enough to free a working camera; a hung one is left to its time-out.
        if self._refusal:
            raise self._refusal

    @abstractmethod
    def _open(self) -> cv2.VideoCapture: ...

    @abstractmethod
    def _why_no_picture(self) -> Message: ...

    def _read(self) -> None:
        try:
            while not self._closed.is_set():
                with suppress(cv2.error):  # Some drivers raise on a corrupt frame or a pulled cable.
                    self._read_until_lost(self._open())
                self._problem = self._lost if self._last_t else joined(self._why_no_picture(), _STILL_TRYING)
                self._closed.wait(_RETRY_S)
        except SourceError as refusal:
            self._refusal = refusal
            self.close()

    def _read_until_lost(self, capture: cv2.VideoCapture) -> None:
        try:
            given_t = self._now()
            while not self._closed.is_set():
                ok, image = capture.read()
                if ok:
                    if self._is_due():
                        self._offer(self._checked(image))
                    given_t = self._now()
                elif self._now() - given_t < self._patience_s and capture.isOpened():
                    self._closed.wait(0.05)
                else:
                    return
        finally:
            capture.release()

    def _checked(self, image: MatLike) -> MatLike:
        self._check_size(image.shape[1], image.shape[0])
        is_grey = image.ndim == 2 or image.shape[2] == 1  # As DirectShow gives a grey format.
        return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if is_grey else image

    def _check_size(self, width: float, height: float) -> None:
        if width * height > MAX_FRAME_PIXELS:
            raise SourceError(
                Message(
                    "source.frame_too_large",
                    "The picture from {name} is {width:.0f}x{height:.0f}, over the limit of 4K. "
                    "Set the camera to 1080p, and choose it again.",
                    name=self.name,
                    width=width,
                    height=height,
                )
            )


class LocalCamera(_Captured):
    """A built-in or USB camera."""

    def __init__(self, index: int, report: Report | None = None) -> None:
        super().__init__(Message("source.camera", "camera {index}", index=index), report, _WAKING_S)
        self.index = index

    def _read(self) -> None:
        with filming(self.index):
            super()._read()

    def _open(self) -> cv2.VideoCapture:
        return open_camera(self.index)

    def _why_no_picture(self) -> Message:
        name, device = self.name, Path(f"/dev/video{self.index}")
        if sys.platform == "darwin":
            return Message(
                "source.camera_unavailable_on_mac",
                "{name:cap} is not plugged in, is in use by another program, or has not been allowed: "
                "see System Settings, Privacy & Security, Camera.",
                name=name,
            )
        if sys.platform != "linux":
            return Message(
                "source.camera_unavailable",
                "{name:cap} is not plugged in, is in use by another program, or has not been allowed: "
                "see Settings, Privacy & Security, Camera.",
                name=name,
            )
        if not device.exists():
            return Message(
                "source.camera_not_found",
                "{name:cap} was not found. Plug it in, or choose another.",
                name=name,
            )
        if not os.access(device, os.R_OK | os.W_OK):
            return Message(
                "source.camera_forbidden",
                "{name:cap} may not be used by this account. Add the account to the 'video' group.",
                name=name,
            )
        return Message(
            "source.camera_busy", "{name:cap} is busy. Close any other program that uses it.", name=name
        )


class Stream(_Captured):
    """An MJPEG or RTSP camera on the network. Its certificate is checked unless the address says not to."""

    def __init__(self, url: str, report: Report | None = None) -> None:
        scheme, separator, rest = url.strip().removesuffix(_TRUST).partition("://")
        self._is_trusted = url.strip().endswith(_TRUST)
        self._url = scheme.lower() + separator + rest
        if not self._url.startswith(_SCHEMES):
            raise SourceError(
                Message(
                    "source.unknown_scheme",
                    "a stream's address must start with http://, https://, rtsp:// or rtsps://",
                )
            )
        super().__init__(Message.verbatim(f"{scheme.lower()}://{_host(rest)}"), report)

    def _open(self) -> cv2.VideoCapture:
        capture = open_stream(self._url, self._is_trusted)
        # Before a frame of that size is unpacked.
        self._check_size(capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        return capture

    def _why_no_picture(self) -> Message:
        if not has_ffmpeg():
            return Message(
                "source.no_picture_because",
                "No picture from {name}: {reason}.",
                name=self.name,
                reason=NO_FFMPEG_FOR_STREAMS,
            )
        why = Message(
            "source.no_picture",
            "No picture from {name}. Check the address and password, and that the camera is on.",
            name=self.name,
        )
        if self._url.startswith(("https", "rtsps")) and not self._is_trusted:
            hint = Message(
                "source.trust_certificate",
                "If the camera made its own certificate and you trust it, add {suffix} to the address.",
                suffix=_TRUST,
            )
            return joined(why, hint)
        return why


def _host(address: str) -> str:
    """Returns only the host and port: cameras take passwords before it, in the path and in the query."""
    before_secrets = re.split(r"(?i)[/?&;_](?:user|usr|pass|pw|token|key|auth)\w*=", address)[0]
    return re.split(r"[/?#]", before_secrets.rpartition("@")[2])[0]
