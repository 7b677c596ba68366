"""`serve --sightings`: a file that is added to all evening, and can be read at any time."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from referee.formats.sightings import SUFFIX, SightingsWriter
from referee.messages import Message
from referee.sighting import Sighting
from tableside.commands._output import cannot_write, failure

_PIECE_S = 10.0  # Each piece is whole by itself, so a crash leaves a file that can be read and added to.

_log = logging.getLogger(__name__)


@contextmanager
def keeping(path: Path | None) -> Iterator[Callable[[Sighting], None] | None]:
    """Ends the command at once if the file cannot be written. A disk that fills later only warns."""
    if path is None:
        yield None
        return
    if path.suffix.lower() != SUFFIX:
        raise failure(
            Message(
                "serve.sightings_name",
                "cannot keep sightings in {path}: end its name in {ending}",
                path=str(path),
                ending=SUFFIX,
            )
        )
    try:
        path.open("ab").close()
    except OSError as error:
        raise cannot_write(path, error) from None
    appender = _SightingsAppender(path)
    try:
        yield appender.write
    finally:
        appender.flush()


class _SightingsAppender:
    def __init__(self, path: Path) -> None:
        self._path: Path | None = path
        self._piece: tuple[float, BytesIO, SightingsWriter] | None = None

    def write(self, sighting: Sighting) -> None:
        if self._piece and not 0 <= sighting.t - self._piece[0] < _PIECE_S:
            self.flush()
        if self._piece is None:
            self._piece = (sighting.t, file := BytesIO(), SightingsWriter(file))
        self._piece[2].write(sighting)

    def flush(self) -> None:
        piece, self._piece = self._piece, None
        if piece and self._path:
            piece[2].close()
            try:
                with self._path.open("ab") as file:
                    file.write(piece[1].getvalue())
            except OSError as error:
                _log.warning("Warning: no more sightings are kept in %s: %s", self._path, error.strerror)
                self._path = None
