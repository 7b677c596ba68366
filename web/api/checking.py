"""Checking a match: the walk through its doubts, and its score against the players' own."""

from msgspec import Struct

from referee.messages import Message
from web.api.actions import AnswerAction, ConfirmAction, CorrectAction
from web.api.body import RequestBody, WholePair
from web.api.common import Words
from web.api.match import ReviewMatchJson


class StopJson(Struct):
    """An entry that is in doubt, or that a person has settled. `place` counts the sheet's entries."""

    key: str
    place: int
    is_settled: bool


class WalkJson(ReviewMatchJson):
    """`obstacle` says why the match cannot be marked as checked yet."""

    stops: list[StopJson]
    obstacle: Message | None


class OptionJson(Struct):
    """A button, and the action that it sends."""

    label: Message
    action: AnswerAction | ConfirmAction | CorrectAction


class OpenedStopJson(Struct):
    """`agree` leaves the entry as it stands. `others` are what else it may have been, the likeliest first."""

    game: Message
    question: Message | None
    agree: OptionJson | None
    others: list[OptionJson]


class ScoreRequest(RequestBody):
    score: WholePair


class ComparedGameJson(Struct):
    """`score` is the record's after the game. `mend` would make the final scores agree."""

    number: int
    key: str
    result: Words
    score: tuple[int, int]
    hint: Message | None
    mend: OptionJson | None


class ComparisonJson(Struct):
    agrees: bool
    verdict: Message
    hints: list[Message]
    games: list[ComparedGameJson]
