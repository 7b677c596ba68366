"""What the players agree before the first roll."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from referee.messages import InputError, Message
from referee.rules import checks


class RollHalf(StrEnum):
    """The half of the board to throw into, as the roller sees it."""

    RIGHT = "right"
    LEFT = "left"
    EITHER = "either"


class BaffleBox(StrEnum):
    """Who throws through a baffle box, and so into whichever half it stands in."""

    NONE = "none"
    LIGHT = "light"
    DARK = "dark"
    BOTH = "both"


class RuleBook(StrEnum):
    """The federation whose rules the event is held under. It decides only what a call cites."""

    NONE = "none"
    WBGF = "wbgf"
    USBGF = "usbgf"
    UKBGF = "ukbgf"


class IllegalPlays(StrEnum):
    CONDONE = "condone"  # Responsible Moves. The opponent chooses: replay it, or let it stand.
    REPLAY = "replay"  # Legal Moves. It must be replayed, whoever gains.


class CallWindow(StrEnum):
    """When it becomes too late to have an illegal play replayed."""

    UNTIL_ROLL = "until_roll"  # Once the opponent has rolled or doubled.
    UNTIL_PLAY = "until_play"  # Once the opponent has finished the next play.


class PrematureRolls(StrEnum):
    """What becomes of a roll made before the opponent's turn has ended."""

    VOID = "void"
    STAND = "stand"
    OPPONENT_CHOOSES = "opponent_chooses"


class _Switch(StrEnum):
    ON = "on"
    OFF = "off"


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules:
    """The defaults are the traditional rules. A choice may be given as its text, such as "left".

    A match that was stored before a rule existed gets its default, which must therefore change nothing.
    """

    cube: bool = True
    triple_win: bool = True  # Without it a backgammon counts as a gammon.
    crawford: bool = True  # Matches only.
    jacoby: bool = False  # Money sessions only, as are the next two.
    beavers: bool = False
    automatic_doubles: int = 0  # How many tied opening rolls may double the stake in one game.
    opening_rethrow: bool = False  # The winner of the opening roll throws both dice afresh.
    dice_on_checkers: bool = False  # Whether a die lying flat on a checker is valid.
    roll_half: RollHalf = RollHalf.RIGHT
    split_dice: bool = False  # Whether dice that lie in different halves are valid.
    shared_dice: bool = False  # One pair, passed between the players.
    illegal_plays: IllegalPlays = IllegalPlays.CONDONE
    call_window: CallWindow = CallWindow.UNTIL_ROLL
    premature_rolls: PrematureRolls = PrematureRolls.VOID
    early_with_one_pair: bool = False  # Without it, a throw of the shared pair shows that the turn had ended.
    early_doubles_stand: bool = False  # A double made before the opponent's turn has ended waits for its end.
    double_after_throw: bool = True  # Whether a player may still double after a throw that did not count.
    concede_in_contact: bool = True
    penalties_decide: bool = False  # Penalty points of more than half its length decide a match.
    baffle_box: BaffleBox = BaffleBox.NONE
    no_hit_and_run: bool = False  # A checker that hits in its own home board stays there for that turn.
    no_wasted_pips: bool = False  # In bearing off, as many pips as possible are used.
    aids: bool = True  # Without them, no pip count, legal plays or rating is shown until the match is over.
    book: RuleBook = RuleBook.NONE

    def __post_init__(self) -> None:
        for rule in fields(self):
            value, usual = getattr(self, rule.name), rule.default
            if isinstance(usual, StrEnum):
                value = checks.choice(rule.name, value, type(usual))
            else:
                value = (checks.flag if isinstance(usual, bool) else checks.whole)(rule.name, value)
            object.__setattr__(self, rule.name, value)
        if not 0 <= self.automatic_doubles <= 10:
            raise InputError(
                Message(
                    "setting.automatic_doubles",
                    "automatic doubles run from 0 to 10 a game, not {given}",
                    given=self.automatic_doubles,
                )
            )

    @property
    def has_early_rolls(self) -> bool:
        """Whether a roll can be premature at all."""
        return not self.shared_dice or self.early_with_one_pair

    @property
    def has_bans(self) -> bool:
        """Whether fewer plays may be legal than in backgammon."""
        return self.no_hit_and_run or self.no_wasted_pips


TRADITIONAL = HouseRules()


def with_rule(rules: HouseRules, name: str, text: str) -> HouseRules:
    """The rules with one of them given as text: "on", "off", a number or a choice. Raises InputError."""
    if name not in (rule.name for rule in fields(HouseRules)):
        raise InputError(
            Message("setting.no_such_rule", "there is no house rule {name}", name=repr(name[:60]))
        )
    value: Any = text.lower()[:60]
    if isinstance(getattr(rules, name), bool):
        value = checks.choice(name, value, _Switch) is _Switch.ON
    elif value.isdecimal():
        value = int(value)
    return replace(rules, **{name: value})


# To lay over any house rules: two dice lying flat on the board count, wherever they are.
DICE_ANYWHERE: MappingProxyType[str, Any] = MappingProxyType(
    {"roll_half": RollHalf.EITHER, "split_dice": True, "dice_on_checkers": True}
)

# Where a book's text is not known, these are only the first answers on the organiser's form: see books.py.
_FEDERATION = HouseRules(
    shared_dice=True,
    illegal_plays=IllegalPlays.REPLAY,
    premature_rolls=PrematureRolls.OPPONENT_CHOOSES,
    early_with_one_pair=True,
    early_doubles_stand=True,
    double_after_throw=False,
    concede_in_contact=False,
    penalties_decide=True,
    aids=False,
)

PRESETS = MappingProxyType(
    {
        "traditional": TRADITIONAL,
        "tournament": HouseRules(
            dice_on_checkers=True,
            shared_dice=True,
            illegal_plays=IllegalPlays.REPLAY,
        ),
        "money": HouseRules(jacoby=True, beavers=True, automatic_doubles=1),
        "tavla": HouseRules(
            cube=False, triple_win=False, opening_rethrow=True, roll_half=RollHalf.EITHER, shared_dice=True
        ),
        "casual": HouseRules(
            dice_on_checkers=True,
            roll_half=RollHalf.EITHER,
            call_window=CallWindow.UNTIL_PLAY,
            premature_rolls=PrematureRolls.STAND,
        ),
        "wbgf": replace(_FEDERATION, book=RuleBook.WBGF),
        "usbgf": replace(_FEDERATION, book=RuleBook.USBGF, dice_on_checkers=True),
        "ukbgf": replace(_FEDERATION, book=RuleBook.UKBGF, premature_rolls=PrematureRolls.STAND),
    }
)
