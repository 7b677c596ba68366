"""What players enter or put right by hand, where it takes more than one plain event."""

from dataclasses import replace

from referee.record import events as ev
from referee.record.games import LoggedThrow, Phase, Turn, TurnKind
from referee.record.match import Match, RefusedError
from referee.rules.cube import Player
from referee.rules.position import Roll
from referee.rules.throws import Reason, Verdict


def enter_opening(match: Match, light: int, dark: int) -> Match:
    """One die each: the higher starts and plays both."""
    roll = Roll(light, dark)
    if match.phase is not Phase.OPENING:
        raise RefusedError("No game is waiting for its opening roll.")
    if roll.is_double:
        return match.enter(ev.OpeningTied(light))
    return match.enter(ev.Rolled(Player.LIGHT if light > dark else Player.DARK, roll))


def enter_roll(match: Match, player: Player, roll: Roll) -> Match:
    """A roll that counts; with no plays being kept, it is only logged."""
    if match.settings.mode is ev.Mode.ROLLS_ONLY:
        return match.enter(ev.Thrown(player, (roll.a, roll.b), Verdict.VALID, None, f"{roll}."))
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
        raise RefusedError("There is no throw to let stand.")
    throw = match.throws[-1]
    roll = Roll(*throw.event.values)
    if match.on_turn is None or match.settings.mode is ev.Mode.ROLLS_ONLY:
        return correct_throw(match, throw, roll)
    return match.enter(ev.Rolled(match.on_turn, roll, overrules=throw.id))


def correct_throw(match: Match, throw: LoggedThrow, roll: Roll) -> Match:
    """Say what a logged throw showed, and that it was valid."""
    thrown = replace(
        throw.event, values=(roll.a, roll.b), verdict=Verdict.VALID, reason=None, sentence=f"{roll}."
    )
    return match.add(ev.Corrected({throw.id: (thrown,)}))


def swap_answer(match: Match, turn: Turn) -> Match:
    """Make a take a pass, or a pass a take."""
    if turn.kind not in (TurnKind.TAKE, TurnKind.PASS):
        raise RefusedError("Only the answer to a double can be swapped.")
    answer = (ev.Passed if turn.kind is TurnKind.TAKE else ev.Took)(turn.player, t=turn.t)
    kept = (answer if isinstance(e, ev.Took | ev.Passed) else e for e in match.standing(turn.id))
    return match.add(ev.Corrected({turn.id: tuple(kept)}))


def strike(match: Match, entry: Turn | LoggedThrow) -> Match:
    """Take a turn or a throw that never happened out of the record. Later turns are kept."""
    ids = {entry.id}
    if isinstance(entry, Turn):
        if entry.kind is TurnKind.CLOSED_OUT:
            raise RefusedError("A closed-out turn follows from the position, and cannot be removed.")
        last = len(match.events) - 1 if entry.play_id is None else entry.play_id
        plays = (ev.Played, ev.Replayed) if entry.roll else ()
        ids.update(i for i in range(entry.id, last + 1) if isinstance(match.events[i], plays))
    return match.add(ev.Corrected(dict.fromkeys(ids, ())))
