"""Lays sightings beside their truth, and cuts them into stays."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, product
from math import dist
from statistics import median
from typing import TypeVar

import cv2
import numpy as np

from referee.board.slots import likeliest_count
from referee.sighting import Counts, DieSighting, Sighting, Xy
from tools.sightings.sensor.errors import (
    BoardErrors,
    CubeLook,
    CubeStay,
    DieLook,
    DieStay,
    Phantom,
    PointStay,
)
from tools.sightings.truth import LyingDie, Tableau, readings_of, tableau_at

_SHORTEST_POINT_STAY_S = 2.0  # A shorter one is in mid-move, and says little of how a point reads at rest.
_SHORTEST_STAY_S = 0.6  # Of a die or the cube.
_SETTLING_S = 0.5  # Vision lists a die only once it has been still, which the simulated table allows for.
_SAME_DIE, _SAME_CUBE = 0.06, 0.15  # Of the board. A piece's top is seen a little to one side of its place.

_Frame = tuple[Sighting, Tableau]
_T = TypeVar("_T")


def measure(seed: int, sightings: Sequence[Sighting], tableaux: Sequence[Tableau]) -> BoardErrors:
    """Frames with no board in view are left out: the simulated table drops views of its own."""
    frame_s = median(b.t - a.t for a, b in pairwise(sightings))
    frames = _aligned([each for each in sightings if each.checkers], tableaux, frame_s)
    dice, phantoms = _dice(frames, frame_s)
    points, cubes = [*_points(frames, frame_s)], [*_cubes(frames, frame_s)]
    return BoardErrors(seed, round(sightings[-1].t, 1), points, dice, cubes, phantoms)


def _aligned(sightings: Sequence[Sighting], tableaux: Sequence[Tableau], frame_s: float) -> list[_Frame]:
    """Each sighting with its tableau, turned and coloured as vision took the board to be."""

    def frames(way: tuple[bool, int], step: int) -> list[_Frame]:
        turned = [_turned(tableau, *way) for tableau in tableaux]
        return [(each, tableau_at(turned, each.t + frame_s / 1000)) for each in sightings[::step]]

    def agreement(way: tuple[bool, int]) -> int:
        pairs = (zip(readings_of(seen), true.counts, strict=True) for seen, true in frames(way, 20))
        return sum(
            read is not None and likeliest_count(read) == count for each in pairs for read, count in each
        )

    return frames(max(product((False, True), (1, -1)), key=agreement), 1)


def _turned(tableau: Tableau, is_turned: bool, sign: int) -> Tableau:
    def moved(place: Xy) -> Xy:
        return (1 - place[0], 1 - place[1]) if is_turned else place

    slots = tableau.counts[12:24] + tableau.counts[:12] if is_turned else tableau.counts[:24]
    light, dark = tableau.counts[24:][::sign]
    return replace(
        tableau,
        counts=(*(sign * count for count in slots), light, dark),
        dice=tuple(replace(die, place=moved(die.place)) for die in tableau.dice),
        cube=tableau.cube and moved(tableau.cube),
    )


def _spells(
    looks: list[_T | None], frame_s: float, gist: Callable[[_T], object]
) -> list[tuple[float, _T | None]]:
    """Frames in a row with the same gist are one spell, which has the reading of the middle one."""
    runs = [list(run) for _, run in groupby(looks, lambda look: None if look is None else gist(look))]
    return [(round(len(run) * frame_s, 2), run[len(run) // 2]) for run in runs]


def _is_busy(sighting: Sighting) -> bool:
    return sighting.hand or sighting.moving


def _points(frames: list[_Frame], frame_s: float) -> Iterator[PointStay]:
    read = [readings_of(seen) for seen, _ in frames]
    for place in range(26):
        sign = 1
        for count, run in groupby(range(len(frames)), [true.counts[place] for _, true in frames].__getitem__):
            sign = count // abs(count) if count else sign
            looks = [read[at][place] for at in run if read[at][place] or not _is_busy(frames[at][0])]
            if len(looks) * frame_s >= _SHORTEST_POINT_STAY_S:
                spells = _spells(looks, frame_s, likeliest_count)
                yield PointStay(place, abs(count), [(s, _signed(look, sign)) for s, look in spells])


def _signed(counts: Counts | None, sign: int) -> dict[int, float] | None:
    return {sign * n: round(chance, 4) for n, chance in counts.items() if chance >= 1e-4} if counts else None


def _dice(frames: list[_Frame], frame_s: float) -> tuple[list[DieStay], list[Phantom]]:
    looks: dict[LyingDie, list[DieLook | None]] = defaultdict(list)
    landed_t: dict[LyingDie, float] = {}
    phantoms: list[Phantom] = []
    for seen, true in frames:
        others = [die for die in seen.dice if die.place]
        for die in true.dice:
            near = min(others, key=lambda other: dist(other.place or (), die.place), default=None)
            is_settled = seen.t - landed_t.setdefault(die, true.t) > _SETTLING_S
            if near and dist(near.place or (), die.place) < _SAME_DIE:
                others.remove(near)
                looks[die].append(_look(near))
            elif is_settled and not (true.are_dice_covered or seen.is_blind_at(_pixel(seen, die.place))):
                looks[die].append(None)
        for other in others:
            _note_phantom(phantoms, other, seen.t, frame_s)
    stays = [
        DieStay(die.value, die.lie, _spells(each, frame_s, die_gist))
        for die, each in looks.items()
        if any(each) or len(each) * frame_s >= _SHORTEST_STAY_S
    ]
    return stays, phantoms


def die_gist(look: DieLook) -> tuple[int, str]:
    """The likeliest value and lie."""
    return look.faces.index(max(look.faces)) + 1, max(look.lies, key=look.lies.__getitem__)


def _look(die: DieSighting) -> DieLook:
    lies = {lie: round(chance, 4) for lie, chance in die.lies.items()}
    return DieLook(tuple(round(face, 5) for face in die.faces), lies, round(die.presence, 4))


def _pixel(sighting: Sighting, place: Xy) -> Xy:
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    to_picture = cv2.getPerspectiveTransform(square, np.array(sighting.corners, np.float32))
    x, y = cv2.perspectiveTransform(np.array([[place]], np.float32), to_picture)[0, 0].tolist()
    return x, y


def _note_phantom(phantoms: list[Phantom], die: DieSighting, t: float, frame_s: float) -> None:
    across, down = die.place or (0, 0)
    for phantom in reversed(phantoms):
        if t - phantom.until < frame_s / 2 and dist(phantom.place, (across, down)) < _SAME_DIE:
            phantom.until = round(t + frame_s, 2)
            return
    phantoms.append(
        Phantom(round(t, 2), round(t + frame_s, 2), (round(across, 3), round(down, 3)), _look(die))
    )


def _cubes(frames: list[_Frame], frame_s: float) -> Iterator[CubeStay]:
    for (place, number), run in groupby(frames, lambda frame: (frame[1].cube, frame[1].cube_number)):
        looks = [_cube_look(seen, place) for seen, _ in run if seen.cube or not _is_busy(seen)]
        if len(looks) * frame_s >= _SHORTEST_STAY_S:
            yield CubeStay(number, _spells(looks, frame_s, _cube_gist))


def _cube_gist(look: CubeLook) -> object:
    return look.elsewhere, look.number, round(look.confidence, 1)


def _cube_look(sighting: Sighting, place: Xy | None) -> CubeLook | None:
    if (seen := sighting.cube) is None:
        return None
    is_there = place is not None and dist(seen, place) < _SAME_CUBE
    elsewhere = None if is_there else (round(seen[0], 2), round(seen[1], 2))
    return CubeLook(elsewhere, sighting.cube_number, round(sighting.cube_confidence, 3))
