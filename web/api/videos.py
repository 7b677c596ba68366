"""Footage that was dropped on the dashboard."""

from msgspec import Struct

from referee.messages import Message
from web.ports.videos import Video


class VideosJson(Struct):
    videos: list[Video]


class FootagePartJson(Struct):
    """One file. `start` is in seconds of the match's time."""

    url: str
    start: float
    seconds: float


class FootageJson(Struct):
    parts: list[FootagePartJson]
    problems: list[Message]
