"""The stored matches: listing, searching, importing and deleting them."""

from typing import Annotated

from flask import Blueprint, render_template, request

from referee.events import Noted
from referee.formats import MAX_FILE_BYTES, read_match
from referee.formats.decoding import ENCODING_ASSUMED
from referee.messages import InputError, Message
from web.api.body import SizeLimit
from web.api.common import EmptyJson
from web.api.match import ImportedJson
from web.context import services
from web.ports.analyst import PARTIAL_PR
from web.routes.json_route import json_route
from web.views.players import page_of, record_of, search_players

blueprint = Blueprint("matches", __name__)


@blueprint.get("/matches")
def page() -> str:
    search = search_players(
        services().matches.listing(), request.args.get("player", ""), services().merges.name_of
    )
    shown = page_of(
        search.matches, request.args.get("page", 1, type=int), request.args.get("again", type=int)
    )
    ratings = services().analyst.ratings(search.matches if search.name else shown.matches)
    is_starred = any(rating.partial for each in shown.matches for rating in ratings.get(each.id, ()))
    return render_template(
        "matches.html",
        search=search,
        page=shown,
        at_tables={each.table.now.match_id: each.name for each in services().tables.all()},
        ratings=ratings,
        footnote=PARTIAL_PR if is_starred else None,
        record=record_of(search.name, search.matches, ratings) if search.name else None,
    )


@blueprint.post("/api/imports")
@json_route
def import_file(body: Annotated[bytes, SizeLimit(MAX_FILE_BYTES)]) -> tuple[ImportedJson, int]:
    """With `ask_first`, a file whose encoding would have to be assumed is not stored."""
    match = read_match(body, request.args.get("encoding") or None)
    is_assumed = any(isinstance(each, Noted) and each.message == ENCODING_ASSUMED for each in match.events)
    if is_assumed and "ask_first" in request.args:
        raise InputError(
            Message(
                "import.which_encoding",
                "That file does not name its encoding. As Western European, its players are {names:and}.",
                names=match.settings.names,
            )
        )
    match_id, is_new = services().matches.import_match(match)
    return ImportedJson(match_id, is_new, [ENCODING_ASSUMED] if is_assumed else []), 201


@blueprint.delete("/api/matches/<int:match_id>")
@json_route
def delete(match_id: int) -> EmptyJson:
    services().matches.delete(match_id)
    services().videos.forget_match(match_id)
    return EmptyJson()
