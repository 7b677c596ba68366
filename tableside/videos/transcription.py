"""Footage that `tableside transcribe` reads where it lies. Its reading lasts until its matches are stored."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import Self

from filelock import FileLock

from referee.events import Settings
from referee.sighting import Corners, Sighting
from referee.store.store import Rewritten, Store, StoreError
from tableside.live.table import FrameReader
from tableside.videos.read.reading import Reading
from tableside.videos.read.recordings import Recording
from tableside.videos.read.timeline import Timeline
from tableside.videos.record.filing import file_pictures
from tableside.videos.record.splitting import FollowedMatch, Splitter, next_settings

_GIVEN_UP_S = 7 * 24 * 3600  # A reading that nobody has gone on with for so long is removed.

_log = logging.getLogger(__name__)


class Transcription:
    """The same files, read in the same way, go on from where they were left, in one command at a time."""

    def __init__(
        self, data: Path, recordings: Sequence[Recording], corners: Corners | None, is_time_lapse: bool | None
    ) -> None:
        self._folder, self._recordings, self._is_time_lapse = data / "readings", recordings, is_time_lapse
        files = [(each.name, each.seconds is not None and _identity(each.path)) for each in recordings]
        name = sha256(ascii((files, corners, is_time_lapse)).encode()).hexdigest()[:16]
        self._reading, self._lock = Reading(self._folder / name), FileLock(self._folder / f"{name}.lock")

    def __enter__(self) -> Self:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        for path in self._folder.iterdir():
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _GIVEN_UP_S:
                    Reading(path).discard() if path.is_dir() else path.unlink()
        self._lock.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    @property
    def _timeline(self) -> Timeline:
        return Timeline(self._recordings, range(len(self._recordings)), self._reading.parts())

    def read(self, watcher: FrameReader, on_progress: Callable[[float], object]) -> Timeline:
        sequence = range(len(self._recordings))
        self._reading.read(self._recordings, sequence, watcher, self._is_time_lapse, on_progress)
        return self._timeline

    def sightings(self) -> Iterator[Sighting]:
        return self._timeline.sightings(self._reading)

    def last_sighting(self) -> Sighting:
        return next(iter(deque(self.sightings(), maxlen=1)), Sighting(0.0))

    def split(self, settings: Settings, is_one_match: bool) -> list[FollowedMatch]:
        """At least one match, which has no game if none was seen."""
        splitter = Splitter(self._reading, self._timeline, lambda _: False if is_one_match else None)
        found = splitter.split(0.0, inf, lambda t: settings if t is None else next_settings(settings))
        return [each for each in found if each.match.games] or found[:1]

    def store(self, store: Store, matches: Sequence[FollowedMatch]) -> list[int]:
        """The records are stored all or none. Pictures for which there is no room are left out."""
        ids = store.rewrite([Rewritten(None, each.match, {}) for each in matches], (), {})
        try:
            for match_id, each in zip(ids, matches, strict=True):
                file_pictures(store, match_id, each, self._reading, self._timeline)
        except StoreError as error:
            _log.warning("Warning: not all pictures could be kept: %s", error)
        return ids

    def discard(self) -> None:
        self._reading.discard()


def _identity(path: Path) -> tuple[str, int, int]:
    return str(path.resolve()), (stat := path.stat()).st_size, stat.st_mtime_ns
