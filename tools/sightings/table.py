"""A scripted table: throw, move, lift, and each frame's sighting goes to a follower."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from random import Random

from referee.board.layout import LAYOUTS, Layout
from referee.follow import Follower
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.rules.position import BAR, OFF, Position
from referee.sighting import Box, Checkers, Counts, DieSighting, Lie, Seat, Sighting, Xy
from tools.sightings.noise import Noise, happens
from tools.sightings.sensor.errors import measured_boards
from tools.sightings.sensor.playback import MeasuredSensor
from tools.sightings.truth import LyingDie, Tableau

_WIDTH_PX, _HEIGHT_PX, _EDGE_PX = 800.0, 600.0, 20.0
_CORNERS = ((0.0, 0.0), (_WIDTH_PX, 0.0), (_WIDTH_PX, _HEIGHT_PX), (0.0, _HEIGHT_PX))
_HALVES: dict[Seat, Box] = {Seat.FAR: (0, 0, 400, 600), Seat.NEAR: (400, 0, 800, 600)}
_STILL_S = 0.2  # Vision lists a die only after this long at rest.
_POINTS_SWEPT = 4  # By one pass of a hand.
MIDDLE = (0.5, 0.5)


def counts_of(board: Position, layout: Layout) -> list[int]:
    """The slots, with dark checkers negative, then the light and the dark bar. `board` is seen from Light."""
    counts = [0] * 24 + [board.mover[BAR], board.opponent[BAR]]
    for point in range(1, BAR):
        counts[layout.slot(Player.LIGHT, point)] = board.mover[point] - board.opponent[BAR - point]
    return counts


@dataclass
class SimulatedTable:
    match: Match = field(default_factory=Match)
    layout: Layout = LAYOUTS[0]
    fps: float = 10.0
    noise: Noise = field(default_factory=Noise)
    random: Random = field(default_factory=lambda: Random(0))
    follower: Follower = field(default_factory=Follower)
    cube: Xy | None = MIDDLE

    def __post_init__(self) -> None:
        self.t = 0.0
        self.cube_number: int | None = None
        self.cube_confidence = 1.0
        self.dice: list[DieSighting] = []
        self._phantoms: list[DieSighting] = []
        self.restless = False  # A hand stays over the board, even when nothing is being done.
        self.hidden_dice = False  # By that hand.
        self.stuck: dict[int, int] = {}  # By slot: how far out it always reads, as under a painted point.
        self.blackout = False  # No frames arrive.
        self.tableaux: list[Tableau] = []
        self.landed_t = self.lifted_t = 0.0  # Of the last die, and of the last dice.
        self._frame, self._stake = 0, 1
        self._true_dice: dict[Xy, LyingDie] = {}  # By pixel.
        self._counts: list[int | None] = [None] * 26
        self.readings: list[Counts] = [{}] * 26  # The slots, then the light and the dark bar.
        self._sensor: MeasuredSensor | None = None
        if self.noise.measured:
            self._sensor = MeasuredSensor(measured_boards(), 1 / self.fps, _EDGE_PX, self.random)
        self.put(Position.start())

    def put(self, position: Position, player: Player = Player.LIGHT) -> None:
        """Stand the checkers so, between two frames. `position` is seen from `player`."""
        self.board = position if player is Player.LIGHT else position.swapped()
        for index, count in enumerate(counts_of(self.board, self.layout)):
            if count != self._counts[index]:
                self._counts[index], self.readings[index] = count, self._read_point(index, count)

    def seen_by(self, player: Player) -> Position:
        return self.board if player is Player.LIGHT else self.board.swapped()

    def wait(self, seconds: float = 1.2) -> None:
        """Nothing moves."""
        if self.restless:
            self.hover(seconds)
        else:
            self._film(seconds)

    def hover(self, seconds: float, points: int = 5) -> None:
        """A hand wanders, or an arm lies, over some neighbouring points."""
        first = self.random.randrange(24)
        self.reach(seconds, {(first + step) % 24 for step in range(points)})

    def tidy(self) -> None:
        """A checker is picked up and put back, so its point is read afresh."""
        slot = self.random.choice([slot for slot in range(24) if self._counts[slot]] or [0])
        count = self._counts[slot] or 0
        self.reach(0.4, [slot])
        one_fewer = count + 1 if count < 0 else max(count - 1, 0)
        self.readings[slot] = {count: 0.01, one_fewer: 0.99}
        self.reach(self.random.uniform(0.2, 1), [slot + 1])
        self.readings[slot] = self._read_point(slot, count)
        self.reach(0.4, [slot])

    def slide(self, half: Seat | None = None) -> None:
        """The dice are pushed aside, or put down in the other half, with the same faces up."""
        lying, self.dice = self.dice, []
        self.reach(self.random.uniform(0.3, 0.9), half=next((die.half for die in lying), None))
        for old in lying:
            true = self._true_dice.get(old.centre_px)
            new = self.die(true.value if true else old.value, half or old.half or Seat.NEAR)
            self.dice.append(replace(new, faces=old.faces))

    def mistake_for_the_cube(self, seconds: float) -> None:
        """A cup, a clock's button or a die seems to be the cube for a while."""
        cube, self.cube = self.cube, (self.random.uniform(-0.1, 1.1), self.random.random())
        self.wait(seconds)
        self.cube = cube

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
            across, down = (
                random.uniform(0.05, 0.42) + (0.53 if half is Seat.NEAR else 0.0),
                random.uniform(0.3, 0.7),
            )
            if all(abs(d.centre_px[0] / _WIDTH_PX - across) > 0.04 for d in self.dice):
                break
        faces = self.noise.read_die(value, random)
        on_felt = lie not in (Lie.ON_RIM, Lie.OFF_BOARD)
        place = (across, down if on_felt else -0.1)
        centre_px = (place[0] * _WIDTH_PX, place[1] * _HEIGHT_PX)
        self._true_dice[centre_px] = LyingDie(value, lie, place)
        return DieSighting(
            faces,
            {lie: 1.0},
            centre_px,
            _EDGE_PX,
            place=place,
            half=half if on_felt else None,
        )

    def land(self, value: int, half: Seat, lie: Lie = Lie.FLAT, after_s: float = 0.5) -> None:
        """One die tumbles and comes to rest."""
        self.stir(after_s)
        self.landed_t = self.t
        if lie is Lie.FLAT and self._happens(self.noise.wrong_lies):
            lie = Lie.COCKED
        if not self._happens(self.noise.missed_dice):
            self.dice.append(self.die(value, half, lie))

    def throw(
        self,
        player: Player,
        a: int,
        b: int,
        lie: Lie = Lie.FLAT,
        half: Seat | None = None,
        then_s: float = 1.2,
    ) -> None:
        half = half or self.layout.seat(player)
        self.land(a, half, after_s=0.5 + _STILL_S)
        self.land(b, half, lie, after_s=self.random.uniform(0, 0.3))
        self.wait(then_s)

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
        if self._happens(self.noise.flickers):
            slot = self.random.choice([slot for slot in near if 0 <= slot < 24] or [0])
            true, count = self.readings[slot], self._counts[slot] or 0
            self.readings[slot] = {count: 0.1, self.random.choice((-count, 0, count + 1)): 0.9}
            self.reach(0.3, [slot + 1])
            self.readings[slot] = true

    def lift(self, then_s: float = 1.5) -> None:
        half = next((die.half for die in self.dice), None)
        slots = range(6, 18) if half is Seat.NEAR else (*range(6), *range(18, 24))
        self.reach(0.3)
        self.dice, self.hidden_dice, self.lifted_t = [], False, self.t
        self.reach(0.5, self.random.sample(slots, 4), half)
        self.wait(then_s)

    def move_cube(self, place: Xy | None, number: int | None = None, confidence: float = 1.0) -> None:
        self.cube = self.cube_number = None
        self.reach()
        self.cube_confidence, self._stake = confidence, number or self._stake
        if number and self._happens(self.noise.wrong_numbers):
            number = 2 ** self.random.randint(1, 6)
        self.cube, self.cube_number = place, None if self._happens(self.noise.unread_numbers) else number
        self.wait(2.5)

    def beside(self, player: Player) -> Xy:
        """Where the cube stands for its owner."""
        return (-0.08, 0.9 if self.layout.seat(player) is Seat.NEAR else 0.1)

    def sweep(self) -> None:
        """Take the checkers off, a few points at a time and one side after the other."""
        first = self.random.choice(list(Player))
        self.dice = []
        for player in (first, first.other):
            while held := [point for point in range(1, BAR + 1) if self.seen_by(player).mover[point]]:
                mover = list(self.seen_by(player).mover)
                for point in held[:_POINTS_SWEPT]:
                    mover[OFF], mover[point] = mover[OFF] + mover[point], 0
                self.rearrange(Position(tuple(mover), self.seen_by(player).opponent), player)

    def set_up(self) -> None:
        """Sweep everything up, and stand the checkers for another game."""
        self.dice = []
        self.reach(2.0, range(26))
        self.cube, self.cube_number, self._stake = self.cube and MIDDLE, None, 1
        self.stuck = (
            {self.random.randrange(24): self.random.choice((-1, 1))}
            if self._happens(self.noise.stuck)
            else {}
        )
        self._counts = [None] * 26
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
        self.tableaux.append(self._tableau())
        self.t += seconds
        dropped = self.random.random() < self.noise.dropped_views or self.blackout
        *slots, light, dark = (
            None if index in hidden else counts for index, counts in enumerate(self.readings)
        )
        checkers = Checkers(tuple(slots), light, dark)
        cover = Sighting(0.0, blind_px=blind)
        lying = self._phantoms if self.hidden_dice else self.dice + self._phantoms
        dice = tuple(die for die in lying if not cover.is_blind_at(die.centre_px))
        while (t := self._frame / self.fps) < self.t:
            self._frame += 1
            if not dropped:
                sighting = Sighting(t, dice, _CORNERS, checkers, self.cube, hand, moving or hand, blind)
                if number := self.cube_number:
                    sighting = replace(sighting, cube_number=number, cube_confidence=self.cube_confidence)
                seen = self._sensor.see(sighting) if self._sensor else sighting
                self.match = self.follower.see(seen, self.match)

    def _tableau(self) -> Tableau:
        counts, off = (
            tuple(count or 0 for count in self._counts),
            (self.board.mover[OFF], self.board.opponent[OFF]),
        )
        dice = tuple(filter(None, (self._true_dice.get(die.centre_px) for die in self.dice)))
        return Tableau(self.t, counts, off, dice, self.hidden_dice, self.cube, self._stake)

    def _happens(self, chance: float) -> bool:
        return happens(chance, self.random)

    def _read_point(self, index: int, count: int) -> Counts:
        way = -1 if count < 0 else 1
        if index in self.stuck:
            return {count: 0.01, way * max(abs(count) + self.stuck[index], 0): 0.99}
        return self.noise.read_point(count, index >= 24, self.random)
