"""The event: its name, a round's pairings, the hall's scoreboard and the players' names."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from referee.club.pairing_line import LONGEST_NAME
from referee.messages import Message
from referee.rules.cube import Player
from web.api.board import ColoursJson
from web.api.body import RequestBody, ShortText, Whole
from web.api.clock import ClockJson
from web.api.requests import MatchTermsRequest
from web.api.score import EventJson

_EventName = Annotated[str, Meta(max_length=100)]
_RoundName = Annotated[str, Meta(max_length=40)]


class EventRequest(RequestBody, kw_only=True):
    """With both empty there is no event."""

    name: _EventName = ""
    round: _RoundName = ""


class SpellingRequest(RequestBody, kw_only=True):
    """`spelling` stands for the player called `name`."""

    spelling: ShortText
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]


class UnmergeRequest(RequestBody, kw_only=True):
    spelling: ShortText


class RoundRequest(MatchTermsRequest, kw_only=True):
    """With no `event`, it stays as it is. `replace` has the unfinished matches that may make way."""

    most_bytes: ClassVar[int] = 64_000
    lines: list[str]
    event: EventRequest | None = None
    spellings: list[SpellingRequest] | None = None
    replace: list[Whole] | None = None
    plan: ShortText | None = None  # The preview's. The round is refused if it would now be set otherwise.


class PairedNameJson(Struct):
    """`near` are known players whom a name that is not known may be meant for."""

    pasted: str
    name: str
    is_known: bool
    near: list[str]


class PairedMatchJson(Struct):
    """`match` is its id, once it is set. `replaces` is the unfinished match that has its table."""

    line: int
    table: int
    table_name: Message
    is_new_table: bool
    players: list[PairedNameJson]
    length: int
    match: int | None
    replaces: int | None
    notes: list[Message]


class LineProblemJson(Struct):
    line: int | None
    text: str
    problem: Message


class RoundJson(Struct):
    """What was understood. With any `problems` the round cannot be set."""

    plan: str
    event: EventJson | None
    matches: list[PairedMatchJson]
    byes: list[PairedNameJson]
    left_out: list[Message]
    warnings: list[Message]
    problems: list[LineProblemJson]


class NamesJson(Struct):
    names: list[str]


class HallMatchJson(Struct):
    """`ending` says how it was won, if not on the board."""

    names: tuple[str, str]
    score: tuple[int, int] | None
    terms: tuple[Message, Message]
    colours: ColoursJson | None
    clock: ClockJson | None
    winner: Player | None
    ending: Message | None


class HallTableJson(Struct):
    id: int
    name: Message
    stale: bool
    match: HallMatchJson | None


class HallJson(Struct):
    version: str
    event: EventJson | None
    tables: list[HallTableJson]
