"""One entry of the score sheet, opened."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from referee.messages import Message
from referee.record.games import TurnKind
from referee.rules.cube import Player
from web.api.board import BoardJson
from web.api.match import LineJson

EntryTool = Literal["roll", "play", "player", "insert", "strike", "dispute", "result"]


class PhotoLinkJson(Struct):
    caption: Message
    url: str


class ReadingJson(Struct):
    """A roll and a play that a turn may have been."""

    dice: tuple[int, ...]
    play: str


class FillingJson(ReadingJson):
    """A turn with which a gap may have begun."""

    turns_left: int


class ResultChoiceJson(Struct):
    label: Message
    winner: Player
    points: int


class EntryJson(LineJson):
    """`warnings` are the notes but for the `confirmation`. A throw has none of the optional keys."""

    title: Message
    match: int
    revision: int
    names: tuple[str, str]
    is_played: bool
    notes: list[Message]
    warnings: list[Message]
    photos: list[PhotoLinkJson]
    can: list[EntryTool]
    rests_on: Message | None
    board: BoardJson | UnsetType | None = UNSET
    before: BoardJson | UnsetType = UNSET
    roll: str | UnsetType | None = UNSET
    plays: list[str] | UnsetType = UNSET
    likeliest: list[ReadingJson] | UnsetType = UNSET
    answers: list[TurnKind] | UnsetType = UNSET
    confirmation: Message | UnsetType | None = UNSET
    is_roll_unknown: bool | UnsetType = UNSET
    is_gap: bool | UnsetType = UNSET
    fillings: list[FillingJson] | UnsetType = UNSET
    mover: Player | UnsetType = UNSET
    results: list[ResultChoiceJson] | UnsetType = UNSET
