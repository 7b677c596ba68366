"""Sightings in a file: gzipped lines of JSON, each with what changed since the line before.

docs/reference/sightings.md gives the form. A file may be added to: each run begins with a heading of its own.
"""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import StrEnum
from io import BufferedWriter
from typing import IO, Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from referee.messages import InputError, Message
from referee.sighting import Advice, Checkers, Colours, Counts, DieSighting, Lie, Rgb, Seat, Sighting

SUFFIX = ".sightings"
VERSION = 1
_HEADING = "tableside_sightings"
_LONGEST_LINE = 100_000  # Bytes; a busy frame takes 2,000.
_PLACES = 28  # The slots, the light and the dark bar, and the light and the dark checkers borne off.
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
        for name, to_json in _TO_JSON.items():
            if (value := getattr(sighting, name)) != getattr(last, name):
                line[name] = None if value is None else to_json(value)
        if sighting.checkers is not last.checkers:
            pairs = enumerate(zip(_places(last.checkers), _places(sighting.checkers), strict=True))
            changed = {place: new and _chances(new) for place, (old, new) in pairs if new != old}
            line["checkers"] = changed if sighting.checkers else None
        self._line(line)

    def close(self) -> None:
        """Finish the gzip stream, and leave open the file that it was given."""
        self._file.close()

    def _line(self, line: dict[str, Any]) -> None:
        # Not msgspec, which spells small numbers otherwise and takes no NumPy ones.
        self._file.write(json.dumps(line, separators=(",", ":"), default=float).encode() + b"\n")


def read_sightings(file: IO[bytes], after: Sighting | None = None) -> Iterator[Sighting]:
    """The file's sightings. Raises SightingsError at the first fault, having given all before it.

    If the file goes on `after` a sighting, the parts that have not changed are that one's own objects.
    """
    sighting: Sighting | None = None
    try:
        with gzip.GzipFile(fileobj=file) as lines:
            while text := lines.readline(_LONGEST_LINE):
                line = _DECODER.decode(text)
                if line.version is not UNSET:
                    if line.version != VERSION:
                        raise SightingsError(
                            Message("sightings.newer", "these sightings are from a newer Tableside")
                        )
                    sighting = Sighting(0.0)
                elif sighting is None:
                    break
                else:
                    sighting = line.applied_to(sighting)
                    if after:
                        sighting, after = _sharing(sighting, after), None
                    yield sighting
    except (OSError, EOFError, zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        if sighting:
            raise SightingsError(
                Message(
                    "sightings.damaged", "the sightings are cut short or damaged at {t:.1f} s", t=sighting.t
                )
            ) from None
    if sighting is None:
        raise SightingsError(Message("sightings.other_file", "not a file of sightings"))


class _StoredAdvice(StrEnum):
    """How the format spells each Advice. Rewording what a player is shown must not change these."""

    CUT_OFF = "Part of the board is cut off: move the camera back or turn it."
    TOO_DARK = "The picture is too dark: add light over the board."
    GLARE = "Glare hides part of the board: move the lamp or the camera."
    POINTS_UNCLEAR = "The points cannot be told apart: uncover the board, or drag its corners into place."
    TOO_SMALL = "The dice will be too small to read well: bring the camera closer."
    RIM_HIDES = "The near rim hides checkers: raise the camera, or move it over the board."
    TOO_LOW = "The camera is too low: raise it to look down on the board."
    SHAKING = "The picture is shaking or flickering: stand the camera on something firm."
    NO_POINTS = "No points can be made out within these corners: check them, and which row comes first."
    OUT_OF_VIEW = "The board is out of view: uncover it, or drag its corners into place."


_Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
_Pair = tuple[_Number, _Number]
_Chance = Annotated[float, Meta(ge=0, le=1)]
_RoundedChance = Annotated[float, Meta(ge=0, le=1.001)]
_Place = Annotated[int, Meta(ge=0, lt=_PLACES)]
_Count = Annotated[int, Meta(ge=-_MOST_ON_A_POINT, le=_MOST_ON_A_POINT)]
_Colour = tuple[_Number, _Number, _Number]


class _StoredDie(Struct, array_like=True, forbid_unknown_fields=True):
    """A DieSighting's fields, as a list."""

    faces: Annotated[tuple[_Number, ...], Meta(min_length=6, max_length=6)]
    lies: Annotated[dict[Lie, _RoundedChance], Meta(min_length=1)]
    centre_px: _Pair
    edge_px: Annotated[float, Meta(ge=0.1, le=1e9)]
    presence: Annotated[float, Meta(ge=0.01, le=1.001)]
    place: _Pair | None
    half: Seat | None

    def __post_init__(self) -> None:
        if self.presence * max(self.faces) * max(self.lies.values()) < 1e-4:
            raise msgspec.ValidationError("no reading of the die is possible")


class _StoredLine(Struct):
    """A heading, which has `version`, or a frame: `t` and the fields of Sighting that changed."""

    version: Any = msgspec.field(default=UNSET, name=_HEADING)
    t: _Number | UnsetType = UNSET
    dice: tuple[_StoredDie, ...] | UnsetType = UNSET
    corners: tuple[_Pair, _Pair, _Pair, _Pair] | UnsetType | None = UNSET
    checkers: dict[_Place, dict[_Count, _RoundedChance] | None] | UnsetType | None = UNSET
    cube: _Pair | UnsetType | None = UNSET
    cube_number: Annotated[int, Meta(ge=2, le=64)] | UnsetType | None = UNSET
    cube_confidence: _Chance | UnsetType = UNSET
    hand: bool | UnsetType = UNSET
    moving: bool | UnsetType = UNSET
    cut: bool | UnsetType = UNSET
    blind_px: tuple[tuple[_Number, _Number, _Number, _Number], ...] | UnsetType = UNSET
    doubt: _Chance | UnsetType = UNSET
    colours: tuple[_Colour, _Colour, _Colour, _Colour, _Colour] | UnsetType | None = UNSET
    advice: tuple[_StoredAdvice, ...] | UnsetType = UNSET
    size_px: _Pair | UnsetType = UNSET
    speed: Annotated[float, Meta(ge=1, le=1000)] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.version is UNSET and self.t is UNSET:
            raise msgspec.ValidationError("a frame has no time")
        for counts in self.checkers.values() if self.checkers else ():
            if counts is not None and sum(counts.values()) < 0.001:
                raise msgspec.ValidationError("no count of a point is possible")

    def applied_to(self, last: Sighting) -> Sighting:
        """The sighting that this frame makes of the one before."""
        changes = {name: value for name, value in msgspec.structs.asdict(self).items() if value is not UNSET}
        if self.dice:
            changes["dice"] = tuple(DieSighting(*msgspec.structs.astuple(die)) for die in self.dice)
        if isinstance(self.checkers, dict):
            places = [self.checkers.get(at, old) for at, old in enumerate(_places(last.checkers))]
            changes["checkers"] = Checkers(tuple(places[:24]), *places[24:])
        if self.colours:
            felt, even, odd, light, dark = map(_rgb, self.colours)
            changes["colours"] = Colours(felt, (even, odd), light, dark)
        if self.advice:
            changes["advice"] = tuple(Advice[each.name] for each in self.advice)
        if self.size_px:
            changes["size_px"] = tuple(map(int, self.size_px))
        return replace(last, **changes)


_DECODER = msgspec.json.Decoder(_StoredLine)


def _sharing(sighting: Sighting, earlier: Sighting) -> Sighting:
    names = (name for name in (*_TO_JSON, "checkers") if getattr(sighting, name) == getattr(earlier, name))
    return replace(sighting, **{name: getattr(earlier, name) for name in names})


def _rgb(colour: _Colour) -> Rgb:
    red, green, blue = (int(level) % 256 for level in colour)
    return red, green, blue


def _places(checkers: Checkers | None) -> tuple[Counts | None, ...]:
    if checkers is None:
        return (None,) * _PLACES
    return (*checkers.slots, checkers.bar_light, checkers.bar_dark, checkers.off_light, checkers.off_dark)


def _chances(chances: Any) -> dict[Any, float]:
    return {key: rounded for key, chance in chances.items() if (rounded := round(chance, 5))}


def _rounded(values: Any, digits: int | None) -> list[float]:
    return [round(value, digits) for value in values]


def _die_to_json(die: DieSighting) -> list[Any]:
    place = die.place and _rounded(die.place, 4)
    looks = [_rounded(die.faces, 6), _chances(die.lies), _rounded(die.centre_px, 1), round(die.edge_px, 1)]
    return [*looks, round(die.presence, 5), place, die.half]


# How each field of a Sighting is written, but for `t` and `checkers`.
_TO_JSON: dict[str, Callable[[Any], Any]] = {
    "dice": lambda dice: [*map(_die_to_json, dice)],
    "corners": lambda spots: [_rounded(spot, 1) for spot in spots],
    "cube": lambda place: _rounded(place, 3),
    "cube_number": int,
    "cube_confidence": lambda chance: round(chance, 3),
    "hand": bool,
    "moving": bool,
    "cut": bool,
    "blind_px": lambda boxes: [_rounded(box, None) for box in boxes],
    "doubt": lambda doubt: round(doubt, 3),
    "colours": lambda colours: [colours.felt, *colours.points, colours.light, colours.dark],
    "advice": lambda advice: [_StoredAdvice[each.name] for each in advice],
    "size_px": list,
    "speed": float,
}
