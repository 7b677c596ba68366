"""Makes flawless sightings go wrong as vision did on one of the measured boards."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Generic, TypeVar

from referee.board.slots import likeliest_count
from referee.sighting import Checkers, Counts, DieSighting, Lie, Seat, Sighting, Xy
from tools.sightings.sensor.errors import BoardErrors, CubeLook, DieLook, DieStay, Phantom, PointStay
from tools.sightings.truth import readings_of

_SLOTS = 24
_T = TypeVar("_T")


class _Spells(Generic[_T]):
    """A stay being played back. If it runs out, its longest spell goes on."""

    def __init__(self, spells: Sequence[tuple[float, _T]]) -> None:
        self._left = list(reversed(spells))
        self._longest = max(spells, key=lambda spell: spell[0])[1]
        self._seconds, self._now = self._left.pop()

    def next(self, seconds: float) -> _T:
        """The reading for a frame that lasts so long."""
        while self._seconds < seconds / 2:
            more, self._now = self._left.pop() if self._left else (float("inf"), self._longest)
            self._seconds += more
        self._seconds -= seconds
        return self._now


class MeasuredSensor:
    """Each piece that is put down gets a stay measured for such a piece, on this board if it has one.

    A point draws first on the stays of one point of that board, so that a bad point stays bad.
    """

    def __init__(self, boards: Sequence[BoardErrors], frame_s: float, edge_px: float, random: Random) -> None:
        self._frame_s, self._edge_px, self._random = frame_s, edge_px, random
        self._boards, self._board = boards, random.choice(boards)
        self._turned_by = random.randrange(_SLOTS)
        self._own_points, self._all_points = _by_count([self._board]), _by_count(boards)
        self._counts: list[int | None] = [None] * 26
        self._signs = [1] * 26
        self._points: dict[int, _Spells[Counts | None]] = {}
        self._dice: dict[Xy, _Spells[DieSighting | None]] = {}
        self._cube: tuple[object, _Spells[CubeLook | None]] | None = None
        self._last = Sighting(0.0)

    def see(self, flawless: Sighting) -> Sighting:
        dice = (*self._phantoms(flawless), *filter(None, map(self._die, flawless.dice)))
        checkers, last = self._checkers(flawless), self._last
        seen = replace(
            flawless,
            dice=last.dice if dice == last.dice else dice,
            checkers=last.checkers if checkers == last.checkers else checkers,
        )
        self._last = self._with_cube(seen)
        return self._last

    def _checkers(self, flawless: Sighting) -> Checkers:
        places = enumerate(readings_of(flawless))
        *slots, light, dark = (counts and self._point(at, likeliest_count(counts)) for at, counts in places)
        return Checkers(tuple(slots), light, dark)

    def _point(self, place: int, count: int) -> Counts | None:
        if count != self._counts[place]:
            self._counts[place] = count
            sign = self._signs[place] = count // abs(count) if count else self._signs[place]
            stay = self._point_stay(place, abs(count))
            more = abs(count) - stay.count
            self._points[place] = _Spells(
                [(s, read and _recounted(read, more, sign, place)) for s, read in stay.spells]
            )
        return self._points[place].next(self._frame_s)

    def _point_stay(self, place: int, count: int) -> PointStay:
        count = min(self._all_points, key=lambda measured: abs(measured - count))
        stays = self._own_points.get(count) or self._all_points[count]
        like = place if place >= _SLOTS else (place + self._turned_by) % _SLOTS
        alike = [stay for stay in stays if (stay.place >= _SLOTS) == (place >= _SLOTS)]
        return self._random.choice([stay for stay in stays if stay.place == like] or alike or stays)

    def _die(self, die: DieSighting) -> DieSighting | None:
        if die.centre_px not in self._dice:
            stay = self._die_stay(die.lie)
            others = [face for face in range(6) if face != stay.value - 1]
            self._random.shuffle(others)
            others.insert(die.value - 1, stay.value - 1)  # Which measured face stands for each of this die's.

            def shown(look: DieLook) -> DieSighting:
                lies = look.lies if stay.lie is die.lie else die.lies
                return replace(
                    die, faces=tuple(look.faces[at] for at in others), lies=lies, presence=look.presence
                )

            self._dice[die.centre_px] = _Spells(
                [(s, shown(look) if look else None) for s, look in stay.spells]
            )
        return self._dice[die.centre_px].next(self._frame_s)

    def _die_stay(self, lie: Lie) -> DieStay:
        """A film has few dice that are not flat, so all boards share them. It has none off the board."""
        faulty = (
            [] if lie is Lie.FLAT else [die for board in self._boards for die in board.dice if die.lie is lie]
        )
        return self._random.choice(faulty or [die for die in self._board.dice if die.lie is Lie.FLAT])

    def _phantoms(self, flawless: Sighting) -> list[DieSighting]:
        """They come and go as in the film, which is played over and over."""
        t = flawless.t % self._board.seconds
        dice = (self._as_die(each, flawless) for each in self._board.phantoms if each.t <= t < each.until)
        return [die for die in dice if not flawless.is_blind_at(die.centre_px)]

    def _as_die(self, phantom: Phantom, flawless: Sighting) -> DieSighting:
        (across, down), look = phantom.place, phantom.look
        width, height = flawless.corners[2] if flawless.corners else (0, 0)
        is_on_felt = 0 < across < 1 and 0 < down < 1
        half = (Seat.NEAR if across > 0.5 else Seat.FAR) if is_on_felt else None
        centre_px = (across * width, down * height)
        return DieSighting(
            look.faces, look.lies, centre_px, self._edge_px, look.presence, phantom.place, half
        )

    def _with_cube(self, seen: Sighting) -> Sighting:
        if seen.cube is None:
            return seen
        if self._cube is None or self._cube[0] != (seen.cube, seen.cube_number):
            self._cube = (seen.cube, seen.cube_number), self._cube_spells(seen.cube_number or 1)
        if (look := self._cube[1].next(self._frame_s)) is None:
            return replace(seen, cube=None, cube_number=None)
        place = look.elsewhere or seen.cube
        return replace(seen, cube=place, cube_number=look.number, cube_confidence=look.confidence)

    def _cube_spells(self, number: int) -> _Spells[CubeLook | None]:
        own, every = (
            [stay for board in boards for stay in board.cubes if (stay.number > 1) == (number > 1)]
            for boards in ([self._board], self._boards)
        )
        stay = self._random.choice(own or every)
        swapped: dict[int | None, int] = {stay.number: number, number: stay.number}

        def shown(look: CubeLook) -> CubeLook:
            return CubeLook(look.elsewhere, swapped.get(look.number, look.number), look.confidence)

        return _Spells([(s, look and shown(look)) for s, look in stay.spells])


def _by_count(boards: Sequence[BoardErrors]) -> dict[int, list[PointStay]]:
    stays = defaultdict(list)
    for stay in (stay for board in boards for stay in board.points):
        stays[stay.count].append(stay)
    return dict(stays)


def _recounted(read: Counts, more: int, sign: int, place: int) -> Counts:
    """A measured reading, for a point with `more` checkers, of the colour `sign`. A bar has one colour."""
    counts = {sign * (count + more if count > 0 else count): chance for count, chance in read.items()}
    return (
        counts
        if place < _SLOTS
        else {abs(count): counts[count] for count in sorted(counts, key=counts.__getitem__)}
    )
