"""The director's view: every table, what waits for them, and one table's match in full."""

from typing import Literal

from msgspec import Struct

from referee.messages import Message
from referee.rules.cube import Player
from web.api.board import BoardJson
from web.api.clock import ClockJson
from web.api.decisions import DecisionJson
from web.api.match import LineJson
from web.api.score import ScoreJson


class CalledLineJson(LineJson):
    """`is_play` is true for a turn with a roll, whose play the director may give."""

    sentences: list[Message]
    rests_on: Message | None
    may_overrule: bool
    is_play: bool


class DirectorMatchJson(ScoreJson):
    """`calls` has the latest first, and `doubts` are the open questions."""

    id: int
    revision: int
    silent: bool
    calls: list[CalledLineJson]
    doubts: list[Message]
    lapses: list[Message]  # Each time that the players could see the calls of a silent match.
    decisions: list[DecisionJson]
    breaks: list[Message]  # What to know before giving one.


class MatchBriefJson(Struct):
    id: int
    names: tuple[str, str]
    score: tuple[int, int] | None
    terms: tuple[Message, Message]
    headline: Message
    clock: ClockJson | None
    winner: Player | None
    calls: int
    lapses: int


class CameraBriefJson(Struct):
    state: Literal["none", "watching", "trouble"]
    text: Message


class DirectorTableJson(Struct):
    id: int
    name: Message
    camera: CameraBriefJson
    match: MatchBriefJson | None


class QueuedJson(Struct):
    """A summons or an open call. `entry` and `board` are the turn or throw that it is about."""

    kind: Literal["summons", "call"]
    table: int
    match: int
    revision: int
    names: tuple[str, str]
    at: int | None  # In seconds since 1970.
    title: Message
    entry: CalledLineJson | None
    board: BoardJson | None


class DirectorJson(Struct):
    """`match` is that of the request's `table`. `queue` has the oldest first."""

    version: str
    match: DirectorMatchJson | None
    table: int
    tables: list[DirectorTableJson]
    queue: list[QueuedJson]
