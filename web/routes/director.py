"""The director's view: the calls of the match at the table, silent or not. `guards` asks for their key."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.messages import Message
from web.api.director import DirectorJson
from web.api.proof import EntryPicturesJson, FilmJson
from web.context import services
from web.errors import NotFoundError
from web.routes.json_route import json_route
from web.views.director import director_match_json
from web.views.review.proof import film_json, pictures_json
from web.views.review.saved_ruling import saved_ruling
from web.views.score_sheet import ScoreSheetView

blueprint = Blueprint("director", __name__)

_NEWS_WAIT_S = 12.0


@blueprint.get("/director")
def page() -> str:
    return render_template("director.html")


@blueprint.get("/api/director")
@json_route
def calls() -> DirectorJson:
    with services().waiting_players.timeout(_NEWS_WAIT_S) as timeout_s:
        now = services().unsilenced_table.wait(request.args.get("after", ""), timeout_s)
    if now.match is None or now.match_id is None:
        return DirectorJson(now.version, None)
    sheet = ScoreSheetView(services().unsilenced_matches, now.match_id, now.match)
    return DirectorJson(now.version, director_match_json(sheet, services().silence_lapses.of(now.match)))


@blueprint.get("/api/director/<int:match_id>/entries/<key>/pictures")
@json_route
def pictures(match_id: int, key: str) -> EntryPicturesJson:
    shown = pictures_json(_sheet(match_id), key)
    shown.has_page = True
    return shown


@blueprint.get("/api/director/<int:match_id>/entries/<key>/film")
@json_route
def film(match_id: int, key: str) -> FilmJson:
    return film_json(_sheet(match_id), key)


@blueprint.get("/director/<int:match_id>/entries/<key>/ruling.html")
def saved_page(match_id: int, key: str) -> ResponseReturnValue:
    return saved_ruling(_sheet(match_id), key)


def _sheet(match_id: int) -> ScoreSheetView:
    matches = services().unsilenced_matches
    if not matches.is_live(match_id):
        raise NotFoundError(
            Message("director.not_at_table", "The director's link shows only the match that is at the table.")
        )
    return ScoreSheetView(matches, match_id, matches.match(match_id))
