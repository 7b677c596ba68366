"""The steps by which a turn begins, and what else dice on the board may mean."""

from collections.abc import Iterator
from math import log

from referee import events as ev
from referee.board.counts import dance_chance, position_of
from referee.follow.model.hypothesis import Context, Hypothesis, Stage, Step, step
from referee.follow.observe.dice import Dice, solidity
from referee.follow.observe.moments import Moment
from referee.follow.steps.cube import taken
from referee.rules.cube import Player
from referee.rules.house_rules import PrematureRolls
from referee.rules.position import Roll
from referee.rules.throws import Reason, ThrowRuling, Verdict


def rolled(account: Hypothesis, roll: Roll, inferred: bool = False, overrules: int | None = None) -> Step:
    assert account.player is not None
    t = account.dice.t if account.dice else account.began_t
    event = ev.Rolled(account.player, roll, inferred, overrules, not account.begun, t=t)
    return step(event, account.board, account.player, roll)


def call(event: ev.Thrown, dice: Dice) -> Step:
    return Step((ev.Thrown, dice, event.player, event.reason), event, fault=event.reason and dice)


def ruling_on(dice: Dice, account: Hypothesis, scene: Context) -> ThrowRuling:
    seat = account.layout.seat(account.player) if account.begun and account.player is not None else None
    return dice.ruling(scene.rules, seat, opening=not account.begun)


def next_players(account: Hypothesis, moment: Moment, scene: Context) -> Iterator[tuple[Hypothesis, Player]]:
    """Who may take the next turn: not only the one who is due, as a turn with no move is easily missed."""
    player, costs = account.player, scene.costs
    if player is None:
        yield from ((account.then(player=opener), opener) for opener in Player)
        return
    chance = dance_chance(account.board, player)
    yield account.then(costs.rolls_anyway) if chance == 1 else account, player
    if chance == 1:
        yield account.then(player=player.other), player.other
    elif chance and not account.doubled:
        gap = step(ev.Gap(player, position_of(account.board, player), t=moment.t), account.board, player)
        cost = costs.begun_unseen + costs.never_seen + costs.dance_missed - log(chance)
        yield account.then(cost, player=player.other, steps=(*account.steps, gap), illegal=None), player.other


def begun(account: Hypothesis, moment: Moment, t: float, scene: Context) -> Hypothesis:
    """A waiting account with the turn in hand. Playing on takes a double."""
    account = taken(account, t, scene) if account.doubled else account
    return account.then(
        stage=Stage.PLAYING, since=moment.view(account.layout), began_t=t, rows=(), lying=None
    )


def with_dice(account: Hypothesis, dice: Dice, scene: Context) -> Iterator[Hypothesis]:
    """The turn in hand has these dice, valid or not."""
    account, ruling = account.then(dice=dice, lying=dice), ruling_on(dice, account, scene)
    if ruling.verdict is Verdict.INVALID:
        yield _invalid(account, dice, ruling, scene)
    if dice.roll is None or dice.pair[1].half is None:
        yield account.then(
            scene.costs.overlooked * (1 - dice.throw.doubt)
            + scene.costs.spare * sum(map(solidity, dice.pair[1:]))
        )
    elif ruling.verdict is not Verdict.INVALID:
        yield account.then(pending=(rolled(account, dice.roll),))


def _invalid(account: Hypothesis, dice: Dice, ruling: ThrowRuling, scene: Context) -> Hypothesis:
    costs, player = scene.costs, account.player if account.begun else None
    is_late, is_wrong_half = "begun_unseen" in account.rows, ruling.reason is Reason.WRONG_SIDE
    cost = costs.called + costs.overruled * is_late + costs.wrong_half * is_wrong_half
    if is_late and is_wrong_half:  # Nobody saw where they landed: they may have been put down there.
        return account.then(cost + costs.overruled)
    if not is_wrong_half and dice.lies_badly and player is not None:  # The half still tells who threw.
        cost += (costs.called + costs.wrong_half) * (
            dice.thrower(scene.rules, account.layout) is player.other
        )
    return account.then(cost, pending=(call(dice.thrown(ruling, player), dice),))


def thrown(account: Hypothesis, dice: Dice, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    """Every way to take dice that have come to rest."""
    costs = scene.costs
    if account.stage in (Stage.LOST, Stage.OVER):
        yield account.then(
            costs.throw_missed * min(dice.solidity, 1), rows=tuple({*account.rows, "throw_missed"})
        )
        return
    yield account.then(
        costs.lying_there if dice.just_back and not account.dice else costs.no_die * dice.solidity
    )
    # Dice that are put down lie badly no more often than those that are thrown.
    put_down = account.then(
        costs.called * (dice.lies_badly and not (account.lying and account.lying.lies_badly))
    )
    if account.lying and (unlike := dice.unlike(account.dice or account.lying)) < costs.no_die:
        yield from _moved(put_down.then(unlike), dice, scene)
    if account.stage is Stage.PLAYING:
        if account.dice is None and account.given:
            yield put_down.then(
                min(dice.rolls.get(account.given, costs.void), costs.void), dice=dice, lying=dice
            )
        elif account.dice is None and (account.begun or not scene.rules.opening_rethrow or dice.roll):
            yield from with_dice(account, dice, scene)
        elif account.lying and account.lying.throw.in_view and not account.early:
            yield from _early(account, dice, scene)
    elif account.begun:
        for waiting, _ in next_players(account, moment, scene):
            yield from with_dice(begun(waiting, moment, dice.t, scene), dice, scene)
    else:
        yield from _opening(account, dice, moment, scene)


def _moved(account: Hypothesis, dice: Dice, scene: Context) -> Iterator[Hypothesis]:
    assert account.lying
    same_half = {die.half for die in dice.pair} <= {die.half for die in account.lying.pair}
    slid = account.stage is Stage.PLAYING and same_half
    account = account.then(scene.costs.slid) if slid else account.then(scene.costs.moved_aside)
    if slid and "plays_on" in account.rows and not account.remade:
        account = account.pays(scene.costs, "dice_back")
    account = account.then(lying=dice, rows=account.rows + ("moved_aside",) * (not slid))
    yield account
    # A second look may find both dice where the first found one, or find them flat.
    plain = dice.roll and ruling_on(dice, account, scene).verdict is not Verdict.INVALID
    if plain and account.dice and not account.given and not any(map(_is_roll, account.pending)):
        yield from with_dice(account, dice, scene)


def _is_roll(shown: Step) -> bool:
    return isinstance(shown.event, ev.Rolled)


def _early(account: Hypothesis, dice: Dice, scene: Context) -> Iterator[Hypothesis]:
    assert account.player is not None
    other, rules = account.player.other, scene.rules
    ruling = dice.ruling(rules, account.layout.seat(other))
    if rules.shared_dice or ruling.verdict is Verdict.INVALID or dice.roll is None:
        return
    said: tuple[Step, ...] = ()
    if rules.premature_rolls is PrematureRolls.VOID:
        reason = Reason.PREMATURE
        said = (
            call(ev.Thrown(other, ruling.values, Verdict.INVALID, reason, reason.sentence, t=dice.t), dice),
        )
    elif rules.premature_rolls is PrematureRolls.OPPONENT_CHOOSES:
        names = scene.names
        note = f"{names[other]} rolled {dice.roll} too early: {names[other.other]} chooses whether it stands."
        said = (Step((ev.Noted, dice), ev.Noted(note, t=dice.t), fault=dice),)
    yield account.then(scene.costs.early, early=dice, pending=account.pending + said)


def _opening(account: Hypothesis, dice: Dice, moment: Moment, scene: Context) -> Iterator[Hypothesis]:
    """One die each may be a tie, the first roll, or in tavla only the throw for who starts."""
    costs, ruling = scene.costs, dice.ruling(scene.rules, opening=True)
    rethrow, named = scene.rules.opening_rethrow, dice.thrower(scene.rules, account.layout)
    tie = next((roll for roll in dice.rolls if roll.is_double), None)
    if tie and dice.roll and ruling.verdict is not Verdict.INVALID and (ruling.opening or not rethrow):
        tied = step(ev.OpeningTied(tie.a, t=dice.t), dice)
        yield account.then(dice.rolls[tie], steps=(*account.steps, tied), lying=dice, player=None)
    expected = account.player if account.player is not None and not ruling.opening else named
    for player in Player:
        opener = account.then(costs.other_opener * (expected is player.other), player=player)
        untied = min(
            (cost for roll, cost in dice.rolls.items() if not roll.is_double), default=costs.sure_die
        )
        if rethrow and ruling.opening and ruling.verdict is not Verdict.INVALID:
            starts = step(dice.starts(player, scene.names[player]), dice, player)
            yield opener.then(untied, steps=(*account.steps, starts), lying=dice)
        elif rethrow or not untied:
            yield from with_dice(begun(opener, moment, dice.t, scene), dice, scene)
        else:  # It reads as a tie, so it is not shown as a roll unless it is played.
            yield begun(opener, moment, dice.t, scene).then(costs.void_suspect, dice=dice, lying=dice)
