"""The stored matches: listing, searching, importing and deleting them."""

from flask import Blueprint, render_template, request

from referee.formats import MAX_FILE_BYTES, read_match
from web.context import services
from web.routes import players
from web.views.board import Json

blueprint = Blueprint("matches", __name__)


@blueprint.get("/matches")
def page() -> str:
    """A search takes the player of that very name, or else every player whose name holds it."""
    search = request.args.get("player", "")
    matches, wanted = services().matches.listing(), players.plain(search)
    names = players.players(matches)
    found = [wanted] if wanted in names else [name for name in names if wanted in name]
    matches = [listed for listed in matches if not set(map(players.plain, listed.names)).isdisjoint(found)]
    ratings = services().analyst.ratings(matches)
    return render_template(
        "matches.html",
        matches=matches,
        at_table=services().table.now.match_id,
        search=search,
        names=names.values(),
        ratings=ratings,
        record=players.record_of(names[found[0]], matches, ratings) if wanted and len(found) == 1 else None,
    )


@blueprint.post("/api/imports")
def import_file() -> tuple[Json, int]:
    request.max_content_length = MAX_FILE_BYTES
    match_id, is_new = services().matches.import_match(read_match(request.get_data()))
    return {"id": match_id, "new": is_new}, 201


@blueprint.delete("/api/matches/<int:match_id>")
def delete(match_id: int) -> Json:
    services().matches.delete(match_id)
    if video := services().videos.of_match(match_id):
        services().videos.remove(video.id)
    return {}
