"""Before the first roll: the camera, the names and the house rules."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from flask import Blueprint, render_template, request

from referee.club.event import ClubEvent
from referee.events import Mode, Settings
from referee.record.match import Match
from referee.rules.books import CHOICES, Leeway
from referee.rules.house_rules import DICE_ANYWHERE, PRESETS, HouseRules
from web import guards
from web.api.body import SizeLimit
from web.api.camera import AdviceJson, CamerasJson, FoundCameraJson
from web.api.common import EmptyJson
from web.api.match import DiceAnywhereJson, StartedJson
from web.api.requests import CameraRequest, CornersRequest, MatchTermsRequest, NewMatchRequest
from web.context import services
from web.errors import ForbiddenError
from web.routes.clock_actions import read_time_control
from web.routes.json_route import json_route
from web.routes.reading import read_names, read_rules
from web.views.invitations import invitations
from web.views.review.match import settings_json

blueprint = Blueprint("setup", __name__)

_MAX_FRAME_BYTES = 4_000_000


@blueprint.get("/setup")
def page() -> str:
    """The form starts as the last match was played."""
    match, pairing = services().table.now.match, services().host.pairing
    return render_template(
        "setup.html",
        match=match,
        phones=invitations(
            pairing,
            request.args.get("address"),
            services().this_table.id,
            services().tables.all(),
            services().is_directed,
        )
        if pairing and guards.is_this_computer()
        else None,
        **form_after(match),
    )


def form_after(match: Match | None) -> dict[str, object]:
    """What a template needs to fill the form for a new match as this one was played."""
    last = match.settings if match else Settings(length=5)
    if match and last.clock and not (first := match.initial_settings).clock:
        last = replace(last, clock=None, rules=first.rules)  # The director brought it in for that match.
    if last.clock and (own := replace(last.rules, shared_dice=False)) in PRESETS.values():
        chosen = replace(last, clock=None, rules=own)  # The one pair of dice came with the clock.
    else:
        chosen = last
    return {"last": last, "form": settings_json(replace(chosen, score=(0, 0), post_crawford=False))}


@blueprint.app_template_global()
def presets() -> dict[str, HouseRules]:
    return dict(PRESETS)


@blueprint.app_template_global()
def default_names() -> tuple[str, str]:
    """What unnamed players are called. Names go into match files, so they are the same in every language."""
    return Settings().names


@blueprint.app_template_global()
def organisers_choices() -> dict[str, dict[Leeway, tuple[str, ...]]]:
    return CHOICES


@blueprint.app_template_global()
def dice_anywhere() -> DiceAnywhereJson:
    return DiceAnywhereJson(**DICE_ANYWHERE)


@blueprint.post("/api/matches")
@json_route
def start(body: NewMatchRequest) -> tuple[StartedJson, int]:
    """Start a match, and bring it to the table. The one that was there stays in the store."""
    settings = replace(read_terms(body, services().event.now), names=read_names(body.names))
    match_id = services().matches.keep(Match(settings))
    services().table.seat(match_id)
    return StartedJson(match_id), 201


def read_terms(body: MatchTermsRequest, event: ClubEvent) -> Settings:
    """The settings of a match that begins now, but for its names."""
    return Settings(
        length=body.length,
        rules=read_rules(body.rules),
        score=body.score or (0, 0),
        post_crawford=body.post_crawford,
        mode=body.mode or Mode.HANDS_FREE,
        silent=body.silent,
        clock=read_time_control(body.clock),
        tags=event.tags(date.today()),
    )


@blueprint.get("/api/cameras")
@json_route
def cameras() -> CamerasJson:
    return CamerasJson([FoundCameraJson(index, name) for index, name in services().camera.found().items()])


@blueprint.post("/api/camera")
@json_route
def choose_camera(body: CameraRequest) -> EmptyJson:
    if body.source not in ("phone", "") and not guards.is_this_computer():
        raise ForbiddenError(guards.ONLY_AT_COMPUTER)  # It would turn on a webcam, or open any address.
    services().camera.choose(body.source, body.phone)
    return EmptyJson()


@blueprint.post("/api/corners")
@json_route
def set_corners(body: CornersRequest) -> EmptyJson:
    services().camera.set_corners(body.corners)
    return EmptyJson()


@blueprint.post("/api/frames")
@json_route
def receive_frame(body: Annotated[bytes, SizeLimit(_MAX_FRAME_BYTES)]) -> AdviceJson:
    """Take a phone's frame."""
    services().camera.receive(body, request.args.get("phone", ""))
    return AdviceJson(services().table.now.camera.advice)
