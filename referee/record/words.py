"""Turns, results and events in the players' words."""

from collections.abc import Sequence

from referee import events as ev
from referee.record.games import Ending, Game, Turn, TurnKind
from referee.rules.cube import Win
from referee.rules.notation import format_play

Names = tuple[str, str]

_CUBE_WORDS = {ev.Doubled: "double", ev.Took: "take", ev.Passed: "pass", ev.Beavered: "beaver"}
_OTHER_WORDS = {
    ev.GameStarted: "the start of the game",
    ev.PositionSet: "the position set up by hand",
    ev.OpeningTied: "the tied opening roll",
    ev.Replayed: "Replay",
    ev.LetStand: "It stands",
    ev.Gap: "the gap",
    ev.Ended: "the end of the game",
    ev.SessionEnded: "the end of the session",
}


def turn_in_words(turn: Turn, names: Names) -> str:
    if turn.kind is TurnKind.GAP:
        return "the gap"
    if turn.kind is TurnKind.SET_UP:
        return _OTHER_WORDS[ev.PositionSet]
    return f"{names[turn.player]}'s {turn.roll or turn.kind.replace('closed_out', 'closed-out turn')}"


def result_in_words(game: Game, names: Names) -> str:
    if (result := game.result) is None:
        return "result unknown"
    how = [result.win.name.lower()] if result.win is not Win.SINGLE else []
    how += {Ending.PASSED: ["double passed"], Ending.RESIGNED: ["resigned"]}.get(result.ending, [])
    points = f"{result.points} point{'s' * (result.points != 1)}"
    return f"{names[result.winner]} wins {points}" + (f" ({', '.join(how)})" if how else "")


def events_in_words(events: Sequence[ev.Event], names: Names) -> str:
    return listed([_event_in_words(event, names) for event in events])


def listed(items: Sequence[str], most: int = 3) -> str:
    shown = [*items[:most], f"{len(items) - most} more"] if len(items) > most + 1 else list(items)
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def _event_in_words(event: ev.Event, names: Names) -> str:
    match event:
        case ev.Rolled():
            return f"{names[event.player]}'s roll of {event.roll}"
        case ev.Played():
            return f"{names[event.player]}'s play {format_play(event.play) if event.play else ''}".strip()
        case ev.Thrown():
            return f"the throw of {'-'.join(map(str, sorted(event.values, reverse=True))) or 'the dice'}"
        case ev.Resigned():
            return f"{names[event.player]}'s resignation"
        case ev.Doubled() | ev.Took() | ev.Passed() | ev.Beavered():
            return f"{names[event.player]}'s {_CUBE_WORDS[type(event)]}"
    return _OTHER_WORDS.get(type(event), "a remark")
