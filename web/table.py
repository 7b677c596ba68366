"""What the dashboard needs from the table and its camera, which it is handed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from referee.record.match import Match
from referee.record.store import Listing
from referee.sighting import Sighting, Xy


class NoSuchMatchError(LookupError):
    """The store has no match of that number."""


class ConflictError(Exception):
    """Somebody else, or the camera, came first. The message is a sentence for the players."""


@dataclass(frozen=True, slots=True)
class CameraState:
    source: str = ""  # "" for none, "phone", a camera's index, "stream" or "file".
    name: str = ""  # Safe to show.
    problem: str | None = None  # Why no frames are coming.
    advice: tuple[str, ...] = ()
    board_found: bool = False
    corners_by_hand: bool = False


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The table at one moment. Every event in it is on disk."""

    version: str  # Differs from that of any other snapshot, across restarts too.
    match_id: int | None = None
    match: Match | None = None
    camera: CameraState = field(default_factory=CameraState)
    trouble: str | None = None  # Why nothing is being recorded.


@dataclass(frozen=True, slots=True)
class Picture:
    version: str
    jpeg: bytes
    sighting: Sighting


class Table(Protocol):
    """Any thread may call any of these. They raise StoreError where the store fails."""

    @property
    def now(self) -> Snapshot: ...

    def wait(self, version: str, timeout_s: float) -> Snapshot:
        """The first snapshot of another version, or the same one once the time is up."""

    def keep(self, match: Match) -> int:
        """Store a match, and give its number."""

    def import_match(self, match: Match) -> tuple[int, bool]:
        """As `keep`, unless that file was imported before. Gives the number, and whether it is new."""

    def seat(self, match_id: int) -> None:
        """Make this the match being played."""

    def change(self, match_id: int, revision: int, change: Callable[[Match], Match]) -> Match:
        """Apply a change to any match. Raises ConflictError unless it has `revision` events so far."""

    def match(self, match_id: int) -> Match: ...

    def matches(self) -> list[Listing]: ...

    def photo(self, match_id: int, event_id: int) -> bytes | None: ...

    def photographed(self, match_id: int) -> frozenset[int]: ...

    def delete(self, match_id: int) -> None: ...


class Camera(Protocol):
    """Any thread may call any of these. They raise ValueError, with a sentence, for bad input."""

    def found(self) -> dict[int, str]:
        """This computer's cameras, by index."""

    def choose(self, source: str, phone: str | None = None) -> None:
        """Use a camera's index, a stream's address, "phone" (this one, if it is named) or "" for none."""

    def receive(self, jpeg: bytes, phone: str) -> None:
        """Take a phone's frame. Raises ConflictError if that phone is not the camera."""

    def set_corners(self, corners: Sequence[Xy] | None) -> None:
        """None has the board found unaided."""

    def picture(self, version: str, timeout_s: float) -> Picture | None:
        """The first frame of another version, or None once the time is up."""
