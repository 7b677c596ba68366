"""The director's decisions and the players' summons, as the pages are given them."""

from collections import Counter
from itertools import islice

from referee import events as ev
from referee.record.decision_words import KINDS, decision_in_full
from referee.record.games import LoggedDecision
from referee.record.match import Match
from web.api.decisions import DecisionJson, SummonsJson

_STEPS = (ev.Rolled, ev.Thrown, ev.Pressed)  # Each marks a turn, in one way of keeping a match.


def decision_json(match: Match, decision: LoggedDecision, after: str | None) -> DecisionJson:
    return DecisionJson(
        id=decision.id,
        action=KINDS[type(decision.event)],
        text=decision_in_full(decision, match.settings.names),
        after=after,
        at=match.events[decision.id].at,
        is_news=_is_news(match, decision),
    )


def summons_json(match: Match) -> SummonsJson | None:
    if (summons := match.summons) is None:
        return None
    return SummonsJson(summons.id, summons.event.player, summons.event.about or None, summons.event.at)


def _is_news(match: Match, decision: LoggedDecision) -> bool:
    """Whether the table still shows it: until the third roll, throw or press after it."""
    if isinstance(decision.event, ev.Attended) and not decision.event.note:
        return False
    begun = (each for each in islice(match.events, decision.id, None) if isinstance(each, _STEPS))
    kinds = Counter(type(each) for each in islice(begun, 3 * len(_STEPS)))
    return max(kinds.values(), default=0) < 3
