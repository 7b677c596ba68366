"""What a throw says: which rolls it could be, and whose."""

from itertools import product
from math import exp, inf, log

from referee import events as ev
from referee.board.layout import Layout
from referee.follow.costs import DieReliability
from referee.follow.observe.throws import Throw
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.house_rules import BaffleBox, HouseRules, RollHalf
from referee.rules.position import Roll
from referee.rules.throws import Reason, ThrowRuling, Verdict, judge_throw, may_throw_into
from referee.sighting import DieSighting

PLAINLY = 0.98  # The chance of a bad lie from which it is plain.
_SPARE = 0.05  # The odds for each other face of a die off the felt, which may as well be a spare.
_FIRST_DOUBT, _REMEMBERED = 0.01, 20  # The usual doubt at first, and about how many dice it is the mean of.
_FACES = [(high, low) for high, low in product(range(6), repeat=2) if high >= low]
_ROLLS = [Roll(high + 1, low + 1) for high, low in _FACES]

RollCosts = dict[Roll, float]  # The likeliest first. Their chances sum to one.


def _roll_costs(one: list[float], other: list[float]) -> RollCosts:
    odds = [one[a] * other[b] + (one[b] * other[a] if a != b else 0.0) for a, b in _FACES]
    total = sum(odds)
    return {_ROLLS[n]: log(total / odds[n]) for n in sorted(range(len(odds)), key=lambda n: -odds[n])}


_UNSEEN = [1.0] * 6
ANY_ROLL = _roll_costs(_UNSEEN, _UNSEEN)


class DiceReading:
    """One throw as it reads so far."""

    def __init__(self, throw: Throw, reliability: DieReliability, last: "DiceReading | None" = None) -> None:
        self.throw, self._reliability = throw, reliability
        self.usual_doubt: float = last._doubt_so_far if last else _FIRST_DOUBT  # Of a die, on this board.
        self.just_back = False  # Found as the view came back, so nobody saw them land.
        self.board_unseen = False  # The points were hidden, so the turn and the halves are unsure.
        self.left_t = inf
        self._key: object = None
        self._rules: HouseRules | None = None
        self._all: tuple[DieSighting, ...] = ()
        self.reread()

    def reread(self) -> bool:
        """Take in the latest frames, and say whether a value, half or lie has changed."""
        if (dice := self.throw.dice) == self._all:
            return False
        self.t, self._all = self.throw.t, dice
        self.pair = sorted(self._all, key=lambda die: (die.half is None, -die.presence))[:2]
        values = sorted((die.value for die in self.pair), reverse=True)
        self.roll = Roll(*values) if len(values) == 2 else None  # As read; None if a die is missing.
        self._rolls: RollCosts | None = None
        key = {(die.value, die.half, die.lie, die.lies[die.lie] >= PLAINLY) for die in self.pair}
        was, self._key = self._key, key
        if was != key:
            self._rulings: dict[object, ThrowRuling] = {}
        return was != key

    @property
    def _doubt_so_far(self) -> float:
        doubt = self.usual_doubt
        for die in (die for die in self.pair if die.half):
            doubt += (1 - max(die.faces) - doubt) / _REMEMBERED
        return doubt

    @property
    def rolls(self) -> RollCosts:
        if self._rolls is None:
            self._rolls = _roll_costs(*(*map(self._face_odds, self.pair), _UNSEEN)[:2])
        return self._rolls

    def _face_odds(self, die: DieSighting) -> list[float]:
        best, least = max(die.faces), (1 - die.presence) ** 2
        if die.half is None and die.place is not None:
            least = max(least, _SPARE)
        odds = [max(self._reliability.odds(said, best, self.usual_doubt), least) for said in die.faces]
        odds[die.value - 1] = 1.0
        return odds

    @property
    def solidity(self) -> float:
        """How many plain dice it is worth."""
        return sum(min(max(log(1 - 0.99 * die.presence) / log(0.03), 0.5), 1.0) for die in self.pair)

    @property
    def numbers(self) -> float:
        """The cost of these numbers coming up by chance."""
        return log(6) * len(self.pair)

    def unlike(self, rolls: RollCosts) -> float:
        """The cost of these numbers, if the dice are known to show one of those rolls."""
        alike = sum(exp(ANY_ROLL[roll] - cost - self.rolls[roll]) for roll, cost in rolls.items())
        return self.numbers - log(alike)

    def ruling(
        self, rules: HouseRules, layout: Layout | None = None, by: Player | None = None, opening: bool = False
    ) -> ThrowRuling:
        """With no layout, or no player that they are thrown `by`, either half will do."""
        if rules is not self._rules:
            self._rules, self._rulings = rules, {}
        light = layout.seat(Player.LIGHT) if layout else None
        seat = layout.seat(by) if layout and by is not None else None
        if (key := (seat, light, opening)) not in self._rulings:
            doubt = self.throw.doubt
            self._rulings[key] = judge_throw(
                self._all, rules, roller=seat, opening=opening, doubt=doubt, light=light
            )
        return self._rulings[key]

    def is_barred(self, rules: HouseRules, layout: Layout, roller: Player) -> bool:
        """Whether all that lie on the felt are in a half that this player may not throw into."""
        halves, light = [die.half for die in self.pair if die.half], layout.seat(Player.LIGHT)
        return bool(halves) and not any(may_throw_into(h, layout.seat(roller), rules, light) for h in halves)

    def thrower(self, rules: HouseRules, layout: Layout) -> Player | None:
        """Whose half they lie in, or who threw the higher of one die each; None if the halves do not tell."""
        ruling = self.ruling(rules, layout, opening=True)
        half = max(self.pair, key=lambda die: die.value).half
        if rules.baffle_box is not BaffleBox.NONE:
            return None
        if ruling.opening and half:
            return layout.player(half.opposite if rules.roll_half is RollHalf.LEFT else half)
        return layout.player(ruling.roller) if ruling.roller else None

    def thrown(self, ruling: ThrowRuling, player: Player | None) -> ev.Thrown:
        return ev.Thrown(player, ruling.values, ruling.verdict, ruling.reason, ruling.message.text, t=self.t)

    def invalid(self, player: Player | None, reason: Reason, ruling: ThrowRuling) -> ev.Thrown:
        return ev.Thrown(player, ruling.values, Verdict.INVALID, reason, reason.sentence, t=self.t)

    def void(self, player: Player, reason: Reason | None) -> ev.Thrown:
        """The event for a roll that the players did not count. `reason` is the fault that was suspected."""
        values = tuple(die.value for die in self.pair)
        shown = "-".join(map(str, sorted(values, reverse=True)))
        void = Message("throw.void", "{dice} was thrown again unplayed, so it is void.", dice=shown)
        return ev.Thrown(player, values, Verdict.INVALID, reason, void.text, t=self.t)

    def starts(self, player: Player, name: str) -> ev.Thrown:
        """The event for an opening throw that only says who is to throw first."""
        values = tuple(die.value for die in self.pair)
        starts = Message("throw.starts", "{player} starts, and throws both dice.", player=name)
        return ev.Thrown(player, values, Verdict.VALID, None, starts.text, t=self.t)
