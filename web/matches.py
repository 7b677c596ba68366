"""The stored matches: listing, importing and deleting them."""

from flask import Blueprint, render_template, request

from referee.formats import MAX_FILE_BYTES, read_match
from web.boards import Json
from web.context import dashboard

blueprint = Blueprint("matches", __name__)


@blueprint.get("/matches")
def page() -> str:
    table = dashboard().table
    return render_template("matches.html", matches=table.matches(), at_table=table.now.match_id)


@blueprint.post("/api/imports")
def import_file() -> tuple[Json, int]:
    request.max_content_length = MAX_FILE_BYTES
    match_id, is_new = dashboard().table.import_match(read_match(request.get_data()))
    return {"id": match_id, "new": is_new}, 201


@blueprint.delete("/api/matches/<int:match_id>")
def delete(match_id: int) -> Json:
    dashboard().table.delete(match_id)
    return {}
