"""Naming the other sites whose pages may read the scoreboard's feed."""

from flask import Blueprint

from referee.messages import Message
from web import guards
from web.api.host import AllowedOriginsJson
from web.api.requests import AllowedOriginsRequest
from web.context import services
from web.errors import ForbiddenError
from web.routes.json_route import json_route

blueprint = Blueprint("allowed_origins", __name__)


@blueprint.app_template_global()
def scoreboard_readers() -> list[str]:
    return services().allowed_origins.origins


@blueprint.before_request
def _only_at_the_computer() -> None:
    if not guards.is_this_computer():
        raise ForbiddenError(
            Message("guard.readers", "Only the computer itself can choose who reads the scoreboard.")
        )


@blueprint.post("/api/scoreboard/readers")
@json_route
def allow(body: AllowedOriginsRequest) -> AllowedOriginsJson:
    allowed = services().allowed_origins
    allowed.allow(body.sites)
    return AllowedOriginsJson(allowed.origins)
