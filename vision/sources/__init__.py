"""Where frames come from: photos, video files, cameras, streams and a phone's browser."""

import os
import re

from referee.messages import Message
from vision.sources.base import Frame, Source, SourceError
from vision.sources.cameras import find_camera, list_cameras
from vision.sources.footage import Footage
from vision.sources.live import LocalCamera, PushedFrames, Report, Stream
from vision.sources.photos import decode_photo, encode_jpeg, load_photo

__all__ = [
    "Footage",
    "Frame",
    "LocalCamera",
    "PushedFrames",
    "Source",
    "SourceError",
    "Stream",
    "decode_photo",
    "encode_jpeg",
    "find_camera",
    "list_cameras",
    "load_photo",
    "open_source",
]


def open_source(*names: str, paced: bool = False, report: Report | None = None) -> Source:
    """Open what a user typed: a camera's index, a stream's address, or video files and photos.

    `paced` holds files to real time; `report` is told of each change in a live source's `problem`.
    """
    if not any(map(_is_live, names)):
        return Footage(names, paced)
    if len(names) > 1:
        raise SourceError(Message("source.mixed", "give one camera or stream, or only files"))
    return LocalCamera(int(names[0]), report) if names[0].isdecimal() else Stream(names[0], report)


def _is_live(name: str) -> bool:
    # A mistyped address must not be taken for a file, whose name would be shown, password and all.
    like_address = re.search(r"://|:.*@|\?.*=", name) and not os.path.exists(name)  # noqa: PTH110
    return bool(like_address or re.fullmatch(r"[0-9]{1,2}", name))
