"""The live table: the match being played, and putting its board back."""

from dataclasses import dataclass, field
from typing import Protocol

from msgspec import Struct

from referee.messages import Message
from referee.record.match import Match
from referee.rules.cube import Player
from referee.sighting import Box, Xy
from web.ports.camera import CameraState


class Arrow(Struct, frozen=True):
    """One checker to move. Its ends are in the camera's pixels."""

    player: Player
    text: Message
    start_px: Xy
    end_px: Xy
    radius_px: float
    is_done: bool


@dataclass(frozen=True, slots=True)
class Guidance:
    """The board is being put back. Until that is over, the camera records nothing."""

    key: str  # Of the entry before which the board is wanted, or "now".
    title: Message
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
    trouble: Message | None = None  # Why nothing is being recorded.
    guidance: Guidance | None = None
    offer: Message | None = None  # Why the board may need putting back.
    put_right_at: int = 0  # How many events the match had when its board was last put right.


class Table(Protocol):
    """Any thread may call any of these. They raise StoreError where the store fails."""

    @property
    def now(self) -> Snapshot: ...

    def wait(self, version: str, timeout_s: float) -> Snapshot:
        """The first snapshot of another version, or the same one once the time is up."""

    def seat(self, match_id: int) -> None:
        """Make this the match being played. Raises ConflictError if it is at another table."""

    def put_back(self, match_id: int, key: str | None) -> None:
        """Guide the board to before an entry, to "now", or else to the last position not in doubt."""

    def turn_board(self) -> None:
        """Guide to the same position, lying another way round."""

    def play_on(self, match_id: int, revision: int, key: str, keep_roll: bool) -> None:
        """End the guidance to `key`, and take what came after that off the record."""

    def stop_guiding(self) -> None:
        """End the guidance, and leave the record as it is."""
