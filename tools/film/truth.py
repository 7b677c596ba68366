"""What a film truly shows, as it is kept beside the video."""

from dataclasses import dataclass
from typing import Any

from referee.record.event_json import event_from_json, settings_from_json
from referee.record.match import Match
from referee.sighting import Lie, Xy


@dataclass(frozen=True, slots=True)
class LyingDie:
    value: int
    lie: Lie
    place: Xy


@dataclass(frozen=True, slots=True)
class Tableau:
    """The pieces at rest, from `t` until the next tableau. Slots and places start at the true corner 0.

    Vision may start from the opposite corner, and may take either set of checkers for the light one.
    """

    t: float
    counts: tuple[int, ...]  # The slots, with dark checkers negative; then the light and the dark bar.
    off: tuple[int, int]  # Light, then dark.
    dice: tuple[LyingDie, ...]
    are_dice_covered: bool
    cube: Xy
    cube_number: int  # 1 before any double, when it shows 64.


@dataclass(frozen=True, slots=True)
class FilmTruth:
    settings: dict[str, Any]  # As `to_json` gives them,
    events: list[dict[str, Any]]  # and these.
    invalid_t: list[float]  # When each invalid throw lay on the board.
    illegal_t: list[float]  # When the dice of each illegal play were lifted.
    tableaux: list[Tableau]

    @property
    def match(self) -> Match:
        return Match(settings_from_json(self.settings), [*map(event_from_json, self.events)])
