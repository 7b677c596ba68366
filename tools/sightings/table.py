"""A scripted table: throw, move, lift, and each frame's sighting goes to a follower."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from random import Random

from referee.follow import Follower
from referee.follow.layout import LAYOUTS, Layout
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.rules.position import BAR, OFF, Position
from referee.sighting import Box, Checkers, Counts, DieSighting, Lie, Seat, Sighting, Xy

_WIDTH_PX, _HEIGHT_PX, _EDGE_PX = 800.0, 600.0, 20.0
_CORNERS = ((0.0, 0.0), (_WIDTH_PX, 0.0), (_WIDTH_PX, _HEIGHT_PX), (0.0, _HEIGHT_PX))
_HALVES: dict[Seat, Box] = {Seat.FAR: (0, 0, 400, 600), Seat.NEAR: (400, 0, 800, 600)}
_STILL_S = 0.2  # Vision lists a die only after this long at rest.
MIDDLE = (0.5, 0.5)


@dataclass(frozen=True, slots=True)
class Noise:
    """A misreading lasts until the piece moves, and leaves the truth as second choice at 0.1 or more."""

    dice: float = 0.0
    points: float = 0.0
    dropped_views: float = 0.0  # A view is a throw, a reach or a pause; it is lost whole.
    hesitant: float = 0.0  # Of the right readings, those that are right by a narrow margin only.
    # Worse faults, which leave no second choice:
    blunders: float = 0.0  # Of points and dice, read wrongly and with confidence.
    missed_dice: float = 0.0
    wrong_lies: float = 0.0  # Of flat dice, read as cocked.
    phantoms: float = 0.0  # Of moves, after which something is read as a die until the next move.


@dataclass
class Table:
    match: Match = field(default_factory=Match)
    layout: Layout = LAYOUTS[0]
    fps: float = 10.0
    noise: Noise = Noise()
    random: Random = field(default_factory=lambda: Random(0))
    follower: Follower = field(default_factory=Follower)
    cube: Xy | None = MIDDLE

    def __post_init__(self) -> None:
        self.t = 0.0
        self.dice: list[DieSighting] = []
        self._phantoms: list[DieSighting] = []
        self._frame = 0
        self._counts: list[int | None] = [None] * 26
        self.readings: list[Counts] = [{}] * 26  # The slots, then the light and the dark bar.
        self.put(Position.start())

    def put(self, position: Position, player: Player = Player.LIGHT) -> None:
        """Stand the checkers so, between two frames. `position` is seen from `player`."""
        self.board = position if player is Player.LIGHT else position.swapped()
        counts = [0] * 24 + [self.board.mover[BAR], self.board.opponent[BAR]]
        for point in range(1, BAR):
            counts[self.layout.slot(Player.LIGHT, point)] = (
                self.board.mover[point] - self.board.opponent[BAR - point]
            )
        for index, count in enumerate(counts):
            if count != self._counts[index]:
                self._counts[index], self.readings[index] = count, self._read_point(count, is_bar=index >= 24)

    def seen_by(self, player: Player) -> Position:
        return self.board if player is Player.LIGHT else self.board.swapped()

    def wait(self, seconds: float = 1.2) -> None:
        """Nothing moves."""
        self._film(seconds)

    def reach(self, seconds: float = 0.4, over: Iterable[int] = (), half: Seat | None = None) -> None:
        """A hand is over some slots, and perhaps over the dice in one half."""
        self._film(seconds, hand=True, hidden=frozenset(over), blind=(_HALVES[half],) if half else ())

    def stir(self, seconds: float) -> None:
        """Something moves, but no hand is seen."""
        self._film(seconds, moving=True)

    def die(self, value: int, half: Seat, lie: Lie = Lie.FLAT) -> DieSighting:
        """A die somewhere in a half, clear of any other."""
        random = self.random
        while True:
            across, down = random.uniform(0.05, 0.42) + 0.53 * (half is Seat.NEAR), random.uniform(0.3, 0.7)
            if all(abs(d.centre_px[0] / _WIDTH_PX - across) > 0.04 for d in self.dice):
                break
        faces = self._chances(value, [face for face in range(1, 7) if face != value], self.noise.dice)
        on_felt = lie not in (Lie.ON_RIM, Lie.OFF_BOARD)
        place = (across, down if on_felt else -0.1)
        return DieSighting(
            tuple(faces.get(face, 0.0) for face in range(1, 7)),
            {lie: 1.0},
            (place[0] * _WIDTH_PX, place[1] * _HEIGHT_PX),
            _EDGE_PX,
            place=place,
            half=half if on_felt else None,
        )

    def land(self, value: int, half: Seat, lie: Lie = Lie.FLAT, after_s: float = 0.5) -> None:
        """One die tumbles and comes to rest."""
        self.stir(after_s)
        if lie is Lie.FLAT and self._happens(self.noise.wrong_lies):
            lie = Lie.COCKED
        if not self._happens(self.noise.missed_dice):
            self.dice.append(self.die(value, half, lie))

    def throw(self, player: Player, a: int, b: int, lie: Lie = Lie.FLAT, half: Seat | None = None) -> None:
        half = half or self.layout.seat(player)
        self.land(a, half, after_s=0.5 + _STILL_S)
        self.land(b, half, lie, after_s=self.random.uniform(0, 0.3))
        self.wait()

    def throw_opening(self, light: int, dark: int) -> None:
        self.land(light, self.layout.seat(Player.LIGHT))
        self.wait(self.random.uniform(0, 2))
        self.land(dark, self.layout.seat(Player.DARK))
        self.wait()

    def move(self, player: Player, *moves: Move, pause_s: float = 0.0) -> None:
        """Move checkers one at a time, by no rule, hitting any blot that they land on."""
        for move in moves:
            mover, opponent = (
                list(side) for side in (self.seen_by(player).mover, self.seen_by(player).opponent)
            )
            mover[move.start] -= 1
            mover[move.end] += 1
            if OFF < move.end < BAR and opponent[BAR - move.end]:
                opponent[BAR] += opponent[BAR - move.end]
                opponent[BAR - move.end] = 0
            self.rearrange(Position(tuple(mover), tuple(opponent)), player)
            if pause_s:
                self.wait(pause_s)

    def rearrange(self, position: Position, player: Player = Player.LIGHT) -> None:
        """As `put`, but under a hand."""
        before = list(self._counts)
        self.put(position, player)
        changed = [index for index in range(26) if before[index] != self._counts[index]]
        near = {index + step for index in changed for step in (-1, 0, 1)}
        self._phantoms = []
        if self._happens(self.noise.phantoms):
            phantom = self.die(self.random.randint(1, 6), self.random.choice(list(Seat)))
            self._phantoms.append(replace(phantom, presence=self.random.uniform(0.5, 1)))
        self.reach(0.7, near, self.random.choice((None, None, *Seat)))

    def lift(self, then_s: float = 1.5) -> None:
        half = next((die.half for die in self.dice), None)
        slots = range(6, 18) if half is Seat.NEAR else (*range(6), *range(18, 24))
        self.reach(0.3)
        self.dice = []
        self.reach(0.5, self.random.sample(slots, 4), half)
        self.wait(then_s)

    def move_cube(self, place: Xy | None) -> None:
        self.cube = None
        self.reach()
        self.cube = place
        self.wait(2.5)

    def beside(self, player: Player) -> Xy:
        """Where the cube stands for its owner."""
        return (-0.08, 0.9 if self.layout.seat(player) is Seat.NEAR else 0.1)

    def set_up(self) -> None:
        """Sweep everything up, and stand the checkers for another game."""
        self.dice = []
        self.reach(2.0, range(26))
        self.cube = self.cube and MIDDLE
        self.put(Position.start())
        self.wait(2.5)

    def finish(self) -> Match:
        self.match = self.follower.finish(self.match)
        return self.match

    def _film(
        self,
        seconds: float,
        *,
        hand: bool = False,
        moving: bool = False,
        hidden: frozenset[int] = frozenset(),
        blind: tuple[Box, ...] = (),
    ) -> None:
        self.t += seconds
        dropped = self.random.random() < self.noise.dropped_views
        *slots, light, dark = (
            None if index in hidden else counts for index, counts in enumerate(self.readings)
        )
        checkers = Checkers(tuple(slots), light, dark)
        cover = Sighting(0.0, blind_px=blind)
        dice = tuple(die for die in self.dice + self._phantoms if not cover.is_blind_at(die.centre_px))
        while (t := self._frame / self.fps) < self.t:
            self._frame += 1
            if not dropped:
                sighting = Sighting(t, dice, _CORNERS, checkers, self.cube, hand, moving or hand, blind)
                self.match = self.follower.see(sighting, self.match)

    def _happens(self, chance: float) -> bool:
        return chance > 0 and self.random.random() < chance

    def _read_point(self, count: int, is_bar: bool) -> Counts:
        others = [other for other in (count - 1, count + 1) if other >= 0 or not is_bar]
        return self._chances(count, others, self.noise.points)

    def _chances(self, truth: int, others: list[int], misread: float) -> dict[int, float]:
        random, other = self.random, self.random.choice(others)
        if self._happens(self.noise.blunders):
            chance = random.uniform(0, 0.02)
        elif random.random() < misread:
            chance = random.uniform(0.1, 0.45)
        elif random.random() < self.noise.hesitant:
            chance = random.uniform(0.55, 0.97)
        else:
            chance = random.uniform(0.985, 1.0)
        return {truth: chance, other: 1 - chance}
