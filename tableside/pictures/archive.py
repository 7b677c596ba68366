"""What is kept with a match beside its record: its film of small pictures, and its sightings."""

import logging
import threading
from io import BytesIO
from math import inf
from zipfile import BadZipFile, ZipFile

from referee.formats.sightings import SightingsWriter
from referee.sighting import Sighting
from referee.store.store import PICTURES, Store, StoreError
from tableside.pictures.still import Still

SIGHTINGS = "sightings/"
_PIECE_S = 30.0  # So much is written at once, and so much is lost if the power fails.

_log = logging.getLogger(__name__)


class PictureArchive:
    """Each piece is an attachment named for its first and last moments. Any thread may call it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = threading.RLock()
        self._pieces: dict[int, _ArchivePiece] = {}  # Those in progress, by match.
        self._has_warned = False

    def add(self, match_id: int, sighting: Sighting, still: Still | None, is_followed: bool = True) -> None:
        with self._lock:
            piece = self._pieces.get(match_id)
            if piece is None or not piece.last_t <= sighting.t < piece.first_t + _PIECE_S:
                self.flush(match_id)
                piece = self._pieces[match_id] = _ArchivePiece(sighting.t)
            piece.last_t = sighting.t
            if is_followed:
                piece.writer.write(sighting)
            if still:
                piece.stills.append(still)

    def flush(self, match_id: int) -> None:
        """Writes the match's piece in progress. If the disk is full it is dropped, with one warning."""
        with self._lock:
            if (piece := self._pieces.pop(match_id, None)) is None:
                return
            try:
                self._store.attach_all(match_id, piece.attachments())
            except StoreError as error:
                if not self._has_warned:
                    _log.warning("Warning: turns cannot be kept for playing back: %s", error)
                self._has_warned = True

    def forget(self, match_id: int) -> None:
        with self._lock:
            self._pieces.pop(match_id, None)

    def last_t(self, match_id: int) -> float:
        return max((_span(name)[1] for name in self._store.attachments(match_id, SIGHTINGS)), default=-inf)

    def film(self, match_id: int, first_t: float, last_t: float) -> list[Still]:
        with self._lock:
            names, piece = self._store.attachments(match_id, PICTURES), self._pieces.get(match_id)
            unwritten = list(piece.stills) if piece else []
        stills = []
        for name in names:
            if _span(name)[0] <= last_t + 0.01 and first_t - 0.01 <= _span(name)[1]:
                stills += _unpacked(self._store.attachment(match_id, name))
        return [still for still in stills + unwritten if first_t <= still.notes.t <= last_t]

    def sightings(self, match_id: int) -> bytes:
        """A file of sightings, which may be made by joining others."""
        self.flush(match_id)
        names = self._store.attachments(match_id, SIGHTINGS)
        return b"".join(self._store.attachment(match_id, name) or b"" for name in names)


class _ArchivePiece:
    def __init__(self, t: float) -> None:
        self.first_t = self.last_t = t
        self.stills: list[Still] = []
        self._file = BytesIO()
        self.writer = SightingsWriter(self._file)

    def attachments(self) -> dict[str, bytes]:
        self.writer.close()
        return piece_attachments(self.first_t, self.last_t, self._file.getvalue(), self.stills)


def piece_attachments(first_t: float, last_t: float, sightings: bytes, film: list[Still]) -> dict[str, bytes]:
    """A stretch of a match's sightings and film, by the names that they are stored under."""
    span, file = f"{first_t:012.3f}-{last_t:012.3f}", BytesIO()
    with ZipFile(file, "w") as pictures:
        for number, still in enumerate(film):
            pictures.writestr(f"{number:03}.jpg", still.jpeg)
    return {SIGHTINGS + span: sightings} | ({PICTURES + span: file.getvalue()} if film else {})


def _span(name: str) -> tuple[float, float]:
    first, _, last = name.partition("/")[2].partition("-")
    return float(first), float(last)


def _unpacked(piece: bytes | None) -> list[Still]:
    try:
        with ZipFile(BytesIO(piece or b"")) as pictures:
            return [still for name in pictures.namelist() if (still := Still.of(pictures.read(name)))]
    except BadZipFile:  # Cleared meanwhile, or damaged; the rest of the film still plays.
        return []
