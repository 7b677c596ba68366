"""The files of the footage laid end to end, with each second either read or under a warning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from referee.events import Warned, WarningCode
from referee.sighting import Sighting
from tableside.videos.read.pieces import SeenPiece
from tableside.videos.read.reading import PartRead, Reading, spans_of
from tableside.videos.read.recordings import Recording


class Span(NamedTuple):
    """A stretch of one file in its own time, which holds whatever the order of the files."""

    file: int
    first: float
    end: float
    start: float  # Of the file, on the timeline that the span was taken from.


@dataclass(frozen=True, slots=True)
class Reel:
    """One file in its place."""

    index: int
    recording: Recording
    start: float
    part: PartRead  # Empty if it has not been begun.

    @property
    def is_done(self) -> bool:
        return self.part.seconds is not None or self.recording.seconds is None

    @property
    def seconds(self) -> float:
        part = self.part
        return (
            round(max(self.recording.seconds or 0, part.reached), 3) if part.seconds is None else part.seconds
        )

    @property
    def shift(self) -> float:
        """From the reading's clock to the timeline."""
        return round(self.start - self.part.began, 3)


class Timeline:
    def __init__(
        self, recordings: Sequence[Recording], sequence: Sequence[int], parts: list[PartRead]
    ) -> None:
        begun, self.seconds = {part.index: part for part in parts}, 0.0
        self.reels: list[Reel] = []
        for index in sequence:
            reel = Reel(index, recordings[index], self.seconds, begun.get(index) or PartRead(index, 0))
            self.reels.append(reel)
            self.seconds = round(self.seconds + reel.seconds, 3)
        self.is_read = all(reel.is_done for reel in self.reels)
        self.read_s = sum(reel.seconds if reel.is_done else reel.part.reached for reel in self.reels)

    def warnings(self, begin: float = 0.0, end: float = inf) -> list[Warned]:
        """What is damaged or has not been read, from `begin` until `end`."""
        found: list[Warned] = []
        for reel in self.reels:
            t, until = round(reel.start + reel.part.reached, 3), round(reel.start + reel.seconds, 3)
            if t >= end or (t < begin and until <= begin):
                continue
            t, until = max(t, begin), min(until, end)
            if not reel.is_done:
                if found and found[-1].code is WarningCode.NOT_READ and found[-1].until in (t, None):
                    t = found.pop().t or 0.0
                found.append(Warned(WarningCode.NOT_READ, until if until > t else None, t=t))
            elif reel.part.problem or reel.recording.seconds is None:
                found.append(Warned(WarningCode.DAMAGED, max(until, t), reel.recording.name, t=t))
        return found

    def spans(self, begin: float = 0.0, end: float = inf) -> list[Span]:
        """What has been read from `begin` until `end`."""
        found = []
        for reel in self.reels:
            read_s = reel.seconds if reel.is_done else reel.part.reached
            first, last = round(max(begin - reel.start, 0), 3), round(min(end - reel.start, read_s), 3)
            found += [Span(reel.index, first, last, reel.start)] if first < last else []
        return found

    def without(self, spans: Sequence[Span]) -> list[tuple[float, float]]:
        """The stretches that are left if these spans are taken out."""
        stretches, begin = [], 0.0
        for first, end in sorted((self.at(s.file, s.first), self.at(s.file, s.end)) for s in spans):
            stretches += [(begin, first)] if begin < first else []
            begin = max(begin, end)
        return (
            [*stretches, (begin, inf)] if begin < self.seconds or not (spans and self.is_read) else stretches
        )

    def at(self, file: int, seconds: float) -> float:
        """The time of that moment of a file."""
        return round(next(reel.start for reel in self.reels if reel.index == file) + seconds, 3)

    def moved(self, t: float, spans: Sequence[Span]) -> float:
        """The time here of a time on the timeline that these spans were taken from."""
        span = next((span for span in reversed(spans) if span.start <= t), spans[0] if spans else None)
        return self.at(span.file, t - span.start) if span else t

    def reel_at(self, t: float) -> Reel:
        return next(
            (reel for reel in reversed(self.reels) if reel.start <= t and reel.seconds), self.reels[0]
        )

    def real_s(self, first_t: float, last_t: float) -> float:
        """The time at the table between two moments, with any for which the camera was surely off."""
        reels = [reel for reel in self.reels if first_t < reel.start + reel.seconds and reel.start <= last_t]
        real_s = 0.0
        for before, reel in zip([None, *reels], reels, strict=False):
            real_s += (min(last_t, reel.start + reel.seconds) - max(first_t, reel.start)) * reel.part.speed
            if before and before.recording.recorded_at and reel.recording.recorded_at:
                longer_s = max(each.seconds * each.part.speed for each in (before, reel))
                real_s += max(reel.recording.recorded_at - before.recording.recorded_at - longer_s, 0)
        return real_s

    def sightings(self, reading: Reading, begin: float = 0.0, end: float = inf) -> Iterator[Sighting]:
        last = None
        for reel, number, _, _ in self._pieces(begin, end):
            shift = reel.shift
            for last in reading.piece(reel.part, number).seen(after=last):  # noqa: B020
                if begin <= (t := round(last.t + shift, 3)) < end:
                    yield replace(last, t=t) if shift else last

    def restarts(self) -> list[float]:
        """The times from which the sightings do not follow from those before."""
        times = [reel.start + t for reel in self.reels for t in reel.part.restarts]
        return sorted([*times, *(warning.until or inf for warning in self.warnings())])

    def pieces(self, reading: Reading, begin: float, end: float) -> Iterator[tuple[float, float, SeenPiece]]:
        """Each piece with its pictures, and the times at which it begins and ends."""
        for reel, number, since, until in self._pieces(begin, end):
            piece = reading.piece(reel.part, number, with_pictures=True).later(reel.shift)
            is_whole = begin <= since and until <= end
            yield max(since, begin), min(until, end), piece if is_whole else piece.within((begin, end))

    def _pieces(self, begin: float, end: float) -> Iterator[tuple[Reel, int, float, float]]:
        for reel in self.reels:
            for number, span in enumerate(spans_of(reel.part)):
                since, until = (round(reel.start + t, 3) for t in span)
                if since < end and begin < until:
                    yield reel, number, since, until
