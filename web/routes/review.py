"""Afterwards: a match's turns and photos, and its files."""

from io import BytesIO

from flask import Blueprint, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from referee.formats import export_match
from referee.rules.cube import Player
from referee.rules.notation import parse_roll
from web.context import services
from web.routes.setup import form_json
from web.views.board import Json
from web.views.entry import Draft, entry_json
from web.views.status import score_json

blueprint = Blueprint("review", __name__)

_FILE_TYPES = {"mat": "text/plain", "csv": "text/csv", "json": "application/json"}


@blueprint.get("/matches/<int:match_id>")
def match_page(match_id: int) -> str:
    return render_template("review.html", match_id=match_id, match=services().matches.match(match_id))


@blueprint.get("/api/matches/<int:match_id>")
def match(match_id: int) -> Json:
    sheet = services().sheet(match_id)
    return sheet.json() | score_json(sheet.match) | {"settings": form_json(sheet.match.settings)}


@blueprint.get("/api/matches/<int:match_id>/entries/<key>")
def entry(match_id: int, key: str) -> Json:
    sheet = services().sheet(match_id)
    roll = parse_roll(request.args["dice"]) if "dice" in request.args else None
    player = {"0": Player.LIGHT, "1": Player.DARK}.get(request.args.get("player", ""))
    return entry_json(sheet, sheet.find(key), Draft("insert" in request.args, player, roll))


@blueprint.get("/matches/<int:match_id>/photos/<int:event_id>.jpg")
def photo(match_id: int, event_id: int) -> ResponseReturnValue:
    jpeg = services().matches.photo(match_id, event_id) or abort(404, "There is no such photo.")
    return jpeg, {"Content-Type": "image/jpeg"}


@blueprint.get("/matches/<int:match_id>/export.<any(mat, csv, json):kind>")
def export(match_id: int, kind: str) -> ResponseReturnValue:
    content = BytesIO(export_match(services().matches.match(match_id), kind))
    return send_file(content, _FILE_TYPES[kind], as_attachment=True, download_name=f"match-{match_id}.{kind}")


@blueprint.post("/api/matches/<int:match_id>/resume")
def resume(match_id: int) -> Json:
    services().table.seat(match_id)
    return {}
