"""Dropping a match's footage on the dashboard, and seeing a turn in it afterwards."""

from typing import Annotated

from flask import Blueprint, render_template, send_file
from flask.typing import ResponseReturnValue

from referee.events import Settings
from referee.messages import InputError, Message
from web.api.body import SizeLimit
from web.api.common import EmptyJson
from web.api.requests import NewVideoRequest, ReadVideoRequest, VideoFileRequest
from web.api.videos import FootageJson, FootagePartJson, VideosJson
from web.context import services
from web.errors import NotFoundError
from web.ports.videos import VIDEO_TYPES, Part, Video
from web.routes.json_route import json_route
from web.routes.reading import read_settings
from web.views.review.match import settings_json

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
    form = settings_json(services().videos.one(video).settings or Settings(length=5))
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
    return VideosJson(services().videos.all())


@blueprint.get("/api/videos/<video>")
@json_route
def one(video: str) -> Video:
    return services().videos.one(video)


@blueprint.post("/api/videos")
@json_route
def expect(body: NewVideoRequest) -> tuple[Video, int]:
    for file in body.files:
        _check_size(file)
    return services().videos.expect([(file.name, file.size) for file in body.files]), 201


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
    services().videos.start(video, Settings(**read_settings(body)), body.corners)
    return EmptyJson()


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
    video = services().videos.of_match(match_id)
    parts = [
        FootagePartJson(f"/matches/{match_id}/footage/{index}", part.start_s, part.seconds)
        for index, part in enumerate(_parts(match_id))
    ]
    return FootageJson(parts, video.problems if video else [])


@blueprint.get("/matches/<int:match_id>/footage/<int:index>")
def part_file(match_id: int, index: int) -> ResponseReturnValue:
    path = _part(match_id, index).path
    return send_file(path, VIDEO_TYPES.get(path.suffix, "video/mp4"))


@blueprint.get("/matches/<int:match_id>/footage/<int:index>/<int(max=999999999):ms>.jpg")
def still(match_id: int, index: int, ms: int) -> ResponseReturnValue:
    return services().videos.still(_part(match_id, index), ms / 1000), {"Content-Type": "image/jpeg"}


def _parts(match_id: int) -> list[Part]:
    video = services().videos.of_match(match_id)
    return services().videos.parts(video.id) if video else []


def _part(match_id: int, index: int) -> Part:
    parts = _parts(match_id)
    if index >= len(parts):
        raise NotFoundError(Message("footage.no_such_part", "That match has no such footage."))
    return parts[index]
