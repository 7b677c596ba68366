"""The director's view: every table and its calls, silent or not. `guards` asks for their key."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.messages import Message
from web.api.director import DirectorJson, DirectorTableJson
from web.api.proof import EntryPicturesJson, FilmJson
from web.context import services
from web.errors import NotFoundError
from web.routes.json_route import json_route
from web.views.director import camera_brief_json, director_match_json, match_brief_json, queued_json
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
def overview() -> DirectorJson:
    shared = services()
    shared.director.note()
    with shared.waiting_players.timeout(_NEWS_WAIT_S) as timeout_s:
        version = shared.unsilenced_tables.wait(request.args.get("after", ""), timeout_s)
    view = DirectorJson(version, None, shared.scope.table_id, [], [])
    for listed in shared.unsilenced_tables.all():
        now, brief = listed.table.now, None
        if now.match and now.match_id is not None:
            sheet = ScoreSheetView(shared.unsilenced_matches, now.match_id, now.match)
            lapses = shared.silence_lapses[listed.id].of(now.match)
            brief = match_brief_json(sheet, lapses)
            view.queue += queued_json(listed.id, sheet)
            if listed.id == view.table:
                view.match = director_match_json(sheet, lapses)
        view.tables.append(DirectorTableJson(listed.id, listed.name, camera_brief_json(now), brief))
    view.queue.sort(key=lambda each: each.at or 0)
    return view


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
