"""A few seconds of what was seen in footage: the sightings, and the pictures that proof may need."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from referee.formats.sightings import SightingsWriter, read_sightings
from referee.sighting import Sighting
from referee.whole_file import write_whole
from tableside.pictures.still import Still

_SIGHTINGS, _PHOTOS, _FILM = "sightings", "photos/", "film/"


@dataclass(slots=True)
class SeenPiece:
    sightings: bytes  # As in a file.
    photos: list[Still] = field(default_factory=list)  # Each event gets the one that shows it best.
    film: list[Still] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path, with_pictures: bool) -> "SeenPiece":
        with ZipFile(path) as file:
            piece = cls(file.read(_SIGHTINGS))
            for name in file.namelist() if with_pictures else ():
                if name != _SIGHTINGS and (still := Still.of(file.read(name))):
                    (piece.photos if name.startswith(_PHOTOS) else piece.film).append(still)
        return piece

    def save(self, path: Path) -> None:
        content = BytesIO()
        with ZipFile(content, "w") as file:
            file.writestr(_SIGHTINGS, self.sightings)
            for folder, stills in ((_PHOTOS, self.photos), (_FILM, self.film)):
                for number, still in enumerate(stills):
                    file.writestr(f"{folder}{number:03}.jpg", still.jpeg)
        write_whole(path, content.getvalue(), private=True)

    def seen(self, after: Sighting | None = None) -> Iterator[Sighting]:
        return read_sightings(BytesIO(self.sightings), after)

    def within(self, *spans: tuple[float, float]) -> "SeenPiece":
        """What lies from the start of any of these spans until its end."""

        def is_kept(t: float) -> bool:
            return any(first <= t < end for first, end in spans)

        return SeenPiece(
            packed(sighting for sighting in self.seen() if is_kept(sighting.t)),
            [still for still in self.photos if is_kept(still.notes.t)],
            [still for still in self.film if is_kept(still.notes.t)],
        )

    def later(self, by_s: float) -> "SeenPiece":
        if not by_s:
            return self
        return SeenPiece(
            packed(replace(sighting, t=sighting.t + by_s) for sighting in self.seen()),
            [still.later(by_s) for still in self.photos],
            [still.later(by_s) for still in self.film],
        )


def packed(sightings: Iterable[Sighting]) -> bytes:
    with closing(SightingsWriter(file := BytesIO())) as writer:
        for sighting in sightings:
            writer.write(sighting)
    return file.getvalue()
