"""The steps that lose track of the game and recover: gaps, knocks, and games ending and beginning."""

from collections.abc import Iterator, Sequence
from functools import partial

from referee import events as ev
from referee.board.counts import PLACES, START, Board, board_plays, in_play, is_over, position_of
from referee.board.layout import LAYOUTS
from referee.board.orientation import best_layout, is_the_start
from referee.board.scatter import astray
from referee.follow import ways
from referee.follow.model.boards import as_it_stands
from referee.follow.model.history import HypothesisStep, Weakness, step
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.points import PointErrors, PointFit
from referee.follow.model.stages import Lost, NoGame, Offered, Opening, Playing, Setting, Waiting, Won
from referee.follow.observe.moments import Moment
from referee.follow.observe.points import PlaceReadings
from referee.follow.steps.begin_turn import take_double
from referee.follow.steps.results import resignation
from referee.rules.cube import Player

NEAR_START = 6  # Places that may differ. Any other layout of the starting position differs in 10 or more.

# What a hypothesis that follows no game pays for what it sees. These stand for the plays that it leaves
# out, and are set so that it does a little worse than one that names them.
_ANY_BOARD = 5.0  # For the checkers standing as they do.
_POINT, _UNSEEN_POINT, _MISSED_POINT = 0.5, 1.2, 2.0  # Changed before any throw, out of sight, or after one.
_MISSED_THROW, _MISSED_REST, _MISSED_PLAY, _UNPLAYED = 4.0, 3.0, 1.5, 3.0
_GLIMPSED_THROW = 2.0  # For dice found as the view comes back, which may have lain there for long.
_GAP, _GAP_POINT, _JOINED = 1.0, 1.0, 2.0
_ASTRAY, _MOST_ASTRAY = 2.0, 3  # For each checker that no play would have left there, up to so many.
_AFTER_ALL = 3.0  # Play goes on from an upset board, or a game ends among turns that were missed.
_PIP = 0.02  # Of a game that is joined: checkers are likelier to have moved towards home than away.
_ADRIFT = 1.2  # For each turn in which misreadings look like a record that has parted from the board.

_MAY_BE_LOST = 6.5  # The most that one may trail and try a gap, which leads to the same place from any.
_SCRAMBLED, _A_TURN, _MOST_HIDDEN, _MOST_HIDDEN_AT_START = 10, 4, 10, 16  # Places.


def _unlike(view: PlaceReadings, counts: Sequence[int]) -> int:
    """How many places in view read otherwise than these counts, which are in the view's own order."""
    return sum([view.read[place] != counts[place] for place in PLACES if place not in view.hidden])


def keep_track(old: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """The hypothesis with its game still followed, turned round, lost, upset, or put back."""
    stage, costs = old.stage, context.costs
    if isinstance(stage, NoGame | Lost):
        yield (old := _unfollowed(old, moment))
        if isinstance(stage, Lost):
            yield from _turned(old, moment, context)
            is_plain = stage.is_upset and (moment.rest or moment.dice) and len(moment.slots.hidden) <= _A_TURN
            if is_plain and _unlike(moment.view(old.setting.layout), old.setting.board) <= _A_TURN:
                yield old.extend(_GAP, stage.was, look=0.0)
    elif moment.dice and isinstance(stage, Waiting) and old.errors.is_adrift(old.setting.board):
        is_after_gap = any(each.kind is ev.Gap for each in old.history.steps[-_A_TURN:])
        yield old.extend(_MISSED_THROW if is_after_gap else _ADRIFT)
        yield from _gaps(old.extend(_ADRIFT + _JOINED, errors=PointErrors()), moment, context, _GAP_POINT)
    elif not (moment.slots.changed or moment.blind):
        yield old
    elif isinstance(stage, Won):
        yield from (old, _unfollowed(old.extend(0.0, NoGame()), moment))
    else:
        way = track(old, moment)
        yield old.went(costs, way.KEPT)
        yield from _turned(old.went(costs, way.TURNED), moment, context)
        if isinstance(stage, Opening | Waiting) and not moment.blind:
            old = old.went(costs, ways.FirstSeen.MOVES)
        if old.total < _MAY_BE_LOST:
            yield lose_track(old.went(costs, way.LOST), moment, is_upset=False)
            yield lose_track(old.went(costs, way.UPSET), moment, is_upset=True)


def track(old: Hypothesis, moment: Moment) -> type[ways.Track | ways.TrackOutOfSight | ways.TrackWhenDecided]:
    is_race_lost = isinstance(old.stage, Waiting) and not moment.blind and resignation(old.setting.board, 0.0)
    is_decided = is_race_lost or isinstance(old.stage, Offered)
    return ways.TrackWhenDecided if is_decided else ways.TrackOutOfSight if moment.blind else ways.Track


def _turned(old: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """The same game in each layout that fits clearly better."""
    board = old.setting.board
    if len(moment.slots.changed) > 2 and (unlike := _unlike(moment.view(old.setting.layout), board)) > 7:
        for layout in (each for each in LAYOUTS if _unlike(moment.view(each), board) < unlike - 3):
            seated = step(ev.Seated(layout.light_ace_slot, context.colours, t=moment.t), board, detail=layout)
            setting = old.setting._replace(layout=layout)
            yield old.extend(0.0, None, seated, setting=setting, errors=PointErrors())


def lose_track(old: Hypothesis, moment: Moment, is_upset: bool) -> Hypothesis:
    was, board = old.stage, old.setting.board
    assert isinstance(was, Opening | Waiting | Offered | Playing)
    if isinstance(was, Playing):  # Its roll stays, whatever becomes of the dice.
        steps = [each for each in was.shown if each.kind is ev.Rolled]
        roll, cost = steps[0].roll if steps else was.given, _UNPLAYED if is_upset else _MISSED_PLAY
        if roll and not (play := board_plays(board, was.player, roll)[0].play).moves:
            steps.append(step(ev.Played(was.player, play, t=moment.t), board, dice=was.dice, roll=roll))
            was, cost = Waiting(was.player.other), 0.0
        elif roll:
            was = Playing(was.player, was.began_t, given=roll, remakes=was.remakes)
        else:
            was = Opening() if was.is_opening else Waiting(was.player)
        old = old.extend(old.look + cost, None, *steps)
    return _unfollowed(old.extend(0.0, Lost(was, is_upset)), moment)


def _unfollowed(old: Hypothesis, moment: Moment) -> Hypothesis:
    changed, stage = len(moment.slots.changed), old.stage
    if moment.blind:
        unlike = _unlike(moment.view(old.setting.layout), old.setting.board)
        return old.extend(_UNSEEN_POINT * min(changed, unlike, 2 * _A_TURN), look=_ANY_BOARD)
    has_thrown = isinstance(stage, NoGame | Lost) and stage.has_thrown
    return old.extend(changed * (_MISSED_POINT if has_thrown else _POINT), look=_ANY_BOARD)


def stay_lost(old: Hypothesis, stage: NoGame | Lost, moment: Moment) -> Hypothesis:
    """Charge a hypothesis that follows no game for a rest or a throw, so that it cannot win by default."""
    if (dice := moment.dice) and dice.just_back:
        return old.extend(dice.numbers + _GLIMPSED_THROW * min(dice.solidity, 1))
    if dice:
        cost = dice.numbers + _MISSED_THROW * min(dice.solidity, 1)
        return old.extend(cost, stage._replace(has_thrown=True))
    return old.extend(_MISSED_REST) if moment.rest or moment.last else old


def recover(old: Hypothesis, stage: NoGame | Lost, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """Every way to follow again from this moment: after a gap, or in a new game."""
    is_plain, hidden = len(moment.slots.hidden) <= _MOST_HIDDEN, len(moment.slots.hidden)
    if isinstance(stage, Lost):
        if is_plain and (stage.has_thrown or not stage.is_upset):
            missed = old.extend(_ANY_BOARD + (_AFTER_ALL if stage.is_upset else 0.0))
            if isinstance(stage.was, Offered):
                missed = take_double(missed, stage.was, moment.t, context, is_seen=False)
            for gap in _gaps(missed, moment, context, _GAP_POINT):
                stray = 0 if moment.blind_t >= old.history.t else astray(old.setting.board, gap.setting.board)
                yield gap.extend(_ASTRAY * min(stray, _MOST_ASTRAY))
        if not (is_plain and _is_cleared(old, moment)):
            return
        old = _given_up(old.extend(0.0 if stage.is_upset else _AFTER_ALL), stage, moment)
        yield from [old] if moment.last or not context.may_start else ()
    joined: list[Hypothesis] = []
    for layout in LAYOUTS if context.may_start and hidden <= _MOST_HIDDEN_AT_START else ():
        seated = step(ev.Seated(layout.light_ace_slot, context.colours, t=moment.t), detail=layout)
        fresh = old.extend(0.0, Opening(), seated, setting=Setting(layout), errors=PointErrors())
        if _unlike(moment.view(layout), START) <= (NEAR_START if is_plain else 1):
            fit = fresh.fit(moment, context.costs)
            yield fresh.extend(fit.unchanged, errors=fit.errors(START)[1], look=0.0)
        if is_plain and (moment.dice or moment.rest):
            joined += _gaps(fresh.extend(_ANY_BOARD + _JOINED), moment, context, 0.0)
    pips = [sum(position_of(each.setting.board, Player.LIGHT).pips) for each in joined]
    yield from (each.extend(_PIP * (count - min(pips))) for each, count in zip(joined, pips, strict=True))


def _gaps(old: Hypothesis, moment: Moment, context: Context, each: float) -> Iterator[Hypothesis]:
    view = moment.view(old.setting.layout)._replace(brief=frozenset())  # After a gap, most readings are new.
    fit = PointFit(old.setting.board, old.errors, view, context.costs)
    boards = [board for board in as_it_stands(fit, each) if not is_over(board) and board != START]
    changes = [sum(map(int.__ne__, board, fit.board)) for board in boards]
    # Charge for at most one turn's changes: a long gap is as likely as a short one.
    free = max(min(changes, default=0) - _A_TURN, 0)
    for board, changed in zip(boards, changes, strict=True):
        cost, errors = _GAP + fit.of(board) + each * (changed - free), fit.errors(board)[1]
        setting = old.setting._replace(board=board, offered=0)
        for last in Player:
            gap = gap_step(board, last, moment.t)
            yield old.extend(cost, Waiting(last.other), gap, setting=setting, errors=errors, look=0.0)


def gap_step(board: Board, last: Player, t: float) -> HypothesisStep:
    return step(ev.Gap(last, position_of(board, last), t=t), board)


def is_swept(old: Hypothesis, moment: Moment) -> bool:
    """Whether half of a side's checkers are gone. Late in a game one hand hides them all, so few may be."""
    is_gone = any(2 * in_play(moment.slots.read, p) <= in_play(old.setting.board, p) for p in Player)
    return is_gone and len(moment.slots.hidden) <= _A_TURN


def _is_cleared(old: Hypothesis, moment: Moment) -> bool:
    """Whether the checkers are set up again or, when the footage ends, put away or pushed about."""
    misfit = partial(_unlike, moment.slots)
    unlike = best_layout(old.setting.board, misfit).misfit
    most = min(NEAR_START, unlike - 1)
    return is_the_start(misfit, most) or (moment.last and (unlike >= _SCRAMBLED or is_swept(old, moment)))


def _given_up(old: Hypothesis, stage: Lost, moment: Moment) -> Hypothesis:
    """End an unfinished game: by a pass, by a resignation that is presumed, or nobody knows how."""
    board, was, t = old.setting.board, stage.was, moment.t
    end: ev.Event = resignation(board, t) or ev.Ended(None, t=t)
    weak = [Weakness.CUBE_UNCLEAR] if isinstance(was, Offered) and was.is_unclear else []
    end = ev.Passed(was.player.other, t=t) if isinstance(was, Offered) else end
    # Its time tells apart two short games that end alike.
    steps = () if isinstance(was, Opening) else (step(end, board, detail=old.history.t, weaknesses=weak),)
    return old.extend(0.0, NoGame(), *steps, setting=Setting(old.setting.layout), errors=PointErrors())
