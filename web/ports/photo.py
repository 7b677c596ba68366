"""What the dashboard needs of whatever reads a picture for it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from referee.rules.house_rules import HouseRules
from referee.sighting import Colours, Seat

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class PhotoReading:
    report: Json  # As `tableside read --json` prints it.
    by_roller: Mapping[Seat, Json]  # The same, had either player thrown.
    board_jpeg: bytes | None  # The board as if from above, with the far row at the top.
    colours: Colours | None


# Raises ValueError for what is no picture, and ConflictError if it is busy.
PhotoReader = Callable[[bytes, HouseRules], PhotoReading]
