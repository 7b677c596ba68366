"""Claiming a match because the opponent's reserve is empty."""

from math import ceil

from referee import events as ev
from referee.messages import Message
from referee.record.clock.entries import MATCH_OVER, ClockRefusedError, clock_of
from referee.record.decisions import decide
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.plays import legal_plays
from referee.rules.position import Position, Roll

_WORST_ROLL = Roll(2, 1)


def claim(match: Match, player: Player, now_ms: int) -> Match:
    """The match, won by the player on time."""
    if refusal := _refusal(match, player, now_ms):
        raise ClockRefusedError(refusal)
    return decide(match, ev.Forfeited(player.other, on_time=True))


def without_unfounded_claim(match: Match) -> Match:
    """Takes back a claim, and its stop, if a press that was sent late shows that the loser had time left."""
    claim = next((each for each in match.decisions if each.is_claim), None)
    if claim is None or not isinstance(lost := claim.event, ev.Forfeited):
        return match
    if clock_of(match).out_of_time[:1] == (lost.player,):
        return match
    events = match.log.clock_events()
    stops = (i for i, event in events if isinstance(event, ev.ClockStopped) and event.cause == claim.id)
    return match.add(ev.Undone((claim.id, *stops)))


def _refusal(match: Match, player: Player, now_ms: int) -> Message | None:
    clock, names = clock_of(match).at(now_ms), match.settings.names
    if match.is_over:
        return MATCH_OVER
    if player.other not in clock.out_of_time:
        return Message("clock.time_left", "{player} still has time.", player=names[player.other])
    if clock.out_of_time[0] is player:
        return Message(
            "clock.ran_out_first",
            "Both reserves are empty, but {player}'s ran out first.",
            player=names[player],
        )
    if clock.control.spares_a_sure_win(match.settings.rules.book) and _cannot_lose(match, player.other):
        return Message(
            "clock.sure_win",
            "{player} can no longer lose the match on the board, and so does not lose it on time.",
            player=names[player.other],
        )
    return None


def _cannot_lose(match: Match, player: Player) -> bool:
    """Whether the record shows a race that wins the match even with the worst dice against the best."""
    if match.on_turn is None or match.offer or match.questions:
        return False
    position, stakes = match.seen_by(player), match.stakes
    if position.has_contact or match.score[player] + stakes.cube.value < stakes.length:
        return False
    sixes = sum(count * ceil(point / 6) for point, count in enumerate(position.opponent))
    turns = ceil(sixes / 4) if match.on_turn is player else ceil(sixes / 4) - 1
    for turn in range(turns):
        roll = match.roll if turn == 0 and match.on_turn is player and match.roll else _WORST_ROLL
        position = min(legal_plays(position, roll, match.settings.rules) or [position], key=_left_to_do)
        if position.is_won:
            return True
    return False


def _left_to_do(position: Position) -> tuple[int, int]:
    """With twos and ones, a checker needs a move for each two pips."""
    return sum(count * ceil(point / 2) for point, count in enumerate(position.mover)), -position.mover[0]
