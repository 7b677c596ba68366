"""A match with its score sheet."""

from typing import Literal

from msgspec import Struct

from referee.events import Doubt, WarningCode
from referee.messages import Message
from referee.record.games import Origin
from referee.rules.cube import Player
from referee.rules.house_rules import HouseRules, RollHalf
from web.api.common import Words
from web.api.decisions import DecisionJson, SummonsJson
from web.api.score import ScoreJson

MarkCode = Literal[
    "overruled", "invalid", "illegal", "suspected", "misfit", "replayed", "inferred", "gap", "uncounted"
]


class MarkJson(Struct):
    """One of a line's tags, with its code."""

    code: MarkCode
    text: Message


class DoubtJson(Struct):
    """Why a line may not be what was played. `code` is a `Doubt`, or "presumed" for a result."""

    code: str
    text: Message


class LineJson(Struct):
    """One line of the score sheet. `t` is on the camera's clock, and `at` in seconds since 1970."""

    key: str
    player: Player | None
    dice: str
    text: Words
    tags: list[Message]
    marks: list[MarkJson]
    origin: Origin | None
    t: float | None
    at: float | None
    doubt: DoubtJson | None
    clock_s: float | None  # The time that the decision took, with its delay.


class DecisionTimeJson(Struct):
    player: Player
    clock_s: float


class GameJson(Struct):
    """`times` are those of decisions that have no entry."""

    title: Message
    entries: list[LineJson]
    times: list[DecisionTimeJson] = []


class QuestionJson(Struct):
    id: int
    text: Message
    choices: list[Message]
    photo: str | None
    entry: str | None


class FlagJson(Struct):
    text: Message
    entry: str | None
    is_stray: bool


class StepJson(Struct):
    """Something that Undo can take back."""

    id: int
    what: Message


class MatchJson(ScoreJson):
    """`unfinished` is the key of the result of a game in progress."""

    id: int
    revision: int
    games: list[GameJson]
    questions: list[QuestionJson]
    flags: list[FlagJson]
    unfinished: str | None
    last_step: StepJson | None
    last_edit: StepJson | None
    decisions: list[DecisionJson]
    summons: SummonsJson | None


class SettingsJson(Struct):
    """What the form for a match's settings is filled from. In `given_names`, a default name is empty."""

    names: tuple[str, str]
    given_names: tuple[str, str]
    length: int
    score: tuple[int, int]
    post_crawford: bool
    rules: HouseRules


class DiceAnywhereJson(Struct):
    """The house rules under which dice count wherever they lie flat."""

    roll_half: RollHalf
    split_dice: bool
    dice_on_checkers: bool


class WarningJson(Struct):
    """`until` is null while it lasts. `entry` is the first turn under it, or else the nearest."""

    code: WarningCode
    t: float
    until: float | None
    text: Message
    entry: str | None


class ReviewMatchJson(MatchJson):
    """`summary` leaves out the warnings, and is null for a record with nothing to say of itself."""

    settings: SettingsJson
    unfinished_line: LineJson | None
    turns: int
    seen: int
    doubts: dict[str, Doubt]
    warnings: list[WarningJson]
    summary: Message | None
    checked: bool
    details: dict[str, str]


class StartedJson(Struct):
    id: int


class ImportedJson(Struct):
    """`new` is false for a file that was imported before."""

    id: int
    new: bool
    notes: list[Message]
