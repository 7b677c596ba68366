"""Footage that was dropped on the dashboard."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from referee.events import Settings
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


class Video(Struct, frozen=True):
    """One match's footage, in one file or several."""

    id: str
    state: VideoState
    files: list[SentFile]
    seconds: float
    read_s: float
    left_s: float | None  # Of work, once that can be guessed.
    size_px: tuple[int, int]
    corners: Corners | None
    corners_by_hand: bool
    advice: Sequence[Message]
    problems: list[Message]
    settings: Settings | None
    match: int | None


class Part(NamedTuple):
    path: Path
    start_s: float  # On the match's timeline.
    seconds: float


class Videos(Protocol):
    """Any thread may call these. They raise NoSuchMatchError, ConflictError, NoRoomError and InputError."""

    sample: Path

    def all(self) -> list[Video]:
        """The newest first."""

    def one(self, video: str) -> Video: ...

    def expect(self, files: Sequence[tuple[str, int]]) -> Video:
        """Make room for files of these names and sizes, or find those that had begun to arrive."""

    def receive(self, video: str, index: int, at: int, piece: bytes) -> Video:
        """With the last piece of the last file, the first look begins."""

    def start(self, video: str, settings: Settings, corners: Sequence[Xy] | None) -> None:
        """Read it in the background. With the same choices as last time, it goes on from there."""

    def cancel(self, video: str) -> None: ...

    def make_do(self, video: str) -> None:
        """Go on with as much as has arrived, or make the match of as much as has been read."""

    def remove(self, video: str) -> None:
        """Its match, if it has one, stays."""

    def forget_match(self, match_id: int) -> None:
        """Remove what is kept for a match that has been deleted, but for footage that is still needed."""

    def picture(self, video: str) -> Path:
        """Where the first look leaves its frame."""

    def of_match(self, match_id: int) -> Video | None: ...

    def parts(self, video: str) -> list[Part]:
        """The files that have been read."""

    def still(self, part: Part, t: float) -> bytes: ...
