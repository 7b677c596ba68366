"""What a tap asks for, turned into the referee's own entries."""

from collections.abc import Callable

from flask import abort

from referee import events as ev
from referee.formats.typed_turn import parse_turn
from referee.messages import Message
from referee.record import by_hand
from referee.record.games import Game, LoggedThrow, Turn, TurnKind
from referee.record.match import Match, Step
from referee.record.reach import edit_reach
from referee.record.refusals import NothingToChangeError
from referee.record.silence import as_shown, hushed
from referee.rules.cube import Player, Win
from referee.rules.notation import parse_play
from referee.rules.position import Roll
from web import silence
from web.fields import Fields
from web.views.score_sheet import ScoreSheetView
from web.views.situation import read_situation

_CUBE_EVENTS: dict[str, Callable[[Player], ev.Event]] = {
    "double": ev.Doubled,
    "take": ev.Took,
    "pass": ev.Passed,
    "beaver": ev.Beavered,
}


def apply(sheet: ScoreSheetView, fields: Fields) -> Match:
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
            silence.require_rulings(match)
            return by_hand.overrule(match)
        case "dice_anywhere":
            silence.require_rulings(match)
            return by_hand.allow_dice_anywhere(match)
        case "replay" | "stand":
            silence.require_rulings(match)  # Whether it is taken would say whether the play was legal.
            return match.enter(ev.Replayed() if action == "replay" else ev.LetStand())
        case "play" if match.roll is None or match.on_turn is not fields.choice("player", Player):
            # Taking it in place of the last play would say that that one was illegal.
            if not silence.gives_rulings(match):
                raise NothingToChangeError("That player has no roll to play.")
        case "undo":
            return match.undo(Step(fields.number("step"), Message.verbatim("")) if "step" in fields else None)
        case "settings":
            return match.correct_settings(**fields.settings())
        case "dismiss":
            flags = as_shown(match).flags[fields.number("flag") :]
            return match.strike(flags[0] if flags else abort(404, "There is no such notice."))
    return match.enter(_event(match, action, fields))


def reach(match: Match, changed: Match) -> list[str]:
    """What the players should be told before an action is taken. An ordinary entry needs no word."""
    event = changed.events[-1]
    if isinstance(event, ev.PositionSet):
        whose = "the match of {} and {}, which stands at {}-{}".format(*match.settings.names, *match.score)
        return [f"This replaces the board, the turn and the cube in {whose}. Earlier turns stay."]
    if isinstance(event, ev.SessionEnded) and match.on_turn is not None:
        return [f"Game {len(match.games)} is left with no result."]
    if isinstance(event, ev.Undone) and (last := match.last_step) and last.id in event.targets:
        if len(match.standing(last.id)) <= 1:
            return []  # The button has named all of it.
    elif not isinstance(event, ev.Corrected | ev.Undone):
        return []
    # An edit that ends a silent match must not give its rulings away before it is made.
    return (
        edit_reach(match, changed)
        if silence.gives_rulings(match)
        else edit_reach(hushed(match), hushed(changed))
    )


def _event(match: Match, action: str, fields: Fields) -> ev.Event:
    match action:
        case "play":
            return ev.Played(fields.choice("player", Player), parse_turn(fields.text("play"), match.roll)[1])
        case "end":
            return ev.SessionEnded()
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


def _correct(sheet: ScoreSheetView, fields: Fields) -> Match:
    match = sheet.match
    match fields.text("action"), sheet.find(fields.text("entry")):
        case "correct", Turn() as turn if any(
            name in fields for name in ("dice", "play", "player", "answer")
        ):
            return match.correct(
                turn,
                roll=Roll(*fields.pair("dice")) if "dice" in fields else None,
                play=parse_play(fields.text("play")) if "play" in fields else None,
                player=fields.choice("player", Player) if "player" in fields else None,
                action=fields.choice("answer", TurnKind) if "answer" in fields else None,
            )
        case "insert", Turn() | Game() as place:
            player = fields.choice("player", Player)
            if "answer" in fields:
                return by_hand.insert_double(match, place, player, fields.choice("answer", TurnKind))
            rolled = ev.Rolled(player, Roll(*fields.pair("dice")))
            return match.insert(place, rolled, ev.Played(player, parse_play(fields.text("play"))))
        case "correct", LoggedThrow() as throw:
            return by_hand.correct_throw(match, throw, Roll(*fields.pair("dice")))
        case "correct", Game() as game:
            return match.correct_result(game, fields.choice("winner", Player), fields.number("points"))
        case "strike", Turn() | LoggedThrow() as entry:
            return match.strike(entry)
    abort(400, "That entry cannot be changed in that way.")
