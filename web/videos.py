"""Dropping a match's footage on the dashboard, and seeing a turn in it afterwards."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, TypedDict

from flask import Blueprint, Flask, abort, current_app, render_template, request, send_file
from flask.typing import ResponseReturnValue

from referee.record.event_json import settings_from_json
from referee.record.events import Settings
from referee.sighting import Corners, Xy
from web.boards import Json
from web.fields import Fields
from web.setup import form_json

blueprint = Blueprint("videos", __name__)

MAX_VIDEO_BYTES = 64 * 10**9  # Three hours of a phone's 4K.
MAX_FILES = 50
PIECE_BYTES = 4 * 2**20  # Small enough to cross a poor Wi-Fi well within a request's time.
VIDEO_TYPES = {
    **dict.fromkeys((".mp4", ".m4v", ".mov"), "video/mp4"),  # Browsers refuse QuickTime only by its name.
    **dict.fromkeys((".webm", ".mkv"), "video/webm"),
}

State = Literal["arriving", "looking", "failed", "ready", "waiting", "reading", "keeping", "done"]


class NoRoomError(Exception):
    """The disk is full or failing. The message is for the user."""


class Video(TypedDict):
    """One match's footage, in one file or several."""

    id: str
    state: State
    files: list[dict[str, Any]]  # Each one's name and size, and the bytes that have arrived.
    seconds: float
    read_s: float
    left_s: float | None  # Of work, once that can be guessed.
    size_px: tuple[int, int]
    corners: Corners | None
    corners_by_hand: bool
    advice: Sequence[str]
    problems: list[str]
    settings: dict[str, Any] | None
    match: int | None


class Part(NamedTuple):
    path: Path
    start_s: float  # On the match's timeline.
    seconds: float


class Videos(Protocol):
    """Any thread may call these. They raise NoSuchMatchError, ConflictError, NoRoomError and ValueError."""

    sample: Path

    def all(self) -> list[Video]:
        """The newest first."""

    def one(self, video: str) -> Video: ...

    def expect(self, files: Sequence[tuple[str, int]]) -> Video:
        """Make room for files of these names and sizes, or find those that had begun to arrive."""

    def receive(self, video: str, index: int, at: int, piece: bytes) -> Video:
        """With the last piece of the last file, the first look begins."""

    def start(self, video: str, settings: Settings, corners: Sequence[Xy] | None) -> None:
        """Read it in the background. With the same choices as last time, it goes on from there."""

    def cancel(self, video: str) -> None: ...

    def make_do(self, video: str) -> None:
        """Go on with as much as has arrived, or make the match of as much as has been read."""

    def remove(self, video: str) -> None:
        """Its match, if it has one, stays."""

    def picture(self, video: str) -> Path:
        """Where the first look leaves its frame."""

    def of_match(self, match_id: int) -> Video | None: ...

    def parts(self, video: str) -> list[Part]:
        """The files that have been read."""

    def still(self, part: Part, t: float) -> bytes: ...


def mount(app: Flask, videos: Videos) -> None:
    app.extensions["videos"] = videos
    app.register_blueprint(blueprint)


def remove_footage(match_id: int) -> None:
    if "videos" in current_app.extensions and (video := _videos().of_match(match_id)):
        _videos().remove(video["id"])


@blueprint.errorhandler(NoRoomError)
def _no_room(error: NoRoomError) -> tuple[Json, int]:
    return {"error": str(error)}, 507


@blueprint.get("/videos")
def page() -> str:
    return render_template("videos.html", limit=MAX_VIDEO_BYTES)


@blueprint.get("/videos/sample.mp4")
def sample() -> ResponseReturnValue:
    return send_file(_videos().sample, "video/mp4")


@blueprint.get("/videos/<video>")
def video_page(video: str) -> str:
    stored = _videos().one(video)["settings"]
    form = form_json(settings_from_json(stored) if stored else Settings(length=5))
    return render_template("video.html", video=video, form=form)


@blueprint.get("/videos/<video>/first.jpg")
def picture(video: str) -> ResponseReturnValue:
    path = _videos().picture(video)
    return send_file(path, "image/jpeg") if path.exists() else abort(404, "There is no picture yet.")


@blueprint.get("/api/videos")
def listing() -> Json:
    return {"videos": _videos().all()}


@blueprint.get("/api/videos/<video>")
def one(video: str) -> Video:
    return _videos().one(video)


@blueprint.post("/api/videos")
def expect() -> tuple[Video, int]:
    Fields.of_request()
    given = request.get_json().get("files")
    if not isinstance(given, list) or not 0 < len(given) <= MAX_FILES:
        abort(400, f"A match may be in 1 to {MAX_FILES} files.")
    files = [_file(each) for each in given]
    return _videos().expect(files), 201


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
def receive(video: str, index: int, at: int) -> Video:
    request.max_content_length = PIECE_BYTES
    return _videos().receive(video, index, at, request.get_data())


@blueprint.post("/api/videos/<video>/start")
def start(video: str) -> Json:
    given = Fields.of_request()
    settings = Settings(**given.settings())
    _videos().start(video, settings, given.corners() if "corners" in given else None)
    return {}


@blueprint.post("/api/videos/<video>/cancel")
def cancel(video: str) -> Json:
    _videos().cancel(video)
    return {}


@blueprint.post("/api/videos/<video>/make-do")
def make_do(video: str) -> Json:
    _videos().make_do(video)
    return {}


@blueprint.delete("/api/videos/<video>")
def remove(video: str) -> Json:
    _videos().remove(video)
    return {}


@blueprint.get("/api/matches/<int:match_id>/footage")
def footage(match_id: int) -> Json:
    video = _videos().of_match(match_id)
    parts = [
        {"url": f"/matches/{match_id}/footage/{index}", "start": part.start_s, "seconds": part.seconds}
        for index, part in enumerate(_parts(match_id))
    ]
    return {"parts": parts, "problems": video["problems"] if video else []}


@blueprint.get("/matches/<int:match_id>/footage/<int:index>")
def part_file(match_id: int, index: int) -> ResponseReturnValue:
    path = _part(match_id, index).path
    return send_file(path, VIDEO_TYPES.get(path.suffix, "video/mp4"))


@blueprint.get("/matches/<int:match_id>/footage/<int:index>/<int(max=999999999):ms>.jpg")
def still(match_id: int, index: int, ms: int) -> ResponseReturnValue:
    return _videos().still(_part(match_id, index), ms / 1000), {"Content-Type": "image/jpeg"}


def _parts(match_id: int) -> list[Part]:
    video = _videos().of_match(match_id)
    return _videos().parts(video["id"]) if video else []


def _part(match_id: int, index: int) -> Part:
    parts = _parts(match_id)
    return parts[index] if index < len(parts) else abort(404, "That match has no such footage.")


def _videos() -> Videos:
    videos: Videos = current_app.extensions["videos"]
    return videos
