"""Putting the board back: what the table page shows of it, and its taps."""

from flask import Blueprint

from referee.rules.cube import Player
from referee.rules.position import Position
from web.context import services
from web.fields import Fields
from web.ports.table import Guidance, Snapshot
from web.views.board import Json, board_json
from web.views.status import score_json

blueprint = Blueprint("put_back", __name__)


@blueprint.post("/api/matches/<int:match_id>/put-back")
def start(match_id: int) -> Json:
    given = Fields.of_request()
    services().table.put_back(match_id, given.text("entry") if "entry" in given else None)
    return {}


@blueprint.post("/api/matches/<int:match_id>/put-back/play-on")
def play_on(match_id: int) -> Json:
    given = Fields.of_request()
    services().table.play_on(match_id, given.number("revision"), given.text("entry"), given.flag("keep_roll"))
    return {}


@blueprint.post("/api/put-back/turn")
def turn() -> Json:
    services().table.turn_board()
    return {}


@blueprint.delete("/api/put-back")
def stop() -> Json:
    services().table.stop_guiding()
    return {}


def put_back_json(now: Snapshot) -> Json:
    return {"offer": now.offer, "guidance": now.guidance and _guidance_json(now.guidance)}


def _guidance_json(guidance: Guidance) -> Json:
    goal = guidance.goal
    score, stakes, names = score_json(goal), goal.stakes, goal.settings.names
    owner = "in the middle" if stakes.cube.owner is None else f"on {names[stakes.cube.owner]}'s side"
    return {
        "entry": guidance.key,
        "title": guidance.title,
        "earlier": guidance.earlier,
        "later": guidance.later,
        "arrows": guidance.arrows,
        "unseen_px": guidance.unseen_px,
        "box_px": guidance.box_px,
        "is_right": guidance.is_right,
        "is_over": guidance.is_over,
        "turns_lost": guidance.turns_lost,
        "score": goal.score,
        "board": board_json(
            goal,
            Position.start() if goal.on_turn is None else goal.position,
            goal.on_turn or Player.LIGHT,
            stakes,
            goal.roll,
        ),
        "next": score["headline"],
        "roll": goal.roll and str(goal.roll),
        "cube": f"The cube is {owner}, at {stakes.cube.value}." if stakes.has_cube else "",
    }
