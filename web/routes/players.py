"""The players' names: offering those that are known, and merging two spellings."""

from flask import Blueprint

from referee.club.names import KnownNames
from web import guards
from web.api.common import EmptyJson
from web.api.event import NamesJson, SpellingRequest, UnmergeRequest
from web.context import services
from web.routes.json_route import json_route

blueprint = Blueprint("players", __name__)

_MOST_OFFERED = 1000


@blueprint.app_template_global()
def may_know_names() -> bool:
    return guards.may("GET /api/players")


@blueprint.get("/api/players")
@json_route
def names() -> NamesJson:
    """A phone is given those of its own table's matches."""
    return NamesJson(KnownNames(services().matches.listing()).latest(_MOST_OFFERED))


@blueprint.post("/api/players/merge")
@json_route
def merge(body: SpellingRequest) -> EmptyJson:
    services().merges.merge(body.spelling, body.name, services().matches.listing())
    return EmptyJson()


@blueprint.post("/api/players/unmerge")
@json_route
def unmerge(body: UnmergeRequest) -> EmptyJson:
    services().merges.undo(body.spelling)
    return EmptyJson()
