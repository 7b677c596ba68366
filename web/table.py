"""What the dashboard needs from the table and its camera, which it is handed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from referee.record.games import Game, LoggedThrow, Turn
from referee.record.match import Call, Match
from referee.record.store import Listing
from referee.rules.cube import Player
from referee.sighting import Box, Sighting, Xy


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
    mishap: str | None = None  # A fault of Tableside's own, from which it has just recovered.
    is_demo: bool = False


@dataclass(frozen=True, slots=True)
class Arrow:
    """One checker to move. Its ends are in the camera's pixels."""

    player: Player
    text: str
    start_px: Xy
    end_px: Xy
    radius_px: float
    is_done: bool


@dataclass(frozen=True, slots=True)
class Guidance:
    """The board is being put back. Until that is over, the camera records nothing."""

    key: str  # Of the entry before which the board is wanted, or "now".
    title: str
    goal: Match  # The record as it would be on playing on.
    turns_lost: int  # Those that playing on would take off the record.
    earlier: str | None  # The neighbouring keys.
    later: str | None
    arrows: tuple[Arrow, ...] = ()
    unseen_px: tuple[Xy, ...] = ()  # Places that should hold checkers, and are hidden.
    box_px: Box | None = None  # The part of the picture with the board; None until there is one.
    is_right: bool = False
    is_over: bool = False  # Play has gone on; this is shown for a moment more.


@dataclass(frozen=True, slots=True)
class Snapshot:
    """The table at one moment. Every event in it is on disk."""

    version: str  # Differs from that of any other snapshot, across restarts too.
    match_id: int | None = None
    match: Match | None = None
    camera: CameraState = field(default_factory=CameraState)
    trouble: str | None = None  # Why nothing is being recorded.
    guidance: Guidance | None = None
    offer: str | None = None  # Why the board may need putting back.


@dataclass(frozen=True, slots=True)
class Picture:
    version: str
    jpeg: bytes
    sighting: Sighting


@dataclass(frozen=True, slots=True)
class Shot:
    caption: str
    jpeg: bytes
    t: float | None  # On the camera's clock.
    at: float | None  # In seconds since 1970, if it was filmed live.


class Proofs(Protocol):
    """A match's pictures. They are marked by what `match` says, so one that is hushed gets no call marked."""

    def pictures(self, match_id: int, match: Match, of: Turn | LoggedThrow | Game | Call) -> list[Shot]: ...

    def film(self, match_id: int, of: Turn | LoggedThrow | Game) -> list[Shot]:
        """From the throw to the lifting of the dice."""

    def size(self, match_id: int) -> int:
        """In bytes."""

    def clear(self, match_id: int) -> None:
        """Remove the pictures for good, and keep the record."""

    def report(self, match_id: int, match: Match, note: str, with_photos: bool) -> bytes:
        """A zip file from which a misreading can be replayed."""


class Table(Protocol):
    """Any thread may call any of these. They raise StoreError where the store fails."""

    @property
    def now(self) -> Snapshot: ...

    @property
    def proofs(self) -> Proofs: ...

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

    def put_back(self, match_id: int, key: str | None) -> None:
        """Guide the board to before an entry, to "now", or else to the last position not in doubt."""

    def turn_board(self) -> None:
        """Guide to the same position, lying another way round."""

    def play_on(self, match_id: int, revision: int, key: str, keep_roll: bool) -> None:
        """End the guidance to `key`, and take what came after that off the record."""

    def stop_guiding(self) -> None:
        """End the guidance, and leave the record as it is."""


class Camera(Protocol):
    """Any thread may call any of these. They raise ValueError, with a sentence, for bad input."""

    def found(self) -> dict[int, str]:
        """This computer's cameras, by index."""

    def choose(self, source: str, phone: str | None = None) -> None:
        """Use a camera's index, a stream's address, "phone" (this one, if it is named) or "" for none.

        "file" goes back to the video that the command was given, and "demo" plays the demo again.
        """

    def receive(self, jpeg: bytes, phone: str) -> None:
        """Take a phone's frame. Raises ConflictError if that phone is not the camera."""

    def set_corners(self, corners: Sequence[Xy] | None) -> None:
        """None has the board found unaided."""

    def picture(self, version: str, timeout_s: float) -> Picture | None:
        """The first frame of another version, or None once the time is up."""
