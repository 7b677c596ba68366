"""The clock's page."""

from flask import Blueprint, render_template

from referee.record.clock import wall
from web.api.clock_page import ClockPageJson, ServerTimeJson
from web.context import services
from web.routes.json_route import json_route
from web.routes.live import wait_for_news
from web.views.clock_page import clock_page_json

blueprint = Blueprint("clock", __name__)


@blueprint.get("/clock")
def page() -> str:
    return render_template("clock.html")


@blueprint.get("/api/clock")
@json_route
def clock() -> ClockPageJson:
    """The table's clock; with `after`, as soon as the table is no longer that version."""
    return clock_page_json(wait_for_news(services().waiting_players))


@blueprint.get("/api/clock/now")
@json_route
def now() -> ServerTimeJson:
    return ServerTimeJson(wall.now_ms())
