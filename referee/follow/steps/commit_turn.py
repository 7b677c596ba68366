"""Enters a finished turn in an account, marked as worked out unless all of it was seen."""

from collections.abc import Iterator
from dataclasses import replace

from referee import events as ev
from referee.board.counts import Board, changed, is_over, position_of, ways
from referee.follow.costs import SUSPECT
from referee.follow.model.board_likelihood import Fit, adrift_by, lasting, unproven
from referee.follow.model.hypothesis import (
    THE_CALL,
    Context,
    Hypothesis,
    Illegal,
    Stage,
    Step,
    Steps,
    step,
    worked_out,
)
from referee.follow.observe.cube import CubeSpot
from referee.follow.observe.dice import ANY_ROLL, RollCosts
from referee.follow.observe.moments import Moment
from referee.follow.steps.cube import is_astray, unsure_of_the_cube
from referee.follow.steps.move import is_lifted
from referee.follow.steps.throw import begun, rolled, with_dice
from referee.rules.plays import Play
from referee.rules.position import Roll


def turn_over(
    account: Hypothesis, roll: Roll, after: Board, play: Play | None, fit: Fit, moment: Moment, scene: Context
) -> Iterator[Hypothesis]:
    player, board, dice, early = account.player, account.board, account.dice, account.early
    assert player is not None
    t = account.lying.throw.lifted_t if account.lying and is_lifted(account, moment) else moment.t
    calls = [shown for shown in account.pending if shown.fault]
    misread, view = fit.misread(after), moment.view(account.layout)
    standing = adrift_by({place: old for place, old in account.misread.items() if place in misread}, board)
    in_doubt = unproven(account, misread, after)
    if account.remade:
        first = [step(ev.Replayed(t=t), board)]
        account = _admitted(account, roll)
    elif account.given:
        first = calls
    else:
        own = [shown for shown in calls if shown.fault is dice]
        inferred = dice is None or roll != dice.roll or moment.blind_t > account.began_t
        inferred |= account.forked or any(paid > SUSPECT for paid in in_doubt.values())
        first = [*own, rolled(account, roll, inferred, THE_CALL if own else None), *calls[len(own) :]]
    event = ev.Played(player, play, None if play else position_of(after, player), t=t)
    played = Step(
        (ev.Played, board, after, roll, play is None), event, None if play else (dice,), account.rows
    )
    standing += scene.costs.not_the_cube * (moment.cube is CubeSpot.MIDDLE and is_astray(account, moment))
    over = account.then(
        scene.costs.still_wrong * standing,
        stage=Stage.WAITING,
        player=player.other,
        board=after,
        begun=True,
        dice=None,
        given=None,
        early=None,
        remade=None,
        illegal=None if play else Illegal(board, _forbidding(account, after, scene)),
        since=view,
        moved=0,
        rows=(),
        misread=misread,
        biases=lasting(account, misread, after),
        unproven=in_doubt,
        guessed=frozenset([p for p in (*view.hidden, *misread) if board[p] != after[p] != view.read[p]]),
        steps=(*account.steps, *first, played),
        pending=(),
    )
    if is_over(after):
        won = game_over(unsure_of_the_cube(over, moment, scene))
        yield won.then(scene.costs.last_checker * bool(dice), board=after, guessed=over.guessed)
    elif early:  # Its call stays, and is overruled if the roll is played.
        for playing in with_dice(begun(over, moment, early.t, scene), early, scene):
            if not account.remade and any(isinstance(s.event, ev.Thrown) and s.fault is early for s in calls):
                playing = playing.then(steps=tuple(s for s in playing.steps if s.fault is not early))
                playing = playing.then(pending=tuple(s for s in calls if s.fault is early))
            yield playing
    else:
        yield over


def game_over(account: Hypothesis) -> Hypothesis:
    return Hypothesis(account.cost, layout=account.layout, steps=account.steps, doubts=account.doubts)


def half_seen(account: Hypothesis) -> Hypothesis:
    """Before a spell that was not followed: mark the last turn, unless it was seen to its very end."""
    if not (account.guessed or "dice_down" in (account.steps[-1].habits if account.steps else ())):
        return account
    steps = list(account.steps)
    for index in reversed(range(len(steps))):
        if isinstance(steps[index].event, ev.Rolled):
            steps[index] = worked_out(steps[index])
            break
    return account.then(steps=tuple(steps), guessed=frozenset())


def rolls_of(account: Hypothesis, scene: Context) -> RollCosts:
    if account.remade:
        return account.remade.rolls
    if account.given:
        return {account.given: 0.0}
    rolls = account.dice.rolls if account.dice else ANY_ROLL
    if account.begun or scene.rules.opening_rethrow:
        return rolls
    return {roll: cost for roll, cost in rolls.items() if not roll.is_double}


def _forbidding(account: Hypothesis, after: Board, scene: Context) -> RollCosts:
    """The credible rolls that do not allow this play. How it is put right may tell which was thrown."""
    player, board = account.player, account.board
    assert player is not None
    return {
        roll: cost
        for index, (roll, cost) in enumerate(rolls_of(account, scene).items())
        if not index
        or (cost < SUSPECT and all(changed(board, way.changes) != after for way in ways(board, player, roll)))
    }


def _admitted(account: Hypothesis, roll: Roll) -> Hypothesis:
    """The last play has been put right, so nobody need be asked whether it was illegal."""
    played = next((each for each in reversed(account.steps) if isinstance(each.event, ev.Played)), None)
    doubts = tuple(doubt for doubt in account.doubts if played not in doubt.ours)
    steps = account.steps if roll == account.given else _with_roll(account.steps, roll)
    return account.then(steps=steps, doubts=doubts)


def _with_roll(steps: Steps, roll: Roll) -> Steps:
    """The last roll was misread."""
    for index, each in reversed(list(enumerate(steps))):
        if isinstance(each.event, ev.Rolled):
            event = replace(each.event, roll=roll, inferred=True)
            return (*steps[:index], step(event, *each.gist[1:-1], roll), *steps[index + 1 :])
    return steps
