"""Dropped footage on disk, and the notes of how far it has got."""

from pathlib import Path, PurePosixPath
from typing import ClassVar, TypeVar

import msgspec

from referee.events import Settings
from referee.messages import Message
from referee.sighting import Corners
from tableside.videos.read.notes import read_note, write_note
from tableside.videos.read.reading import Reading
from tableside.videos.read.recordings import Recording
from tableside.videos.read.timeline import Span, Timeline
from tableside.videos.released import ReleasedReading
from web.ports.videos import VIDEO_TYPES, VideoState


class VideoOrder(msgspec.Struct):
    """What the user has asked for, and the state that it is in. The dashboard writes it."""

    FILE: ClassVar = "order.json"

    names: list[str]
    sizes: list[int]
    marks: list[str] = msgspec.field(default_factory=list)  # The sender's checksums, if it gave any.
    state: VideoState = "arriving"
    goes_on: bool = False  # The reading is to begin or go on by itself.
    sequence: list[int] | None = None  # The files' indexes in playing order, if not as they were sent.
    settings: Settings | None = None  # Of the first match, until it is stored.
    corners: Corners | None = None
    is_time_lapse: bool | None = None
    starts: list[tuple[int, float, bool]] = msgspec.field(default_factory=list)  # File, time, and whether.
    message: Message | None = None  # Why the work stopped.
    match: int | None = None  # Where release 0.1.0 stored it.

    @property
    def playing_order(self) -> list[int]:
        return self.sequence or [*range(len(self.names))]


class Probe(msgspec.Struct):
    """What a first look at the files found."""

    FILE: ClassVar = "look.json"

    seconds: list[float | None] = msgspec.field(default_factory=list)  # None for one that cannot be read.
    recorded_at: list[float | None] = msgspec.field(default_factory=list)
    problems: list[Message] = msgspec.field(default_factory=list)
    size_px: tuple[int, int] = (0, 0)
    corners: Corners | None = None
    advice: tuple[Message, ...] = ()
    pictured: tuple[int, float] = (0, 0.0)  # The file and the time that the picture is from.


class MatchesMade(msgspec.Struct):
    """The matches in the user's store that come from this footage."""

    FILE: ClassVar = "matches.json"

    spans: dict[str, list[Span]] = msgspec.field(default_factory=dict)  # By id, in the order of play.
    deleted: list[Span] = msgspec.field(default_factory=list)
    read_s: float = 0.0  # Of the footage, when they were made.
    unnoted_after: int | None = None  # Matches with a higher id may have been stored, and not noted here.
    left_alone: list[int] = msgspec.field(default_factory=list)
    why_none: list[Message] = msgspec.field(default_factory=list)

    @property
    def ids(self) -> list[int]:
        return [*map(int, self.spans)]


_Note = TypeVar("_Note", VideoOrder, Probe, MatchesMade)


class VideoFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.picture = path / "first.jpg"
        self.reading = Reading(path / "reading")
        self.released = ReleasedReading(path)

    def video(self, order: VideoOrder, index: int) -> Path:
        """Where a file is kept. It is named by its index, so that nothing a user typed is part of a path."""
        suffix = PurePosixPath(order.names[index]).suffix.lower()
        return self.path / f"{index}{suffix if suffix in VIDEO_TYPES else '.video'}"

    def recordings(self, order: VideoOrder) -> list[Recording]:
        probe = self.read(Probe) or Probe()
        seconds, times = dict(enumerate(probe.seconds)), dict(enumerate(probe.recorded_at))
        return [
            Recording(name, self.video(order, index), seconds.get(index, 0.0), times.get(index))
            for index, name in enumerate(order.names)
        ]

    def timeline(self, order: VideoOrder) -> Timeline:
        return Timeline(self.recordings(order), order.playing_order, self.reading.parts())

    def released_timeline(self, order: VideoOrder) -> Timeline | None:
        """What release 0.1.0 read, for as long as the reading has not caught up with it."""
        if not (parts := self.released.parts(order.names)):
            return None
        theirs, ours = Timeline(self.recordings(order), range(len(order.names)), parts), self.timeline(order)
        return None if ours.is_read or ours.read_s > theirs.read_s else theirs

    def made(self) -> MatchesMade:
        return self.read(MatchesMade) or MatchesMade()

    def read(self, kind: type[_Note]) -> _Note | None:
        """None if it is not there yet, or damaged."""
        return read_note(self.path / kind.FILE, kind)

    def write(self, note: VideoOrder | Probe | MatchesMade) -> None:
        write_note(self.path / note.FILE, note)
