"""Naming the other sites whose pages may read the scoreboard's feed."""

from flask import Blueprint

from web.api.host import AllowedOriginsJson
from web.api.requests import AllowedOriginsRequest
from web.context import services
from web.routes.json_route import json_route

blueprint = Blueprint("allowed_origins", __name__)


@blueprint.app_template_global()
def scoreboard_readers() -> list[str]:
    return services().allowed_origins.origins


@blueprint.post("/api/scoreboard/readers")
@json_route
def allow(body: AllowedOriginsRequest) -> AllowedOriginsJson:
    allowed = services().allowed_origins
    allowed.allow(body.sites)
    return AllowedOriginsJson(allowed.origins)
