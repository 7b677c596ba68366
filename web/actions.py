"""What a tap asks for, turned into the referee's own entries."""

from collections.abc import Callable

from flask import abort

from referee.record import by_hand
from referee.record import events as ev
from referee.record.games import Game, LoggedThrow, Turn
from referee.record.match import Match
from referee.rules.cube import Player, Win
from referee.rules.notation import parse_play
from referee.rules.position import Roll
from web.fields import Fields
from web.sheet import Sheet
from web.situations import read_situation

_CUBE_EVENTS: dict[str, Callable[[Player], ev.Event]] = {
    "double": ev.Doubled,
    "take": ev.Took,
    "pass": ev.Passed,
    "beaver": ev.Beavered,
}


def apply(sheet: Sheet, fields: Fields) -> Match:
    """The match after the action. Raises ValueError, with a sentence, if the referee refuses it."""
    match = sheet.match
    if "entry" in fields:
        return _correct(sheet, fields)
    match action := fields.text("action"):
        case "opening":
            return by_hand.enter_opening(match, *fields.pair("dice"))
        case "roll":
            return by_hand.enter_roll(match, fields.choice("player", Player), Roll(*fields.pair("dice")))
        case "overrule":
            return by_hand.overrule(match)
        case "undo":
            return match.undo()
    return match.enter(_event(action, fields))


def _event(action: str, fields: Fields) -> ev.Event:
    match action:
        case "play":
            return ev.Played(fields.choice("player", Player), parse_play(fields.text("play")))
        case "replay":
            return ev.Replayed()
        case "stand":
            return ev.LetStand()
        case "resign":
            return ev.Resigned(fields.choice("player", Player), fields.choice("win", Win))
        case "answer":
            return ev.Answered(
                fields.number("question"), fields.number("choice") if "choice" in fields else None
            )
        case "position":
            situation, stakes = read_situation(fields)
            return ev.PositionSet(Player(situation.turn), situation.position, stakes.cube)
        case "adjust":
            return ev.Adjusted(fields.names(), fields.choice("mode", ev.Mode), fields.flag("silent"))
    if action not in _CUBE_EVENTS:
        abort(400, "There is no such action.")
    return _CUBE_EVENTS[action](fields.choice("player", Player))


def _correct(sheet: Sheet, fields: Fields) -> Match:
    match = sheet.match
    match fields.text("action"), sheet.find(fields.text("entry")):
        case "correct", Turn() as turn if "dice" in fields or "play" in fields:
            roll = Roll(*fields.pair("dice")) if "dice" in fields else None
            return match.correct(
                turn, roll=roll, play=parse_play(fields.text("play")) if "play" in fields else None
            )
        case "correct", LoggedThrow() as throw:
            return by_hand.correct_throw(match, throw, Roll(*fields.pair("dice")))
        case "correct", Game() as game:
            return match.correct_result(game, fields.choice("winner", Player), fields.number("points"))
        case "swap", Turn() as turn:
            return by_hand.swap_answer(match, turn)
        case "strike", Turn() | LoggedThrow() as entry:
            return match.strike(entry)
    abort(400, "That entry cannot be changed in that way.")
