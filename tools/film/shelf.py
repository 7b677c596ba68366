"""A folder of filmed games, each rendered once, and read once by each version of vision."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec

import vision
from referee.formats.sightings import SUFFIX, SightingsWriter, read_sightings
from referee.record.event_json import to_json
from referee.sighting import Sighting
from referee.whole_file import replacing, write_whole
from tools.film import club_game, scripts
from tools.film.truth import FilmTruth
from vision.sources import Footage
from vision.watcher import Watcher

_FPS = 5


class ShelvedFilm:
    """One game. Whatever is asked for and is not in the folder yet is made first."""

    def __init__(self, folder: Path, seed: int, any_make: bool) -> None:
        self._seed, self._any_make = seed, any_make
        self._stem = folder / f"{'any' if any_make else 'club'}-{seed}"
        self._video, self._truth = (self._stem.with_suffix(suffix) for suffix in (".mp4", ".json"))

    def truth(self) -> FilmTruth:
        self._render()
        return msgspec.json.decode(self._truth.read_bytes(), type=FilmTruth)

    def sightings(self, any_version: bool = False) -> list[Sighting]:
        """What today's vision sees in it. With `any_version`, the last reading that was made will do."""
        self._render()
        path = self._stem.with_suffix(f".{_vision_version()}{SUFFIX}")
        if any_version and not path.exists():
            readings = self._stem.parent.glob(f"{self._stem.name}.*{SUFFIX}")
            path = max(readings, key=lambda each: each.stat().st_mtime, default=path)
        if not path.exists():
            self._read_into(path)
        with path.open("rb") as file:
            return list(read_sightings(file))

    def _render(self) -> None:
        if self._truth.exists():  # It is written last, so a film that was cut short is made again.
            return
        self._stem.parent.mkdir(parents=True, exist_ok=True)
        size = (720, 1280) if self._seed % 4 == 3 else (1280, 720)
        take = scripts.film(
            club_game.whole_game, self._video, self._seed, size, _FPS, anywhere=True, any_make=self._any_make
        )
        settings, events = to_json(take.match.settings), [*map(to_json, take.match.events)]
        truth = FilmTruth(settings, events, take.invalid_t, take.illegal_t, take.players.tableaux)
        write_whole(self._truth, msgspec.json.encode(truth))

    def _read_into(self, path: Path) -> None:
        with replacing(path) as draft, draft.open("wb") as file:
            watcher, writer = Watcher(), SightingsWriter(file)
            for t, image in Footage([self._video]):
                writer.write(watcher.look(image, t))
            if last := watcher.last_look(image):
                writer.write(last)
            writer.close()


@cache
def _vision_version() -> str:
    """A checksum of vision's code and nets."""
    digest = hashlib.sha256()
    for path in sorted(Path(vision.__file__).parent.rglob("*")):
        if path.suffix in (".py", ".onnx", ".json"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]
