"""A turn, throw or result as one line of the score sheet."""

from functools import lru_cache

from referee.events import Thrown
from referee.messages import Message
from referee.record.games import Game, LoggedThrow, Origin, Turn, TurnKind
from referee.record.match import Match
from referee.record.trust import Trust
from referee.record.words import result_in_words, roll_in_words
from referee.rules.cube import Player
from referee.rules.notation import format_play
from web.api.common import Words
from web.api.match import LineJson, MarkCode, MarkJson
from web.views.doubts import doubt_json

Entry = Turn | LoggedThrow | Game  # A game stands for its result.

_TAGS: dict[MarkCode, Message] = {
    "overruled": Message("tag.overruled", "overruled"),
    "invalid": Message("tag.invalid", "invalid"),
    "illegal": Message("tag.illegal", "illegal"),
    "suspected": Message("tag.suspected", "may be illegal"),
    "misfit": Message("tag.misfit", "does not fit"),
    "replayed": Message("tag.replayed", "replayed"),
    "inferred": Message("tag.inferred", "inferred"),
    "uncounted": Message("tag.uncounted", "not counted"),
    "gap": Message("tag.gap", "gap"),
}
_TURN_TEXTS = {
    TurnKind.CLOSED_OUT: Message("line.closed_out", "closed out"),
    TurnKind.GAP: Message("line.gap", "not seen"),
    TurnKind.SET_UP: Message("line.set_up", "to roll in a position set up by hand"),
    TurnKind.TAKE: Message("line.take", "takes"),
    TurnKind.PASS: Message("line.pass", "passes"),
}

# The table's page gets every line at each change, and a 25-point match can have 2,000 plays.
_play_text = lru_cache(maxsize=4096)(format_play)


def line_json(
    match: Match, trust: Trust, entry: Entry, is_flagged: bool, counts: bool, clock_s: float | None
) -> LineJson:
    player: Player | None
    text: Words
    applies: dict[MarkCode, bool]
    if isinstance(entry, Game):
        player, dice, text, applies = None, "", _result_text(match, entry), {}
    elif isinstance(entry, LoggedThrow):
        player, dice, text = entry.event.player, dice_text(entry.event), _throw_text(entry.event)
        applies = {"overruled": entry.overruled, "invalid": entry.is_invalid}
    else:
        player, dice, text = entry.player, roll_in_words(entry), turn_text(entry)
        applies = {
            "illegal": entry.illegal and not trust.is_suspected(entry),
            "suspected": trust.is_suspected(entry),
            "misfit": counts and (entry.misfit or is_flagged),
            "replayed": bool(entry.retracted),
            "inferred": entry.inferred,
            "gap": entry.kind is TurnKind.GAP,
        }
    applies["uncounted"] = not counts
    marks = [MarkJson(code, _TAGS[code]) for code, does in applies.items() if does]
    tags = [mark.text for mark in marks]
    origin, t, at = _origin(match, trust, entry)
    return LineJson(
        entry.name, player, dice, text, tags, marks, origin, t, at, doubt_json(trust, entry), clock_s
    )


def dice_text(thrown: Thrown) -> str:
    return "-".join(map(str, sorted(thrown.values, reverse=True)))


def without_instruction(thrown: Thrown) -> Message:
    """A throw's message without "throw again", for where a title or a tag already says that."""
    message = thrown.message
    if message.code == "throw.invalid" and thrown.reason:
        return thrown.reason.brief
    if message.code == "throw.tied":
        return Message("line.tied", "Both threw {value}.", value=thrown.values[0])
    return message


def turn_text(turn: Turn) -> Words:
    if turn.kind is TurnKind.DOUBLE:
        return Message("line.double", "doubles to {value}", value=str(turn.cube_value))
    if turn.kind is TurnKind.BEAVER:
        return Message("line.beaver", "beavers to {value}", value=str(turn.cube_value))
    if turn.kind is not TurnKind.PLAY:
        return _TURN_TEXTS[turn.kind]
    if turn.play_id is None:
        return Message("line.to_play", "to play")
    if turn.play and turn.play.moves:
        return _play_text(turn.play)
    return Message("line.no_move", "no move") if turn.after == turn.before else Message("line.moved", "moved")


def _throw_text(thrown: Thrown) -> Words:
    """Nothing for a throw that is only its dice, or that a silent match shows with no sentence."""
    return "" if not thrown.sentence or thrown.message.code == "throw.plain" else without_instruction(thrown)


def _result_text(match: Match, game: Game) -> Message:
    if game.end_id is None:
        return Message("line.unfinished", "not finished")
    return result_in_words(game, match.settings.names)


def _origin(match: Match, trust: Trust, entry: Entry) -> tuple[Origin | None, float | None, float | None]:
    """How it came to be on record, and when: by the camera's clock, and by the time of day."""
    if isinstance(entry, Turn):
        origin, t = trust.origin(entry), entry.t
        last = entry.id if entry.play_id is None else entry.play_id
        event_id = last if entry.edit is None else entry.edit
    elif isinstance(entry, LoggedThrow):
        t, edit = entry.event.t, entry.event.edit
        origin = Origin.EDITED if edit is not None else Origin.ENTERED if t is None else Origin.SEEN
        event_id = entry.id if edit is None else edit
    elif entry.edit is not None:
        origin, t, event_id = Origin.EDITED, None, entry.edit
    else:
        return None, None, None
    return origin, t and round(t, 1), match.events[event_id].at
