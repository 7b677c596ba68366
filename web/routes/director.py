"""The director's view: the calls of the match at the table, silent or not. `guards` asks for their key."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from referee.record.games import LoggedThrow, Turn
from web.context import services
from web.routes import proof
from web.views.board import Json
from web.views.score_sheet import ScoreSheetView
from web.views.status import score_json

blueprint = Blueprint("director", __name__)

_NEWS_WAIT_S = 12.0


@blueprint.get("/director")
def page() -> str:
    return render_template("director.html")


@blueprint.get("/api/director")
def calls() -> Json:
    now = services().unsilenced_table.wait(request.args.get("after", ""), _NEWS_WAIT_S)
    if now.match is None or now.match_id is None:
        return {"version": now.version, "match": None}
    sheet, match, found = (
        ScoreSheetView(services().unsilenced_matches, now.match_id, now.match),
        now.match,
        [],
    )
    entries: list[Turn | LoggedThrow] = [
        *match.throws,
        *(turn for game in match.games for turn in game.turns),
    ]
    for entry in sorted(entries, key=lambda entry: -entry.id):
        if isinstance(entry, LoggedThrow):
            sentences = [entry.event.sentence] * entry.is_invalid
        else:
            tries = [each for each in (*entry.retracted, entry) if each.illegal]
            sentences = [each.ruling.sentence for each in tries if each.ruling]
            sentences += [flag.sentence for flag in sheet.flags_on(entry)]
        if sentences:
            found.append(sheet.line(entry) | {"sentences": sentences})
    about = {"id": sheet.id, "silent": match.settings.silent, "calls": found}
    return {
        "version": now.version,
        "match": score_json(match) | about | {"doubts": [q.event.text for q in match.questions]},
    }


@blueprint.get("/api/director/<int:match_id>/entries/<key>/pictures")
def pictures(match_id: int, key: str) -> Json:
    return proof.pictures_json(_sheet(match_id), key) | {"has_page": True}


@blueprint.get("/api/director/<int:match_id>/entries/<key>/film")
def film(match_id: int, key: str) -> Json:
    return proof.film_json(_sheet(match_id), key)


@blueprint.get("/director/<int:match_id>/entries/<key>/ruling.html")
def saved_page(match_id: int, key: str) -> ResponseReturnValue:
    return proof.saved_page(_sheet(match_id), key)


def _sheet(match_id: int) -> ScoreSheetView:
    matches = services().unsilenced_matches
    if not matches.is_live(match_id):
        abort(404, "The director's link shows only the match that is at the table.")
    return ScoreSheetView(matches, match_id, matches.match(match_id))
