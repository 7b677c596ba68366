"""Rulings on request: for the present turn, an earlier one, or a position set up by hand."""

from dataclasses import replace

from flask import Blueprint, render_template, request

from referee.events import Mode
from referee.formats.ids import parse_situation
from referee.formats.typed_turn import parse_turn
from referee.messages import Message
from referee.record.games import Stage, Turn, TurnKind
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.disputes import situation_of
from referee.rules.house_rules import HouseRules
from referee.rules.position import Position
from web import silence
from web.api.requests import PositionRequest, RulingRequest
from web.api.ruling import CaseJson, RulingJson
from web.context import services
from web.errors import MalformedRequestError, NotFoundError
from web.routes.json_route import json_route
from web.routes.reading import read_situation
from web.views.ruling import case_json, page_case_json, ruling_json

blueprint = Blueprint("disputes", __name__)


@blueprint.get("/ruling")
def page() -> str:
    """Starts from an entry of a match, or from how that match or the one at the table stands."""
    now, match_id = services().table.now, request.args.get("match", type=int)
    match = (now.match or Match()) if match_id is None else services().matches.match(match_id)
    if match_id not in (None, now.match_id) and not match.settings.rules.aids:
        silence.require_aids(match)  # The page's answers heed only the match at the table.
    if match_id is not None and "entry" in request.args:
        silence.require_rulings(match)
        turn = services().sheet(match_id).find(request.args["entry"])
        if not isinstance(turn, Turn):
            raise NotFoundError(Message("case.no_position", "That entry has no position."))
        situation, play = situation_of(turn.before, turn.player, turn.stakes, turn.known_roll), turn.play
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
    case = page_case_json(match, situation, play)
    can_play_on = now.match and not now.match.is_over and now.match.settings.mode is not Mode.ROLLS_ONLY
    return render_template("ruling.html", case=case, at_table=now.match_id if can_play_on else None)


@blueprint.post("/api/position")
@json_route
def position(body: PositionRequest) -> CaseJson:
    """An XGID or GNU Backgammon ID as a whole case, which owes nothing to the one before."""
    situation = parse_situation(body.text)
    return case_json(situation, HouseRules(jacoby=situation.jacoby, beavers=situation.beavers))


@blueprint.post("/api/ruling")
@json_route
def ruling(body: RulingRequest) -> RulingJson:
    situation, stakes = read_situation(body)
    in_reach = (each.table.now.match for each in services().tables.all())
    rules = silence.rules_for_a_case(stakes.rules, services().table.now.match, in_reach)
    roll, play = parse_turn(body.play or "", situation.roll)
    if body.play and roll is None:
        raise MalformedRequestError(Message("case.no_dice", "Give the dice that this play was made with."))
    return ruling_json(replace(situation, roll=roll), rules, play if body.play else None, body.thrown)
