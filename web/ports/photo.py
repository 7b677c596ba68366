"""What the dashboard needs of whatever reads a picture for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from referee.messages import Message
from referee.rules.house_rules import HouseRules
from referee.rules.throws import Reason, Verdict
from referee.sighting import Colours, Corners, Lie, Seat


class PhotoDie(Struct, frozen=True):
    value: int | None  # None if it cannot be read.
    x: float
    y: float
    confidence: float
    state: Lie


class BarCounts(Struct, frozen=True):
    light: int
    dark: int


class PhotoReport(Struct, frozen=True):
    """As `tableside read --json` prints it. From `corners` to `doubtful`, each is None with no board."""

    sure: bool
    dice: list[PhotoDie]
    roll: list[int] | None
    verdict: Verdict | None
    reason: Reason | None
    sentence: Message
    corners: Corners | None
    light: Sequence[int] | None  # By slot.
    dark: Sequence[int] | None
    bar: BarCounts | None
    hidden: Sequence[int] | None  # Slots, and 24 for the bar.
    doubtful: list[int] | None
    advice: list[Message]


@dataclass(frozen=True, slots=True)
class PhotoReading:
    report: PhotoReport
    by_roller: Mapping[Seat, PhotoReport]  # The same, had either player thrown.
    board_jpeg: bytes | None  # The board as if from above, with the far row at the top.
    colours: Colours | None


# Raises InputError for what is no picture, and ConflictError if it is busy.
PhotoReader = Callable[[bytes, HouseRules], PhotoReading]
