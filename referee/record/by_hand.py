"""What players enter or put right by hand, where it takes more than one plain event."""

from dataclasses import replace

from referee import events as ev
from referee.messages import Message
from referee.record import edits
from referee.record.game_edit import ANSWERS
from referee.record.games import Game, LoggedThrow, Phase, Turn, TurnKind
from referee.record.match import Match, RefusedError
from referee.rules.cube import Player
from referee.rules.house_rules import DICE_ANYWHERE
from referee.rules.position import Roll
from referee.rules.throws import Reason, Verdict


def enter_opening(match: Match, light: int, dark: int) -> Match:
    """One die each: the higher starts, and plays both or, by house rule, throws again."""
    roll = Roll(light, dark)
    if match.phase is not Phase.OPENING or match.starter is not None:
        raise RefusedError(Message("entry.not_opening", "No game is waiting for its opening roll."))
    if roll.is_double:
        return match.enter(ev.OpeningTied(light))
    starter = Player.LIGHT if light > dark else Player.DARK
    if match.settings.rules.opening_rethrow:
        starts = Message(
            "throw.starts", "{player} starts, and throws both dice.", player=match.settings.names[starter]
        )
        return match.enter(ev.Thrown(starter, (light, dark), Verdict.VALID, None, starts.text))
    return match.enter(ev.Rolled(starter, roll))


def enter_roll(match: Match, player: Player, roll: Roll) -> Match:
    """A roll that counts; with no plays being kept, it is only logged."""
    if match.settings.mode is ev.Mode.ROLLS_ONLY:
        return match.enter(edits.valid_throw(player, roll))
    if match.log.follows_a_press(player):
        raise RefusedError(
            Message(
                "entry.play_before_press",
                "{player} has pressed the clock, but the play of {roll} is not on record. Enter it first, "
                "or choose Rolls only under Options.",
                player=match.settings.names[player.other],
                roll=str(match.roll),
            )
        )
    return match.enter(ev.Rolled(player, roll))


def may_overrule(match: Match) -> bool:
    """Whether the present call is on two dice that could be played as they lie."""
    thrown = match.call.event if match.call else None
    if not isinstance(thrown, ev.Thrown) or len(thrown.values) != 2 or thrown.reason is Reason.PREMATURE:
        return False
    return match.settings.mode is ev.Mode.ROLLS_ONLY or match.phase is Phase.TO_ROLL


def overrule(match: Match) -> Match:
    """Let the throw that was called count after all."""
    if not (match.call and may_overrule(match)):
        raise RefusedError(Message("entry.no_throw_called", "There is no throw to let stand."))
    throw = match.throws[-1]
    roll = Roll(*throw.event.values)
    if match.on_turn is None or match.settings.mode is ev.Mode.ROLLS_ONLY:
        return correct_throw(match, throw, roll)
    return match.enter(ev.Rolled(match.on_turn, roll, overrules=throw.id))


def is_called_for_its_place(match: Match) -> bool:
    """Whether the present call would not have been made if dice could land anywhere."""
    thrown = match.call.event if match.call else None
    places = (Reason.WRONG_SIDE, Reason.SPLIT, Reason.ON_CHECKER)
    return isinstance(thrown, ev.Thrown) and thrown.reason in places


def allow_dice_anywhere(match: Match) -> Match:
    """Change the house rules so, and let count a throw that has just been called for where it lies."""
    counted = overrule(match) if is_called_for_its_place(match) and may_overrule(match) else match
    return counted.correct_settings(rules=replace(match.settings.rules, **DICE_ANYWHERE))


def correct_throw(match: Match, throw: LoggedThrow, roll: Roll) -> Match:
    """Say what a logged throw showed, and that it was valid."""
    return match.edited(edits.correct_throw(match.log, throw, roll))


def insert_double(match: Match, before: Turn | Game, player: Player, answer: TurnKind) -> Match:
    """Put in a double that was missed, with its answer."""
    if answer not in ANSWERS:
        raise RefusedError(
            Message("edit.unknown_answer", "A double is answered by a take, a pass or a beaver.")
        )
    return match.insert(before, ev.Doubled(player), ANSWERS[answer](player.other))
