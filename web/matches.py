"""The stored matches: listing, searching, importing and deleting them."""

from flask import Blueprint, render_template, request

from referee.formats import MAX_FILE_BYTES, read_match
from web import players
from web.analysis import ratings_of
from web.boards import Json
from web.context import dashboard
from web.videos import remove_footage

blueprint = Blueprint("matches", __name__)


@blueprint.get("/matches")
def page() -> str:
    """A search takes the player of that very name, or else every player whose name holds it."""
    table, search = dashboard().table, request.args.get("player", "")
    matches, wanted = table.matches(), players.plain(search)
    names = players.players(matches)
    found = [wanted] if wanted in names else [name for name in names if wanted in name]
    matches = [listed for listed in matches if not set(map(players.plain, listed.names)).isdisjoint(found)]
    ratings = ratings_of(matches)
    return render_template(
        "matches.html",
        matches=matches,
        at_table=table.now.match_id,
        search=search,
        names=names.values(),
        ratings=ratings,
        record=players.record_of(names[found[0]], matches, ratings) if wanted and len(found) == 1 else None,
    )


@blueprint.post("/api/imports")
def import_file() -> tuple[Json, int]:
    request.max_content_length = MAX_FILE_BYTES
    match_id, is_new = dashboard().table.import_match(read_match(request.get_data()))
    return {"id": match_id, "new": is_new}, 201


@blueprint.delete("/api/matches/<int:match_id>")
def delete(match_id: int) -> Json:
    dashboard().table.delete(match_id)
    remove_footage(match_id)
    return {}
