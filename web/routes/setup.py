"""Before the first roll: the camera, the names and the house rules."""

from dataclasses import asdict
from datetime import date

from flask import Blueprint, render_template, request

from referee import events as ev
from referee.record.match import Match
from referee.rules.house_rules import DICE_ANYWHERE, PRESETS
from web.context import services
from web.fields import Fields
from web.routes.phones import invitations
from web.views.board import Json

blueprint = Blueprint("setup", __name__)

_MAX_FRAME_BYTES = 4_000_000


@blueprint.get("/setup")
def page() -> str:
    """The form starts as the last match was played."""
    match = services().table.now.match
    last = match.settings if match else ev.Settings(length=5)
    form = form_json(last) | {"score": (0, 0), "post_crawford": False}
    return render_template("setup.html", match=match, last=last, form=form, phones=invitations())


def form_json(settings: ev.Settings) -> Json:
    """What the form for a match's settings is filled from."""
    return {
        "names": settings.names,
        "length": settings.length,
        "score": settings.score,
        "post_crawford": settings.post_crawford,
        "rules": asdict(settings.rules),
    }


@blueprint.app_template_global()
def presets() -> Json:
    return {name: asdict(rules) for name, rules in PRESETS.items()}


@blueprint.app_template_global()
def dice_anywhere() -> Json:
    return dict(DICE_ANYWHERE)


@blueprint.app_template_global()
def scoreboard_readers() -> list[str]:
    return services().allowed_origins.origins


@blueprint.post("/api/matches")
def start() -> tuple[Json, int]:
    """Start a match, and bring it to the table. The one that was there stays in the store."""
    given = Fields.of_request()
    settings = ev.Settings(
        names=given.names(),
        length=given.number("length"),
        rules=given.rules(),
        score=given.pair("score") if "score" in given else (0, 0),
        post_crawford=given.flag("post_crawford"),
        mode=given.choice("mode", ev.Mode) if "mode" in given else ev.Mode.HANDS_FREE,
        silent=given.flag("silent"),
        tags={"EventDate": f"{date.today():%Y.%m.%d}"},
    )
    match_id = services().matches.keep(Match(settings))
    services().table.seat(match_id)
    return {"id": match_id}, 201


@blueprint.get("/api/cameras")
def cameras() -> Json:
    return {"cameras": [{"index": index, "name": name} for index, name in services().camera.found().items()]}


@blueprint.post("/api/camera")
def choose_camera() -> Json:
    given = Fields.of_request()
    services().camera.choose(given.text("source"), given.text("phone") if "phone" in given else None)
    return {}


@blueprint.post("/api/corners")
def set_corners() -> Json:
    given = Fields.of_request()
    services().camera.set_corners(given.corners() if "corners" in given else None)
    return {}


@blueprint.post("/api/frames")
def receive_frame() -> Json:
    """A phone's frame; the answer is what its owner should know about the view."""
    request.max_content_length = _MAX_FRAME_BYTES
    services().camera.receive(request.get_data(), request.args.get("phone", ""))
    return {"advice": services().table.now.camera.advice}
