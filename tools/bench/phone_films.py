"""Films as the JPEGs that a phone would send, and the record that each gets at a table alone."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cv2

from referee.events import Settings
from referee.formats.transcript import transcript
from referee.record.match import Match
from referee.rules.house_rules import PRESETS
from referee.store.store import Store
from tableside.app import SAMPLES
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from vision.sources import Footage, Frame, decode_photo, encode_jpeg
from vision.watcher import Watcher

FPS = 10  # As the camera's page sends them, and as the films were made.
LEAD_IN, HELD = 3 * FPS, 4 * FPS  # Frames of an unchanging picture before a match is started, and after it.
_QUALITY = 85

Record = list[tuple[object, ...]]


@dataclass(frozen=True, slots=True)
class PhoneFilm:
    """Its frames are files, so that an evening's worth takes no memory."""

    name: str
    folder: Path
    frames: int
    preset: str
    length: int
    rolls: list[tuple[float, list[int]]]  # When each came to rest, where the film's truth says.

    def jpeg(self, index: int, shown: int) -> bytes:
        """The first picture before the film begins, and the last of the `shown` after that many."""
        return (self.folder / f"{min(max(index, 0), shown - 1)}.jpg").read_bytes()


def phone_films(
    data: Path, folder: Path, count: int, most_frames: int, width_px: int | None
) -> list[PhoneFilm]:
    """One for each table: the reference films and the demo, and then the same from the other end."""
    paths = [*sorted(data.glob("games/*.mp4")), *sorted(data.glob("habits/*.mp4")), SAMPLES / "demo.mp4"]
    views = [(path, is_turned) for is_turned in (False, True) for path in paths][:count]
    films = [_prepared(*view, folder, most_frames, width_px) for view in views]
    return [films[number % len(films)] for number in range(count)]


def _prepared(path: Path, is_turned: bool, folder: Path, most_frames: int, width_px: int | None) -> PhoneFilm:
    name, frames = path.stem + (" turned" if is_turned else ""), 0
    (folder / name).mkdir()
    with Footage([path], most_fps=FPS) as footage:
        for _, image in islice(footage, most_frames):
            scale = (width_px or image.shape[1]) / image.shape[1]
            sized = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
            sent = cv2.rotate(sized, cv2.ROTATE_180) if is_turned else sized
            (folder / name / f"{frames}.jpg").write_bytes(encode_jpeg(sent, max(sent.shape), _QUALITY))
            frames += 1
    truth = json.loads(known.read_bytes()) if (known := path.with_suffix(".json")).exists() else {}
    flags = dict(flag.removeprefix("--").split("=") for flag in truth.get("flags", ()))
    rolls = [(turn["t_settled"], sorted(turn["dice"])) for turn in truth.get("turns", ())]
    return PhoneFilm(
        name, folder / name, frames, flags.get("rules", "traditional"), int(flags.get("length", 5)), rolls
    )


def record_alone(film: PhoneFilm, shown: int) -> Record:
    """What a table makes of the first `shown` frames, if it has the computer to itself and misses none."""
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        table = LiveTable(StoredMatches(store), Watcher())
        match_id = table.matches.keep(Match(Settings(length=film.length, rules=PRESETS[film.preset])))
        for index in range(-LEAD_IN, shown + HELD):
            if index == 0:
                table.seat(match_id)
            table.see(Frame((LEAD_IN + index) / FPS, decode_photo(film.jpeg(index, shown))))
        return record_of(store.load(match_id))


def record_of(match: Match) -> Record:
    """Its turns, cube actions, results, calls, questions and warnings, without their times."""

    def without_times(entries: list[dict[str, Any]]) -> Iterator[tuple[object, ...]]:
        return (tuple(value for key, value in each.items() if key not in ("t", "until")) for each in entries)

    whole = transcript(match)
    lists = [
        each for game in whole["games"] for each in (game["turns"], game["cube"], [game["result"] or {}])
    ]
    lists += [whole[key] for key in ("invalid_rolls", "illegal_plays", "questions", "warnings")]
    return [line for entries in lists for line in without_times(entries)]
