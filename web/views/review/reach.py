"""What the players are told that an action would change, before it is taken."""

from referee import events as ev
from referee.messages import Message
from referee.record.clock import wall
from referee.record.decision_words import decision_in_words
from referee.record.match import Match
from referee.record.reach import reach_messages
from referee.record.silence import hushed
from referee.record.trust import trust_of
from referee.rules.cube import Player
from referee.rules.time_control import time_text
from web import silence

_TOLD_MS = 5000  # A smaller change to a reserve is not worth a question.


def reach_of(match: Match, changed: Match) -> list[Message]:
    """What `changed` alters beyond what was asked for. An ordinary entry alters nothing more."""
    reach = _reach_in_the_record(match, changed) + _reach_on_the_clock(match, changed)
    if trust_of(match).checked and not trust_of(changed).checked:
        reach.append(Message("reach.unchecked", "The match will no longer be marked as checked."))
    return reach


def _reach_in_the_record(match: Match, changed: Match) -> list[Message]:
    event = changed.events[-1]
    if isinstance(event, ev.Penalised) and changed.winner is not None:
        return [decision_in_words(changed.decisions[-1], changed.settings.names)]
    if isinstance(event, ev.PositionSet):
        return [_position_replaced(match)]
    if isinstance(event, ev.SessionEnded) and match.on_turn is not None:
        return [
            Message("reach.game_unfinished", "Game {game} is left with no result.", game=len(match.games))
        ]
    if isinstance(event, ev.Undone) and (last := match.last_step) and last.id in event.targets:
        if len(match.standing(last.id)) <= 1:
            return []  # The button has named all of it.
    elif not isinstance(event, ev.Corrected | ev.Undone):
        return []
    if silence.gives_rulings(match):
        return reach_messages(match, changed)
    # An edit that ends a silent match must not give its rulings away before it is made.
    return reach_messages(hushed(match), hushed(changed))


def _reach_on_the_clock(match: Match, changed: Match) -> list[Message]:
    """Undoing a pause charges its time, and another length or score has another usual reserve."""
    if not (match.clock and changed.clock and isinstance(changed.events[-1], ev.Corrected | ev.Undone)):
        return []
    now_ms = wall.now_ms()
    old, new = match.clock.at(now_ms).left_ms, changed.clock.at(now_ms).left_ms
    return [
        Message(
            "reach.time_left",
            "{player}'s time goes from {old} to {new}.",
            player=changed.settings.names[player],
            old=time_text(old[player] / 1000),
            new=time_text(new[player] / 1000),
        )
        for player in Player
        if abs(new[player] - old[player]) >= _TOLD_MS
    ]


def _position_replaced(match: Match) -> Message:
    return Message(
        "reach.position_replaced",
        "This replaces the board, the turn and the cube in the match of {names:and}, "
        "which stands at {score:-}. Earlier turns stay.",
        names=match.settings.names,
        score=match.score,
    )
