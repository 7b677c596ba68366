"""The camera of a live table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from referee.messages import Message
from referee.sighting import Sighting, Xy

_NO_NAME = Message.verbatim("")


class CameraState(Struct, frozen=True):
    source: str = ""  # "" for none, "phone", a camera's index, "stream" or "file".
    name: Message = _NO_NAME  # Safe to show.
    problem: Message | None = None  # Why no frames are coming.
    advice: tuple[Message, ...] = ()
    board_found: bool = False
    corners_by_hand: bool = False
    mishap: Message | None = None  # A fault of Tableside's own, from which it has just recovered.
    is_demo: bool = False
    slowed: Message | None = None  # Says that the computer cannot keep up with its tables.


@dataclass(frozen=True, slots=True)
class Picture:
    version: str
    jpeg: bytes
    sighting: Sighting


class Camera(Protocol):
    """Any thread may call any of these. They raise InputError for bad input."""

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
