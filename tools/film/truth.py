"""What a film truly shows, as it is kept beside the video."""

from dataclasses import dataclass
from typing import Any

from referee.record.event_json import event_from_json, settings_from_json
from referee.record.match import Match
from tools.sightings.truth import Tableau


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
