"""Sightings in a file: gzipped lines of JSON, each with what changed since the line before.

docs/decoder.md gives the form. A file may be added to: each run begins with a heading of its own.
"""

import gzip
import json
import math
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BufferedWriter
from typing import IO, Any

from referee.messages import InputError
from referee.sighting import Advice, Checkers, Colours, Counts, DieSighting, Lie, Seat, Sighting

SUFFIX = ".sightings"
VERSION = 1
_HEADING = "tableside_sightings"
_LONGEST_LINE = 100_000  # Bytes; a busy frame takes 2,000.
_PLACES = 26  # The slots, then the light and the dark bar.
_MOST_ON_A_POINT = 30


class SightingsError(InputError):
    """A file of sightings that cannot be read, or not to its end."""


class SightingsWriter:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = BufferedWriter(gzip.GzipFile("", "wb", 6, file, mtime=0))
        self._last = Sighting(0.0)
        self._line({_HEADING: VERSION})

    def write(self, sighting: Sighting) -> None:
        last, self._last = self._last, sighting
        line: dict[str, Any] = {"t": round(sighting.t, 3)}
        for name, (to_json, _) in _FIELDS.items():
            if (value := getattr(sighting, name)) != getattr(last, name):
                line[name] = None if value is None else to_json(value)
        if sighting.checkers is not last.checkers:
            pairs = enumerate(zip(_places(last.checkers), _places(sighting.checkers), strict=True))
            changed = {place: new and _chances(new) for place, (old, new) in pairs if new != old}
            line["checkers"] = changed if sighting.checkers else None
        self._line(line)

    def close(self) -> None:
        """Leaves open the file that it was given."""
        self._file.close()

    def _line(self, line: dict[str, Any]) -> None:
        self._file.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")


def read_sightings(file: IO[bytes]) -> Iterator[Sighting]:
    """Raises SightingsError at the first fault, having given all that came before it."""
    sighting: Sighting | None = None
    try:
        with gzip.GzipFile(fileobj=file) as lines:
            while text := lines.readline(_LONGEST_LINE):
                line = json.loads(text, parse_constant=int)
                if _HEADING in line:
                    if line[_HEADING] != VERSION:
                        raise SightingsError("these sightings are from a newer Tableside")
                    sighting = Sighting(0.0)
                elif sighting is None:
                    break
                else:
                    yield (sighting := _changed(sighting, line))
    except SightingsError:
        raise
    except (
        OSError,
        EOFError,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ):
        if sighting:
            raise SightingsError(f"the sightings are cut short or damaged at {sighting.t:.1f} s") from None
    if sighting is None:
        raise SightingsError("not a file of sightings")


def _changed(sighting: Sighting, line: dict[str, Any]) -> Sighting:
    changes: dict[str, Any] = {"t": _number(line["t"])}
    for name in line.keys() & _FIELDS.keys():
        changes[name] = None if line[name] is None and name in _OPTIONAL else _FIELDS[name][1](line[name])
    if line.get("checkers") is not None:
        places = list(_places(sighting.checkers))
        for place, counts in line["checkers"].items():
            places[int(place)] = None if counts is None else _counts(counts)
        changes["checkers"] = Checkers(tuple(places[:24]), *places[24:])
    elif "checkers" in line:
        changes["checkers"] = None
    return replace(sighting, **changes)


def _places(checkers: Checkers | None) -> tuple[Counts | None, ...]:
    return (*checkers.slots, checkers.bar_light, checkers.bar_dark) if checkers else (None,) * _PLACES


def _chances(chances: Any) -> dict[Any, float]:
    return {key: rounded for key, chance in chances.items() if (rounded := round(chance, 5))}


def _counts(data: dict[str, float]) -> Counts:
    counts = {int(count): _number(chance, 0, 1.001) for count, chance in data.items()}
    _number(max(map(abs, counts)), 0, _MOST_ON_A_POINT)
    _number(sum(counts.values()), 0.001)
    return counts


def _number(value: float, least: float = -1e9, most: float = 1e9) -> float:
    if not (math.isfinite(value) and least <= value <= most):
        raise ValueError(value)
    return float(value)


def _numbers(values: list[float], count: int) -> Any:
    _number(len(values), count, count)
    return tuple(map(_number, values))


def _rounded(values: Any, digits: int | None) -> list[float]:
    return [round(value, digits) for value in values]


def _die_to_json(die: DieSighting) -> list[Any]:
    place = die.place and _rounded(die.place, 4)
    looks = [_rounded(die.faces, 6), _chances(die.lies), _rounded(die.centre_px, 1), round(die.edge_px, 1)]
    return [*looks, round(die.presence, 5), place, die.half]


def _die(data: list[Any]) -> DieSighting:
    faces, lies, centre, edge, presence, place, half = data
    die = DieSighting(
        _numbers(faces, 6),
        {Lie(lie): _number(chance, 0, 1.001) for lie, chance in lies.items()},
        _numbers(centre, 2),
        _number(edge, 0.1),
        _number(presence, 0.01, 1.001),
        place and _numbers(place, 2),
        half and Seat(half),
    )
    _number(die.confidence * die.lies[die.lie], 1e-4)
    return die


def _colours(data: list[list[int]]) -> Colours:
    felt, even, odd, light, dark = ((int(r) % 256, int(g) % 256, int(b) % 256) for r, g, b in data)
    return Colours(felt, (even, odd), light, dark)


# Part of the format: rewording what a player is shown must not change these.
_ADVICE_SPELLINGS = {
    Advice.CUT_OFF: "Part of the board is cut off: move the camera back or turn it.",
    Advice.TOO_DARK: "The picture is too dark: add light over the board.",
    Advice.GLARE: "Glare hides part of the board: move the lamp or the camera.",
    Advice.POINTS_UNCLEAR: (
        "The points cannot be told apart: uncover the board, or drag its corners into place."
    ),
    Advice.TOO_SMALL: "The dice will be too small to read well: bring the camera closer.",
    Advice.RIM_HIDES: "The near rim hides checkers: raise the camera, or move it over the board.",
    Advice.TOO_LOW: "The camera is too low: raise it to look down on the board.",
    Advice.SHAKING: "The picture is shaking or flickering: stand the camera on something firm.",
    Advice.NO_POINTS: (
        "No points can be made out within these corners: check them, and which row comes first."
    ),
    Advice.OUT_OF_VIEW: "The board is out of view: uncover it, or drag its corners into place.",
}
_ADVICE_BY_SPELLING = {spelling: advice for advice, spelling in _ADVICE_SPELLINGS.items()}
_OPTIONAL = ("corners", "cube", "cube_number", "colours")
_FIELDS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "dice": (lambda dice: [*map(_die_to_json, dice)], lambda data: tuple(map(_die, data))),
    "corners": (
        lambda spots: [_rounded(s, 1) for s in spots],
        lambda data: tuple(_numbers(s, 2) for s in data),
    ),
    "cube": (lambda place: _rounded(place, 3), lambda data: _numbers(data, 2)),
    "cube_number": (int, lambda number: int(_number(number, 2, 64))),
    "cube_confidence": (lambda chance: round(chance, 3), lambda chance: _number(chance, 0, 1)),
    "hand": (bool, bool),
    "moving": (bool, bool),
    "cut": (bool, bool),
    "blind_px": (
        lambda boxes: [_rounded(b, None) for b in boxes],
        lambda data: tuple(_numbers(b, 4) for b in data),
    ),
    "doubt": (lambda doubt: round(doubt, 3), lambda doubt: _number(doubt, 0, 1)),
    "colours": (lambda c: [c.felt, *c.points, c.light, c.dark], _colours),
    "advice": (
        lambda advice: [_ADVICE_SPELLINGS[each] for each in advice],
        lambda data: tuple(_ADVICE_BY_SPELLING[spelling] for spelling in data),
    ),
    "size_px": (list, lambda data: tuple(map(int, _numbers(data, 2)))),
    "speed": (float, lambda speed: _number(speed, 1, 1000)),
}
