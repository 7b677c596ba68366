"""The clock's page."""

from flask import Blueprint, Response, render_template

from referee.record.clock import wall
from web.api.clock_page import ClockPageJson, ServerTimeJson
from web.context import services
from web.errors import NotFoundError
from web.routes.json_route import json_route
from web.routes.live import wait_for_news
from web.routes.phones import PHONES_ARE_OFF
from web.views.clock_page import clock_page_json
from web.views.invitations import clock_code

blueprint = Blueprint("clock", __name__)


@blueprint.get("/clock")
def page() -> str:
    return render_template("clock.html")


@blueprint.app_template_global()
def are_phones_allowed() -> bool:
    return services().host.pairing is not None


@blueprint.get("/clock/code.svg")
def code() -> Response:
    """The QR code that makes a phone this table's clock."""
    if not (pairing := services().host.pairing):
        raise NotFoundError(PHONES_ARE_OFF)
    return Response(clock_code(pairing, services().this_table.id), mimetype="image/svg+xml")


@blueprint.get("/api/clock")
@json_route
def clock() -> ClockPageJson:
    """The table's clock; with `after`, as soon as the table is no longer that version."""
    now = wait_for_news(services().waiting_players)
    return clock_page_json(now, has_director=now.match is not None and services().is_directed(now.match))


@blueprint.get("/api/clock/now")
@json_route
def server_time() -> ServerTimeJson:
    return ServerTimeJson(wall.now_ms())
