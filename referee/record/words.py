"""Turns, results and events in the players' words."""

from collections.abc import Sequence

from referee import events as ev
from referee.messages import Message
from referee.record.games import Ending, Game, Turn, TurnKind
from referee.rules.cube import Win
from referee.rules.notation import format_play

Names = tuple[str, str]

_MOST_LISTED = 3

_CUBE_ACTIONS: dict[type[ev.Event], TurnKind] = {
    ev.Doubled: TurnKind.DOUBLE,
    ev.Took: TurnKind.TAKE,
    ev.Passed: TurnKind.PASS,
    ev.Beavered: TurnKind.BEAVER,
}
_OTHER_EVENTS: dict[type[ev.Event], Message] = {
    ev.GameStarted: Message("record.game_start", "the start of the game"),
    ev.PositionSet: Message("record.position_set", "the position set up by hand"),
    ev.OpeningTied: Message("record.opening_tied", "the tied opening roll"),
    ev.Replayed: Message("record.replay", "taking the play back"),
    ev.LetStand: Message("record.let_stand", "It stands"),
    ev.Gap: Message("record.gap", "the gap"),
    ev.Ended: Message("record.game_end", "the end of the game"),
    ev.SessionEnded: Message("record.session_end", "the end of the session"),
}
_WINS = {
    Win.GAMMON: Message("record.gammon", "gammon"),
    Win.BACKGAMMON: Message("record.backgammon", "backgammon"),
}
_ENDINGS = {
    Ending.PASSED: Message("record.double_passed", "double passed"),
    Ending.RESIGNED: Message("record.resigned", "resigned"),
}


def roll_in_words(turn: Turn) -> str:
    """Such as "6-5". It is "?-?" for a roll that is unknown, and empty for a turn with none."""
    return "?-?" if turn.unknown_roll else str(turn.roll or "")


def turn_in_words(turn: Turn, names: Names) -> Message:
    name = names[turn.player]
    if turn.known_roll:
        return Message("record.turn", "{player}'s {roll}", player=name, roll=str(turn.roll))
    return _turn_with_no_roll(turn.kind, name)


def result_in_words(game: Game, names: Names) -> Message:
    if (result := game.result) is None:
        if game.is_stopped:
            return Message("record.stopped", "not played out")
        return Message("record.no_result", "result unknown")
    name, points = names[result.winner], result.points
    won = Message.counted(
        "record.result",
        "{player} wins {count} point",
        "{player} wins {count} points",
        count=points,
        player=name,
    )
    how = tuple(filter(None, (_WINS.get(result.win), _ENDINGS.get(result.ending))))
    return Message("record.result_and_how", "{result} ({how:, })", result=won, how=how) if how else won


def uncounted_games(count: int) -> Message:
    return Message.counted(
        "record.uncounted_games",
        "{count} game comes after the match was won, and does not count.",
        "{count} games come after the match was won, and do not count.",
        count=count,
    )


def events_in_words(events: Sequence[ev.Event], names: Names) -> Message:
    return listed([_event_in_words(event, names) for event in events])


def listed(items: Sequence[Message]) -> Message:
    """As in "a, b and c". A long list ends with a count of the rest."""
    if len(items) == 1:
        return items[0]
    shown, rest = tuple(items[:_MOST_LISTED]), len(items) - _MOST_LISTED
    if rest > 1:
        return Message("record.long_list", "{items:, } and {more} more", items=shown, more=rest)
    return Message("record.list", "{items:and}", items=tuple(items))


def _turn_with_no_roll(kind: TurnKind, name: str) -> Message:
    match kind:
        case TurnKind.GAP:
            return _OTHER_EVENTS[ev.Gap]
        case TurnKind.SET_UP:
            return _OTHER_EVENTS[ev.PositionSet]
        case TurnKind.CLOSED_OUT:
            return Message("record.closed_out", "{player}'s closed-out turn", player=name)
        case TurnKind.DOUBLE:
            return Message("record.double", "{player}'s double", player=name)
        case TurnKind.TAKE:
            return Message("record.take", "{player}'s take", player=name)
        case TurnKind.PASS:
            return Message("record.pass", "{player}'s pass", player=name)
        case TurnKind.BEAVER:
            return Message("record.beaver", "{player}'s beaver", player=name)
        case TurnKind.PLAY:
            return Message("record.some_play", "{player}'s play", player=name)


def _event_in_words(event: ev.Event, names: Names) -> Message:
    match event:
        case ev.Rolled(player, unknown=True):
            return Message("record.unknown_roll", "{player}'s unknown roll", player=names[player])
        case ev.Rolled(player, roll):
            return Message("record.roll", "{player}'s roll of {roll}", player=names[player], roll=str(roll))
        case ev.Played(player, play) if play and (moves := format_play(play)):
            return Message("record.play", "{player}'s play {play}", player=names[player], play=moves)
        case ev.Played(player):
            return _turn_with_no_roll(TurnKind.PLAY, names[player])
        case ev.Thrown(values=()):
            return Message("record.unread_throw", "the throw of the dice")
        case ev.Thrown(values=values):
            dice = "-".join(map(str, sorted(values, reverse=True)))
            return Message("record.throw", "the throw of {dice}", dice=dice)
        case ev.Resigned(player):
            return Message("record.resignation", "{player}'s resignation", player=names[player])
        case ev.Doubled() | ev.Took() | ev.Passed() | ev.Beavered():
            return _turn_with_no_roll(_CUBE_ACTIONS[type(event)], names[event.player])
    return _OTHER_EVENTS.get(type(event), Message("record.remark", "a remark"))
