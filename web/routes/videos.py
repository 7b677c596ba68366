"""Dropping a match's footage on the dashboard, and seeing a turn in it afterwards."""

from contextlib import suppress
from typing import Annotated, Any

from flask import Blueprint, render_template, send_file
from flask.typing import ResponseReturnValue

from referee.events import Settings, WarningCode
from referee.messages import InputError, Message
from referee.store.store import DamagedMatchError
from web.api.body import SizeLimit
from web.api.common import EmptyJson
from web.api.requests import (
    ChangeVideoRequest,
    NewVideoRequest,
    ReadVideoRequest,
    SettingsRequest,
    VideoFileRequest,
)
from web.api.videos import FootageJson, FootagePartJson, VideoMatchesJson, VideosJson
from web.context import services
from web.errors import NotFoundError
from web.ports.errors import NoSuchMatchError
from web.ports.videos import VIDEO_TYPES, HowToRead, Part, Video
from web.routes.json_route import json_route
from web.routes.reading import read_settings
from web.views.review.match import settings_json
from web.views.videos import has_other_terms, video_match_json

blueprint = Blueprint("videos", __name__)

MAX_VIDEO_BYTES = 64 * 10**9  # Three hours of a phone's 4K.
PIECE_BYTES = 4 * 2**20  # Small enough to cross a poor Wi-Fi well within a request's time.


@blueprint.get("/videos")
def page() -> str:
    return render_template("videos.html", limit=MAX_VIDEO_BYTES)


@blueprint.get("/videos/sample.mp4")
def sample() -> ResponseReturnValue:
    return send_file(services().videos.sample, "video/mp4")


@blueprint.get("/videos/<video>")
def video_page(video: str) -> str:
    form = settings_json(services().videos.one(video).settings or Settings())
    return render_template("video.html", video=video, form=form)


@blueprint.get("/videos/<video>/first.jpg")
def picture(video: str) -> ResponseReturnValue:
    path = services().videos.picture(video)
    if not path.exists():
        raise NotFoundError(Message("footage.no_picture", "There is no picture yet."))
    return send_file(path, "image/jpeg")


@blueprint.get("/api/videos")
@json_route
def listing() -> VideosJson:
    return VideosJson([each for each in services().videos.all() if services().has_matches(each.matches)])


@blueprint.get("/api/videos/<video>")
@json_route
def one(video: str) -> Video:
    return services().videos.one(video)


@blueprint.post("/api/videos")
@json_route
def expect(body: NewVideoRequest) -> tuple[Video, int]:
    for file in body.files:
        _check_size(file)
    marks = [file.mark for file in body.files if file.mark]
    return services().videos.expect([(f.name, f.size) for f in body.files], marks, body.unattended), 201


def _check_size(file: VideoFileRequest) -> None:
    if not file.size:
        raise InputError(
            Message(
                "footage.empty_file",
                "The file {name} is empty. If it is kept in the cloud, download it first.",
                name=file.name,
            )
        )
    if file.size > MAX_VIDEO_BYTES:
        raise InputError(
            Message(
                "footage.over_limit",
                "The file {name} is over the limit of {most} GB. Export it at 1080p.",
                name=file.name,
                most=MAX_VIDEO_BYTES // 10**9,
            )
        )


@blueprint.put("/api/videos/<video>/files/<int:index>/<int:at>")
@json_route
def receive(video: str, index: int, at: int, body: Annotated[bytes, SizeLimit(PIECE_BYTES)]) -> Video:
    return services().videos.receive(video, index, at, body)


@blueprint.post("/api/videos/<video>/start")
@json_route
def start(video: str, body: ReadVideoRequest) -> EmptyJson:
    services().videos.start(video, _settings(body), HowToRead(body.corners, body.time_lapse, body.again))
    return EmptyJson()


@blueprint.post("/api/videos/<video>/change")
@json_route
def change(video: str, body: ChangeVideoRequest) -> EmptyJson:
    starts = [(t, word) for t, word in ((body.split_at, True), (body.join_at, False)) if t is not None]
    services().videos.change(video, _settings(body), body.match, body.order, starts)
    return EmptyJson()


def _settings(body: SettingsRequest) -> dict[str, Any]:
    is_given = any(getattr(body, name) is not None for name in SettingsRequest.__struct_fields__)
    return read_settings(body) if is_given else {}


@blueprint.get("/api/videos/<video>/matches")
@json_route
def matches(video: str) -> VideoMatchesJson:
    found, listed = services().videos.one(video), []
    for match_id in found.matches:
        with suppress(NoSuchMatchError, DamagedMatchError):
            unplaced = services().videos.of_match(match_id).unplaced
            listed.append(video_match_json(match_id, services().matches.match(match_id), unplaced))
    return VideoMatchesJson(listed, settings_json(found.settings or Settings()))


@blueprint.post("/api/videos/<video>/cancel")
@json_route
def cancel(video: str) -> EmptyJson:
    services().videos.cancel(video)
    return EmptyJson()


@blueprint.post("/api/videos/<video>/make-do")
@json_route
def make_do(video: str) -> EmptyJson:
    services().videos.make_do(video)
    return EmptyJson()


@blueprint.delete("/api/videos/<video>")
@json_route
def remove(video: str) -> EmptyJson:
    services().videos.remove(video)
    return EmptyJson()


@blueprint.get("/api/matches/<int:match_id>/footage")
@json_route
def footage(match_id: int) -> FootageJson:
    video, parts, unplaced = services().videos.of_match(match_id)
    urls = [
        FootagePartJson(f"/matches/{match_id}/footage/{index}", part.start_s, part.seconds)
        for index, part in enumerate(parts)
    ]
    if video is None:
        return FootageJson(urls, [*_losses(match_id), *unplaced], unplaced, None, False, False)
    is_outdated = video.state == "done" and has_other_terms(services().matches.match(match_id))
    problems = [*video.problems, *_losses(match_id, WarningCode.NOT_READ), *unplaced]
    return FootageJson(urls, problems, unplaced, video.id, not video.is_read, is_outdated)


def _losses(match_id: int, *codes: WarningCode) -> list[Message]:
    """The match's own warnings of those kinds, or else of all footage that it lacks."""
    wanted = codes or (WarningCode.DAMAGED, WarningCode.NOT_READ)
    with suppress(NoSuchMatchError, DamagedMatchError):
        return [each.message for each in services().matches.match(match_id).warnings if each.code in wanted]
    return []


@blueprint.get("/matches/<int:match_id>/footage/<int:index>")
def part_file(match_id: int, index: int) -> ResponseReturnValue:
    path = _part(match_id, index).path
    return send_file(path, VIDEO_TYPES.get(path.suffix, "video/mp4"))


@blueprint.get("/matches/<int:match_id>/footage/<int:index>/<int(max=999999999):ms>.jpg")
def still(match_id: int, index: int, ms: int) -> ResponseReturnValue:
    return services().videos.still(_part(match_id, index), ms / 1000), {"Content-Type": "image/jpeg"}


def _part(match_id: int, index: int) -> Part:
    parts = services().videos.of_match(match_id).parts
    if index >= len(parts):
        raise NotFoundError(Message("footage.no_such_part", "That match has no such footage."))
    return parts[index]
