"""The verdict on a throw."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from math import prod

from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.house_rules import TRADITIONAL, BaffleBox, HouseRules, RollHalf
from referee.sighting import SURE, DieSighting, Lie, Seat

# The chance that a verdict must reach; short of it the answer is "unsure". A wrong call costs more
# than a missed one, since players who see a cocked die throw again without being told.
_VALID_AT = 0.7
_INVALID_AT = 0.8
_MOST_DICE = 6  # Bounds the enumeration; six dice are no backgammon roll however they lie.
_SPARE = 0.2  # The chance that a die beside the board is a spare, and not the one that is missing.
_MUDDLED = 0.6  # The least chance that a die was missed, where something else was taken for one.
_NEGLIGIBLE = 0.02  # A way of lying with a smaller chance is left out.

_OFF_FELT = (Lie.ON_RIM, Lie.OFF_BOARD)
_BOX_USERS = {BaffleBox.LIGHT: (Player.LIGHT,), BaffleBox.DARK: (Player.DARK,), BaffleBox.BOTH: tuple(Player)}


class Verdict(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNSURE = "unsure"


class Reason(StrEnum):
    """Why a throw does not count. Of several faults, the first listed here is given."""

    OFF_BOARD = "off_board"
    ONE_DIE = "one_die"
    EXTRA_DICE = "extra_dice"
    COCKED = "cocked"
    ON_CHECKER = "on_checker"
    SPLIT = "split"
    WRONG_SIDE = "wrong_side"
    PREMATURE = "premature"

    @property
    def message(self) -> Message:
        """The call: the fault, and the instruction to throw again."""
        return Message("throw.invalid", "{fault:cap}: throw again.", fault=_FAULTS[self])

    @property
    def brief(self) -> Message:
        """The call without its instruction."""
        return Message("throw.fault", "{fault:cap}.", fault=_FAULTS[self])

    @property
    def sentence(self) -> str:
        return self.message.text


_FAULTS = {
    Reason.OFF_BOARD: Message("throw.off_board", "a die is off the playing surface"),
    Reason.ONE_DIE: Message("throw.one_die", "only one die is on the board"),
    Reason.EXTRA_DICE: Message("throw.extra_dice", "more than two dice are on the board"),
    Reason.COCKED: Message("throw.cocked", "a die is cocked"),
    Reason.ON_CHECKER: Message("throw.on_checker", "a die is lying on a checker"),
    Reason.SPLIT: Message("throw.split", "the dice are in different halves"),
    Reason.WRONG_SIDE: Message("throw.wrong_side", "the dice are in the wrong half"),
    Reason.PREMATURE: Message("throw.premature", "the opponent's turn had not ended"),
}


@dataclass(frozen=True, slots=True)
class ThrowRuling:
    verdict: Verdict | None  # None with no board, or no dice, in view.
    reason: Reason | None  # Only for an invalid throw.
    dice: tuple[DieSighting, ...]  # Those of the throw: spares beside the board are left out.
    sure: bool  # The values would be recorded without asking.
    message: Message
    roller: Seat | None = None  # As given, or as the half says.
    opening: bool = False  # One die each.
    suspicion: Reason | None = None  # The likeliest fault, if any is credible, whatever the verdict.
    fault_chance: float = 0.0  # That it is invalid, for whatever reason.

    @property
    def values(self) -> tuple[int, ...]:
        return tuple(die.value for die in self.dice)

    @property
    def sentence(self) -> str:
        return self.message.text


def plain_throw(values: Iterable[int]) -> Message:
    """The message of a valid throw with nothing to say but its dice, the highest first."""
    return Message("throw.plain", "{dice}.", dice=_shown(values))


def judge_throw(
    dice: Sequence[DieSighting],
    rules: HouseRules = TRADITIONAL,
    *,
    roller: Seat | None = None,
    opening: bool = False,
    doubt: float = 0.0,
    light: Seat | None = None,
) -> ThrowRuling:
    """Judge dice at rest. With no `roller`, either half will do.

    `opening` says that a game may be starting, so one die in each half is no fault. `doubt` is the
    sighting's chance that a die was missed. Dice with no place (no board in view) get no verdict.
    `light` is where Light sits, as for `may_throw_into`.
    """
    if not dice:
        return ThrowRuling(None, None, (), False, Message("throw.no_dice", "No dice are in view."))
    if all(die.place is None for die in dice):
        sure = doubt <= 1 - SURE and all(die.confidence >= SURE for die in dice)
        return ThrowRuling(None, None, tuple(dice), sure, _read([die.value for die in dice], sure))

    on_felt = tuple(die for die in dice if _lie_on(die, die.lie) not in _OFF_FELT)
    thrown = on_felt if len(on_felt) >= 2 else tuple(dice)
    halves = {die.half for die in on_felt}
    is_opening = opening and len(on_felt) == 2 and len(halves) == 2
    if roller is None and len(halves) == 1:
        seat = thrower(on_felt[0], rules, light)
    else:
        seat = None if is_opening else roller

    barred = [half for half in Seat if roller and not may_throw_into(half, roller, rules, light)]
    ways = _fault_chances(dice, rules, barred, opening, doubt)
    valid = ways.pop((), 0.0)
    chances = {reason: sum(p for faults, p in ways.items() if reason in faults) for reason in Reason}
    # Dice that are surely in the wrong half are not called cocked for looking a little so.
    fault = max(chances, key=lambda reason: min(chances[reason], _INVALID_AT))
    suspicion = fault if chances[fault] >= 0.1 else None
    clear = all(die.confidence >= SURE for die in thrown)
    if (bad := sum(ways.values())) >= _INVALID_AT:
        return ThrowRuling(Verdict.INVALID, fault, thrown, clear, fault.message, seat, is_opening, fault, bad)
    values = [die.value for die in thrown]
    if valid >= _VALID_AT and clear and len(thrown) == 2:
        message = _opening_throw(values) if is_opening else plain_throw(values)
        return ThrowRuling(Verdict.VALID, None, thrown, True, message, seat, is_opening, suspicion, bad)
    message = _unsure(values, suspicion if valid < _VALID_AT else None)
    return ThrowRuling(Verdict.UNSURE, None, thrown, False, message, seat, is_opening, suspicion, bad)


def half_for(player: Player | None, rules: HouseRules) -> RollHalf:
    """The half that a player throws into. A player who is not known may be the one with the baffle box."""
    box = rules.baffle_box
    has_box = box is not BaffleBox.NONE and (player is None or player in _BOX_USERS[box])
    return RollHalf.EITHER if has_box else rules.roll_half


def may_throw_into(half: Seat, roller: Seat, rules: HouseRules, light: Seat | None = None) -> bool:
    """Whether the player at `roller` may throw into the half on the right of the player at `half`.

    `light` is where Light sits. Without it, one player's baffle box counts as either player's.
    """
    player = None if light is None else Player.LIGHT if roller is light else Player.DARK
    own = half_for(player, rules)
    return own is RollHalf.EITHER or (half is roller) == (own is RollHalf.RIGHT)


def thrower(die: DieSighting, rules: HouseRules, light: Seat | None = None) -> Seat | None:
    """The one player who may throw into the half that a die lies in; None where the half says nothing."""
    seats = [seat for seat in Seat if die.half and may_throw_into(die.half, seat, rules, light)]
    return seats[0] if len(seats) == 1 else None


def _opening_throw(values: list[int]) -> Message:
    return Message("throw.opening", "Opening roll {dice}.", dice=_shown(values))


def _read(values: list[int], sure: bool) -> Message:
    if sure:
        return Message("throw.read", "Read {dice}.", dice=_shown(values))
    return Message("throw.probably", "Probably {dice}.", dice=_shown(values))


def _unsure(values: list[int], suspicion: Reason | None) -> Message:
    if len(values) > 2:
        return Message(
            "throw.many_dice",
            "There seem to be {count} dice in view, and a throw has two.",
            count=len(values),
        )
    if suspicion:
        return Message(
            "throw.suspected",
            "Probably {dice}, but it may be that {fault}.",
            dice=_shown(values),
            fault=_FAULTS[suspicion],
        )
    return Message("throw.hard_to_read", "Probably {dice}, but a die is hard to read.", dice=_shown(values))


def _shown(values: Iterable[int]) -> str:
    return "-".join(map(str, sorted(values, reverse=True)))


def _lie_on(die: DieSighting, lie: Lie) -> Lie:
    """`lie`, or off the board for a die that is in neither half, however flat it looks."""
    return lie if die.half is not None or lie in _OFF_FELT else Lie.OFF_BOARD


def _ways(die: DieSighting) -> Iterator[tuple[float, DieSighting, Lie | None]]:
    """Each credible way the die may lie; None if it is no die."""
    ways = [(1 - die.presence, None), *((die.presence * p, lie) for lie, p in die.lies.items())]
    total = sum(chance for chance, _ in ways if chance >= _NEGLIGIBLE)
    return ((chance / total, die, lie) for chance, lie in ways if chance >= _NEGLIGIBLE)


def _fault_chances(
    dice: Sequence[DieSighting], rules: HouseRules, barred: list[Seat], opening: bool, doubt: float
) -> dict[tuple[Reason, ...], float]:
    """The chance of each set of faults; a valid throw has none. What is left over is unknown."""
    likeliest = sorted(dice, key=lambda die: (die.half is None, -die.presence))[:_MOST_DICE]
    chances: dict[tuple[Reason, ...], float] = defaultdict(float)
    for ways in product(*map(_ways, likeliest)):
        lying = [(die, lie) for _, die, lie in ways if lie is not None]
        if lying:
            faults = tuple(_faults([(die, _lie_on(die, lie)) for die, lie in lying], rules, barred, opening))
            # Where something that looks like a die may be none, a real one is as easily missed.
            unseen = doubt if len(lying) == len(ways) else max(doubt, _MUDDLED)
            mistaken = {
                Reason.ONE_DIE: unseen,
                Reason.EXTRA_DICE: doubt,  # Among so many look-alikes, the third die is one more.
                Reason.OFF_BOARD: 1.0 if any(_is_beside_the_rim(*way) for way in lying) else unseen * _SPARE,
            }
            chance = prod(chance for chance, _, _ in ways)
            chances[faults] += chance * prod(1 - mistaken.get(fault, 0.0) for fault in faults)
    return chances


def _is_beside_the_rim(die: DieSighting, lie: Lie) -> bool:
    """Whether `lie` puts flat on the felt a die that was given no half, being likelier off the felt."""
    return die.half is None and lie is Lie.FLAT and any(map(die.lies.get, _OFF_FELT))


def _faults(
    lying: list[tuple[DieSighting, Lie]], rules: HouseRules, barred: list[Seat], opening: bool
) -> Iterator[Reason]:
    on_felt = [(die, lie) for die, lie in lying if lie not in _OFF_FELT]
    if len(on_felt) > 2:
        yield Reason.EXTRA_DICE
    elif len(on_felt) < 2:
        yield Reason.OFF_BOARD if len(lying) > len(on_felt) else Reason.ONE_DIE
    else:
        (first, second), lies = zip(*on_felt, strict=True)
        if Lie.COCKED in lies:
            yield Reason.COCKED
        if Lie.ON_CHECKER in lies and not rules.dice_on_checkers:
            yield Reason.ON_CHECKER
        if first.half is not second.half:
            if not (opening or rules.split_dice):
                yield Reason.SPLIT
        elif first.half in barred:
            yield Reason.WRONG_SIDE
