"""The ratings of stored matches. The fields of these types are documented JSON keys."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, Protocol, Self

from msgspec import Struct

from referee.events import WarningCode
from referee.messages import Message
from referee.store.listing import Listing

AnalysisState = Literal["ready", "outdated", "running", "done", "failed", "playing", "unavailable"]

PARTIAL_PR = Message(
    "analysis.partial",
    "* This PR rests on only part of the match, and is left out of the player's PR over all matches.",
)


class Rating(Struct, frozen=True):
    pr: float | None  # None with no decisions.
    decisions: int
    loss: float  # Over several matches, PR is 500 times all the loss over all the decisions.
    partial: bool = False  # Under half of the player's turns could be rated, or footage is unread.

    @classmethod
    def of(cls, loss: float, decisions: int, partial: bool = False) -> Self:
        return cls(
            round(500 * loss / decisions, 2) if decisions else None, decisions, round(loss, 4), partial
        )

    @classmethod
    def combined(cls, ratings: Iterable["Rating"]) -> Self:
        """Over several matches, so that a long one weighs more. Partial ratings are left out."""
        whole = [rating for rating in ratings if not rating.partial]
        loss = (
            sum((rating.pr or 0) * rating.decisions for rating in whole) / 500
        )  # So that one gives its own PR.
        return cls.of(loss, sum(rating.decisions for rating in whole))

    @property
    def message(self) -> Message:
        """The PR as every page and command shows it. A star marks a partial one: see `PARTIAL_PR`."""
        if self.pr is None:
            return Message.verbatim("-")
        rounded = float(Decimal(str(self.pr)).quantize(Decimal("0.1"), ROUND_HALF_UP))
        return Message("rating.shown", "{pr:.1f}{star}", pr=rounded, star="*" if self.partial else "")

    @property
    def text(self) -> str:
        return str(self.message)


class Blunder(Struct, frozen=True):
    game: int
    turn: int
    player: int
    loss: float
    kind: Literal["checkers", "cube"]
    dice: list[int] | None
    xgid: str
    played: str
    best: str
    played_moves: list[tuple[int, int]]  # From and to, in the player's own numbers.
    best_moves: list[tuple[int, int]]
    event: int  # The turn's id, whose photo shows the board as the decision was faced.
    play_event: int | None  # Whose photo shows the play made.
    inferred: bool  # Its roll was worked out, and has since been confirmed.


class Chance(Struct, frozen=True):
    """Light's, before the turn's roll; or at the game's end, where `turn` and `event` are None."""

    game: int
    turn: int | None
    event: int | None
    win_game: float
    win_match: float | None  # None for money, and at the end of a game that the match outlasts.


class AnalysisWarning(Struct, frozen=True):
    code: WarningCode
    t: float
    until: float | None
    text: Message


class Analysis(Struct, frozen=True):
    """Each list of two is Light's and then Dark's."""

    names: list[str]
    engine: str
    pr: list[float | None]
    overall: list[Rating]
    checkers: list[Rating]
    cube: list[Rating]
    luck: list[float]
    blunders: list[Blunder]  # The costliest first.
    chances: list[Chance]
    notes: list[Message]  # What was left out or assumed.
    not_rated: int  # Turns that are guesses, gaps or not legal.
    warnings: list[AnalysisWarning]  # The record's.
    checked: bool


class AnalysisStatus(Struct, frozen=True):
    state: AnalysisState  # `start` does something only when it is "ready", "outdated" or "failed".
    revision: int
    progress: float = 0  # From 0 to 1.
    message: Message | None = None  # Why it is "failed", "playing" or "unavailable".
    analysis: Analysis | None = None  # When it is "done".


class Analyst(Protocol):
    """Any thread may call these. None of them says anything of a match that is being played, or is silent."""

    def status(self, match_id: int) -> AnalysisStatus: ...

    def start(self, match_id: int) -> AnalysisStatus: ...

    def cancel(self, match_id: int) -> None: ...

    def ratings(self, matches: Iterable[Listing]) -> Mapping[int, Sequence[Rating]]:
        """Each player's overall rating, by match, for those whose analysis is up to date."""
