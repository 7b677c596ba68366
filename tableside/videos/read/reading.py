"""Reads footage once, into sightings and pictures. It knows no names, length or rules."""

import shutil
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf
from pathlib import Path

import msgspec
from cv2.typing import MatLike

from referee.messages import Message
from referee.sighting import Sighting
from tableside.live.table import FrameReader
from tableside.pictures.frame_buffer import FrameBuffer
from tableside.pictures.still import Still
from tableside.videos.read.checkpoint import load_checkpoint, save_checkpoint
from tableside.videos.read.notes import read_note, write_note
from tableside.videos.read.pieces import SeenPiece, packed
from tableside.videos.read.recordings import Recording, as_named, saved_sightings
from vision.sources import Footage, SourceError
from vision.watcher import ENOUGH_FPS

_PIECE_S, _SAVED_PIECE_S = 10.0, 120.0  # Of video, and of saved sightings.
_CHECKPOINT_EVERY_S = 10.0  # Of work. So much is done twice after a stop.
_EXACTLY_S = 1e-6
_RESTART_S = 2.0  # Is left where the clock of saved sightings starts again.
_PHOTOS_TAKEN = 2  # For each that an event is given.

# A frame's time in its file, and its picture or else what was seen in it.
_Shown = tuple[float, MatLike | Sighting]


class PartRead(msgspec.Struct):
    """How far one file has been read. Its times are the file's own."""

    index: int
    began: float  # On the reading's clock, which its pieces keep.
    reached: float = 0.0
    seconds: float | None = None  # What it takes of the match's time, once it is done with.
    problem: Message | None = None
    pieces: list[float] = msgspec.field(default_factory=list)  # Where each begins.
    restarts: list[float] = msgspec.field(default_factory=list)  # Frames that do not follow from the last.
    speed: float = 1.0
    has_gaps: bool = False
    skips_until_s: float | None = None


@dataclass(slots=True)
class _ReaderState:
    watcher: FrameReader
    parts: list[PartRead]
    frames: FrameBuffer = field(default_factory=lambda: FrameBuffer(most_waiting=1))


class Reading:
    """A folder of pieces, with a note of how far they go. Whenever the work stops, the two agree."""

    def __init__(self, path: Path) -> None:
        self.path, self._noted_s, self._saved_at = path, 0.0, -inf
        self._progress, self._checkpoint = path / "progress.json", path / "checkpoint"

    def parts(self) -> list[PartRead]:
        """The files that have been begun, in the order of reading."""
        return read_note(self._progress, list[PartRead]) or []

    def piece(self, part: PartRead, number: int, with_pictures: bool = False) -> SeenPiece:
        return SeenPiece.load(self._piece_path(part, number), with_pictures)

    def erase(self, index: int, first: float, end: float) -> None:
        """Remove all that was seen in that span of a file."""
        for part in (part for part in self.parts() if part.index == index):
            around = (-inf, round(part.began + first, 3)), (round(part.began + end, 3), inf)
            for number, (since, until) in enumerate(spans_of(part)):
                if until <= first or end <= since or not (path := self._piece_path(part, number)).exists():
                    continue
                piece = self.piece(part, number, with_pictures=True)
                if first <= since and until <= end:
                    self._forget_state()
                    path.unlink()
                elif (rest := piece.within(*around)).sightings != piece.within((-inf, inf)).sightings:
                    self._forget_state()
                    rest.save(path)

    def discard(self, but: Collection[int] = ()) -> None:
        """Forget it all, `but` for how long those files were, which are no longer there to read."""
        kept = [msgspec.structs.replace(part, pieces=[]) for part in self.parts() if part.index in but]
        self._checkpoint.unlink(missing_ok=True)
        self._progress.unlink(missing_ok=True)
        shutil.rmtree(self.path, ignore_errors=True)
        if kept:
            self.path.mkdir(mode=0o700, exist_ok=True)
            write_note(self._progress, kept)

    def read(
        self,
        recordings: Sequence[Recording],
        sequence: Sequence[int],
        watcher: FrameReader,
        is_time_lapse: bool | None = None,
        on_progress: Callable[[float], object] = float,
    ) -> None:
        """Read what is still unread, in that order. `watcher` is a new one. Raises OSError."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        state = load_checkpoint(self._checkpoint, _ReaderState) or _ReaderState(watcher, self.parts())
        self._noted_s, self._saved_at = _read_s(self.parts()), -inf
        self._note(state)
        done = [part.index for part in state.parts if part.seconds is not None]
        # Files that were begun keep their turn, or their pieces would be on another clock than is noted.
        turns = dict.fromkeys([*(part.index for part in self.parts()), *sequence])
        left = [index for index in turns if index not in done and recordings[index].seconds is not None]
        for index in left:
            if not state.parts or state.parts[-1].index != index:
                state.parts.append(PartRead(index, round(sum(part.seconds or 0 for part in state.parts), 3)))
            for _ in self._read_part(state, recordings[index], is_time_lapse, index == left[-1]):
                self._note(state)
                on_progress(_read_s(state.parts))
        write_note(self._progress, state.parts)
        self._forget_state()

    def _read_part(
        self, state: _ReaderState, recording: Recording, is_time_lapse: bool | None, is_last: bool
    ) -> Iterator[None]:
        """Yields after each piece, when `state` is as it must be before the next frame."""
        part, watcher, taken = state.parts[-1], state.watcher, _PieceTaker(state)
        piece_s = _PIECE_S if recording.has_pictures else _SAVED_PIECE_S
        last_t, interval_s, image = part.reached, 0.0, None
        try:
            for t, shown in _frames(recording, part, watcher, is_time_lapse):
                if taken.sightings and (t - part.reached) * part.speed >= piece_s:
                    self._keep(part, taken, t)
                    taken = _PieceTaker(state)
                    yield
                if isinstance(shown, Sighting):
                    taken.sightings.append(replace(shown, t=part.began + t))
                else:
                    taken.see(watcher.look(image := shown, part.began + t), shown)
                interval_s, last_t = t - last_t or interval_s, t
        except SourceError as error:
            part.problem = as_named(error.message, recording.name)
        if is_last and image is not None and (sighting := watcher.last_look(image)):
            taken.see(sighting, image)
        if taken.sightings:
            self._keep(part, taken, last_t + (interval_s or 1 / ENOUGH_FPS))
        part.seconds = round(max(part.reached, (recording.seconds or 0) if part.problem else 0), 3)
        yield

    def _keep(self, part: PartRead, taken: "_PieceTaker", until: float) -> None:
        piece = SeenPiece(packed(taken.sightings), taken.photos, taken.film)
        piece.save(self._piece_path(part, len(part.pieces)))
        part.pieces.append(part.reached)
        part.reached = until

    def _note(self, state: _ReaderState) -> None:
        """What is read again after a stop gives the same pieces, so the note never goes back."""
        if _read_s(state.parts) >= self._noted_s:
            write_note(self._progress, state.parts)
        if time.monotonic() - self._saved_at >= _CHECKPOINT_EVERY_S:
            save_checkpoint(self._checkpoint, state)
            self._saved_at = time.monotonic()

    def _forget_state(self) -> None:
        """Remove the checkpoint, which holds pictures too, and any file that a stop left half written."""
        for path in (self._checkpoint, *self.path.glob(".*")):
            path.unlink(missing_ok=True)

    def _piece_path(self, part: PartRead, number: int) -> Path:
        return self.path / f"{part.index}-{number:05}.zip"


class _PieceTaker:
    def __init__(self, state: _ReaderState) -> None:
        self._watcher, self._frames = state.watcher, state.frames
        self.sightings: list[Sighting] = []
        self.photos: list[Still] = []
        self.film: list[Still] = []

    def see(self, sighting: Sighting, image: MatLike) -> None:
        frames, last_photo = self._frames, self._frames.newest
        self.sightings.append(sighting)
        if still := frames.see(image, sighting, self._watcher.places() if sighting.corners else None, None):
            self.film.append(still)
        if (photo := frames.newest) and photo is not last_photo:
            self.photos.append(photo)
            frames.spend(len(photo.jpeg) // _PHOTOS_TAKEN)


def spans_of(part: PartRead) -> list[tuple[float, float]]:
    """Where each of its pieces begins and ends."""
    return list(pairwise(round(t, 3) for t in (*part.pieces, part.reached)))


def _read_s(parts: list[PartRead]) -> float:
    return sum(part.reached if part.seconds is None else part.seconds for part in parts)


def _frames(
    recording: Recording, part: PartRead, watcher: FrameReader, is_time_lapse: bool | None
) -> Iterator[_Shown]:
    """The file from where its reading has got to. Raises SourceError where it breaks off."""
    start_s = max(part.reached - _EXACTLY_S, 0)
    if recording.has_pictures:
        is_time_lapse = part.speed > 1 if part.pieces else is_time_lapse
        footage = Footage(
            [recording.path], False, ENOUGH_FPS, start_s, is_time_lapse, part.has_gaps, part.skips_until_s
        )
        part.speed = watcher.speed = footage.speed
        for frame in footage:
            part.has_gaps, part.skips_until_s = footage.has_gaps, footage.skips_until_s
            yield frame
        return
    last_t = shift = 0.0
    for sighting in saved_sightings(recording.path):
        if sighting.t + shift < last_t:
            shift = last_t + _RESTART_S - sighting.t
            part.restarts = sorted({*part.restarts, last_t + _RESTART_S})
        if (last_t := sighting.t + shift) >= start_s:
            part.speed = sighting.speed
            yield last_t, sighting
