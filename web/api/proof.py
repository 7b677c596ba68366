"""A match's marked pictures."""

from msgspec import Struct

from referee.messages import Message
from web.api.common import Words


class ShotJson(Struct):
    """`t` is on the camera's clock, and `at` in seconds since 1970."""

    caption: Words
    jpeg: bytes
    t: float | None
    at: float | None


class PicturesJson(Struct):
    pictures: list[ShotJson]


class EntryPicturesJson(PicturesJson):
    has_film: bool
    has_page: bool


class CallPicturesJson(EntryPicturesJson):
    """`entry` is the key of the turn or throw that is called. A remark has none."""

    entry: str | None


class MomentJson(Struct):
    t: float | None
    what: Message


class FilmJson(PicturesJson):
    moments: list[MomentJson]


class SizeJson(Struct):
    bytes: int
