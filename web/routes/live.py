"""The table and the scoreboard, live."""

from flask import Blueprint, Response, json, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from web import silence
from web.api.caller import CallerJson, VoiceRequest
from web.api.score import ScoreboardJson
from web.api.table import TableJson
from web.context import services
from web.guards import is_feed_for_a_reader
from web.ports.table import Snapshot
from web.routes.json_route import json_route
from web.serving.waiting import WaitingPages
from web.views.camera import seen_json
from web.views.status import table_json

blueprint = Blueprint("live", __name__)

_NEWS_WAIT_S = 12.0
_PICTURE_WAIT_S = 2.0


@blueprint.get("/")
def table_page() -> ResponseReturnValue:
    if services().table.now.match is None:
        return redirect(url_for("setup.page", table=request.args.get("table")))
    return render_template("table.html")


@blueprint.get("/api/table")
@json_route
def table() -> TableJson:
    """The table; with `after`, as soon as it is no longer that version."""
    now = wait_for_news(services().waiting_players)
    view = table_json(services().matches, now, are_phones_allowed=services().host.pairing is not None)
    if view.match and now.match:
        view.match.has_director = services().is_directed(now.match)
    return view


@blueprint.post("/api/caller")
@json_route
def caller(body: VoiceRequest) -> CallerJson:
    """What the page is to say aloud. Of all that ask for one table, one is given each piece of news."""
    shared = services()
    return shared.callers[shared.scope.table_id].answer(body, shared.table, shared.matches)


@blueprint.get("/scoreboard")
def scoreboard_page() -> str:
    return render_template("scoreboard.html", is_overlay="overlay" in request.args)


@blueprint.get("/api/scoreboard")
@json_route
def scoreboard() -> ScoreboardJson:
    with services().waiting_spectators.timeout(_NEWS_WAIT_S) as timeout_s:
        after = request.args.get("after", "")
        return services().scoreboards.wait(services().this_table, after, timeout_s, services().event.now)


@blueprint.after_request
def let_readers_in(response: Response) -> Response:
    if is_feed_for_a_reader():
        response.access_control_allow_origin = request.origin
    return response


@blueprint.get("/api/picture")
def picture() -> ResponseReturnValue:
    """The next frame, with what was seen in it in a header so that the two stay together."""
    with services().waiting_players.timeout(_PICTURE_WAIT_S) as timeout_s:
        found = services().camera.picture(request.args.get("after", ""), timeout_s)
    if found is None:
        return "", 204
    is_silent = not silence.gives_rulings(services().table.now.match)
    return found.jpeg, {
        "Content-Type": "image/jpeg",
        "Tableside-Version": found.version,
        "Tableside-Seen": json.dumps(seen_json(found.sighting, is_silent)),
    }


def wait_for_news(pages: WaitingPages) -> Snapshot:
    with pages.timeout(_NEWS_WAIT_S) as timeout_s:
        return services().table.wait(request.args.get("after", ""), timeout_s)
