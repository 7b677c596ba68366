"""What the players are told that an action would change, before it is taken."""

from referee import events as ev
from referee.messages import Message
from referee.record.decision_words import decision_in_words
from referee.record.match import Match
from referee.record.reach import reach_messages
from referee.record.silence import hushed
from referee.record.trust import trust_of
from web import silence


def reach_of(match: Match, changed: Match) -> list[Message]:
    """What `changed` alters beyond what was asked for. An ordinary entry alters nothing more."""
    reach = _reach_in_the_record(match, changed)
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


def _position_replaced(match: Match) -> Message:
    return Message(
        "reach.position_replaced",
        "This replaces the board, the turn and the cube in the match of {names:and}, "
        "which stands at {score:-}. Earlier turns stay.",
        names=match.settings.names,
        score=match.score,
    )
