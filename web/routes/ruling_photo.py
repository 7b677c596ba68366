"""A position from a picture, for the ruling page. The reading is done elsewhere, and passed in."""

from typing import Annotated

from flask import Blueprint, Response, jsonify, request
from msgspec import UNSET
from werkzeug.exceptions import RequestEntityTooLarge

from referee.messages import Message
from referee.rules.house_rules import TRADITIONAL
from web import silence
from web.api.body import SizeLimit
from web.api.common import ErrorJson
from web.api.photo import PhotoJson
from web.context import services
from web.routes.json_route import json_route
from web.views.camera import photo_json

blueprint = Blueprint("photo", __name__)

_MOST_MB = 20


@blueprint.post("/api/photo")
@json_route
def read(body: Annotated[bytes, SizeLimit(_MOST_MB * 10**6)]) -> tuple[PhotoJson, int]:
    """With `?view`, the answer also holds what the page draws."""
    match = services().table.now.match
    silence.require_rulings(match)  # The verdict on the dice is one.
    reading = services().read_photo(body, match.settings.rules if match else TRADITIONAL)
    answer = photo_json(reading, "view" in request.args)
    return answer, 200 if answer.error is UNSET else 422


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_: RequestEntityTooLarge) -> tuple[Response, int]:
    message = Message(
        "photo.over_limit", "The picture is over the limit of {most} MB: send a smaller one.", most=_MOST_MB
    )
    return jsonify(ErrorJson(message, message.code)), 413
