"""Dropping a match's footage on the dashboard, and seeing a turn in it afterwards."""

from typing import Any

from flask import Blueprint, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict

from referee.events import Settings
from web.context import services
from web.fields import Fields
from web.ports.videos import VIDEO_TYPES, Part
from web.routes.setup import form_json
from web.views.board import Json

blueprint = Blueprint("videos", __name__)

MAX_VIDEO_BYTES = 64 * 10**9  # Three hours of a phone's 4K.
MAX_FILES = 50
PIECE_BYTES = 4 * 2**20  # Small enough to cross a poor Wi-Fi well within a request's time.


@blueprint.get("/videos")
def page() -> str:
    return render_template("videos.html", limit=MAX_VIDEO_BYTES)


@blueprint.get("/videos/sample.mp4")
def sample() -> ResponseReturnValue:
    return send_file(services().videos.sample, "video/mp4")


@blueprint.get("/videos/<video>")
def video_page(video: str) -> str:
    stored = services().videos.one(video).settings
    form = form_json(stored or Settings(length=5))
    return render_template("video.html", video=video, form=form)


@blueprint.get("/videos/<video>/first.jpg")
def picture(video: str) -> ResponseReturnValue:
    path = services().videos.picture(video)
    return send_file(path, "image/jpeg") if path.exists() else abort(404, "There is no picture yet.")


@blueprint.get("/api/videos")
def listing() -> Json:
    return {"videos": services().videos.all()}


@blueprint.get("/api/videos/<video>")
def one(video: str) -> Json:
    return asdict(services().videos.one(video))


@blueprint.post("/api/videos")
def expect() -> tuple[Json, int]:
    Fields.of_request()
    given = request.get_json().get("files")
    if not isinstance(given, list) or not 0 < len(given) <= MAX_FILES:
        abort(400, f"A match may be in 1 to {MAX_FILES} files.")
    files = [_file(each) for each in given]
    return asdict(services().videos.expect(files)), 201


def _file(given: Any) -> tuple[str, int]:
    name, size = Fields(given, "Each file").text("name"), given.get("size")
    if type(size) is not int or size < 0:
        abort(400, "size must be a whole number of bytes.")
    if not size:
        abort(422, f"The file {name} is empty. If it is kept in the cloud, download it first.")
    if size > MAX_VIDEO_BYTES:
        abort(422, f"The file {name} is over the limit of {MAX_VIDEO_BYTES // 10**9} GB. Export it at 1080p.")
    return name, size


@blueprint.put("/api/videos/<video>/files/<int:index>/<int:at>")
def receive(video: str, index: int, at: int) -> Json:
    request.max_content_length = PIECE_BYTES
    return asdict(services().videos.receive(video, index, at, request.get_data()))


@blueprint.post("/api/videos/<video>/start")
def start(video: str) -> Json:
    given = Fields.of_request()
    settings = Settings(**given.settings())
    services().videos.start(video, settings, given.corners() if "corners" in given else None)
    return {}


@blueprint.post("/api/videos/<video>/cancel")
def cancel(video: str) -> Json:
    services().videos.cancel(video)
    return {}


@blueprint.post("/api/videos/<video>/make-do")
def make_do(video: str) -> Json:
    services().videos.make_do(video)
    return {}


@blueprint.delete("/api/videos/<video>")
def remove(video: str) -> Json:
    services().videos.remove(video)
    return {}


@blueprint.get("/api/matches/<int:match_id>/footage")
def footage(match_id: int) -> Json:
    video = services().videos.of_match(match_id)
    parts = [
        {"url": f"/matches/{match_id}/footage/{index}", "start": part.start_s, "seconds": part.seconds}
        for index, part in enumerate(_parts(match_id))
    ]
    return {"parts": parts, "problems": video.problems if video else []}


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
    return parts[index] if index < len(parts) else abort(404, "That match has no such footage.")
