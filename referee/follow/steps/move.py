"""The steps of a turn in hand: checkers moving, and going on when it may be over."""

from collections.abc import Iterator

from referee.board.counts import PLACES, SIGNS
from referee.follow.model.board_likelihood import stays
from referee.follow.model.hypothesis import Context, Hypothesis, Stage
from referee.follow.observe.moments import Moment, View
from referee.follow.steps.throw import begun, next_players
from referee.rules.cube import Player


def touched(account: Hypothesis, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    """Checkers move between turns: a turn whose dice are yet to be seen, or a play being put right."""
    view, board, costs = moment.view(account.layout), account.board, scene.costs
    moved = [(board[place], view.read[place]) for place in view.changed if board[place] != view.read[place]]
    movers = [p for p in Player if any(max(a * SIGNS[p], 0) != max(b * SIGNS[p], 0) for a, b in moved)]
    if movers and account.stage is Stage.WAITING:
        for waiting, player in next_players(account, moment, scene):
            if player in movers:
                unseen = begun(waiting, moment, moment.t, scene).then(since=account.since)
                yield (
                    unseen.then(rows=("begun_unseen",))
                    if moment.blind
                    else unseen.pays(costs, "begun_unseen")
                )
    # Until its dice are lifted or the next are thrown, a play that changes is only still being made.
    is_made = account.stage is Stage.PLAYING or account.lying is None or is_lifted(account, moment)
    if account.illegal and is_made and account.player is not None and account.player.other in movers:
        yield account.then(
            costs.put_right,
            stage=Stage.PLAYING,
            player=account.player.other,
            board=account.illegal.before,
            given=next(iter(account.illegal.rolls)),
            remade=account.illegal,
            illegal=None,
            early=account.dice,
            dice=None,
            lying=None,
            since=None,
            rows=("plays_on",),
        )


def playing(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    """Anything may be tried in mid-turn, so a point that changes costs little."""
    assert account.player is not None
    view, board = moment.view(account.layout), account.board
    if not moment.blind:
        account = stays(account, view, bool(moment.rest or moment.dice), account.player)
    tried = sum([board[place] != view.read[place] for place in view.changed])
    if view.changed and not moment.blind:
        moved = [p for p in PLACES if board[p] != view.read[p] and p not in account.misread]
        account = account.then(moved=len(moved))
    return account.then(scene.costs.own_point * tried) if tried else account


def unfinished(account: Hypothesis, moment: Moment, scene: Context) -> Hypothesis:
    """For going on with a turn when there is cause to think that it is over."""
    if moment.blind:  # Put off until now, so that an ending does not pay for the reply to it.
        account = stays(account, view := moment.view(account.layout), True, account.player)
        account = account.then(scene.costs.overplayed * _too_many_moved(account, view))
    if (lifted := is_lifted(account, moment)) or (moment.rest and account.given and not account.lying):
        account = account.pays(scene.costs, "lifted")
    if moment.rest and not (account.dice or account.given):
        account = account.pays(scene.costs, "never_seen")
    if lifted and moment.rest and account.since and moment.view(account.layout).read == account.since.read:
        account = account.pays(scene.costs, "unplayed")
    if (lifted and moment.rest) or moment.last:
        unmoved = stays(account, moment.view(account.layout), firmly=True)
        if unmoved.cost > account.cost + scene.costs.glitch:
            account = account.pays(scene.costs, "cut_short" if moment.last else "plays_on")
    return account


def is_lifted(account: Hypothesis, moment: Moment) -> bool:
    t = account.lying.throw.lifted_t if account.lying else None
    return t is not None and t <= moment.t


def _too_many_moved(account: Hypothesis, view: View) -> int:
    """How many more of the player's checkers have left their places than one roll could move."""
    assert account.player is not None
    sign, roll = SIGNS[account.player], account.given or (account.dice and account.dice.roll)
    pairs = zip(account.board, view.read, strict=True)
    moved = sum(max(was * sign - max(read * sign, 0), 0) for was, read in pairs)
    return max(moved - (2 if roll and not roll.is_double else 4), 0)
