"""A case for the ruling page, and the ruling on it."""

from msgspec import UNSET, Struct, UnsetType

from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.house_rules import HouseRules
from web.api.board import CheckerCounts, LayoutJson, LookJson


class CaseJson(Struct):
    """A position with its score, cube and house rules."""

    checkers: CheckerCounts
    player: Player
    dice: str
    play: str
    length: int
    score: tuple[int, int]
    cube: int
    owner: Player | None
    crawford: bool
    doubled: bool
    cube_limit: int | None
    rules: HouseRules


class PageCaseJson(CaseJson):
    """The case that the ruling page opens with."""

    names: tuple[str, str]
    look: LookJson
    layouts: list[LayoutJson]


class DoubleRulingJson(Struct):
    allowed: bool
    sentence: Message
    rests_on: Message


class PlayRulingJson(Struct):
    legal: bool
    sentence: Message
    rests_on: Message | None


class RulingJson(Struct):
    """`ids` are the XGID and the GNU Backgammon ID. `plays` needs dice, and `play` a play too.

    Where aids are barred there are no `ids` and no `plays`.
    """

    double: DoubleRulingJson
    worth: Message
    ids: tuple[str, ...]
    plays: list[str] | UnsetType = UNSET
    play: PlayRulingJson | UnsetType = UNSET
