"""Opening OpenCV captures quietly, on each system and with each wheel."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import cv2

from referee.messages import Message
from vision.sources.base import SourceError

_INSTALL_FFMPEG = Message(
    "source.install_ffmpeg",
    "Install another (pip install --upgrade --prefer-binary opencv-python-headless); "
    "on Windows on Arm, use an x64 Python",
)
NO_FFMPEG_FOR_STREAMS = Message(
    "source.no_ffmpeg_for_streams",
    "this computer's build of OpenCV has no FFmpeg, so it cannot read streams. {remedy}",
    remedy=_INSTALL_FFMPEG,
)
_NO_FFMPEG_FOR_VIDEOS = Message(
    "source.no_ffmpeg_for_videos",
    "this computer's build of OpenCV has no FFmpeg, so it cannot read videos. {remedy}",
    remedy=_INSTALL_FFMPEG,
)

_TIMEOUT_MS = 5000
_OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
_options_lock = threading.Lock()


def _tell_ffmpeg(variable: str, value: str) -> None:
    """Set an environment variable, or with no value remove it."""
    os.environ[variable] = value
    if not value:
        del os.environ[variable]
    if sys.platform == "win32":  # There FFmpeg has another C library, with its own copy of the environment.
        ctypes.cdll.msvcrt._putenv(f"{variable}={value}".encode())


# We report faults ourselves. These libraries' own messages would repeat them, and can hold a URL's password.
_tell_ffmpeg("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def has_ffmpeg() -> bool:
    """Whether OpenCV has FFmpeg. The wheels of 5.0 for Intel Macs and 5.1 for Windows on Arm do not."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


@contextmanager
def _with_options(options: str) -> Iterator[None]:
    """Gives FFmpeg these options for captures opened in the block. They are the whole process's."""
    with _options_lock:
        usual = os.environ.get(_OPTIONS, "")
        if options:  # Giving any option drops OpenCV's own, which is the second here.
            _tell_ffmpeg(_OPTIONS, f"{options}|{usual or 'rtsp_flags;prefer_tcp'}")
        try:
            yield
        finally:
            if options:
                _tell_ffmpeg(_OPTIONS, usual)


def open_file(path: str, threads: int = 1, references_only: bool = False) -> cv2.VideoCapture:
    """Opens a video file. Raises SourceError if this OpenCV can read no video at all.

    With `references_only`, FFmpeg leaves out the frames that no other refers to.
    """
    if has_ffmpeg():
        with _with_options("avdiscard;nonref") if references_only else nullcontext():
            capture = cv2.VideoCapture(path, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, threads])
    elif cv2.videoio_registry.hasBackend(cv2.CAP_AVFOUNDATION):
        capture = cv2.VideoCapture(path, cv2.CAP_AVFOUNDATION)
    else:
        raise SourceError(_NO_FFMPEG_FOR_VIDEOS)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def open_stream(url: str, any_certificate: bool = False) -> cv2.VideoCapture:
    settings = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: _TIMEOUT_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: _TIMEOUT_MS,
        cv2.CAP_PROP_N_THREADS: 1,  # Each further decoding thread holds back a frame.
    }
    numbers = [number for pair in settings.items() for number in pair]
    with _with_options("tls_verify;0" if any_certificate else ""):  # One stream's trust is not another's.
        return cv2.VideoCapture(url, cv2.CAP_FFMPEG, numbers)


def open_camera(index: int) -> cv2.VideoCapture:
    """Ask for 1080p, which most USB cameras give at full speed only as MJPG. They may settle for less."""
    capture = cv2.VideoCapture(index)
    size = [(cv2.CAP_PROP_FRAME_WIDTH, 1920), (cv2.CAP_PROP_FRAME_HEIGHT, 1080)]
    mjpg = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    # DirectShow forgets the format at a change of size; Video4Linux offers sizes by the format.
    for setting in [*size, mjpg] if sys.platform == "win32" else [mjpg, *size]:
        capture.set(*setting)
    return capture
