"""Footage that was dropped on the dashboard."""

from msgspec import Struct

from referee.messages import Message
from web.api.match import SettingsJson
from web.ports.videos import Video


class VideosJson(Struct):
    videos: list[Video]


class VideoGameJson(Struct):
    t: float | None  # Of its first turn.
    text: Message


class VideoMatchJson(Struct):
    id: int
    title: Message
    doubts: Message | None
    unplaced: list[Message]
    games: list[VideoGameJson]
    form: SettingsJson


class VideoMatchesJson(Struct):
    matches: list[VideoMatchJson]
    form: SettingsJson  # For as long as there is no match.


class FootagePartJson(Struct):
    """One file. `start` is in seconds of the match's time."""

    url: str
    start: float
    seconds: float


class FootageJson(Struct):
    parts: list[FootagePartJson]
    problems: list[Message]
    unplaced: list[Message]  # Those of the problems that are not among the match's warnings.
    video: str | None
    is_unread: bool
    is_outdated: bool  # The length, starting score or rules have changed since the footage was followed.
