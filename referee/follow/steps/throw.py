"""What dice that come to rest may be: a roll, an invalid throw, the last dice moved, or no dice at all."""

from collections.abc import Iterator
from math import exp, inf, log

from referee import events as ev
from referee.follow import ways
from referee.follow.model.history import HypothesisStep, Steps, Weakness, step
from referee.follow.model.hypothesis import Context, Hypothesis
from referee.follow.model.stages import DiceAre, Lost, NoGame, Opening, Playing, Won
from referee.follow.observe.dice import PLAINLY, DiceReading
from referee.follow.steps.begin_turn import begin_turn
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.house_rules import BaffleBox, PrematureRolls
from referee.rules.position import Roll
from referee.rules.throws import Reason, ThrowRuling, Verdict
from referee.sighting import Lie

THE_CALL = -1  # In `Rolled.overrules`: the throw logged last, whatever id that is given.
_LOOKS = (("PLAINLY_BAD", PLAINLY), ("BAD", 0.8), ("DOUBTFUL", 0.1), ("FLAT", 0.0))  # By chance of a fault.
_PAUSE_S = 0.5  # Dice that come so long after the last were lifted have not merely been moved.


def explain_throw(old: Hypothesis, dice: DiceReading, context: Context) -> Iterator[Hypothesis]:
    stage, costs, new_numbers = old.stage, context.costs, old.extend(dice.numbers)
    if isinstance(stage, NoGame | Lost | Won):  # The first two have paid for it already.
        yield new_numbers.went(costs, ways.BetweenTurns.MOVED) if isinstance(stage, Won) else old
        return
    no_die = ways.InMidTurn.NO_DIE if isinstance(stage, Playing) and stage.lying else ways.BetweenTurns.NO_DIE
    yield new_numbers.went(costs, no_die).extend(costs[no_die] * (dice.solidity - 1))  # Once for each die.
    if isinstance(stage, Playing):
        yield from _mid_turn(old, stage, dice, context)
        return
    if dice.just_back:
        yield new_numbers.went(costs, ways.BetweenTurns.LEFT_LYING)
    if last := stage.lying:
        is_put_back = dice.t - (last.throw.lifted_t or inf) > _PAUSE_S
        way = ways.BetweenTurns.PUT_BACK if is_put_back else ways.BetweenTurns.MOVED
        yield _put_down(old, way, dice, context).extend(dice.unlike(last.rolls), stage._replace(lying=dice))
    thrown = new_numbers.went(costs, ways.BetweenTurns.THROWN, ways.FirstSeen.DICE)
    if isinstance(stage, Opening):
        yield from _opening(thrown, stage, dice, context)
    else:
        for new, playing in begin_turn(thrown, stage, dice.t, context):
            yield from with_dice(new, playing, dice, context)


def roll_step(old: Hypothesis, stage: Playing, roll: Roll, is_called: bool = False) -> HypothesisStep:
    dice = stage.dice
    is_inferred, t = dice is None or roll != dice.roll, dice.t if dice else stage.began_t
    event = ev.Rolled(stage.player, roll, is_inferred, THE_CALL if is_called else None, stage.is_opening, t=t)
    return step(event, old.setting.board, dice=dice, roll=roll)


def call_step(event: ev.Thrown | ev.Noted, dice: DiceReading) -> HypothesisStep:
    weak = [Weakness.OUT_OF_SIGHT] if dice.board_unseen else []
    return step(event, dice=dice, detail=getattr(event, "reason", None), is_fault=True, weaknesses=weak)


def ruling_on(old: Hypothesis, stage: Playing, dice: DiceReading, context: Context) -> ThrowRuling:
    roller = None if stage.is_opening else stage.player
    return dice.ruling(context.rules, old.setting.layout, roller, stage.is_opening)


def call_on(old: Hypothesis, stage: Playing, dice: DiceReading, context: Context) -> Steps:
    """The call that these dice get if they are invalid; none if nothing seems wrong with them."""
    ruling, player = ruling_on(old, stage, dice, context), None if stage.is_opening else stage.player
    return (call_step(dice.invalid(player, ruling.suspicion, ruling), dice),) if ruling.suspicion else ()


def with_dice(old: Hypothesis, stage: Playing, dice: DiceReading, context: Context) -> Iterator[Hypothesis]:
    """The turn in hand with these dice as its throw, valid or not."""
    costs, look, valid = context.costs, _look(dice, stage.is_opening, context), _holding(old, stage, dice)
    is_wrong, call = _is_in_wrong_half(old, stage, dice, context), call_on(old, stage, dice, context)
    old = old.went(costs, ways.Half.WRONG if is_wrong else ways.Half.ALLOWED)
    invalid, well = valid._replace(is_invalid=True, shown=call), (ways.Landing.WELL, ways.LookIfValid[look])
    yield old.went(costs, *well).extend(0.0, invalid if is_wrong and call else valid)
    if call:
        yield old.went(costs, ways.Landing.BADLY, ways.LookIfInvalid[look]).extend(0.0, invalid)


def _holding(old: Hypothesis, stage: Playing, dice: DiceReading) -> Playing:
    """The turn with these dice as a valid throw. Its roll is shown if both lie on the felt."""
    stage = stage._replace(dice=dice, lying=dice, dice_are=DiceAre.DOWN)
    roll = dice.roll if dice.roll and dice.pair[1].half else None
    return stage._replace(shown=(roll_step(old, stage, roll),) if roll else ())


def _look(dice: DiceReading, is_opening: bool, context: Context) -> str:
    """The name of the way that the dice look, whichever half they are in."""
    ruling = dice.ruling(context.rules, opening=is_opening)
    if not dice.roll or ruling.suspicion is Reason.EXTRA_DICE:
        return "NOT_TWO"
    chance = ruling.fault_chance
    if ruling.suspicion is Reason.COCKED:  # Two dice that both look so may be one error of the view.
        chance = min(chance, max(1 - die.lies.get(Lie.FLAT, 0.0) for die in dice.pair))
    return next(name for name, least in _LOOKS if chance >= least)


def _is_in_wrong_half(old: Hypothesis, stage: Playing, dice: DiceReading, context: Context) -> bool:
    return not stage.is_opening and dice.is_barred(context.rules, old.setting.layout, stage.player)


def _put_down(old: Hypothesis, way: ways.Way, dice: DiceReading, context: Context) -> Hypothesis:
    """Dice that are moved by hand lie well, in whatever half."""
    return old.went(context.costs, way, ways.LookIfValid[_look(dice, True, context)])


def _mid_turn(old: Hypothesis, stage: Playing, dice: DiceReading, context: Context) -> Iterator[Hypothesis]:
    rules, other, lying, moved = context.rules, stage.player.other, stage.lying, ways.InMidTurn.MOVED
    if known := lying.rolls if lying else stage.given and {stage.given: 0.0}:
        way = ways.InMidTurn.PUT_BACK if stage.remakes and not lying else moved
        new = _put_down(old, way, dice, context).extend(dice.unlike(known))
        is_second_look = not (stage.given or stage.shown) and not call_on(old, stage, dice, context)
        same = stage._replace(lying=dice, dice_are=DiceAre.DOWN)  # It may find the die that was missed.
        yield new.extend(0.0, _holding(old, stage, dice) if is_second_look else same)
    elif _is_in_wrong_half(old, stage, dice, context):  # Nobody saw them land, so they were put across.
        across = _put_down(old, ways.BetweenTurns.MOVED, dice, context)
        yield across.extend(dice.numbers, _holding(old, stage, dice))
    elif dice.roll or not (stage.is_opening and rules.opening_rethrow):
        yield from with_dice(old.extend(dice.numbers), stage, dice, context)
    is_down = lying and (rules.shared_dice or lying.throw.in_view)
    may_be_early = is_down and rules.has_early_rolls and dice.roll and not stage.early_dice
    if may_be_early and dice.ruling(rules, old.setting.layout, other).verdict is not Verdict.INVALID:
        early = stage._replace(early_dice=dice, shown=stage.shown + early_call(dice, other, context))
        early = early._replace(dice_are=DiceAre.LONG_GONE) if rules.shared_dice else early
        yield old.went(context.costs, ways.InMidTurn.EARLY).extend(dice.numbers + old.look, early)


def early_call(dice: DiceReading, player: Player, context: Context) -> Steps:
    """What the house rules make of a throw before the opponent's turn has ended."""
    if context.rules.premature_rolls is PrematureRolls.VOID:
        return (call_step(dice.invalid(player, Reason.PREMATURE, dice.ruling(context.rules)), dice),)
    note = Message(
        "throw.early",
        "{player} rolled {roll} too early: {opponent} chooses whether it stands.",
        player=context.names[player],
        roll=str(dice.roll),
        opponent=context.names[player.other],
    )
    stands = context.rules.premature_rolls is PrematureRolls.STAND
    return () if stands else (call_step(ev.Noted(note.text, t=dice.t), dice),)


def _opening(old: Hypothesis, stage: Opening, dice: DiceReading, context: Context) -> Iterator[Hypothesis]:
    """Explain a game's first throw as a tie, the first roll, or in tavla the throw for who starts."""
    costs, rules = context.costs, context.rules
    ruling, rethrow = dice.ruling(rules, opening=True), rules.opening_rethrow
    is_valid = dice.roll is not None and ruling.verdict is not Verdict.INVALID
    is_one_each = ruling.opening or (rules.baffle_box is not BaffleBox.NONE and stage.starter is None)
    seen = old.went(costs, ways.LookIfValid[_look(dice, True, context)])
    tie = next(roll for roll in dice.rolls if roll.is_double)
    if is_valid and (is_one_each or not rethrow):
        tied = step(ev.OpeningTied(tie.a, t=dice.t), dice=dice)
        yield seen.extend(dice.rolls[tie], Opening(None, dice), tied)
    untied = -log(sum(exp(-cost) for roll, cost in dice.rolls.items() if not roll.is_double))
    is_named = stage.starter is not None and not ruling.opening
    expected = stage.starter if is_named else dice.thrower(rules, old.setting.layout)
    for player in Player:
        way = ways.OpeningHalves.CROSSED if expected is player.other else ways.OpeningHalves.OWN
        if rethrow and is_one_each and is_valid:
            starts = step(dice.starts(player, context.names[player]), dice=dice)
            yield seen.went(costs, way).extend(untied, Opening(player, dice), starts)
        else:
            new = old.went(costs, way).extend(0.0 if rethrow else untied)
            yield from with_dice(new, Playing(player, dice.t, is_opening=True), dice, context)
