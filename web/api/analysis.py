"""A match's analysis, with what the review page needs to show it."""

from msgspec import Struct

from referee.messages import Message
from web.api.board import BoardJson
from web.ports.analyst import AnalysisState, AnalysisWarning, Blunder, Chance, Rating


class RatingJson(Rating, frozen=True, kw_only=True):
    shown: Message  # The PR, rounded.


class BlunderJson(Blunder, frozen=True):
    """`board` is as the decision was faced."""

    entry: str
    board: BoardJson
    photo: str | None


class ChanceJson(Chance, frozen=True):
    entry: str


class AnalysisJson(Struct):
    names: list[str]
    engine: str
    pr: list[float | None]
    overall: list[RatingJson]
    checkers: list[RatingJson]
    cube: list[RatingJson]
    luck: list[float]
    blunders: list[BlunderJson]
    chances: list[ChanceJson]
    notes: list[Message]
    not_rated: int
    warnings: list[AnalysisWarning]
    checked: bool


class AnalysisStatusJson(Struct):
    """It has an `analysis` when it is "done"."""

    state: AnalysisState
    revision: int
    progress: float
    message: Message | None
    analysis: AnalysisJson | None
