"""The clock's part of a match's JSON and CSV."""

from typing import Any

from referee.record.clock.decision_times import DecisionTimes
from referee.record.event_json import to_json
from referee.record.fold.clock import ClockSpan
from referee.record.games import LoggedThrow, Turn
from referee.record.match import Match


def time_of(entry: Turn | LoggedThrow, times: DecisionTimes) -> dict[str, float | None]:
    return _seconds(times.by_entry.get(entry.name))


def clock_facts(match: Match, times: DecisionTimes) -> dict[str, Any] | None:
    """The time control, the reserves at the clock's last event, and every decision's time."""
    if (clock := match.clock) is None:
        return None
    return {
        **to_json(clock.control),
        "reserve_s": clock.control.reserve_for(match.settings.length, match.settings.score),
        "sure_win_stands": clock.control.spares_a_sure_win(match.settings.rules.book),
        "left_s": [ms / 1000 for ms in clock.left_ms],
        "times": [_span(game, span) for game, spans in times.by_game.items() for span in spans],
    }


def press_rows(game: int, times: DecisionTimes, at_id: int) -> list[tuple[int, dict[str, Any]]]:
    """A row for each of a game's decisions that has no turn, with the id at which they go."""
    return [(at_id, _span(game, span) | {"action": "press"}) for span in times.unplaced(game)]


def _span(game: int, span: ClockSpan) -> dict[str, Any]:
    return {"game": game, "player": span.player, **_seconds(span)}


def _seconds(span: ClockSpan | None) -> dict[str, float | None]:
    if span is None:
        return {"clock_s": None, "left_s": None}
    return {"clock_s": span.used_ms / 1000, "left_s": span.left_ms / 1000}
