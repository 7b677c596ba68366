"""The clock: its time control, its reading, and the actions on it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from referee.events import ClockStop
from referee.messages import Message
from referee.rules.cube import Player
from web.api.body import RequestBody, Whole

_Key = Annotated[str, Meta(max_length=40)]


class TimeControlRequest(RequestBody, kw_only=True):
    """What is left out is the usual."""

    delay_s: float | None = None
    reserve_s: float | None = None
    delay_restarts: bool | None = None
    lifting_costs_delay: bool | None = None
    sure_win_stands: bool | None = None


class ClockJson(Struct):
    """The clock as of `now_ms`. While it is `stopped`, `turn` is whose time it will be."""

    left_s: tuple[float, float]
    delay_left_s: float
    running: Player | None
    turn: Player | None
    stopped: list[ClockStop]
    text: Message | None
    delay_s: float
    out_of_time: list[Player]  # The first to run out is first.
    without_delay: list[Player]  # In their next turn.
    offender: Player | None  # Whose illegal play has stopped it.
    now_ms: int


class _ClockAction(RequestBody, kw_only=True, tag_field="action"):
    """`made_ms` is when it was done, by the server's time. With a `key` it can be sent again without harm."""

    revision: Whole | None = None
    made_ms: Annotated[int, Meta(ge=0, lt=2**53)] | None = None
    key: _Key = ""
    ask_first: bool = False  # As for any action, though none of these reaches further.
    entry: None = None


class PressAction(_ClockAction, kw_only=True, tag="press"):
    """`player` ends their turn, and starts the opponent's time."""

    player: Player


class PauseAction(_ClockAction, kw_only=True, tag="pause"):
    reason: Literal["pause", "break", "director", "between_games"] = "pause"


class ResumeAction(_ClockAction, tag="resume"):
    pass


class RestartDelayAction(_ClockAction, tag="restart_delay"):
    """After an invalid throw that no camera called."""


class LiftedEarlyAction(_ClockAction, kw_only=True, tag="lifted_early"):
    """`player` lifted the dice before the opponent's press."""

    player: Player


class ClaimTimeAction(_ClockAction, kw_only=True, tag="claim_time"):
    """`player` claims the match, as the opponent's reserve is empty."""

    player: Player


class UndoClockAction(_ClockAction, kw_only=True, tag="undo_clock"):
    """Takes back the last thing done to the clock, which is named by its `key` or as a `step`."""

    step: Whole | None = None


ClockAction = (
    PressAction
    | PauseAction
    | ResumeAction
    | RestartDelayAction
    | LiftedEarlyAction
    | ClaimTimeAction
    | UndoClockAction
)
