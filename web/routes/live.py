"""The table and the scoreboard, live."""

import json
import time

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.events import Mode
from referee.record.match import Match
from referee.sighting import SURE, Lie, Sighting
from web import silence
from web.context import services
from web.fields import Fields
from web.guards import is_feed_for_a_reader, is_this_computer
from web.ports.table import Snapshot
from web.routes import actions
from web.routes.put_back import put_back_json
from web.serving.waiting import WaitingPages
from web.views.board import Json
from web.views.score_sheet import ScoreSheetView
from web.views.status import score_json, status_json

blueprint = Blueprint("live", __name__)

_NEWS_WAIT_S = 12.0
_PICTURE_WAIT_S = 2.0


class _ReachesFurtherError(Exception):
    """Stops an action that the players have yet to agree to."""


@blueprint.get("/")
def table_page() -> ResponseReturnValue:
    if services().table.now.match is None:
        return redirect(url_for("setup.page"))
    return render_template("table.html")


@blueprint.get("/api/table")
def table() -> Json:
    """The table; with `after`, as soon as it is no longer that version."""
    now = _wait(services().waiting_players)
    view: Json = {"version": now.version, "camera": now.camera, "trouble": now.trouble, "match": None}
    view["put_back"] = put_back_json(now)
    if now.match and now.match_id is not None:
        sheet = ScoreSheetView(services().matches, now.match_id, now.match)
        view["match"] = sheet.json() | status_json(sheet)
    return view


@blueprint.post("/api/matches/<int:match_id>/actions")
def act(match_id: int) -> Json:
    """A tap names the revision that its page showed, so that two at once make one event."""
    matches, fields = services().matches, Fields.of_request()
    revision, asks_first = fields.number("revision"), fields.flag("ask_first")

    def change(match: Match) -> Match:
        changed = actions.apply(ScoreSheetView(matches, match_id, match), fields)
        if asks_first and (reach := actions.reach(match, changed)):
            raise _ReachesFurtherError(reach)
        return changed.timed(revision, time.time())

    try:
        return {"revision": len(matches.change(match_id, revision, change).events)}
    except _ReachesFurtherError as further:
        return {"revision": revision, "reach": further.args[0]}


@blueprint.get("/scoreboard")
def scoreboard_page() -> str:
    return render_template("scoreboard.html", is_overlay="overlay" in request.args)


@blueprint.get("/api/scoreboard")
def scoreboard() -> Json:
    now = _wait(services().waiting_spectators)
    return {"version": now.version, "stale": _is_stale(now), "match": now.match and score_json(now.match)}


@blueprint.after_request
def let_readers_in(response: Response) -> Response:
    if is_feed_for_a_reader():
        response.access_control_allow_origin = request.origin
    return response


@blueprint.post("/api/scoreboard/readers")
def allow_readers() -> Json:
    if not is_this_computer():
        abort(403, "Only the computer itself can choose who reads the scoreboard.")
    readers = services().allowed_origins
    readers.allow(Fields.of_request().text("sites"))
    return {"sites": readers.origins}


def _is_stale(now: Snapshot) -> bool:
    """Whether play may be going on unrecorded."""
    if now.match is None or now.match.is_over:
        return False
    camera, needs_board = now.camera, now.match.settings.mode is Mode.HANDS_FREE
    return bool(
        now.trouble or (camera.source and (camera.problem or (needs_board and not camera.board_found)))
    )


@blueprint.get("/api/picture")
def picture() -> ResponseReturnValue:
    """The next frame, with what was seen in it in a header so that the two stay together."""
    with services().waiting_players.timeout(_PICTURE_WAIT_S) as timeout_s:
        found = services().camera.picture(request.args.get("after", ""), timeout_s)
    if found is None:
        return "", 204
    match = services().table.now.match
    seen = json.dumps(_seen_json(found.sighting, not silence.gives_rulings(match)))
    return found.jpeg, {
        "Content-Type": "image/jpeg",
        "Tableside-Version": found.version,
        "Tableside-Seen": seen,
    }


def _seen_json(sighting: Sighting, is_silent: bool) -> Json:
    dice = [
        {
            "x": round(die.centre_px[0]),
            "y": round(die.centre_px[1]),
            "edge": round(die.edge_px),
            "value": die.value,
            "sure": bool(die.confidence >= SURE),
            "lie": Lie.FLAT if is_silent else die.lie,  # "Cocked" would be a call.
        }
        for die in sighting.dice
    ]
    corners = sighting.corners and [[round(x), round(y)] for x, y in sighting.corners]
    return {"size": sighting.size_px, "corners": corners, "dice": dice}


def _wait(pages: WaitingPages) -> Snapshot:
    with pages.timeout(_NEWS_WAIT_S) as timeout_s:
        return services().table.wait(request.args.get("after", ""), timeout_s)
