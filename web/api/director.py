"""The director's view of the match at the table."""

from msgspec import Struct

from referee.messages import Message
from web.api.match import LineJson
from web.api.score import ScoreJson


class CalledLineJson(LineJson):
    sentences: list[Message]


class DirectorMatchJson(ScoreJson):
    """`calls` has the latest first, and `doubts` are the open questions."""

    id: int
    silent: bool
    calls: list[CalledLineJson]
    doubts: list[Message]
    lapses: list[Message]  # Each time that the players could see the calls of a silent match.


class DirectorJson(Struct):
    version: str
    match: DirectorMatchJson | None
