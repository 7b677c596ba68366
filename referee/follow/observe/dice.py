"""What a throw says: which rolls it could be, and whose."""

from math import inf, log

from referee import events as ev
from referee.board.layout import Layout
from referee.follow.costs import Costs
from referee.follow.observe.throws import Throw
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.house_rules import HouseRules, RollHalf
from referee.rules.position import Roll
from referee.rules.throws import Reason, ThrowRuling, Verdict, judge_throw
from referee.sighting import DieSighting, Lie, Seat

# Multiplies the cost of a face: one that the reader all but rules out is right less often than it says.
_SHARPER = 1.5
_ANY_OTHER = 1 / 3  # Of a die's doubt, the least that is left to each other face.
_ROLLS = tuple(Roll(high, low) for high in range(1, 7) for low in range(1, high + 1))

RollCosts = dict[Roll, float]  # The likeliest first.
ANY_ROLL: RollCosts = {
    roll: log(2) if roll.is_double else 0.0 for roll in sorted(_ROLLS, key=lambda r: r.is_double)
}


class DiceReading:
    """One throw as it reads so far."""

    def __init__(self, throw: Throw, just_back: bool = False, board_unseen: bool = False) -> None:
        self.throw = throw
        self.just_back = just_back  # Found as the view came back, so nobody saw them land.
        self.board_unseen = (
            board_unseen  # The points were not in view, so the turn and the halves are unsure.
        )
        self._key: object = None
        self._all: tuple[DieSighting, ...] = ()
        self.reread()

    def reread(self) -> bool:
        """Take in the latest frames, and say whether a value, half or lie has changed."""
        if (dice := self.throw.dice) == self._all:
            return False
        self.t, self._all = self.throw.t, dice
        self.pair = sorted(self._all, key=lambda die: (die.half is None, -die.presence))[:2]
        self._rolls: RollCosts | None = None
        was, self._key = self._key, {(die.value, die.half, die.lie) for die in self.pair}
        if was != self._key:
            self._rulings: dict[object, ThrowRuling] = {}
        return was != self._key

    @property
    def rolls(self) -> RollCosts:
        if self._rolls is None:
            a, b = (*(_face_costs(die) for die in self.pair), [0.0] * 6)[:2]
            costs = [(min(a[r.a - 1] + b[r.b - 1], a[r.b - 1] + b[r.a - 1]), r) for r in _ROLLS]
            costs.sort(key=lambda pair: pair[0])
            self._rolls = {roll: cost for cost, roll in costs if cost <= Costs.sure_die}
        return self._rolls

    @property
    def roll(self) -> Roll | None:
        """As read; None if a die is missing."""
        return next(iter(self.rolls)) if len(self.pair) == 2 else None

    @property
    def solidity(self) -> float:
        """How many plain dice it is worth."""
        return sum(map(solidity, self.pair))

    @property
    def lies_badly(self) -> bool:
        return any(die.lie in (Lie.COCKED, Lie.ON_CHECKER) for die in self.pair)

    def unlike(self, earlier: "DiceReading | None") -> float:
        """The cost of supposing that these show the same numbers."""
        if earlier is None:
            return inf
        return min((cost + earlier.rolls.get(roll, inf) for roll, cost in self.rolls.items()), default=inf)

    def ruling(self, rules: HouseRules, roller: Seat | None = None, opening: bool = False) -> ThrowRuling:
        key = (roller, opening, rules)
        if key not in self._rulings:
            doubt = self.throw.doubt
            self._rulings[key] = judge_throw(self._all, rules, roller=roller, opening=opening, doubt=doubt)
        return self._rulings[key]

    def thrower(self, rules: HouseRules, layout: Layout) -> Player | None:
        """Whose half they lie in, or who threw the higher of one die each; None if the halves do not tell."""
        ruling = self.ruling(rules, opening=True)
        half = max(self.pair, key=lambda die: die.value).half
        if ruling.opening and half:
            return layout.player(half.opposite if rules.roll_half is RollHalf.LEFT else half)
        return layout.player(ruling.roller) if ruling.roller else None

    def thrown(self, ruling: ThrowRuling, player: Player | None) -> ev.Thrown:
        return ev.Thrown(player, ruling.values, ruling.verdict, ruling.reason, ruling.message.text, t=self.t)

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


def solidity(die: DieSighting) -> float:
    return min(1.0, log(1 - 0.99 * die.presence) / log(0.03))


def _face_costs(die: DieSighting) -> list[float]:
    if die.half is None and die.place is not None:  # Off the felt, it may as well be a spare.
        return [0.0 if chance == max(die.faces) else Costs.no_die / 2 for chance in die.faces]
    best = max(die.faces)
    least = max((1 - best) * _ANY_OTHER, (1 - die.presence) ** 2, 1e-9)
    most = min(max(_SHARPER * log(best / least), Costs.third_face), Costs.sure_die)
    return [
        0.0 if chance == best else min(_SHARPER * log(best / min(chance + 1e-9, 0.99 * best)), most)
        for chance in die.faces
    ]
