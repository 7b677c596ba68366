"""The stored matches: listing, searching, importing and deleting them."""

from typing import Annotated

from flask import Blueprint, render_template, request

from referee.formats import MAX_FILE_BYTES, read_match
from web.api.body import SizeLimit
from web.api.common import EmptyJson
from web.api.match import ImportedJson
from web.context import services
from web.routes.json_route import json_route
from web.views.players import player_names, record_of, search_key

blueprint = Blueprint("matches", __name__)


@blueprint.get("/matches")
def page() -> str:
    """A search takes the player of that very name, or else every player whose name holds it."""
    search = request.args.get("player", "")
    matches, wanted = services().matches.listing(), search_key(search)
    names = player_names(matches)
    found = [wanted] if wanted in names else [name for name in names if wanted in name]
    matches = [listed for listed in matches if not set(map(search_key, listed.names)).isdisjoint(found)]
    ratings = services().analyst.ratings(matches)
    return render_template(
        "matches.html",
        matches=matches,
        at_table=services().table.now.match_id,
        search=search,
        names=names.values(),
        ratings=ratings,
        record=record_of(names[found[0]], matches, ratings) if wanted and len(found) == 1 else None,
    )


@blueprint.post("/api/imports")
@json_route
def import_file(body: Annotated[bytes, SizeLimit(MAX_FILE_BYTES)]) -> tuple[ImportedJson, int]:
    match_id, is_new = services().matches.import_match(read_match(body))
    return ImportedJson(match_id, is_new), 201


@blueprint.delete("/api/matches/<int:match_id>")
@json_route
def delete(match_id: int) -> EmptyJson:
    services().matches.delete(match_id)
    services().videos.forget_match(match_id)
    return EmptyJson()
