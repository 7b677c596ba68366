"""A position from a picture, for the ruling page. The reading is done elsewhere, and passed in."""

import base64

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import asdict
from werkzeug.exceptions import RequestEntityTooLarge

from referee.rules.house_rules import TRADITIONAL
from web import silence
from web.context import services
from web.views.board import Json

blueprint = Blueprint("photo", __name__)

_MOST_BYTES = 20_000_000
_POINTS = 24
_NO_BOARD = "No board was found in that picture. Take it from above, with the whole board in view."
_NO_POINTS = "The board's points cannot be told apart. Uncover the board, and take the picture from above."


@blueprint.post("/api/photo")
def read() -> ResponseReturnValue:
    """With `?view`, the answer also holds what the page draws."""
    reader, match = services().read_photo, services().table.now.match
    silence.require_rulings(match)  # The verdict on the dice is one.
    request.max_content_length = _MOST_BYTES
    try:
        picture = request.get_data(cache=False)
    except RequestEntityTooLarge:
        return {
            "error": f"The picture is over the limit of {_MOST_BYTES // 10**6} MB: send a smaller one."
        }, 413
    reading = reader(picture, match.settings.rules if match else TRADITIONAL)
    answer: Json = {"file": None, **asdict(reading.report)}
    if reading.board_jpeg is None:
        return answer | {"error": _NO_BOARD}, 422
    if answer["hidden"] is None or len(answer["hidden"]) >= _POINTS:
        return answer | {"error": _NO_POINTS}, 422
    if "view" in request.args:
        seen = reading.colours
        answer["view"] = {
            "picture": base64.b64encode(reading.board_jpeg).decode(),
            "colours": seen
            and {"felt": seen.felt, "points": seen.points, "checkers": [seen.light, seen.dark]},
            "throws": {
                seat: {"verdict": report.verdict, "sentence": report.sentence}
                for seat, report in reading.by_roller.items()
            },
        }
    return answer
