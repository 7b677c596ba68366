"""A video played at the live table. No match is given the same part of it twice, even after a restart."""

from pathlib import Path

from tableside.live.saved_state import SavedState
from vision.sources import Footage
from web.ports.table import Snapshot

_ALL = 1e9  # Seconds; JSON has no infinity.


class VideoFile:
    def __init__(self, path: str, saved: SavedState) -> None:
        self._path, self._saved = path, saved
        self._name = f"{Path(path).name}, {Path(path).stat().st_size} bytes"
        self._noted: object = None

    def open(self, match_id: int | None) -> Footage:
        return Footage([self._path], paced=True, start_s=self._watched.get(str(match_id), 0.0))

    def note(self, now: Snapshot, t: float | None) -> None:
        """Saves that the match was followed up to `t`, or else to the end, if its record has changed."""
        if now.match and now.match.events and (now.match is not self._noted or t is None):
            self._noted = now.match
            watched = self._watched | {str(now.match_id): _ALL if t is None else t}
            self._saved.update(video=self._name, watched=watched)

    @property
    def _watched(self) -> dict[str, float]:
        return dict(self._saved.now.watched or {}) if self._saved.now.video == self._name else {}
