"""The live table: its match, its calls, and putting the board back."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from referee.events import Mode, WarningCode
from referee.messages import Message
from referee.record.games import Phase
from referee.rules.cube import Player, Win
from referee.sighting import Box, Xy
from web.api.board import BoardJson
from web.api.common import Words
from web.api.match import MatchJson
from web.ports.camera import CameraState
from web.ports.table import Arrow


class CallActionJson(Struct):
    action: Literal["replay", "stand", "overrule", "dice_anywhere"]


class CubeActionJson(Struct):
    action: Literal["double", "take", "pass", "beaver"]
    player: Player


class CallButtonJson(Struct):
    label: Message
    action: CallActionJson


class CubeButtonJson(Struct):
    label: Message
    action: CubeActionJson


class CallJson(Struct):
    """`entry` and `before` are those of an illegal play."""

    id: int
    title: Message
    is_fault: bool
    rests_on: Message | None
    sentence: Message
    photo: str | None
    actions: list[CallButtonJson]
    entry: str | None
    before: BoardJson | None


class OtherRollsJson(Struct):
    """What the roll that is still to be played most likely was, if it was misread."""

    entry: str
    rolls: list[tuple[int, int]]


class TooEarlyJson(Struct):
    """What `player` may be recorded as doing before the opponent has played."""

    player: Player
    may_roll: bool
    double: CubeButtonJson | None


class LiveMatchJson(MatchJson):
    """A remark `is_routine` if it only confirms an ordinary play. A resignation is a win and its points."""

    phase: Phase
    mode: Mode
    silent: bool
    opening_rethrow: bool
    remark: Words
    is_routine: bool
    cannot_move: bool
    call: CallJson | None
    cube_actions: list[CubeButtonJson]
    resignations: list[tuple[Win, int]] | None
    may_end: bool
    game_points: list[int]  # With rolls only, what a game may be won for.
    other_rolls: OtherRollsJson | None
    too_early: TooEarlyJson | None
    has_director: bool = False  # So the players are offered the summons.


class GuidanceJson(Struct):
    """The way back to the position before `entry`. `earlier` and `later` are the neighbouring keys."""

    entry: str
    title: Message
    earlier: str | None
    later: str | None
    arrows: tuple[Arrow, ...]
    unseen_px: tuple[Xy, ...]
    box_px: Box | None
    is_right: bool
    is_over: bool
    turns_lost: int
    score: tuple[int, int]
    board: BoardJson
    next: Message
    roll: str | None
    cube: Words


class PutBackJson(Struct):
    """`offer` says why the board may need putting back."""

    offer: Message | None
    offer_code: str | None
    guidance: GuidanceJson | None


class TableWarningJson(Struct):
    code: WarningCode
    text: Message
    is_open: bool


class TableJson(Struct):
    """`trouble` says why nothing is being recorded. `warnings` are those that last, or have just ended."""

    version: str
    camera: CameraState
    trouble: Message | None
    warnings: list[TableWarningJson]
    put_back: PutBackJson
    match: LiveMatchJson | None


class ActedJson(Struct):
    """With `reach`, the action was not taken, and these say what else it would change."""

    revision: int
    reach: list[Message] | UnsetType = UNSET
