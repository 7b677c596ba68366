"""Reading the pictures that players send to the dashboard. None of them is kept."""

from concurrent.futures import ThreadPoolExecutor
from threading import Lock

from referee.messages import Message
from referee.rules.house_rules import HouseRules
from referee.sighting import Seat, Sighting
from tableside.photo.memory import give_back_memory
from tableside.photo.report import report_on
from vision.native import MissingRuntimeError
from vision.photo import read_photo, straightened
from vision.sources import decode_photo, encode_jpeg
from web.ports.errors import ConflictError
from web.ports.photo import PhotoReading

_PATIENCE_S = 5
# Unpacked, a phone's picture takes hundreds of megabytes; and the table needs a core.
_ONE_AT_A_TIME = Lock()
# Always on one thread, since allocators keep memory for each thread that has used it.
_READER = ThreadPoolExecutor(1, "photo")


def read_sent_photo(data: bytes, rules: HouseRules) -> PhotoReading:
    if not _ONE_AT_A_TIME.acquire(timeout=_PATIENCE_S):
        raise ConflictError(Message("photo.busy", "other pictures are being read: try again in a moment"))
    try:
        sighting, board = _READER.submit(_read, data).result()
    except MissingRuntimeError as error:
        raise ConflictError(error.message) from None
    finally:
        give_back_memory()
        _ONE_AT_A_TIME.release()
    by_roller = {seat: report_on(sighting, seat, rules=rules) for seat in Seat}
    return PhotoReading(report_on(sighting, rules=rules), by_roller, board, sighting.colours)


def _read(data: bytes) -> tuple[Sighting, bytes | None]:
    """What the picture shows, and its board straightened as a JPEG."""
    image = decode_photo(data)
    sighting = read_photo(image)
    return sighting, sighting.corners and encode_jpeg(straightened(image, sighting.corners), quality=88)
