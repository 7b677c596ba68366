"""The beam search: keeps the likeliest few states, and extends each by every step that a moment allows."""

from collections.abc import Callable, Iterable
from math import exp, inf, log

from referee import events as ev
from referee.follow.model.history import Branch, History, HypothesisStep, Rebuilding, Steps, Weighted, merged
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.stages import Lost, NoGame, Playing, Waiting
from referee.follow.observe.moments import Moment
from referee.follow.steps import gaps
from referee.follow.steps.begin_turn import explain_moved_checkers
from referee.follow.steps.cube import explain_cube_move, read_cube_number
from referee.follow.steps.end_turn import TurnInHand
from referee.follow.steps.throw import explain_throw
from referee.rules.cube import Player

_MOST_HYPOTHESES = 24
_WIDTH = 11.0  # How far a hypothesis may trail the best and stay in the beam.
_TWIN = 5.0
_REPLAYED = 200  # Moments, at most.
_MOST_REPLIES = 4
_RECOVERY = 4.0  # About the least that it costs to follow a game again.
_MOVES = (ev.Played, ev.Gap)
_OF_THE_STAKES = (ev.Doubled, ev.Passed, ev.Resigned, ev.Ended, ev.Seated)

Beam = list[Hypothesis]


class BeamSearch:
    is_fitting = False  # Only then are the ways that a hypothesis went remembered.

    def __init__(self, hypothesis: Hypothesis) -> None:
        self.hypotheses = [hypothesis]  # The best first, with a total of nothing.
        self._before_throw: list[Hypothesis] = []
        self._since_throw: list[Moment] = []

    def see(self, moment: Moment, context: Context) -> None:
        """Extend the beam by one moment. If the last dice now read otherwise, replay from their throw."""
        if moment.revised and self._since_throw:
            self.hypotheses = self._before_throw
            for earlier in self._since_throw:
                self._advance(earlier, context)
        if moment.dice:
            self._before_throw, self._since_throw = self.hypotheses, [moment]
        elif self._since_throw:
            self._since_throw = [*self._since_throw, moment] if len(self._since_throw) < _REPLAYED else []
        self._advance(moment, context)

    def rewrite(self, change: Callable[[Hypothesis], Hypothesis | None], fallback: Hypothesis) -> None:
        """Change every hypothesis, or drop it."""
        self.hypotheses = self._pruned(filter(None, map(change, self.hypotheses))) or self._pruned([fallback])
        self._since_throw = []

    def rebuild(self, histories: Rebuilding) -> None:
        self.rewrite(lambda old: old._replace(history=histories[old.history]), self.hypotheses[0])

    def settle(self, shown: Hypothesis, first: HypothesisStep) -> bool:
        """Cut off the steps before `first`, which is a roll of `shown`. Says whether that could be done.

        A rival that has the checkers elsewhere by then goes on from a gap. One with another cube is dropped.
        """
        if first not in (path := shown.history.steps):
            return False
        at, t, starts = path.index(first), first.t, {first.before: History()}

        def cut(node: History) -> History | list[Branch]:
            if next((each.t for each in reversed(node.steps) if each.kind is not ev.Played), -inf) >= t:
                return list(node.branches)
            last = next((each for each in reversed(node.steps) if each.kind in _MOVES), path[at - 1])
            gap = gaps.gap_step(last.after, Player(last.player or 0), t)
            return starts.setdefault(last.after, History().then((gap,)))

        def stakes(steps: Steps) -> list[object]:
            return [each.kind for each in steps if each.t < t and each.kind in _OF_THE_STAKES]

        if (histories := Rebuilding(cut))[shown.history].steps != path[at:]:
            return False
        self.rewrite(lambda old: old if stakes(old.history.steps) == stakes(path) else None, shown)
        self.rebuild(histories)
        return True

    def _advance(self, moment: Moment, context: Context) -> None:
        beam = [_closed(old, moment) for old in self.hypotheses]
        beam = [new for old in beam for new in gaps.keep_track(old, moment, context)]
        if moment.slots.changed:
            beam += [new for old in beam for new in explain_moved_checkers(old, moment, context)]
        beam = self._pruned(_explain_checkers(beam, moment, context))
        if moment.cube_moved:
            beam = self._pruned(new for old in beam for new in explain_cube_move(old, moment, context))
        if dice := moment.dice:
            beam = self._pruned(new for old in beam for new in explain_throw(old, dice, context))
        self.hypotheses = [read_cube_number(each, moment, context) for each in beam]

    def _pruned(self, hypotheses: Iterable[Hypothesis]) -> Beam:
        """Merge those in the same state, drop those far behind, and count costs from the best."""
        ranked = sorted([(each.cost + each.look, index, each) for index, each in enumerate(hypotheses)])
        states: dict[object, list[Hypothesis]] = {}
        leaders: dict[object, float] = {}
        for total, _, each in ranked:
            stage = each.stage
            kind = stage.is_upset if isinstance(stage, Lost) else (type(stage), each.setting, each.errors)
            # Spare the best way to a gap and to a new game, which gain only by degrees, and a hypothesis
            # that is close to one with the same board, since no view will tell the two apart.
            is_twin = total < leaders.get(kind, -inf) + _TWIN
            is_spared = kind not in leaders if isinstance(stage, Lost) else is_twin
            if is_spared or (total < ranked[0][0] + _WIDTH and len(states) < _MOST_HYPOTHESES):
                leaders.setdefault(kind, total)
                states.setdefault(each.state, []).append(each)
        kept = sorted(map(_merged, states.values()), key=lambda each: each.total)
        least, is_fitting = kept[0].total, self.is_fitting
        return [Hypothesis(h.cost - least, *h[1:-1], h.taken if is_fitting else None) for h in kept]


def _merged(alike: list[Hypothesis]) -> Hypothesis:
    """One hypothesis with the chances of all these added up."""
    best = alike[0]
    if len(alike) == 1:
        return best
    histories: Weighted = [(exp(best.total - each.total), each.history) for each in alike]
    cost = best.cost - log(sum([odds for odds, _ in histories]))
    return best._replace(cost=cost, history=merged(histories))


def _closed(old: Hypothesis, moment: Moment) -> Hypothesis:
    """The hypothesis, once the dice or the clock show that the turn which it has ended is over."""
    stage, press = old.stage, moment.press
    if not (isinstance(stage, Waiting) and stage.is_open):
        return old
    is_over = moment.has_left(stage.lying) or moment.last or (press and press.player is stage.player.other)
    return old.extend(0.0, stage._replace(is_open=False)) if is_over else old


def _explain_checkers(laid: Beam, moment: Moment, context: Context, may_reply: bool = True) -> Beam:
    """Every extension that explains what the points now read, a reply to the turn in hand among them."""
    found, turns = [], []
    for old in laid:
        if isinstance(old.stage, Playing):
            turns.append(turn := TurnInHand(old, old.stage, moment, context))
            found.append(turn.going_on())
        elif isinstance(old.stage, NoGame | Lost):
            found.append(gaps.stay_lost(old, old.stage, moment))
        else:
            cost, errors = old.fit(moment, context.costs).stay([])
            found.append(old if errors is old.errors else old.extend(cost, errors=errors))
    most = min([each.total for each in found]) + _WIDTH
    for old in laid:
        if isinstance(old.stage, NoGame | Lost) and old.total < most - _RECOVERY:
            found += gaps.recover(old, old.stage, moment, context)
    begun: Beam = []
    for turn in turns:
        for new in turn.endings(most):
            is_reply = isinstance(new.stage, Playing) and new.stage.dice is None
            (begun if is_reply else found).append(new)
            most = most if is_reply else min(most, new.total + _WIDTH)
    begun = sorted((each for each in begun if each.total < most), key=lambda each: each.total)[:_MOST_REPLIES]
    return found + (_explain_checkers(begun, moment, context, may_reply=False) if begun and may_reply else [])
