"""The steps that lose the thread and take it up again: gaps, and games ending and beginning."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf

from referee import events as ev
from referee.board.counts import PLACES, START, in_play, is_over, position_of
from referee.board.layout import LAYOUTS
from referee.board.orientation import best_layout, is_the_start
from referee.follow.model.board_likelihood import Fit, lasting
from referee.follow.model.hypothesis import Alternative, Context, Hypothesis, Stage, Steps, step
from referee.follow.observe.moments import PILE, Moment, View
from referee.follow.steps.commit_turn import game_over, half_seen
from referee.follow.steps.cube import GUESSES, taken
from referee.follow.steps.results import possible_results, resignation
from referee.follow.steps.set_up import NEAR_START
from referee.rules.cube import Player

_WORTH_A_GAP = 8.0  # An account that trails by more could not pay for one.
_SCRAMBLED = 10
_A_TURN = 4  # Places that it changes.
_MOST_HIDDEN_TO_RECOVER, _MOST_HIDDEN_AT_START = 10, 16


def _unlike(view: View, counts: Sequence[int]) -> int:
    """How many places in view read otherwise than these counts, which are in the view's own order."""
    return sum([view.read[place] != counts[place] for place in PLACES if place not in view.hidden])


def turned(account: Hypothesis, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    """The same game, lying another way round."""
    if len(moment.slots.changed) > 2 and (unlike := _unlike(moment.view(account.layout), account.board)) > 7:
        for layout in LAYOUTS:
            if _unlike(moment.view(layout), account.board) < unlike - 3:
                seated = step(ev.Seated(layout.light_ace_slot, scene.colours, t=moment.t), layout)
                steps = (*account.steps, seated)
                yield account.then(scene.costs.turned, layout=layout, steps=steps, since=None, misread={})


def lost(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    costs = scene.costs
    standing = sum([old.paid for old in account.misread.values()])
    cost = costs.lost_blind if moment.blind else max(costs.lost - costs.mended * standing, costs.lost_blind)
    if account.stage is Stage.PLAYING:
        cost += costs.play_missed
    roll = tuple(
        shown for shown in account.pending if isinstance(shown.event, ev.Rolled) and not account.remade
    )
    return account.then(
        cost,
        stage=Stage.LOST,
        rows=account.rows + ("lost_blind",) * moment.blind,
        begun=account.begun or bool(roll),
        steps=account.steps + roll,
        pending=(),
        dice=None,
        lying=None,
        given=None,
        early=None,
        illegal=None,
        remade=None,
        since=None,
        misread={},
        guessed=account.guessed,
    )


def adrift(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    """Following nothing has its price too, or it would be the best account of everything."""
    view = moment.view(account.layout)
    if moment.blind:
        cost = scene.costs.point_unseen * min(len(view.changed), 2 * _A_TURN)
        return account.then(cost, guessed=frozenset()) if account.stage is Stage.OVER else account.then(cost)
    each = scene.costs.point_missed if "throw_missed" in account.rows else scene.costs.own_point
    account = account.then(each * len(view.changed))
    if account.stage is Stage.OVER and (seen := account.guessed - view.unseen):
        # The last checkers were taken to be off while they were hidden.
        wrong = sum(view.looks[place].costs[account.board[place]] for place in seen)
        return account.then(wrong, guessed=account.guessed - seen)
    return account


def found(account: Hypothesis, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    """Every way to take up the thread at this moment."""
    hidden = len(moment.slots.hidden)
    if hidden > (_MOST_HIDDEN_TO_RECOVER if account.stage is Stage.LOST else _MOST_HIDDEN_AT_START):
        return
    if account.stage is Stage.LOST:
        if account.cost < _WORTH_A_GAP:
            yield from _gaps(half_seen(account), Fit(account, moment.view(account.layout)), moment, scene)
        if not _is_cleared(account, moment):
            return
        yield (account := _given_up(account, moment, scene) if account.begun else game_over(account))
    if not scene.may_start:
        return
    joined: list[Hypothesis] = []
    for layout in LAYOUTS:
        view, seated = moment.view(layout), ev.Seated(layout.light_ace_slot, scene.colours, t=moment.t)
        fresh = game_over(account).then(
            stage=Stage.WAITING, layout=layout, steps=(*account.steps, step(seated, layout))
        )
        if _unlike(view, START) <= (NEAR_START if hidden <= _MOST_HIDDEN_TO_RECOVER else 1):
            fit = Fit(fresh, view)
            misread = fit.misread(START)
            yield fresh.then(
                scene.costs.set_up + fit.unchanged,
                misread=misread,
                biases=lasting(fresh, misread, START),
                since=view,
            )
        if (moment.dice or moment.rest) and account.cost < _WORTH_A_GAP and hidden <= _MOST_HIDDEN_TO_RECOVER:
            joined += _gaps(fresh.then(scene.costs.joined), Fit(fresh, view), moment, scene, each=0.0)
    pips = [sum(position_of(other.board, Player.LIGHT).pips) for other in joined]
    yield from (other.then(scene.costs.pip * (p - min(pips))) for other, p in zip(joined, pips, strict=True))


def _gaps(
    account: Hypothesis, fit: Fit, moment: Moment, scene: Context, each: float | None = None
) -> Iterator[Hypothesis]:
    each = scene.costs.gap_point if each is None else each
    account = taken(account, moment.t, scene) if account.doubled else account
    boards = [board for board in fit.as_it_stands(each) if not is_over(board) and board != START]
    changes = [sum(map(int.__ne__, board, account.board)) for board in boards]
    # Once a whole turn has been missed, ten are no stranger.
    free = max(min(changes, default=0) - _A_TURN, 0)
    for board, changed in zip(boards, changes, strict=True):
        cost = scene.costs.gap + fit.of(board) + each * (changed - free)
        view, misread = moment.view(account.layout), fit.misread(board)
        seen = account.then(cost, stage=Stage.WAITING, board=board, begun=True, misread=misread, since=view)
        seen = seen.then(moved=0, unproven={place: inf for place in misread if abs(view.read[place]) < PILE})
        for last in Player:
            gap = step(ev.Gap(last, position_of(board, last), t=moment.t), board, last)
            yield seen.then(player=last.other, steps=(*account.steps, gap), rows=(), guessed=frozenset())


def _is_cleared(account: Hypothesis, moment: Moment) -> bool:
    """Whether the checkers are set up again, put away or, when the footage ends, pushed about."""
    view, misfit = moment.view(account.layout), partial(_unlike, moment.slots)
    unlike = best_layout(account.board, misfit).misfit
    # Early in a game a few misreadings look like the set-up, but after a double that is what to expect.
    most = min(NEAR_START, unlike - 1 if account.doubled else (unlike - 2) // 2)
    if is_the_start(misfit, within=most):
        return True
    # Late in a game, one hand hides every checker.
    swept = not view.hidden and all(3 * in_play(view.read, p) <= in_play(account.board, p) for p in Player)
    return (swept and (moment.rest or moment.last)) or (moment.last and unlike >= _SCRAMBLED)


def _given_up(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    """A pass that was seen is the result. Any other is a guess, or none, and is asked about."""
    costs, position, t = scene.costs, position_of(account.board, Player.LIGHT), moment.t
    ours: Steps = ()
    end: ev.Event
    if account.doubled and account.player is not None:
        cost, end, ours = costs.passed, ev.Passed(account.player.other, t=t), account.steps[-1:]
    elif guess := resignation(position, t):
        cost, end = costs.race_lost, guess
    else:
        cost, end = costs.given_up, ev.Ended(None, t=t)
    cost = max(cost, 0.0) if "lost_blind" in account.rows else cost  # The same doubt is not forgiven twice.
    cost += costs.point_missed * min(account.moved, _A_TURN)  # A play that was seen, and is left out.
    game = (account.board, account.began_t)  # Two short games may end alike.
    last = step(end, game, isinstance(end, ev.Resigned) and (end.player, end.win))
    doubts = account.doubts
    # After a gap, nobody knows whose turn it was to double.
    is_after_gap = any(isinstance(each.event, ev.Gap) for each in account.steps[-2:])
    if not account.doubled or is_after_gap or any(row in GUESSES for row in account.rows):
        text = "The game ended before the last checker. Who won, and what?"
        for other in possible_results(position, scene.stakes, t):
            theirs = (step(other, game, (other.player, other.win)),)
            doubts += (Alternative(0.0, (*ours, last), theirs, text),)
    return game_over(account.then(cost, steps=(*account.steps, last), doubts=doubts))
