"""Enters a finished turn in a hypothesis, marked as worked out unless all of it was seen."""

from collections.abc import Iterator
from dataclasses import replace

from referee import events as ev
from referee.board.counts import Board, board_plays, changed, is_over, position_of
from referee.follow.costs import ASK_ILLEGAL_MARGIN
from referee.follow.model.board_likelihood import BoardLikelihood, drift_cost, update_biases, update_unproven
from referee.follow.model.hypothesis import (
    THE_CALL,
    Context,
    Hypothesis,
    HypothesisStep,
    OpenIllegalPlay,
    Steps,
    TurnStage,
    mark_inferred,
    step,
)
from referee.follow.observe.cube import CubeSpot
from referee.follow.observe.dice import ANY_ROLL, RollCosts
from referee.follow.observe.moments import Moment
from referee.follow.steps.cube import is_astray, question_final_cube
from referee.follow.steps.move import is_lifted
from referee.follow.steps.throw import begin_turn, roll_step, with_dice
from referee.rules.plays import Play
from referee.rules.position import Roll


def commit_turn(
    hypothesis: Hypothesis,
    roll: Roll,
    after: Board,
    play: Play | None,
    fit: BoardLikelihood,
    moment: Moment,
    context: Context,
) -> Iterator[Hypothesis]:
    player, board, dice, early = hypothesis.player, hypothesis.board, hypothesis.dice, hypothesis.early
    assert player is not None
    if is_over(after) and not (dice or hypothesis.given):
        return  # Last checkers that go with no throw were picked up: the game was given up.
    t = hypothesis.lying.throw.lifted_t if hypothesis.lying and is_lifted(hypothesis, moment) else moment.t
    calls = [shown for shown in hypothesis.pending if shown.fault]
    misread, view = fit.misread(after), moment.view(hypothesis.layout)
    standing = drift_cost(
        {place: old for place, old in hypothesis.misread.items() if place in misread}, board
    )
    in_doubt = update_unproven(hypothesis, misread, after)
    if hypothesis.remade:
        first = [step(ev.Replayed(t=t), board)]
        hypothesis = _admitted(hypothesis, roll)
    elif hypothesis.given:
        first = calls
    else:
        own = [shown for shown in calls if shown.fault is dice]
        inferred = dice is None or roll != dice.roll or moment.blind_t > hypothesis.began_t
        inferred |= hypothesis.forked or any(paid > ASK_ILLEGAL_MARGIN for paid in in_doubt.values())
        first = [*own, roll_step(hypothesis, roll, inferred, THE_CALL if own else None), *calls[len(own) :]]
    event = ev.Played(player, play, None if play else position_of(after, player), t=t)
    played = HypothesisStep(
        (ev.Played, board, after, roll, play is None), event, None if play else (dice,), hypothesis.charged
    )
    if moment.cube is CubeSpot.MIDDLE and is_astray(hypothesis, moment):
        standing += context.costs.not_the_cube
    over = hypothesis.extend(
        context.costs.still_wrong * standing,
        stage=TurnStage.WAITING,
        player=player.other,
        board=after,
        begun=True,
        dice=None,
        given=None,
        early=None,
        remade=None,
        illegal=None if play else OpenIllegalPlay(board, _forbidding(hypothesis, after, context)),
        since=view,
        moved=0,
        charged=(),
        misread=misread,
        biases=update_biases(hypothesis, misread, after),
        unproven=in_doubt,
        guessed=frozenset([p for p in (*view.hidden, *misread) if board[p] != after[p] != view.read[p]]),
        steps=(*hypothesis.steps, *first, played),
        pending=(),
    )
    if is_over(after):
        won = end_game(question_final_cube(over, moment, context))
        yield won.extend(context.costs.last_checker if dice else 0.0, board=after, guessed=over.guessed)
    elif early:  # Its call stays, and is overruled if the roll is played.
        for playing in with_dice(begin_turn(over, moment, early.t, context), early, context):
            if not hypothesis.remade and any(
                isinstance(s.event, ev.Thrown) and s.fault is early for s in calls
            ):
                playing = playing.extend(steps=tuple(s for s in playing.steps if s.fault is not early))
                playing = playing.extend(pending=tuple(s for s in calls if s.fault is early))
            yield playing
    else:
        yield over


def end_game(hypothesis: Hypothesis) -> Hypothesis:
    return Hypothesis(
        hypothesis.cost,
        layout=hypothesis.layout,
        steps=hypothesis.steps,
        alternatives=hypothesis.alternatives,
    )


def mark_half_seen(hypothesis: Hypothesis) -> Hypothesis:
    """Mark the last turn as worked out, unless it was seen to its end. For use before a blind spell."""
    if not (hypothesis.guessed or "dice_down" in (hypothesis.steps[-1].habits if hypothesis.steps else ())):
        return hypothesis
    steps = list(hypothesis.steps)
    for index in reversed(range(len(steps))):
        if isinstance(steps[index].event, ev.Rolled):
            steps[index] = mark_inferred(steps[index])
            break
    return hypothesis.extend(steps=tuple(steps), guessed=frozenset())


def rolls_of(hypothesis: Hypothesis, context: Context) -> RollCosts:
    if hypothesis.remade:
        return hypothesis.remade.rolls
    if hypothesis.given:
        return {hypothesis.given: 0.0}
    rolls = hypothesis.dice.rolls if hypothesis.dice else ANY_ROLL
    if hypothesis.begun or context.rules.opening_rethrow:
        return rolls
    return {roll: cost for roll, cost in rolls.items() if not roll.is_double}


def _forbidding(hypothesis: Hypothesis, after: Board, context: Context) -> RollCosts:
    """The credible rolls that do not allow this play. How it is put right may tell which was thrown."""
    player, board = hypothesis.player, hypothesis.board
    assert player is not None
    return {
        roll: cost
        for index, (roll, cost) in enumerate(rolls_of(hypothesis, context).items())
        if not index
        or (
            cost < ASK_ILLEGAL_MARGIN
            and all(changed(board, way.changes) != after for way in board_plays(board, player, roll))
        )
    }


def _admitted(hypothesis: Hypothesis, roll: Roll) -> Hypothesis:
    """Drop the questions about the last play: putting it right admits that it was illegal."""
    played = next((each for each in reversed(hypothesis.steps) if isinstance(each.event, ev.Played)), None)
    alternatives = tuple(
        alternative for alternative in hypothesis.alternatives if played not in alternative.ours
    )
    steps = hypothesis.steps if roll == hypothesis.given else _with_roll(hypothesis.steps, roll)
    return hypothesis.extend(steps=steps, alternatives=alternatives)


def _with_roll(steps: Steps, roll: Roll) -> Steps:
    """The steps with their last roll, which was misread, replaced."""
    for index, each in reversed(list(enumerate(steps))):
        if isinstance(each.event, ev.Rolled):
            event = replace(each.event, roll=roll, inferred=True)
            return (*steps[:index], step(event, *each.key[1:-1], roll), *steps[index + 1 :])
    return steps
