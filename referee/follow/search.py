"""The beam search: keeps the best few hypotheses, and extends each by every step that a moment allows."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from referee.follow.costs import ASK_ILLEGAL_MARGIN, BEAM_WIDTH, CALL_MARGIN, PHASE_BEAM_WIDTH
from referee.follow.model.board_likelihood import score_unchanged
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, TurnStage
from referee.follow.observe.moments import Moment
from referee.follow.steps import gaps, move
from referee.follow.steps.commit_turn import mark_half_seen
from referee.follow.steps.cube import explain_cube_move, question_stray_cube, read_cube_number
from referee.follow.steps.end_turn import PruningBound, end_turn
from referee.follow.steps.throw import explain_throw

_MOST_HYPOTHESES = 32
_MAY_BE_LOST = 4.0  # The most that one may trail and try a gap, which leads to the same place from any.
_MOST_REPLAYED = 200  # Moments.

_cost = attrgetter("cost")


class BeamSearch:
    def __init__(self, hypothesis: Hypothesis) -> None:
        self.hypotheses = [hypothesis]  # The best first, at no cost.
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
            self._since_throw = (
                [*self._since_throw, moment] if len(self._since_throw) < _MOST_REPLAYED else []
            )
        self._advance(moment, context)

    def rewrite(
        self, change: Callable[[Hypothesis], Hypothesis | None], fallback: Hypothesis | None = None
    ) -> None:
        """Change every hypothesis, or drop it. With no `fallback`, the best must be kept."""
        self.hypotheses = _pruned(filter(None, map(change, self.hypotheses))) or [
            fallback or self.hypotheses[0]
        ]
        self._since_throw = []

    def _advance(self, moment: Moment, context: Context) -> None:
        hypotheses = _pruned(
            new for old in self.hypotheses for new in _explain_checkers(old, moment, context)
        )
        going_on = [_score_going_on(old, moment, context) for old in hypotheses]
        bound = PruningBound(min(map(_cost, going_on)) + BEAM_WIDTH)
        over = [new for old in hypotheses for new in _endings(old, moment, context, bound)]
        if moment.blind:  # A reply that was seen together with the play before it may be over too.
            replies = _pruned((new for new in over if new.stage is TurnStage.PLAYING), 0.0)
            over += [new for old in replies for new in _endings(old, moment, context, bound)]
        hypotheses = _pruned(going_on + over)
        if moment.cube_moved:
            hypotheses = _pruned(new for old in hypotheses for new in explain_cube_move(old, moment, context))
        if dice := moment.dice:
            hypotheses = _pruned(
                new for old in hypotheses for new in explain_throw(old, dice, moment, context)
            )
        self.hypotheses = [
            question_stray_cube(read_cube_number(each, moment, context), moment) for each in hypotheses
        ]


def _explain_checkers(hypothesis: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """Every extension that explains what the points now read."""
    if hypothesis.stage is TurnStage.OVER:
        yield gaps.score_lost(hypothesis, moment, context)
        return
    if hypothesis.stage is TurnStage.WAITING and (moment.blind or (moment.last and hypothesis.guessed)):
        hypothesis = mark_half_seen(hypothesis)
    for laid in (hypothesis, *gaps.turn_board(hypothesis, moment, context)):
        if laid.stage is TurnStage.LOST:
            yield gaps.score_lost(laid, moment, context)
            continue
        if laid.stage is TurnStage.WAITING:
            yield score_unchanged(
                laid, moment.view(laid.layout), firmly=bool(moment.rest or moment.dice or moment.blind)
            )
        else:
            yield move.score_mid_turn(laid, moment, context)
        if moment.slots.changed:
            yield from (
                move.score_mid_turn(new, moment, context)
                for new in move.explain_moved_checkers(laid, moment, context)
            )
        if hypothesis.cost < _MAY_BE_LOST and (
            moment.slots.changed or moment.blind or moment.cube_moved or laid.misread
        ):
            yield gaps.score_lost(gaps.lose_track(laid, moment, context), moment, context)


def _endings(
    hypothesis: Hypothesis, moment: Moment, context: Context, bound: PruningBound
) -> Iterable[Hypothesis]:
    if hypothesis.stage is TurnStage.PLAYING:
        return end_turn(hypothesis, moment, context, bound)
    return () if hypothesis.stage is TurnStage.WAITING else gaps.recover(hypothesis, moment, context)


def _score_going_on(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    if hypothesis.stage is TurnStage.PLAYING:
        return move.score_unfinished(hypothesis, moment, context)
    if hypothesis.stage is not TurnStage.WAITING and (moment.rest or moment.last):
        return hypothesis.extend(context.costs.rest_missed)
    return hypothesis


def _pruned(hypotheses: Iterable[Hypothesis], least: float | None = None) -> list[Hypothesis]:
    """Merge those in the same state, drop those far behind, and count costs from the best."""
    ranked = sorted(hypotheses, key=_cost)
    if not ranked:
        return []
    least = ranked[0].cost if least is None else least
    kept: dict[object, Hypothesis] = {}
    leaders: dict[object, float] = {}
    for hypothesis in ranked:
        if hypothesis.cost > least + BEAM_WIDTH or len(kept) == _MOST_HYPOTHESES:
            break
        phase = hypothesis.phase
        state = (phase, hypothesis.board, hypothesis.layout.light_ace_slot, hypothesis.owner)
        if better := kept.get(state):
            margin = hypothesis.cost - better.cost
            if margin < ASK_ILLEGAL_MARGIN and hypothesis.steps != better.steps:
                alternative = Alternative.between(better.steps, hypothesis.steps, margin)
                is_telling = margin < CALL_MARGIN or any(each.fault for each in alternative.theirs)
                if is_telling and all(alternative[1:] != known[1:] for known in better.alternatives):
                    kept[state] = better.extend(alternatives=(*better.alternatives, alternative))
        elif hypothesis.cost <= leaders.setdefault(phase, hypothesis.cost) + PHASE_BEAM_WIDTH:
            kept[state] = hypothesis
    return [hypothesis.extend(-least) for hypothesis in kept.values()] if least else list(kept.values())
