"""Afterwards: a match's turns and photos, checking it, and its files."""

from io import BytesIO

from flask import Blueprint, render_template, request, send_file
from flask.typing import ResponseReturnValue

from referee.formats import export_match
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.notation import parse_roll
from web.api.checking import ComparisonJson, OpenedStopJson, ScoreRequest, WalkJson
from web.api.common import EmptyJson
from web.api.entry import EntryJson
from web.api.match import ReviewMatchJson
from web.context import services
from web.errors import NotFoundError
from web.ports.errors import ConflictError
from web.routes.json_route import json_route
from web.views.review.comparison import comparison_json
from web.views.review.entry import TurnDraft, entry_json
from web.views.review.match import review_json
from web.views.review.walk import opened_stop_json, walk_json

blueprint = Blueprint("review", __name__)

_FILE_TYPES = {"mat": "text/plain", "csv": "text/csv", "json": "application/json"}


@blueprint.get("/matches/<int:match_id>")
def match_page(match_id: int) -> str:
    return render_template("review.html", match_id=match_id, match=services().matches.match(match_id))


@blueprint.get("/api/matches/<int:match_id>")
@json_route
def match(match_id: int) -> ReviewMatchJson:
    return review_json(services().sheet(match_id))


@blueprint.get("/api/matches/<int:match_id>/entries/<key>")
@json_route
def entry(match_id: int, key: str) -> EntryJson:
    sheet = services().sheet(match_id)
    roll = parse_roll(request.args["dice"]) if "dice" in request.args else None
    player = {"0": Player.LIGHT, "1": Player.DARK}.get(request.args.get("player", ""))
    return entry_json(sheet, sheet.find(key), TurnDraft("insert" in request.args, player, roll))


@blueprint.get("/matches/<int:match_id>/check")
def check_page(match_id: int) -> str:
    return render_template("check.html", match_id=match_id, match=services().matches.match(match_id))


@blueprint.get("/api/matches/<int:match_id>/check")
@json_route
def walk(match_id: int) -> WalkJson:
    return walk_json(services().sheet(match_id))


@blueprint.get("/api/matches/<int:match_id>/check/<key>")
@json_route
def stop(match_id: int, key: str) -> OpenedStopJson:
    return opened_stop_json(services().sheet(match_id), key)


@blueprint.post("/api/matches/<int:match_id>/score-comparison")
@json_route
def compare(match_id: int, body: ScoreRequest) -> ComparisonJson:
    return comparison_json(services().sheet(match_id), body.score)


@blueprint.get("/matches/<int:match_id>/photos/<int:event_id>.jpg")
def photo(match_id: int, event_id: int) -> ResponseReturnValue:
    jpeg = services().matches.photo(match_id, event_id)
    if not jpeg:
        raise NotFoundError(Message("proof.no_such_photo", "There is no such photo."))
    return jpeg, {"Content-Type": "image/jpeg"}


@blueprint.get("/matches/<int:match_id>/export.<any(mat, csv, json):kind>")
def export(match_id: int, kind: str) -> ResponseReturnValue:
    content = BytesIO(export_match(services().matches.match(match_id), kind))
    return send_file(content, _FILE_TYPES[kind], as_attachment=True, download_name=f"match-{match_id}.{kind}")


@blueprint.post("/api/matches/<int:match_id>/resume")
@json_route
def resume(match_id: int) -> EmptyJson:
    video = services().videos.of_match(match_id).video
    if video and video.state == "keeping":  # The table would go on from a record that is being replaced.
        raise ConflictError(
            Message("match.being_made", "That match is being made from its footage. Try again in a moment.")
        )
    services().table.seat(match_id)
    return EmptyJson()
