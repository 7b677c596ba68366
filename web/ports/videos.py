"""Footage that was dropped on the dashboard."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from msgspec import Struct

from referee.events import Settings, WarningCode
from referee.messages import Message
from referee.sighting import Corners, Xy

VIDEO_TYPES = {
    **dict.fromkeys((".mp4", ".m4v", ".mov"), "video/mp4"),  # Browsers refuse QuickTime only by its name.
    **dict.fromkeys((".webm", ".mkv"), "video/webm"),
}

VideoState = Literal["arriving", "looking", "failed", "ready", "waiting", "reading", "keeping", "done"]


class SentFile(Struct, frozen=True):
    name: str
    size: int  # In bytes.
    arrived: int


class VideoWarning(Struct, frozen=True):
    code: WarningCode
    t: float
    until: float | None
    text: Message


class Video(Struct, frozen=True):
    """Footage that was dropped together, in one file or several. It may hold several matches."""

    id: str
    state: VideoState
    files: list[SentFile]  # As they were sent.
    order: list[int]  # Their indexes, as they are played.
    seconds: float
    read_s: float
    left_s: float | None  # Of work, once that can be guessed.
    is_read: bool  # To its end.
    has_news: bool  # More has been read since its matches were last made.
    has_deleted: bool  # The footage of a deleted match is passed over.
    size_px: tuple[int, int]
    has_picture: bool
    corners: Corners | None
    corners_by_hand: bool
    time_lapse: bool | None  # The user's word on it.
    is_time_lapse: bool  # As some of it has been read.
    advice: Sequence[Message]
    warnings: list[VideoWarning]
    problems: list[Message]
    settings: Settings | None
    match: int | None  # The first, once the state is "done".
    matches: list[int]


class HowToRead(NamedTuple):
    """With another answer than last time, the footage is read again."""

    corners: Sequence[Xy] | None = None
    time_lapse: bool | None = None  # None leaves it to the pictures.
    again: bool = False  # In any case, and with the footage of deleted matches.


class Part(NamedTuple):
    path: Path
    start_s: float  # On the match's timeline.
    seconds: float


class MatchFootage(NamedTuple):
    video: Video | None  # None if there was none, or it has been removed.
    parts: list[Part]
    unplaced: list[Message]  # About corrections for which the record no longer has a place.


class Videos(Protocol):
    """Any thread may call these. They raise NoSuchMatchError, ConflictError, NoRoomError and InputError."""

    sample: Path

    def all(self) -> list[Video]:
        """The newest first."""

    def one(self, video: str) -> Video: ...

    def expect(self, files: Sequence[tuple[str, int]], marks: Sequence[str], is_unattended: bool) -> Video:
        """Make room for files of these names, sizes and checksums, or find those that had begun to arrive.

        Unattended, they are put in order and read as soon as they are here.
        """

    def receive(self, video: str, index: int, at: int, piece: bytes) -> Video:
        """With the last piece of the last file, the first look begins."""

    def start(self, video: str, settings: Mapping[str, Any], how: HowToRead) -> None:
        """Read it in the background, from where it has got to. `settings` has fields of `Settings`."""

    def change(
        self,
        video: str,
        settings: Mapping[str, Any],
        match_id: int | None,
        sequence: Sequence[int] | None,
        starts: Sequence[tuple[float, bool]],
    ) -> None:
        """Make its matches again from what has been read, with their corrections.

        `settings` are for that match, or for all. `starts` says of games, by time, whether each begins one.
        """

    def cancel(self, video: str) -> None: ...

    def make_do(self, video: str) -> None:
        """Go on with as much as has arrived, or make the matches of as much as has been read."""

    def remove(self, video: str) -> None:
        """Its matches stay."""

    def forget_match(self, match_id: int) -> None:
        """Remove what is kept for a match that has been deleted, but for footage that is still needed."""

    def picture(self, video: str) -> Path:
        """Where the first look leaves its frame."""

    def of_match(self, match_id: int) -> MatchFootage: ...

    def still(self, part: Part, t: float) -> bytes: ...
