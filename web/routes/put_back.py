"""The taps of putting the board back."""

from flask import Blueprint

from web.api.common import EmptyJson
from web.api.requests import PlayOnRequest, PutBackRequest
from web.context import services
from web.routes.json_route import json_route

blueprint = Blueprint("put_back", __name__)


@blueprint.post("/api/matches/<int:match_id>/put-back")
@json_route
def start(match_id: int, body: PutBackRequest) -> EmptyJson:
    services().table.put_back(match_id, body.entry)
    return EmptyJson()


@blueprint.post("/api/matches/<int:match_id>/put-back/play-on")
@json_route
def play_on(match_id: int, body: PlayOnRequest) -> EmptyJson:
    services().table.play_on(match_id, body.revision, body.entry, body.keep_roll)
    return EmptyJson()


@blueprint.post("/api/put-back/turn")
@json_route
def turn() -> EmptyJson:
    services().table.turn_board()
    return EmptyJson()


@blueprint.delete("/api/put-back")
@json_route
def stop() -> EmptyJson:
    services().table.stop_guiding()
    return EmptyJson()
