"""Which turn each span of the clock belongs to."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from referee import events as ev
from referee.record.fold.clock import Clock, ClockSpan
from referee.record.games import Game, LoggedThrow, Turn, TurnKind
from referee.record.match_state import MatchState


@dataclass(frozen=True, slots=True)
class DecisionTimes:
    by_entry: dict[str, ClockSpan] = field(default_factory=dict)  # By the name of the turn or throw.
    by_game: dict[int, list[ClockSpan]] = field(default_factory=dict)  # All of them, by the game's number.

    def unplaced(self, game: int) -> list[ClockSpan]:
        """The game's spans that have no turn, as where only presses and results are entered."""
        placed = {span.start_id for span in self.by_entry.values()}
        return [span for span in self.by_game.get(game, ()) if span.start_id not in placed]


def decision_times(match: MatchState) -> DecisionTimes:
    """Pairs a game's spans with its turns in order if they tally, so that late entries and edits find theirs.

    Otherwise a turn gets a span only if it alone was made within it, or its neighbours leave no other.
    """
    if match.clock is None:
        return DecisionTimes()
    spans, by_game = match.clock.spans, defaultdict[int, list[ClockSpan]](list)
    ends = [game.end_id for game in match.games if game.end_id is not None]
    for run in _runs(spans):
        by_game[bisect_left(ends, run[(len(run) - 1) // 2].start_id) + 1] += run
    by_entry: dict[str, ClockSpan] = {}
    loose: list[Turn | LoggedThrow] = []
    for game in match.games:
        turns, own = timed_turns(game), by_game.get(game.number, [])
        if _tally(game, turns, own):
            by_entry |= {turn.name: span for turn, span in zip(turns, own, strict=False)}
        else:
            loose += [turn for turn in turns if turn.kind is not TurnKind.GAP]
    if match.settings.mode is ev.Mode.ROLLS_ONLY:
        loose += [throw for throw in match.throws if not throw.is_invalid]
    placed = {span.start_id for span in by_entry.values()}
    by_entry |= _made_within(match, loose, [span for span in spans if span.start_id not in placed])
    for game in match.games if loose else ():
        by_entry |= _between_placed(timed_turns(game), by_game.get(game.number, []), by_entry)
    return DecisionTimes(by_entry, dict(by_game))


def timed_turns(game: Game) -> list[Turn]:
    """Those that a press ends. Whoever takes a beaver rolls on in the same time."""
    return [
        turn
        for last, turn in zip((None, *game.turns), game.turns, strict=False)
        if turn.kind is not TurnKind.SET_UP
        and not (turn.kind is TurnKind.TAKE and last and last.kind is TurnKind.BEAVER)
    ]


def _runs(spans: Sequence[ClockSpan]) -> Iterator[list[ClockSpan]]:
    """The spans of each game, as the clock knew them."""
    run: list[ClockSpan] = []
    for span in spans:
        if run and isinstance(span.began, ev.Pressed) and span.began.opening:
            yield run
            run = []
        run.append(span)
    if run:
        yield run


def _tally(game: Game, turns: list[Turn], spans: list[ClockSpan]) -> bool:
    """One span may follow the last turn, and the turn in progress has none yet."""
    spare = len(spans) - len(turns)
    return spare in ((0, 1) if game.end_id is not None else (-1, 0, 1)) and _take_turns_alike(turns, spans)


def _take_turns_alike(turns: list[Turn], spans: list[ClockSpan]) -> bool:
    return all(
        turn.player is span.player and turn.kind is not TurnKind.GAP
        for turn, span in zip(turns, spans, strict=False)
    )


def _between_placed(
    turns: list[Turn], spans: list[ClockSpan], placed: dict[str, ClockSpan]
) -> dict[str, ClockSpan]:
    """Pairs the turns and spans that lie between two pairs, where they tally."""
    order = {span.start_id: index for index, span in enumerate(spans)}
    own = ((index, placed.get(turn.name)) for index, turn in enumerate(turns))
    pairs = [(index, order[span.start_id]) for index, span in own if span and span.start_id in order]
    found: dict[str, ClockSpan] = {}
    for (turn_from, span_from), (turn_to, span_to) in pairwise([(-1, -1), *pairs]):
        some, theirs = turns[turn_from + 1 : turn_to], spans[span_from + 1 : span_to]
        if len(some) == len(theirs) and _take_turns_alike(some, theirs):
            found |= {turn.name: span for turn, span in zip(some, theirs, strict=True)}
    return found


def _made_within(
    match: MatchState, entries: list[Turn | LoggedThrow], spans: list[ClockSpan]
) -> dict[str, ClockSpan]:
    """By the camera's time where the entry and the presses have one, and else by the order of the log."""
    by_id = sorted(spans, key=lambda span: span.start_id)
    timed = [span for span in spans if span.began.t is not None]
    within = defaultdict[int, list[tuple[str, ClockSpan]]](list)
    for entry in entries:
        player, t = (
            (entry.player, entry.t) if isinstance(entry, Turn) else (entry.event.player, entry.event.t)
        )
        if t is not None and timed:
            order, index = timed, bisect_left(timed, t, key=lambda span: span.began.t or 0.0)
        else:
            order, index = by_id, bisect_left(by_id, entry.id, key=lambda span: span.start_id)
        before, after = order[max(index - 1, 0) : index], order[index : index + 1]
        if after and _opens_with(match, after[0], entry):
            before = after
        elif before and not _lasts_until(match, before[0], entry, t if order is timed else None):
            continue
        for span in before:
            if span.player is player:
                within[span.start_id].append((entry.name, span))
    return dict(found[0] for found in within.values() if len(found) == 1)


def _opens_with(match: MatchState, span: ClockSpan, entry: Turn | LoggedThrow) -> bool:
    """Whether the entry is an opening roll, which is made before the press that starts its time."""
    if not (isinstance(span.began, ev.Pressed) and span.began.opening):
        return False
    if isinstance(entry, Turn):
        return any(game.turns[:1] == (entry,) for game in match.games)
    clock_events = match.log.clock_events()
    earlier = Clock.folded(match.settings, (pair for pair in clock_events if pair[0] < entry.id))
    return bool(earlier and earlier.stopped_for(ev.ClockStop.BETWEEN_GAMES))


def _lasts_until(match: MatchState, span: ClockSpan, entry: Turn | LoggedThrow, t: float | None) -> bool:
    if span.end_id is None:
        return True
    end_t = match.events[span.end_id].t
    return entry.id < span.end_id if t is None or end_t is None else t < end_t
