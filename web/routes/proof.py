"""The proof: marked pictures, a turn played back, a turn's ruling as one page, and a misreading's report."""

from datetime import datetime
from io import BytesIO

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from web import silence
from web.api.common import EmptyJson
from web.api.proof import CallPicturesJson, EntryPicturesJson, FilmJson, SizeJson
from web.api.requests import ClearPicturesRequest
from web.context import services
from web.routes.json_route import json_route
from web.views.review.proof import call_pictures_json, film_json, pictures_json
from web.views.review.saved_ruling import saved_ruling

blueprint = Blueprint("proof", __name__)

_MOST_DAYS = 36_500


@blueprint.get("/api/matches/<int:match_id>/entries/<key>/pictures")
@json_route
def pictures(match_id: int, key: str) -> EntryPicturesJson:
    return pictures_json(services().sheet(match_id), key)


@blueprint.get("/api/matches/<int:match_id>/entries/<key>/film")
@json_route
def film(match_id: int, key: str) -> FilmJson:
    return film_json(services().sheet(match_id), key)


@blueprint.get("/api/matches/<int:match_id>/call/pictures")
@json_route
def call_pictures(match_id: int) -> CallPicturesJson:
    return call_pictures_json(services().sheet(match_id))


@blueprint.get("/matches/<int:match_id>/entries/<key>/ruling.html")
def page(match_id: int, key: str) -> ResponseReturnValue:
    sheet = services().sheet(match_id)
    silence.require_rulings(sheet.match)
    return saved_ruling(sheet, key)


@blueprint.get("/api/matches/<int:match_id>/pictures")
@json_route
def size(match_id: int) -> SizeJson:
    matches = services().matches
    matches.match(match_id)
    return SizeJson(matches.proofs.size(match_id))


@blueprint.delete("/api/matches/<int:match_id>/pictures")
@json_route
def clear(match_id: int) -> EmptyJson:
    matches = services().matches
    matches.match(match_id)
    matches.proofs.clear(match_id)
    return EmptyJson()


@blueprint.delete("/api/pictures")
@json_route
def clear_old(body: ClearPicturesRequest) -> SizeJson:
    """Clear the pictures of every match that has not changed for `days`, but for the one at the table."""
    matches, days = services().matches, min(body.days, _MOST_DAYS)
    now, freed = datetime.now().astimezone(), 0
    for each in matches.listing():
        if not each.damaged and not matches.is_live(each.id) and (now - each.updated).days >= days:
            freed += matches.proofs.size(each.id)
            matches.proofs.clear(each.id)
    return SizeJson(freed)


@blueprint.get("/matches/<int:match_id>/report.zip")
def report(match_id: int) -> ResponseReturnValue:
    matches = services().matches
    match = matches.match(match_id)
    silence.require_rulings(match)  # The sightings say which dice were cocked.
    content = matches.proofs.report(match_id, match, request.args.get("note", ""), "photos" in request.args)
    return send_file(BytesIO(content), "application/zip", True, f"misreading-{match_id}.zip")
