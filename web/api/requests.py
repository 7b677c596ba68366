"""The bodies of requests, but for the actions. An optional key that is null counts as left out."""

from typing import Annotated, ClassVar

from msgspec import Meta

from referee.events import Mode
from referee.formats.ids import LONGEST_PASTE
from referee.rules.cube import Player
from referee.rules.house_rules import BaffleBox, CallWindow, IllegalPlays, PrematureRolls, RollHalf, RuleBook
from web.api.body import CornersPx, RequestBody, ShortText, Whole, WholePair
from web.api.clock import TimeControlRequest

_MOST_FILES = 50
_Side = Annotated[list[Whole], Meta(min_length=26, max_length=26)]


class HouseRulesRequest(RequestBody, kw_only=True):
    """A rule that is left out is as in `preset`, or else in the preset of `book`, or else traditional."""

    preset: ShortText | None = None
    cube: bool | None = None
    triple_win: bool | None = None
    crawford: bool | None = None
    jacoby: bool | None = None
    beavers: bool | None = None
    automatic_doubles: Whole | None = None
    opening_rethrow: bool | None = None
    dice_on_checkers: bool | None = None
    roll_half: RollHalf | None = None
    split_dice: bool | None = None
    shared_dice: bool | None = None
    illegal_plays: IllegalPlays | None = None
    call_window: CallWindow | None = None
    premature_rolls: PrematureRolls | None = None
    early_with_one_pair: bool | None = None
    early_doubles_stand: bool | None = None
    double_after_throw: bool | None = None
    concede_in_contact: bool | None = None
    penalties_decide: bool | None = None
    baffle_box: BaffleBox | None = None
    no_hit_and_run: bool | None = None
    no_wasted_pips: bool | None = None
    aids: bool | None = None
    book: RuleBook | None = None


class MatchTermsRequest(RequestBody, kw_only=True):
    """All that is chosen before a match, but for its players."""

    length: Whole
    rules: HouseRulesRequest | ShortText | None = None  # Text is the name of a preset.
    score: WholePair | None = None
    post_crawford: bool = False
    mode: Mode | None = None
    silent: bool = False
    clock: bool | TimeControlRequest | None = None


class NewMatchRequest(MatchTermsRequest, kw_only=True):
    """An empty name stands for the colour of the checkers."""

    names: tuple[ShortText, ShortText]


class SettingsRequest(RequestBody, kw_only=True):
    """One or more of the settings that bear on the record."""

    names: tuple[ShortText, ShortText] | None = None
    length: Whole | None = None
    score: WholePair | None = None
    rules: HouseRulesRequest | ShortText | None = None  # Text is the name of a preset.
    post_crawford: bool | None = None


class SituationRequest(RequestBody, kw_only=True):
    """`checkers` has Light's 26 counts and then Dark's, each from off to the bar."""

    checkers: tuple[_Side, _Side]
    player: Player
    length: Whole
    score: WholePair
    cube: Whole
    owner: Player | None = None
    cube_limit: Whole | None = None
    crawford: bool = False
    doubled: bool = False
    rules: HouseRulesRequest | ShortText | None = None  # Text is the name of a preset.
    dice: ShortText | None = None


class RulingRequest(SituationRequest, kw_only=True):
    play: ShortText | None = None
    thrown: bool = False  # Dice have been thrown, even if they gave no roll.


class PositionRequest(RequestBody, kw_only=True):
    """`text` is an XGID or a GNU Backgammon ID."""

    most_bytes: ClassVar[int] = 2 * LONGEST_PASTE
    text: Annotated[str, Meta(max_length=LONGEST_PASTE)]


class CameraRequest(RequestBody, kw_only=True):
    source: ShortText
    phone: ShortText | None = None


class CornersRequest(RequestBody, kw_only=True):
    """With no corners, the board is found unaided."""

    corners: CornersPx | None = None


class PutBackRequest(RequestBody, kw_only=True):
    entry: ShortText | None = None


class PlayOnRequest(RequestBody, kw_only=True):
    revision: Whole
    entry: ShortText
    keep_roll: bool = False


class ClearPicturesRequest(RequestBody, kw_only=True):
    days: Whole


class PhonesRequest(RequestBody, kw_only=True):
    allowed: bool


class AllowedOriginsRequest(RequestBody, kw_only=True):
    """Spaces or commas keep the sites apart."""

    sites: ShortText


class VideoFileRequest(RequestBody, kw_only=True):
    name: ShortText
    size: Annotated[int, Meta(ge=0)]
    mark: ShortText | None = None  # Any checksum. An upload goes on only with the same one.


class NewVideoRequest(RequestBody, kw_only=True):
    """The files in order. If `unattended`, they are put in order by what they say, and read at once."""

    files: Annotated[list[VideoFileRequest], Meta(min_length=1, max_length=_MOST_FILES)]
    unattended: bool = False


class ReadVideoRequest(SettingsRequest, kw_only=True):
    corners: CornersPx | None = None
    time_lapse: bool | None = None
    again: bool = False


class ChangeVideoRequest(SettingsRequest, kw_only=True):
    """The settings are those of `match`, or else of all. `split_at` and `join_at` are times of games."""

    match: Whole | None = None
    order: Annotated[list[Whole], Meta(max_length=_MOST_FILES)] | None = None
    split_at: Annotated[float, Meta(ge=0, le=1e9)] | None = None
    join_at: Annotated[float, Meta(ge=0, le=1e9)] | None = None
