"""How much time the players have, and what the organiser chooses about the clock."""

from dataclasses import dataclass
from math import ceil

from referee.messages import InputError, Message
from referee.rules import checks
from referee.rules.house_rules import RuleBook

MAX_DELAY_S = 600
MAX_RESERVE_S = 48 * 3600

_USUAL_S_A_POINT = 120
_USUAL_S_OFF_A_POINT_SCORED = 60


@dataclass(frozen=True, slots=True, kw_only=True)
class TimeControl:
    """Simple delay: each turn has `delay_s` free, and only the excess comes out of the reserve.

    The three choices are rules that are known only at second hand.
    """

    delay_s: float = 12
    reserve_s: float | None = None  # None is the usual one for the match's length and starting score.
    delay_restarts: bool = True  # After an invalid throw.
    lifting_costs_delay: bool = True  # Whoever lifts the dice before the press loses their next delay.
    # A player who can no longer lose the match does not lose it on time. With None, only under the USBGF.
    sure_win_stands: bool | None = None

    def __post_init__(self) -> None:
        if not (_is_number(self.delay_s) and 0 <= self.delay_s <= MAX_DELAY_S):
            raise InputError(
                Message(
                    "clock.impossible_delay",
                    "The delay is from 0 to {most} seconds, not {given}.",
                    most=MAX_DELAY_S,
                    given=repr(self.delay_s),
                )
            )
        reserve = self.reserve_s
        if reserve is not None and not (_is_number(reserve) and 0.001 <= reserve <= MAX_RESERVE_S):
            raise InputError(
                Message(
                    "clock.impossible_reserve",
                    "The reserve is more than 0 and at most {most} seconds, not {given}.",
                    most=MAX_RESERVE_S,
                    given=repr(reserve),
                )
            )
        for name in ("delay_restarts", "lifting_costs_delay", "sure_win_stands"):
            if (value := getattr(self, name)) is not None or name != "sure_win_stands":
                object.__setattr__(self, name, checks.flag(name, value))

    def spares_a_sure_win(self, book: RuleBook) -> bool:
        return book is RuleBook.USBGF if self.sure_win_stands is None else self.sure_win_stands

    def reserve_for(self, length: int, score: tuple[int, int]) -> float:
        """Each player's reserve in seconds. Usually 2 minutes a point, less 1 for each point scored."""
        if self.reserve_s is not None:
            return self.reserve_s
        if not length:
            raise InputError(
                Message("clock.no_usual_reserve", "A money session has no usual time: give the reserve.")
            )
        return _USUAL_S_A_POINT * length - _USUAL_S_OFF_A_POINT_SCORED * sum(score)


def time_text(seconds: float) -> str:
    """Minutes and seconds, rounded up as on a clock."""
    minutes, rest = divmod(ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
