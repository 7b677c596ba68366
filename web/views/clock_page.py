"""A clocked match as the clock's page shows it."""

from referee import events as ev
from referee.record.fold.clock import Clock
from referee.record.match import Match
from referee.rules.cube import Win
from referee.rules.house_rules import IllegalPlays
from web.api.clock_page import ClockedMatchJson, ClockPageJson, ClockStepJson
from web.api.match import StepJson
from web.ports.table import Snapshot
from web.views.clock import reading_json
from web.views.decisions import decision_json
from web.views.score import score_json

_KEYS = 8  # A device sends one action at a time, so only its last can be on record unknown to it.
_UNRECORDED_CUBES = (1, 2, 4, 8)


def clock_page_json(now: Snapshot, has_director: bool) -> ClockPageJson:
    match = now.match
    if now.match_id is None or match is None or match.clock is None:
        return ClockPageJson(now.version, None)
    clock, score, events = match.clock, score_json(match), list(match.log.clock_events())
    decisions = (decision_json(match, each, None) for each in reversed(match.decisions))
    clocked = ClockedMatchJson(
        id=now.match_id,
        revision=len(match.events),
        names=score.names,
        colours=score.colours,
        score=match.score,
        length=score.length,
        terms=score.terms,
        headline=score.headline,
        call=match.call.message if match.call else None,
        may_let_stand=match.settings.rules.illegal_plays is IllegalPlays.CONDONE,
        lacks_result=_lacks_result(match, clock),
        worths=_worths(match),
        ending=_ending(match, clock),
        clock=reading_json(clock),
        keys=[event.key for _, event in events if isinstance(event, ev.ClockEvent) and event.key][-_KEYS:],
        last_step=_last_step(match),
        delay_restarts=clock.control.delay_restarts,
        lifting_costs_delay=clock.control.lifting_costs_delay,
        has_director=has_director,
        is_summoned=match.summons is not None,
        decision=next((each.text for each in decisions if each.is_news), None),
    )
    return ClockPageJson(now.version, clocked)


def _lacks_result(match: Match, clock: Clock) -> bool:
    """Whether the clock has run for a game that has no result yet."""
    ends = [game.end_id for game in match.games if game.end_id is not None]
    return clock.began is not None and clock.began[0] > max(ends, default=-1)


def _worths(match: Match) -> list[int]:
    """The points that the game may be worth. If it has no turns on record, its cube is not known."""
    stakes = match.stakes
    cubes = (1,) if (match.game and match.game.turns) or not stakes.has_cube else _UNRECORDED_CUBES
    return sorted({cube * stakes.worth(win).points for cube in cubes for win in Win})


def _ending(match: Match, clock: Clock) -> StepJson | None:
    """The result or the claim that was just entered."""
    step = match.last_step if clock.running is None else None
    is_ending = step and isinstance(match.events[step.id], ev.Ended | ev.Forfeited)
    return StepJson(step.id, step.message) if step and is_ending else None


def _last_step(match: Match) -> ClockStepJson | None:
    step = match.last_clock_step
    if step is None or not isinstance(event := match.events[step.id], ev.ClockEvent):
        return None
    without = Clock.folded(match.settings, (pair for pair in match.log.clock_events() if pair[0] != step.id))
    return ClockStepJson(step.id, event.key, reading_json(without)) if without else None
