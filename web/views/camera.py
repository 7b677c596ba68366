"""What is seen in a live frame, and in a picture that was sent for a ruling."""

from msgspec.structs import asdict

from referee.messages import Message
from referee.sighting import SURE, Lie, Sighting
from web.api.camera import SeenDieJson, SeenJson
from web.api.photo import PhotoJson, PhotoThrowJson, PhotoViewJson
from web.ports.photo import PhotoReading
from web.views.board import colours_json

_POINTS = 24
_NO_BOARD = Message(
    "photo.no_board", "No board was found in that picture. Take it from above, with the whole board in view."
)
_NO_POINTS = Message(
    "photo.no_points",
    "The board's points cannot be told apart. Uncover the board, and take the picture from above.",
)


def seen_json(sighting: Sighting, is_silent: bool) -> SeenJson:
    dice = [
        SeenDieJson(
            x=round(die.centre_px[0]),
            y=round(die.centre_px[1]),
            edge=round(die.edge_px),
            value=die.value,
            sure=bool(die.confidence >= SURE),
            lie=Lie.FLAT if is_silent else die.lie,  # "Cocked" would be a call.
        )
        for die in sighting.dice
    ]
    corners = [(round(x), round(y)) for x, y in sighting.corners] if sighting.corners else None
    return SeenJson(sighting.size_px, corners, dice)


def photo_json(reading: PhotoReading, with_view: bool) -> PhotoJson:
    report, hidden = asdict(reading.report), reading.report.hidden
    if reading.board_jpeg is None or hidden is None or len(hidden) >= _POINTS:
        error = _NO_BOARD if reading.board_jpeg is None else _NO_POINTS
        return PhotoJson(**report, file=None, error=error, code=error.code)
    if not with_view:
        return PhotoJson(**report, file=None)
    throws = {seat: PhotoThrowJson(each.verdict, each.sentence) for seat, each in reading.by_roller.items()}
    view = PhotoViewJson(reading.board_jpeg, colours_json(reading.colours), throws)
    return PhotoJson(**report, file=None, view=view)
