"""The steps by which a turn begins: whose it is, and checkers that move before any dice are seen."""

from collections.abc import Iterator
from math import log

from referee import events as ev
from referee.board.counts import SIGNS, dance_chance, position_of
from referee.follow.model.history import Weakness, step
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.stages import Offered, Opening, Playing, Waiting
from referee.follow.observe.moments import Moment
from referee.follow.ways import AfterIllegal, CubePlace, FirstSeen
from referee.rules.cube import Player
from referee.rules.plays import Play
from referee.rules.position import Roll

_Next = tuple[Hypothesis, Player]
_Begun = tuple[Hypothesis, Playing]


def next_players(old: Hypothesis, due: Player, t: float, context: Context) -> Iterator[_Next]:
    """Who may act next: not only the one who is due, as a dance is easily missed."""
    board, chance = old.setting.board, dance_chance(old.setting.board, due)
    if chance == 1:  # One who is closed out may throw or not.
        yield from ((old.extend(log(2)), player) for player in (due.other, due))
        return
    yield old, due
    if chance:
        blocked = [die for die in range(1, 7) if position_of(board, due).opponent[die] > 1]
        roll = Roll(blocked[-1], blocked[0])
        events = ev.Rolled(due, roll, True, unknown=len(blocked) > 1, t=t), ev.Played(due, Play(), t=t)
        missed = old.went(context.costs, FirstSeen.NOTHING)
        yield missed.extend(-log(chance), None, *(step(each, board, roll=roll) for each in events)), due.other


def begin_turn(old: Hypothesis, stage: Waiting | Offered, t: float, context: Context) -> Iterator[_Begun]:
    """Each turn that may begin now. Playing on takes any double on offer."""
    if isinstance(stage, Offered):
        yield take_double(old, stage, t, context, is_seen=False), Playing(stage.player, t)
        return
    for new, player in next_players(old, stage.player, t, context):
        yield new, Playing(player, t, illegal=stage.illegal if player is stage.player else None)


def take_double(old: Hypothesis, offer: Offered, t: float, context: Context, is_seen: bool) -> Hypothesis:
    """Enter the take. `is_seen`: the cube went to the taker. Otherwise play has merely gone on."""
    weak = [Weakness.CUBE_UNCLEAR] if offer.is_unclear or offer.is_put_back else []
    weak += [] if is_seen else [Weakness.IMPLIED]
    weak += [Weakness.MAYBE_BEAVER] if has_beavers(context) else []
    setting = old.setting._replace(owner=offer.player.other)
    took = step(ev.Took(offer.player.other, t=t), setting.board, weaknesses=weak)
    old = old.went(context.costs, CubePlace.ASTRAY) if offer.is_put_back else old
    return old.extend(0.0, Waiting(offer.player, offer.lying), took, setting=setting)


def has_beavers(context: Context) -> bool:
    return context.rules.beavers and not context.stakes.length


def explain_moved_checkers(old: Hypothesis, moment: Moment, context: Context) -> Iterator[Hypothesis]:
    """Explain checkers that have moved as a turn whose dice are not yet seen, or as a play put right."""
    stage, view, board = old.stage, moment.view(old.setting.layout), old.setting.board
    if not (isinstance(stage, Opening | Waiting | Offered) or (isinstance(stage, Playing) and stage.illegal)):
        return
    moved = [(board[place], view.read[place]) for place in view.changed if board[place] != view.read[place]]
    movers = [p for p in Player if any(max(a * SIGNS[p], 0) != max(b * SIGNS[p], 0) for a, b in moved)]
    unseen = old if moment.blind else old.went(context.costs, FirstSeen.MOVES)
    if isinstance(stage, Opening):
        yield from (unseen.extend(0.0, Playing(player, moment.t, is_opening=True)) for player in movers)
    elif movers and not isinstance(stage, Playing):
        turns = begin_turn(unseen, stage, moment.t, context)
        yield from (new.extend(0.0, playing) for new, playing in turns if playing.player in movers)
    # Until its turn is over, a play that changes is only still being made.
    is_made = isinstance(stage, Playing) or (isinstance(stage, Waiting) and not stage.is_open)
    if isinstance(stage, Playing | Waiting) and is_made and stage.illegal and stage.player.other in movers:
        early, (before, roll, made) = stage.dice if isinstance(stage, Playing) else None, stage.illegal
        again = Playing(stage.player.other, moment.t, given=roll, remakes=made, early_dice=early)
        new = old.went(context.costs, AfterIllegal.PUT_RIGHT)
        yield new.extend(0.0, again, setting=old.setting._replace(board=before))
