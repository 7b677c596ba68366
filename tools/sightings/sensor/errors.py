"""What vision reported of each piece in some films, kept so that it can be played back over any game.

A *stay* is the time for which a piece, or a point's count, is truly unchanged. It is a list of *spells*,
each with one likeliest reading. Only time in plain view counts, and None is a piece not reported.
"""

import gzip
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from referee.sighting import Lie, Xy

FILE = Path(__file__).with_name("errors.json.gz")


class DieLook(Struct, array_like=True):
    faces: tuple[float, ...]
    lies: dict[Lie, float]
    presence: float


class CubeLook(Struct, array_like=True):
    elsewhere: Xy | None  # Where something else was taken for it.
    number: int | None
    confidence: float


class PointStay(Struct, array_like=True):
    """Counts are positive for the colour that stands there, or that last did."""

    place: int
    count: int
    spells: list[tuple[float, dict[int, float] | None]]  # Seconds, and the reading.


class DieStay(Struct, array_like=True):
    value: int
    lie: Lie
    spells: list[tuple[float, DieLook | None]]


class CubeStay(Struct, array_like=True):
    number: int  # 1 before any double.
    spells: list[tuple[float, CubeLook | None]]


class Phantom(Struct, array_like=True):
    """Something that was reported as a die."""

    t: float
    until: float
    place: Xy
    look: DieLook


class BoardErrors(Struct):
    """All that was read in one film."""

    seed: int
    seconds: float
    points: list[PointStay]
    dice: list[DieStay]
    cubes: list[CubeStay]
    phantoms: list[Phantom]


@cache
def measured_boards() -> list[BoardErrors]:
    return msgspec.json.decode(gzip.decompress(FILE.read_bytes()), type=list[BoardErrors])


def save(boards: list[BoardErrors]) -> None:
    FILE.write_bytes(gzip.compress(msgspec.json.encode(boards), mtime=0))
