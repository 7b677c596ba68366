"""The actions on a match, told apart by the key `action`."""

from referee.events import Mode
from referee.record.games import TurnKind
from referee.rules.cube import Player, Win
from web.api.body import RequestBody, ShortText, Signed, Whole, WholePair
from web.api.clock import ClockAction, TimeControlRequest
from web.api.requests import SettingsRequest, SituationRequest


class _Action(RequestBody, kw_only=True, tag_field="action"):
    """An action names the revision that its page showed, so that two at once make one event."""

    revision: Whole
    ask_first: bool = False


class _MatchAction(_Action, kw_only=True):
    """It takes no `entry`, so that what was meant as a correction is never entered as a new turn."""

    entry: None = None


class _PlayerAction(_MatchAction, kw_only=True):
    player: Player


class OpeningAction(_MatchAction, kw_only=True, tag="opening"):
    """`dice` has Light's die and then Dark's."""

    dice: WholePair


class RollAction(_PlayerAction, kw_only=True, tag="roll"):
    dice: WholePair


class PlayAction(_PlayerAction, kw_only=True, tag="play"):
    play: ShortText


class DoubleAction(_PlayerAction, tag="double"):
    pass


class TakeAction(_PlayerAction, tag="take"):
    pass


class PassAction(_PlayerAction, tag="pass"):
    pass


class BeaverAction(_PlayerAction, tag="beaver"):
    pass


class ResignAction(_PlayerAction, kw_only=True, tag="resign"):
    win: Win


class GameWonAction(_PlayerAction, kw_only=True, tag="game_won"):
    """States a game's result, as a match that keeps only dice and score needs."""

    points: Whole


class ReplayAction(_MatchAction, tag="replay"):
    """Has the illegal play that was called played again."""


class StandAction(_MatchAction, tag="stand"):
    """Lets the illegal play that was called stand."""


class OverruleAction(_MatchAction, tag="overrule"):
    """Lets the throw that was called count."""


class DiceAnywhereAction(_MatchAction, tag="dice_anywhere"):
    """Changes the house rules so, and lets a throw count that was called for where it lies."""


class AnswerAction(_MatchAction, kw_only=True, tag="answer"):
    """With no `choice`, the question is skipped."""

    question: Whole
    choice: Whole | None = None


class EndAction(_MatchAction, tag="end"):
    """Ends the session by agreement."""


class UndoAction(_MatchAction, kw_only=True, tag="undo"):
    """`step` is the id of `last_step` or `last_edit`."""

    step: Whole | None = None


class DismissAction(_MatchAction, kw_only=True, tag="dismiss"):
    """`flag` is the index of one that `is_stray`."""

    flag: Whole


class AdjustAction(_MatchAction, kw_only=True, tag="adjust"):
    names: tuple[ShortText, ShortText]
    mode: Mode
    silent: bool = False


# A Struct takes fields from one base only, so these two repeat those of _MatchAction.
class SettingsAction(SettingsRequest, kw_only=True, tag_field="action", tag="settings"):
    revision: Whole
    ask_first: bool = False
    entry: None = None


class PositionAction(SituationRequest, kw_only=True, tag_field="action", tag="position"):
    revision: Whole
    ask_first: bool = False
    entry: None = None


class CorrectAction(_Action, kw_only=True, tag="correct"):
    """A turn takes `dice`, `play`, `player` or `answer`; a throw `dice`; a result `winner` and `points`."""

    entry: ShortText
    dice: WholePair | None = None
    play: ShortText | None = None
    player: Player | None = None
    answer: TurnKind | None = None
    winner: Player | None = None
    points: Whole | None = None


class InsertAction(_Action, kw_only=True, tag="insert"):
    """Before `entry` go either `dice` and `play`, or the player's double and its `answer`."""

    entry: ShortText
    player: Player
    dice: WholePair | None = None
    play: ShortText | None = None
    answer: TurnKind | None = None


class StrikeAction(_Action, kw_only=True, tag="strike"):
    entry: ShortText


class ConfirmAction(_Action, kw_only=True, tag="confirm"):
    """Vouches for a turn as it stands, which closes any question about it."""

    entry: ShortText


class CheckAction(_MatchAction, kw_only=True, tag="check"):
    """`score` is the players' own. A detail that is left out stays as it is, and an empty one is removed."""

    score: WholePair
    date: ShortText | None = None
    event: ShortText | None = None
    round: ShortText | None = None
    site: ShortText | None = None
    transcriber: ShortText | None = None


class SummonAction(_Action, kw_only=True, tag="summon"):
    """Calls the director about `entry`, which is by default the latest turn or throw."""

    player: Player | None = None
    entry: ShortText | None = None


class WithdrawSummonsAction(_MatchAction, tag="withdraw_summons"):
    pass


class _DecisionAction(_Action, kw_only=True):
    """Only the director's key may take it. `by` is the director's name, and `note` says why."""

    by: ShortText = ""
    note: ShortText = ""


class PenaltyAction(_DecisionAction, kw_only=True, tag="penalty"):
    """`player` is at fault, and the opponent gets the `points`."""

    player: Player
    points: Signed


class ForfeitAction(_DecisionAction, kw_only=True, tag="forfeit"):
    player: Player


class WarnAction(_DecisionAction, kw_only=True, tag="warn"):
    player: Player


class BreakAction(_DecisionAction, kw_only=True, tag="break"):
    player: Player | None = None
    minutes: Signed = 5


class NoteAction(_DecisionAction, tag="note"):
    pass


class AddTimeAction(_DecisionAction, kw_only=True, tag="add_time"):
    player: Player
    seconds: Signed


class ImposeClockAction(_DecisionAction, kw_only=True, tag="impose_clock"):
    """Brings in a clock between games. What `clock` leaves out is the usual for the present score."""

    clock: TimeControlRequest | None = None


class AttendAction(_DecisionAction, tag="attend"):
    """Closes the players' summons."""


class OverruleCallAction(_DecisionAction, kw_only=True, tag="overrule_call"):
    """Sets aside the call on `entry`, by default the open one. `play` is what was really played."""

    entry: ShortText | None = None
    play: ShortText | None = None


class TakeBackAction(_MatchAction, kw_only=True, tag="take_back"):
    """The director takes back the decision of that id."""

    decision: Whole


DecisionAction = (
    PenaltyAction
    | ForfeitAction
    | WarnAction
    | BreakAction
    | NoteAction
    | AddTimeAction
    | ImposeClockAction
    | AttendAction
    | OverruleCallAction
)
SummonsAction = SummonAction | WithdrawSummonsAction
CallAction = ReplayAction | StandAction | OverruleAction | DiceAnywhereAction
EntryAction = CorrectAction | InsertAction | StrikeAction | ConfirmAction
RecordAction = (
    OpeningAction
    | RollAction
    | PlayAction
    | DoubleAction
    | TakeAction
    | PassAction
    | BeaverAction
    | ResignAction
    | GameWonAction
    | CallAction
    | AnswerAction
    | EndAction
    | UndoAction
    | DismissAction
    | AdjustAction
    | SettingsAction
    | PositionAction
    | CheckAction
    | EntryAction
    | SummonsAction
    | DecisionAction
    | TakeBackAction
)
Action = RecordAction | ClockAction
