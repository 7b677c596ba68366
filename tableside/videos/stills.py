"""Single frames of footage, for a browser that cannot play it."""

from pathlib import Path

import cv2

from referee.messages import Message
from vision.sources import SourceError, encode_jpeg
from vision.sources.capture import open_file

_STILL_PX = 1280


def still(path: Path, t: float) -> bytes:
    """A JPEG of the frame at `t` seconds."""
    capture = open_file(str(path))
    try:
        capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * t)
        is_read, image = capture.read()
    finally:
        capture.release()
    if not is_read:
        raise SourceError(Message("video.ends_before", "the video ends before that"))
    return encode_jpeg(image, _STILL_PX)
