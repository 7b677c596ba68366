"""Rulings on request: for the present turn, an earlier one, or a position set up by hand."""

from dataclasses import asdict, replace

from flask import Blueprint, abort, render_template, request

from referee.events import Mode
from referee.formats.ids import LONGEST_PASTE, gnubg_id, parse_situation, xgid
from referee.formats.typed_turn import parse_turn
from referee.record.games import Stage, Turn, TurnKind
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.disputes import game_worth, may_double, situation_of
from referee.rules.house_rules import HouseRules
from referee.rules.judge import judge
from referee.rules.notation import format_play
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position
from web import silence
from web.context import services
from web.fields import Fields
from web.views.board import Json, look_json
from web.views.situation import read_situation, situation_json

blueprint = Blueprint("disputes", __name__)


@blueprint.get("/ruling")
def page() -> str:
    """Starts from an entry of a match, or from how that match or the one at the table stands."""
    now, match_id = services().table.now, request.args.get("match", type=int)
    match = (now.match or Match()) if match_id is None else services().matches.match(match_id)
    if match_id is not None and "entry" in request.args:
        silence.require_rulings(match)
        turn = services().sheet(match_id).find(request.args["entry"])
        if not isinstance(turn, Turn):
            abort(404, "That entry has no position.")
        situation, play = situation_of(turn.before, turn.player, turn.stakes, turn.roll), turn.play
        if turn.kind in (TurnKind.TAKE, TurnKind.PASS, TurnKind.BEAVER):  # The doubler is the one on roll.
            situation = situation_of(turn.before.swapped(), turn.player.other, turn.stakes, doubled=True)
    elif match.stage is Stage.CALLED and (called := match.called_play):
        situation, play = situation_of(called.before, called.player, called.stakes, called.roll), called.play
    elif match.on_turn is None:
        stakes = match.stakes if match.winner is None else Match().stakes
        situation, play = situation_of(Position.start(), Player.LIGHT, stakes), None
    else:
        silence.require_rulings(None if match_id in (None, now.match_id) else match)
        doubled = match.offer is not None
        situation = situation_of(match.position, match.on_turn, match.stakes, match.roll, doubled=doubled)
        play = None
    case = situation_json(situation) | {
        "play": format_play(play or Play()),
        "names": match.settings.names,
        "look": look_json(match),
        "rules": asdict(match.settings.rules),
    }
    can_play_on = now.match and not now.match.is_over and now.match.settings.mode is not Mode.ROLLS_ONLY
    return render_template("ruling.html", case=case, at_table=now.match_id if can_play_on else None)


@blueprint.post("/api/position")
def position() -> Json:
    """An XGID or GNU Backgammon ID as a whole case, which owes nothing to the one before."""
    situation = parse_situation(Fields.of_request(2 * LONGEST_PASTE).text("text", LONGEST_PASTE))
    rules = HouseRules(jacoby=situation.jacoby, beavers=situation.beavers)
    return situation_json(situation) | {"rules": asdict(rules), "play": ""}


@blueprint.post("/api/ruling")
def ruling() -> Json:
    """Any case could be the position at the table, so none is answered while that match is silent."""
    silence.require_rulings(services().table.now.match)
    given = Fields.of_request()
    situation, stakes = read_situation(given)
    written = given.text("play") if "play" in given else ""
    roll, play = parse_turn(written, situation.roll)
    situation = replace(situation, roll=roll)
    double = may_double(situation, stakes.rules)
    answers: Json = {
        "double": {"allowed": double.allowed, "sentence": double.sentence},
        "worth": game_worth(situation, stakes.rules).sentence,
        "ids": [xgid(situation), gnubg_id(situation)],
    }
    if situation.roll:
        answers["plays"] = list(map(format_play, legal_plays(situation.position, situation.roll).values()))
        if written:
            judged = judge(situation.position, situation.roll, play)
            answers["play"] = {"legal": judged.legal, "sentence": judged.sentence}
    elif written:
        abort(400, "Give the dice that this play was made with.")
    return answers
