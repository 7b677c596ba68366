"""What a picture that was sent for a ruling shows."""

from msgspec import UNSET, Struct, UnsetType

from referee.messages import Message
from referee.rules.throws import Verdict
from referee.sighting import Seat
from web.api.board import ColoursJson
from web.ports.photo import PhotoReport


class PhotoThrowJson(Struct):
    verdict: Verdict | None
    sentence: Message


class PhotoViewJson(Struct):
    """The board as if from above, and the verdict had either player thrown."""

    picture: bytes
    colours: ColoursJson | None
    throws: dict[Seat, PhotoThrowJson]


class PhotoJson(PhotoReport, frozen=True):
    """A picture that shows no position gets 422, with `error` and `code` beside the other keys."""

    file: None
    view: PhotoViewJson | UnsetType = UNSET
    error: Message | UnsetType = UNSET
    code: str | UnsetType = UNSET
