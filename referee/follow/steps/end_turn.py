"""Each way in which a turn can end: every legal play, an illegal one, or a void throw."""

from collections import Counter
from collections.abc import Iterator
from math import inf, log
from operator import sub

from referee.board.counts import Board, BoardPlay, board_plays, changed, goes_backwards
from referee.follow.costs import ASK_ILLEGAL_MARGIN, CALL_MARGIN, PHASE_BEAM_WIDTH
from referee.follow.model.board_likelihood import (
    BoardLikelihood,
    OneSideLikelihood,
    may_move,
    score_unchanged,
)
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, TurnStage
from referee.follow.observe.dice import ANY_ROLL
from referee.follow.observe.moments import PILE, Moment
from referee.follow.steps.commit_turn import commit_turn, rolls_of
from referee.follow.steps.evidence import ask_instead_of_call, has_vanished, is_in_sight, looks_misread
from referee.follow.steps.move import is_lifted, score_mid_turn
from referee.follow.steps.throw import begin_turn, call_step, ruling_on
from referee.rules.cube import Player
from referee.rules.position import Roll

_MOST_PLAYS = 16
_WORTH_A_SEARCH = 5.0  # A hypothesis that trails by more does not try every roll.

_Found = tuple[float, Roll, BoardPlay]


class PruningBound:
    """The most that an ending may cost and still be kept, so that hopeless ones are never worked out."""

    def __init__(self, most: float) -> None:
        self._most = most
        self._least: dict[object, float] = {}

    def headroom(self, hypothesis: Hypothesis) -> float:
        """How much an ending may add to the cost of this hypothesis."""
        return min(self._most, self._least.get(hypothesis.player, inf) + PHASE_BEAM_WIDTH) - hypothesis.cost

    def lower(self, hypothesis: Hypothesis, cost: float) -> None:
        self._least[hypothesis.player] = min(self._least.get(hypothesis.player, inf), hypothesis.cost + cost)


def end_turn(
    hypothesis: Hypothesis, moment: Moment, context: Context, bound: PruningBound
) -> Iterator[Hypothesis]:
    """Every way in which the turn may have ended by now."""
    player = hypothesis.player
    assert player is not None
    view, dice, costs = moment.view(hypothesis.layout), hypothesis.dice, context.costs
    gone = is_lifted(hypothesis, moment) or bool(moment.dice and moment.lying is not hypothesis.lying)
    if dice and not hypothesis.given and (gone or moment.dice):
        yield score_unchanged(_void(hypothesis, context), view, firmly=False)
    if dice and not gone and not moment.last and not (moment.dice and not dice.throw.in_view):
        hypothesis = hypothesis.charge_once(costs, "dice_down")
    is_answered = _is_answered(hypothesis, moment)
    # Trying many rolls is slow, so it waits for a sign that the turn is over.
    is_due = gone or is_answered or bool(moment.dice or moment.rest or moment.blind or moment.last)
    if dice is None and hypothesis.given is None:
        if hypothesis.cost > _WORTH_A_SEARCH or not (is_due or moment.cube_moved):
            return
        hypothesis = hypothesis.charge_once(costs, "never_seen").extend(costs.unknown_roll)
    elif dice and dice.roll is None and hypothesis.given is None:
        hypothesis = hypothesis.extend(costs.unknown_roll / 2)
    if dice and any(shown.fault is dice for shown in hypothesis.pending):
        hypothesis = hypothesis.extend(costs.overruled)
    if bound.headroom(hypothesis) < 0:
        return
    fit = BoardLikelihood(hypothesis, view)
    best, legal = _legal(hypothesis, fit, context, bound, thorough=is_due or dice is None)
    for cost, roll, way in legal:
        yield from commit_turn(
            hypothesis.extend(cost),
            roll,
            changed(hypothesis.board, way.changes),
            way.play,
            fit,
            moment,
            context,
        )
    if dice and dice.roll and best > costs.illegal / 2 and bound.headroom(hypothesis) > costs.illegal:
        yield from _illegal(hypothesis, fit, moment, context)
    if moment.blind or (dice is None and is_answered):
        fit = OneSideLikelihood(hypothesis, view, player)
        for cost, roll, way in _legal(
            hypothesis, fit, context, PruningBound(bound.headroom(hypothesis) + hypothesis.cost), True
        )[1]:
            after = changed(hypothesis.board, way.changes)
            for waiting in commit_turn(hypothesis.extend(cost), roll, after, way.play, fit, moment, context):
                if waiting.stage is TurnStage.WAITING:
                    reply = begin_turn(waiting, moment, moment.t, context).extend(
                        charged=("begun_unseen",), since=None
                    )
                    yield score_mid_turn(
                        reply.extend(0.0 if moment.blind else costs.begun_unseen), moment, context
                    )


def _is_answered(hypothesis: Hypothesis, moment: Moment) -> bool:
    """Whether the opponent's checkers have just moved, and not by being hit."""
    assert hypothesis.player is not None
    view, board = moment.view(hypothesis.layout), hypothesis.board
    pairs = ((place, board[place], view.read[place]) for place in view.changed)
    return any(
        abs(was) != abs(read) and not may_move(hypothesis.player, place, was, read)
        for place, was, read in pairs
    )


def _void(hypothesis: Hypothesis, context: Context) -> Hypothesis:
    """The hypothesis in which the throw was not played, and is made again."""
    dice, said = hypothesis.dice, [shown for shown in hypothesis.pending if shown.fault]
    assert dice
    assert hypothesis.player is not None
    cost = context.costs.glimpsed if len(dice.pair) == 1 and dice.throw.lay_s < 1 else 0.0
    if not any(shown.fault is dice for shown in said):
        reason = ruling_on(dice, hypothesis, context).suspicion if dice.roll else None
        cost += context.costs.void_suspect if reason or not hypothesis.begun else context.costs.void
        said.insert(0, call_step(dice.void(hypothesis.player, reason), dice))
    player = hypothesis.player if hypothesis.begun or context.rules.opening_rethrow else None
    steps = (*hypothesis.steps, *said)
    return hypothesis.extend(
        cost, stage=TurnStage.WAITING, player=player, steps=steps, pending=(), dice=None, early=None, moved=0
    )


def _legal(
    hypothesis: Hypothesis, fit: BoardLikelihood, context: Context, bound: PruningBound, thorough: bool
) -> tuple[float, list[_Found]]:
    """The least cost of a legal play, and the plays worth keeping."""
    player, board, gain = hypothesis.player, hypothesis.board, fit.__getitem__
    assert player is not None
    found: list[_Found] = []
    best, most, usual = inf, bound.headroom(hypothesis), None if hypothesis.dice or hypothesis.given else 0.0
    for roll, roll_cost in rolls_of(hypothesis, context).items():
        # A die is taken as misread only where that could make the play fit better.
        if roll_cost > min(most, best + ASK_ILLEGAL_MARGIN, inf if thorough else ASK_ILLEGAL_MARGIN):
            break
        plays = board_plays(board, player, roll)
        choice = context.costs.choice * log(len(plays))
        usual = choice if usual is None else usual
        base = roll_cost + choice - usual + fit.unchanged
        for way in plays:
            if (cost := base + sum(map(gain, way.changes))) < best + PHASE_BEAM_WIDTH and (
                way.changes or hypothesis.dice or hypothesis.given
            ):
                best = min(best, cost)
                found.append((cost, roll, way))
    if found and not (
        hypothesis.dice or hypothesis.given
    ):  # A play that many rolls allow is that much likelier.
        alike = Counter(frozenset(way.changes) for _, _, way in found)
        found = [(cost - log(alike[frozenset(way.changes)]), roll, way) for cost, roll, way in found]
        best = min(cost for cost, _, _ in found)
    bound.lower(hypothesis, best)
    most = min(most, best + PHASE_BEAM_WIDTH)
    return best, sorted((each for each in found if each[0] < most), key=lambda each: each[0])[:_MOST_PLAYS]


def _illegal(
    hypothesis: Hypothesis, fit: BoardLikelihood, moment: Moment, context: Context
) -> Iterator[Hypothesis]:
    player, board, costs = hypothesis.player, hypothesis.board, context.costs
    roll = next(iter(rolls_of(hypothesis, context)), None)
    if player is None or roll is None:
        return
    legal: list[Board] = []
    in_sight = is_in_sight(hypothesis, roll, moment)
    for after in set(fit.played_anyhow(player)):
        # Skip an unchanged board before the next throw: the play may be yet to come.
        if after == board and not moment.dice:
            continue
        legal = legal or [changed(board, way.changes) for way in board_plays(board, player, roll)]
        nearest = min(legal, key=lambda other: sum(map(abs, map(sub, after, other))))
        out = [(a, b) for a, b in zip(after, nearest, strict=True) if a != b]
        if all(abs(a) >= PILE and b / a > 1 for a, b in out):  # The same, but for what a pile may hide.
            continue
        further = (sum(abs(a - b) for a, b in out) - 1) // 2
        if further > 1 and _is_other_roll(board, after, player, roll):
            further = 1
        cost = costs.illegal + costs.further_fault * further + fit.of(after)
        if backwards := goes_backwards(board, after, player):
            cost += costs.backwards
        is_plain = in_sight and not backwards and not looks_misread(hypothesis, after, nearest, player)
        innocent = _die_misread(hypothesis, after, cost + CALL_MARGIN, fit, moment, context)
        for over in commit_turn(hypothesis.extend(cost), roll, after, None, fit, moment, context):
            alternatives = over.alternatives
            if innocent:
                alternatives += (
                    Alternative.between(over.steps, innocent.steps, max(innocent.cost - over.cost, 0.0)),
                )
            doubted = over.extend(
                alternatives=alternatives, forked=over.forked or has_vanished(after, nearest, player)
            )
            yield doubted if is_plain else ask_instead_of_call(doubted, after, player)


def _die_misread(
    hypothesis: Hypothesis, after: Board, most: float, fit: BoardLikelihood, moment: Moment, context: Context
) -> Hypothesis | None:
    """The hypothesis in which a die was misread and this play is legal.

    No later view can tell it from the illegal play, so it must not be left to the search.
    """
    assert hypothesis.player is not None
    for roll, roll_cost in rolls_of(hypothesis, context).items():
        if (cost := roll_cost + fit.of(after)) >= most:
            break
        for way in board_plays(hypothesis.board, hypothesis.player, roll):
            if changed(hypothesis.board, way.changes) == after:
                return next(
                    commit_turn(hypothesis.extend(cost), roll, after, way.play, fit, moment, context), None
                )
    return None


def _is_other_roll(board: Board, after: Board, player: Player, roll: Roll) -> bool:
    """Whether the player has only mistaken one die. That is one slip, however many checkers it misplaces."""
    rolls = (other for other in ANY_ROLL if {other.a, other.b} & {roll.a, roll.b})
    return any(
        changed(board, way.changes) == after for other in rolls for way in board_plays(board, player, other)
    )
