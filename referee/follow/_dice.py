"""What a throw says: which rolls it could be, and whose."""

from math import inf, log

from referee.follow._sheet import Sheet
from referee.follow.throw_finder import Throw
from referee.record import events as ev
from referee.rules.cube import Player
from referee.rules.house_rules import RollHalf
from referee.rules.position import Roll
from referee.rules.throws import ThrowRuling, Verdict, judge_throw
from referee.sighting import SURE, DieSighting

ILLEGAL = 6.0  # The cost of supposing an illegal play: about one turn in 400 ends in any given one.
_ANY_FACE = 0.01  # The least chance left to each face of a doubtful die.
_ROLLS = tuple(Roll(high, low) for high in range(1, 7) for low in range(1, high + 1))

RollCosts = dict[Roll, float]
ANY_ROLL: RollCosts = {roll: log(2) * roll.is_double for roll in _ROLLS}


def pair_of(throw: Throw) -> list[DieSighting]:
    """The one or two dice that would be played."""
    return sorted(throw.dice, key=lambda die: (die.half is None, -die.presence))[:2]


def roll_costs(throw: Throw) -> RollCosts:
    """Each roll that the throw could be, the likeliest first and at no cost."""
    dice = pair_of(throw)
    first, second = (*map(_face_costs, dice), *[[0.0] * 6] * (2 - len(dice)))
    costs = {r: min(first[r.a - 1] + second[r.b - 1], first[r.b - 1] + second[r.a - 1]) for r in _ROLLS}
    return {
        roll: cost for roll, cost in sorted(costs.items(), key=lambda item: item[1]) if cost < 1.5 * ILLEGAL
    }


def _face_costs(die: DieSighting) -> list[float]:
    best = max(die.faces)
    if die.confidence < SURE:
        return [log(best / max(chance, _ANY_FACE, (1 - die.presence) / 6)) for chance in die.faces]
    # No play may settle a sure die. A face that is not ruled out only turns a call into a question.
    return [0.0 if chance == best else ILLEGAL + 0.5 if chance >= _ANY_FACE else inf for chance in die.faces]


def judged(sheet: Sheet, throw: Throw, roller: Player | None = None, opening: bool = False) -> ThrowRuling:
    """Until the checkers have shown who sits where, either half will do."""
    seat = sheet.layout.seat(roller) if roller is not None and sheet.match.seated else None
    return judge_throw(throw.dice, sheet.rules, roller=seat, opening=opening, doubt=throw.doubt)


def named_by_half(sheet: Sheet, throw: Throw) -> Player | None:
    seat = judged(sheet, throw).roller
    return sheet.layout.player(seat) if seat else None


def opener(sheet: Sheet, throw: Throw) -> Player | None:
    """Who threw the higher opening die, or both dice; None if the halves do not tell."""
    dice = pair_of(throw)
    half = max(dice, key=lambda die: die.value).half
    if half is None or len(dice) < 2 or dice[0].half is dice[1].half:
        named = named_by_half(sheet, throw)
        return _chosen_to_start(sheet) if named is None else named
    left = sheet.match.settings.rules.roll_half is RollHalf.LEFT
    return sheet.layout.player(half.opposite if left else half)


def _chosen_to_start(sheet: Sheet) -> Player | None:
    """The winner of an opening roll that is to be thrown again."""
    match = sheet.match
    last_end = max((game.end_id or 0 for game in match.games), default=-1)
    valid = (t.event for t in reversed(match.throws) if t.id > last_end and t.event.verdict is Verdict.VALID)
    return next((event.player for event in valid), None)


def thrown(throw: Throw, ruling: ThrowRuling, player: Player | None) -> ev.Thrown:
    return ev.Thrown(player, ruling.values, ruling.verdict, ruling.reason, ruling.sentence, t=throw.t)


def void(throw: Throw | None, rolled: ev.Rolled, sheet: Sheet) -> ev.Thrown:
    """A roll that the players did not count. They saw a fault, so one that we only suspected is named."""
    reason = judged(sheet, throw, rolled.player, rolled.opening).suspicion if throw else None
    sentence = f"{rolled.roll} was thrown again unplayed, so it is void."
    return ev.Thrown(
        rolled.player, (rolled.roll.a, rolled.roll.b), Verdict.INVALID, reason, sentence, t=rolled.t
    )


def not_a_roll(sheet: Sheet, throw: Throw, ruling: ThrowRuling, player: Player | None) -> ev.Event | None:
    """What to record for a throw that does not give a turn its roll: a call, a tie, or who is to start."""
    if ruling.verdict is Verdict.INVALID:
        return thrown(throw, ruling, player)
    if sheet.match.on_turn is not None:
        return None
    rethrow = sheet.match.settings.rules.opening_rethrow
    values = [die.value for die in pair_of(throw)]
    if len(values) == 2 and values[0] == values[1] and (ruling.opening or not rethrow):
        return ev.OpeningTied(values[0], t=throw.t)
    if ruling.opening and rethrow and player is not None:
        sentence = f"{sheet.name(player)} starts, and throws both dice."
        return ev.Thrown(player, ruling.values, Verdict.VALID, None, sentence, t=throw.t)
    return None
