"""The steps that lose track of the game and recover: gaps, and games ending and beginning."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf

from referee import events as ev
from referee.board.counts import PLACES, START, in_play, is_over, position_of
from referee.board.layout import LAYOUTS
from referee.board.orientation import best_layout, is_the_start
from referee.follow.model.board_likelihood import BoardLikelihood, update_biases
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, Steps, TurnStage, step
from referee.follow.observe.moments import PILE, Moment, PlaceReadings
from referee.follow.steps.commit_turn import end_game, mark_half_seen
from referee.follow.steps.cube import GUESSES, take_double
from referee.follow.steps.results import possible_results, resignation
from referee.follow.steps.set_up import NEAR_START
from referee.messages import Message
from referee.rules.cube import Player

WHO_WON = Message("question.game_ended", "The game ended before the last checker. Who won, and what?")

_WORTH_A_GAP = 8.0  # A hypothesis that trails by more could not pay for one.
_SCRAMBLED = 10
_A_TURN = 4  # Places that it changes.
_MOST_HIDDEN_TO_RECOVER, _MOST_HIDDEN_AT_START = 10, 16


def _unlike(view: PlaceReadings, counts: Sequence[int]) -> int:
    """How many places in view read otherwise than these counts, which are in the view's own order."""
    return sum([view.read[place] != counts[place] for place in PLACES if place not in view.hidden])


def turn_board(hypothesis: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """The same game in each layout that fits clearly better, as when the board is turned round."""
    if (
        len(moment.slots.changed) > 2
        and (unlike := _unlike(moment.view(hypothesis.layout), hypothesis.board)) > 7
    ):
        for layout in LAYOUTS:
            if _unlike(moment.view(layout), hypothesis.board) < unlike - 3:
                seated = step(ev.Seated(layout.light_ace_slot, context.colours, t=moment.t), layout)
                steps = (*hypothesis.steps, seated)
                yield hypothesis.extend(
                    context.costs.turned, layout=layout, steps=steps, since=None, misread={}
                )


def lose_track(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """The hypothesis that play went on in a way that no step describes."""
    costs = context.costs
    standing = sum([old.paid for old in hypothesis.misread.values()])
    cost = costs.lost_blind if moment.blind else max(costs.lost - costs.mended * standing, costs.lost_blind)
    if hypothesis.stage is TurnStage.PLAYING:
        cost += costs.play_missed
    roll = tuple(
        shown for shown in hypothesis.pending if isinstance(shown.event, ev.Rolled) and not hypothesis.remade
    )
    return hypothesis.extend(
        cost,
        stage=TurnStage.LOST,
        charged=(*hypothesis.charged, "lost_blind") if moment.blind else hypothesis.charged,
        begun=hypothesis.begun or bool(roll),
        steps=hypothesis.steps + roll,
        pending=(),
        dice=None,
        lying=None,
        given=None,
        early=None,
        illegal=None,
        remade=None,
        since=None,
        misread={},
        guessed=hypothesis.guessed,
    )


def score_lost(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """Charge a lost hypothesis for each changed point, so that it cannot win by default."""
    view = moment.view(hypothesis.layout)
    if moment.blind:
        cost = context.costs.point_unseen * min(len(view.changed), 2 * _A_TURN)
        return (
            hypothesis.extend(cost, guessed=frozenset())
            if hypothesis.stage is TurnStage.OVER
            else hypothesis.extend(cost)
        )
    each = context.costs.point_missed if "throw_missed" in hypothesis.charged else context.costs.own_point
    hypothesis = hypothesis.extend(each * len(view.changed))
    if hypothesis.stage is TurnStage.OVER and (seen := hypothesis.guessed - view.unseen):
        # The last checkers were taken to be off while they were hidden.
        wrong = sum(view.readings[place].costs[hypothesis.board[place]] for place in seen)
        return hypothesis.extend(wrong, guessed=hypothesis.guessed - seen)
    return hypothesis


def recover(hypothesis: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """Every way to follow again from this moment: after a gap, or in a new game."""
    hidden = len(moment.slots.hidden)
    if hidden > (_MOST_HIDDEN_TO_RECOVER if hypothesis.stage is TurnStage.LOST else _MOST_HIDDEN_AT_START):
        return
    if hypothesis.stage is TurnStage.LOST:
        if hypothesis.cost < _WORTH_A_GAP:
            yield from _gaps(
                mark_half_seen(hypothesis),
                BoardLikelihood(hypothesis, moment.view(hypothesis.layout)),
                moment,
                context,
            )
        if not _is_cleared(hypothesis, moment):
            return
        yield (
            hypothesis := _given_up(hypothesis, moment, context) if hypothesis.begun else end_game(hypothesis)
        )
    if not context.may_start:
        return
    joined: list[Hypothesis] = []
    for layout in LAYOUTS:
        view, seated = moment.view(layout), ev.Seated(layout.light_ace_slot, context.colours, t=moment.t)
        fresh = end_game(hypothesis).extend(
            stage=TurnStage.WAITING, layout=layout, steps=(*hypothesis.steps, step(seated, layout))
        )
        if _unlike(view, START) <= (NEAR_START if hidden <= _MOST_HIDDEN_TO_RECOVER else 1):
            fit = BoardLikelihood(fresh, view)
            misread = fit.misread(START)
            yield fresh.extend(
                context.costs.set_up + fit.unchanged,
                misread=misread,
                biases=update_biases(fresh, misread, START),
                since=view,
            )
        if (
            (moment.dice or moment.rest)
            and hypothesis.cost < _WORTH_A_GAP
            and hidden <= _MOST_HIDDEN_TO_RECOVER
        ):
            joined += _gaps(
                fresh.extend(context.costs.joined), BoardLikelihood(fresh, view), moment, context, each=0.0
            )
    pips = [sum(position_of(other.board, Player.LIGHT).pips) for other in joined]
    yield from (
        other.extend(context.costs.pip * (p - min(pips))) for other, p in zip(joined, pips, strict=True)
    )


def _gaps(
    hypothesis: Hypothesis, fit: BoardLikelihood, moment: Moment, context: Context, each: float | None = None
) -> Iterator[Hypothesis]:
    each = context.costs.gap_point if each is None else each
    hypothesis = take_double(hypothesis, moment.t, context) if hypothesis.doubled else hypothesis
    boards = [board for board in fit.as_it_stands(each) if not is_over(board) and board != START]
    changes = [sum(map(int.__ne__, board, hypothesis.board)) for board in boards]
    # Charge for at most one turn's changes: a long gap is as likely as a short one.
    free = max(min(changes, default=0) - _A_TURN, 0)
    for board, changed in zip(boards, changes, strict=True):
        cost = context.costs.gap + fit.of(board) + each * (changed - free)
        view, misread = moment.view(hypothesis.layout), fit.misread(board)
        seen = hypothesis.extend(
            cost, stage=TurnStage.WAITING, board=board, begun=True, misread=misread, since=view
        )
        seen = seen.extend(
            moved=0, unproven={place: inf for place in misread if abs(view.read[place]) < PILE}
        )
        for last in Player:
            gap = step(ev.Gap(last, position_of(board, last), t=moment.t), board, last)
            yield seen.extend(
                player=last.other, steps=(*hypothesis.steps, gap), charged=(), guessed=frozenset()
            )


def _is_cleared(hypothesis: Hypothesis, moment: Moment) -> bool:
    """Whether the checkers are set up again, put away or, when the footage ends, pushed about."""
    view, misfit = moment.view(hypothesis.layout), partial(_unlike, moment.slots)
    unlike = best_layout(hypothesis.board, misfit).misfit
    # Require a clear lead for the set-up, which an early position resembles, unless a double was offered.
    most = min(NEAR_START, unlike - 1 if hypothesis.doubled else (unlike - 2) // 2)
    if is_the_start(misfit, within=most):
        return True
    # Require the whole board in view: late in a game, one hand hides every checker.
    swept = not view.hidden and all(3 * in_play(view.read, p) <= in_play(hypothesis.board, p) for p in Player)
    swept |= not view.hidden and any(
        not in_play(view.read, p) and in_play(hypothesis.board, p) <= _A_TURN for p in Player
    )
    return (swept and (moment.rest or moment.last)) or (moment.last and unlike >= _SCRAMBLED)


def _given_up(hypothesis: Hypothesis, moment: Moment, context: Context) -> Hypothesis:
    """End an unfinished game. A pass that was seen is its result; any other result is asked about."""
    costs, position, t = context.costs, position_of(hypothesis.board, Player.LIGHT), moment.t
    ours: Steps = ()
    end: ev.Event
    if hypothesis.doubled and hypothesis.player is not None:
        cost, end, ours = costs.passed, ev.Passed(hypothesis.player.other, t=t), hypothesis.steps[-1:]
    elif guess := resignation(position, t):
        cost, end = costs.race_lost, guess
    else:
        cost, end = costs.given_up, ev.Ended(None, t=t)
    cost = (
        max(cost, 0.0) if "lost_blind" in hypothesis.charged else cost
    )  # No refund on top of that discount.
    cost += costs.point_missed * min(hypothesis.moved, _A_TURN)  # A play that was seen, and is left out.
    game = (hypothesis.board, hypothesis.began_t)  # Two short games may end alike.
    last = step(end, game, isinstance(end, ev.Resigned) and (end.player, end.win))
    alternatives = hypothesis.alternatives
    # After a gap, nobody knows whose turn it was to double.
    is_after_gap = any(isinstance(each.event, ev.Gap) for each in hypothesis.steps[-2:])
    if (
        not hypothesis.doubled
        or is_after_gap
        or any(cost_name in GUESSES for cost_name in hypothesis.charged)
    ):
        for other in possible_results(position, context.stakes, t):
            theirs = (step(other, game, (other.player, other.win)),)
            alternatives += (Alternative(0.0, (*ours, last), theirs, WHO_WON),)
    return end_game(hypothesis.extend(cost, steps=(*hypothesis.steps, last), alternatives=alternatives))
