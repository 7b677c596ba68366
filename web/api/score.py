"""How a match stands, as a spectator may know it."""

from msgspec import Struct

from referee.messages import Message
from referee.record.games import Stage
from referee.rules.cube import Player
from web.api.board import BoardJson, ColoursJson, CubeJson
from web.api.clock import ClockJson
from web.api.common import Words


class LastPlayJson(Struct):
    key: str
    player: Player
    dice: tuple[int, ...] | None
    text: Words


class LastResultJson(Struct):
    key: str
    game: int
    winner: Player | None
    points: int | None
    text: Message


class ScoreJson(Struct):
    names: tuple[str, str]
    score: tuple[int, int] | None
    terms: tuple[Message, Message]
    length: int
    game: int
    crawford: bool
    cube: CubeJson | None
    last_play: LastPlayJson | None
    last_result: LastResultJson | None
    xgid: str | None
    on_turn: Player | None
    stage: Stage
    to_act: Player | None
    headline: Message
    dice: tuple[int, ...] | None
    pips: tuple[int, int] | None
    colours: ColoursJson | None
    board: BoardJson | None
    clock: ClockJson | None
    winner: Player | None


class EventJson(Struct):
    """`name` or `round` may be empty. `title` has both, as words to show."""

    name: str
    round: str
    title: Message


class ScoreboardJson(Struct):
    """The feed. It is `stale` while play may be going on unrecorded."""

    version: str
    stale: bool
    match: ScoreJson | None
    event: EventJson | None = None
