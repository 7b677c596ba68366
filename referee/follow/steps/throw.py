"""The steps by which a turn begins, and what else dice on the board may mean."""

from collections.abc import Iterator
from math import log

from referee import events as ev
from referee.board.counts import dance_chance, position_of
from referee.follow.model.hypothesis import Context, Hypothesis, HypothesisStep, TurnStage, step
from referee.follow.observe.dice import DiceReading, solidity
from referee.follow.observe.moments import Moment
from referee.follow.steps.cube import take_double
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.house_rules import PrematureRolls
from referee.rules.position import Roll
from referee.rules.throws import Reason, ThrowRuling, Verdict


def roll_step(
    hypothesis: Hypothesis, roll: Roll, inferred: bool = False, overrules: int | None = None
) -> HypothesisStep:
    assert hypothesis.player is not None
    t = hypothesis.dice.t if hypothesis.dice else hypothesis.began_t
    event = ev.Rolled(hypothesis.player, roll, inferred, overrules, not hypothesis.begun, t=t)
    return step(event, hypothesis.board, hypothesis.player, roll)


def call_step(event: ev.Thrown, dice: DiceReading) -> HypothesisStep:
    return HypothesisStep((ev.Thrown, dice, event.player, event.reason), event, fault=event.reason and dice)


def ruling_on(dice: DiceReading, hypothesis: Hypothesis, context: Context) -> ThrowRuling:
    seat = (
        hypothesis.layout.seat(hypothesis.player)
        if hypothesis.begun and hypothesis.player is not None
        else None
    )
    return dice.ruling(context.rules, seat, opening=not hypothesis.begun)


def next_players(
    hypothesis: Hypothesis, moment: Moment, context: Context
) -> Iterator[tuple[Hypothesis, Player]]:
    """Who may take the next turn: not only the one who is due, as a turn with no move is easily missed."""
    player, costs = hypothesis.player, context.costs
    if player is None:
        yield from ((hypothesis.extend(player=opener), opener) for opener in Player)
        return
    chance = dance_chance(hypothesis.board, player)
    yield hypothesis.extend(costs.rolls_anyway) if chance == 1 else hypothesis, player
    if chance == 1:
        yield hypothesis.extend(player=player.other), player.other
    elif chance and not hypothesis.doubled:
        gap = step(
            ev.Gap(player, position_of(hypothesis.board, player), t=moment.t), hypothesis.board, player
        )
        cost = costs.begun_unseen + costs.never_seen + costs.dance_missed - log(chance)
        yield (
            hypothesis.extend(cost, player=player.other, steps=(*hypothesis.steps, gap), illegal=None),
            player.other,
        )


def begin_turn(hypothesis: Hypothesis, moment: Moment, t: float, context: Context) -> Hypothesis:
    """Begin the turn of a waiting hypothesis. Playing on takes any double on offer."""
    hypothesis = take_double(hypothesis, t, context) if hypothesis.doubled else hypothesis
    return hypothesis.extend(
        stage=TurnStage.PLAYING, since=moment.view(hypothesis.layout), began_t=t, charged=(), lying=None
    )


def with_dice(hypothesis: Hypothesis, dice: DiceReading, context: Context) -> Iterator[Hypothesis]:
    """Every way in which the turn in hand may have these dice, valid or not."""
    hypothesis, ruling = hypothesis.extend(dice=dice, lying=dice), ruling_on(dice, hypothesis, context)
    if ruling.verdict is Verdict.INVALID:
        yield _invalid(hypothesis, dice, ruling, context)
    if dice.roll is None or dice.pair[1].half is None:
        yield hypothesis.extend(
            context.costs.overlooked * (1 - dice.throw.doubt)
            + context.costs.spare * sum(map(solidity, dice.pair[1:]))
        )
    elif ruling.verdict is not Verdict.INVALID:
        yield hypothesis.extend(pending=(roll_step(hypothesis, dice.roll),))


def _invalid(hypothesis: Hypothesis, dice: DiceReading, ruling: ThrowRuling, context: Context) -> Hypothesis:
    costs, player = context.costs, hypothesis.player if hypothesis.begun else None
    is_late, is_wrong_half = "begun_unseen" in hypothesis.charged, ruling.reason is Reason.WRONG_SIDE
    cost = costs.called + (costs.overruled if is_late else 0.0) + (costs.wrong_half if is_wrong_half else 0.0)
    if is_late and is_wrong_half:  # Nobody saw where they landed: they may have been put down there.
        return hypothesis.extend(cost + costs.overruled)
    half_tells = not is_wrong_half and dice.lies_badly  # Even a bad throw shows who made it.
    if half_tells and player is not None and dice.thrower(context.rules, hypothesis.layout) is player.other:
        cost += costs.called + costs.wrong_half
    return hypothesis.extend(cost, pending=(call_step(dice.thrown(ruling, player), dice),))


def explain_throw(
    hypothesis: Hypothesis, dice: DiceReading, moment: Moment, context: Context
) -> Iterator[Hypothesis]:
    """Every extension that explains dice that have come to rest."""
    costs = context.costs
    if hypothesis.stage in (TurnStage.LOST, TurnStage.OVER):
        yield hypothesis.extend(
            costs.throw_missed * min(dice.solidity, 1), charged=tuple({*hypothesis.charged, "throw_missed"})
        )
        return
    yield hypothesis.extend(
        costs.lying_there if dice.just_back and not hypothesis.dice else costs.no_die * dice.solidity
    )
    # Charge for a new bad lie: dice that are put down lie badly no more often than those that are thrown.
    is_newly_bad = dice.lies_badly and not (hypothesis.lying and hypothesis.lying.lies_badly)
    put_down = hypothesis.extend(costs.called if is_newly_bad else 0.0)
    if hypothesis.lying and (unlike := dice.unlike(hypothesis.dice or hypothesis.lying)) < costs.no_die:
        yield from _moved(put_down.extend(unlike), dice, context)
    if hypothesis.stage is TurnStage.PLAYING:
        if hypothesis.dice is None and hypothesis.given:
            yield put_down.extend(
                min(dice.rolls.get(hypothesis.given, costs.void), costs.void), dice=dice, lying=dice
            )
        elif hypothesis.dice is None and (hypothesis.begun or not context.rules.opening_rethrow or dice.roll):
            yield from with_dice(hypothesis, dice, context)
        elif hypothesis.lying and hypothesis.lying.throw.in_view and not hypothesis.early:
            yield from _early(hypothesis, dice, context)
    elif hypothesis.begun:
        for waiting, _ in next_players(hypothesis, moment, context):
            yield from with_dice(begin_turn(waiting, moment, dice.t, context), dice, context)
    else:
        yield from _opening(hypothesis, dice, moment, context)


def _moved(hypothesis: Hypothesis, dice: DiceReading, context: Context) -> Iterator[Hypothesis]:
    assert hypothesis.lying
    same_half = {die.half for die in dice.pair} <= {die.half for die in hypothesis.lying.pair}
    slid = hypothesis.stage is TurnStage.PLAYING and same_half
    hypothesis = (
        hypothesis.extend(context.costs.slid) if slid else hypothesis.extend(context.costs.moved_aside)
    )
    if slid and "plays_on" in hypothesis.charged and not hypothesis.remade:
        hypothesis = hypothesis.charge_once(context.costs, "dice_back")
    hypothesis = hypothesis.extend(
        lying=dice, charged=hypothesis.charged if slid else (*hypothesis.charged, "moved_aside")
    )
    yield hypothesis
    # A second look may find both dice where the first found one, or find them flat.
    plain = dice.roll and ruling_on(dice, hypothesis, context).verdict is not Verdict.INVALID
    if plain and hypothesis.dice and not hypothesis.given and not any(map(_is_roll, hypothesis.pending)):
        yield from with_dice(hypothesis, dice, context)


def _is_roll(shown: HypothesisStep) -> bool:
    return isinstance(shown.event, ev.Rolled)


def _early(hypothesis: Hypothesis, dice: DiceReading, context: Context) -> Iterator[Hypothesis]:
    assert hypothesis.player is not None
    other, rules = hypothesis.player.other, context.rules
    ruling = dice.ruling(rules, hypothesis.layout.seat(other))
    if rules.shared_dice or ruling.verdict is Verdict.INVALID or dice.roll is None:
        return
    said: tuple[HypothesisStep, ...] = ()
    if rules.premature_rolls is PrematureRolls.VOID:
        reason = Reason.PREMATURE
        said = (
            call_step(
                ev.Thrown(other, ruling.values, Verdict.INVALID, reason, reason.message.text, t=dice.t), dice
            ),
        )
    elif rules.premature_rolls is PrematureRolls.OPPONENT_CHOOSES:
        note = Message(
            "throw.early",
            "{player} rolled {roll} too early: {opponent} chooses whether it stands.",
            player=context.names[other],
            roll=str(dice.roll),
            opponent=context.names[other.other],
        )
        said = (HypothesisStep((ev.Noted, dice), ev.Noted(note.text, t=dice.t), fault=dice),)
    yield hypothesis.extend(context.costs.early, early=dice, pending=hypothesis.pending + said)


def _opening(
    hypothesis: Hypothesis, dice: DiceReading, moment: Moment, context: Context
) -> Iterator[Hypothesis]:
    """Explain a game's first throw as a tie, the first roll, or in tavla the throw for who starts."""
    costs, ruling = context.costs, dice.ruling(context.rules, opening=True)
    rethrow, named = context.rules.opening_rethrow, dice.thrower(context.rules, hypothesis.layout)
    tie = next((roll for roll in dice.rolls if roll.is_double), None)
    if tie and dice.roll and ruling.verdict is not Verdict.INVALID and (ruling.opening or not rethrow):
        tied = step(ev.OpeningTied(tie.a, t=dice.t), dice)
        yield hypothesis.extend(dice.rolls[tie], steps=(*hypothesis.steps, tied), lying=dice, player=None)
    expected = hypothesis.player if hypothesis.player is not None and not ruling.opening else named
    for player in Player:
        opener = hypothesis.extend(costs.other_opener if expected is player.other else 0.0, player=player)
        untied = min(
            (cost for roll, cost in dice.rolls.items() if not roll.is_double), default=costs.sure_die
        )
        if rethrow and ruling.opening and ruling.verdict is not Verdict.INVALID:
            starts = step(dice.starts(player, context.names[player]), dice, player)
            yield opener.extend(untied, steps=(*hypothesis.steps, starts), lying=dice)
        elif rethrow or not untied:
            yield from with_dice(begin_turn(opener, moment, dice.t, context), dice, context)
        else:  # It reads as a tie, so it is not shown as a roll unless it is played.
            yield begin_turn(opener, moment, dice.t, context).extend(
                costs.void_suspect, dice=dice, lying=dice
            )
