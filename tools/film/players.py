"""Two players' hands at a board: they throw, move, lift the dice, turn the cube and set up again."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from referee.board.layout import Layout
from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.rules.position import BAR, OFF, Position
from referee.sighting import Lie, Seat, Xy
from tools.film.studio import Studio
from tools.scene import dice, props
from tools.scene.board import BASE, SceneBoard, turned_to
from tools.scene.shapes import Array
from tools.sightings.habits import Habits
from tools.sightings.truth import LyingDie, Tableau

_MOST_TRIES = 2000
THROW_LIES_S = 1.6  # Before anybody reaches in.
_HAND_SPEED = 14.0  # Units a second.


class FilmedPlayers:
    """They share one pair of dice and wait for the camera, until they are given other habits."""

    def __init__(self, rng: Generator, studio: Studio, board: SceneBoard, die: Array, layout: Layout) -> None:
        self._rng, self._studio, self._board, self._layout = rng, studio, board, layout
        self._habits, self._pairs = Habits(), dict.fromkeys(Player, die)
        self._dice: list[Array] = []
        self._left: list[Array] = []  # The last player's own pair.
        self._resting: dict[str, list[Array]] = {}  # Arms that lie still, and things put down.
        self._hand: tuple[Player, Array] | None = None
        self._lies: dict[bytes, Lie] = {}  # Of each die that has landed.
        self.tableaux: list[Tableau] = []
        self._stand()

    def take_up(self, habits: Habits) -> None:
        self._habits, self._studio.smears = habits, True
        if habits.two_pairs:
            self._pairs[Player.DARK] = dice.random_die(self._rng, 0.46)

    def _stand(self) -> None:
        self._stacks: dict[tuple[Player, int], list[Array]] = {
            (p, n): [] for p in Player for n in range(BAR + 1)
        }
        for player in Player:
            for point, count in enumerate(Position.start().mover):
                for _ in range(count):
                    self._put(player, point)
        self._stake = 1
        self._cube = turned_to(
            self._board.cube_at(self._edge(-1), self._board.depth / 2, self._board.wall, 0), self._stake
        )

    @property
    def t(self) -> float:
        return self._studio.t

    def bump(self) -> None:
        self._studio.bump(np.append(self._rng.uniform(-0.4, 0.4, 2), 0), self._rng.uniform(-0.03, 0.03))

    def _edge(self, side: int) -> float:
        return self._board.width / 2 + side * (self._board.width + self._board.rim) / 2

    def _way(self, player: Player) -> int:
        """+1 for the player at the bottom of the picture."""
        return 1 if self._layout.seat(player) is Seat.NEAR else -1

    def _put(self, player: Player, point: int) -> Array:
        board, stack, dark = self._board, self._stacks[player, point], player is Player.DARK
        count, way = len(stack), self._way(player)
        if point == OFF:
            right = self._layout.slot(player, 1) in (11, 12)
            checker = board.borne_off(count + 1, dark, right, way > 0)[-1]
        elif point == BAR:
            checker = board.checker_at(
                board.width / 2, board.depth / 2 - way * (0.7 + count), board.wall, dark
            )
        else:  # Five lie on the felt, and any more go across them.
            layer, place = (0, count) if count < 5 else (1, count - 5) if count < 9 else (2, count - 9)
            x, y = board.on_slot(
                self._layout.slot(player, point), (place + 0.52 + layer / 2) * board.checker * 1.02
            )
            checker = board.checker_at(x + self._rng.normal(0, 0.03), y, layer * board.thickness, dark, x + y)
        stack.append(checker)
        return checker

    def _checkers(self) -> list[Array]:
        return [checker for stack in self._stacks.values() for checker in stack]

    def wait(self, seconds: float, passing: list[Array] | None = None) -> None:
        resting = [solid for solids in self._resting.values() for solid in solids]
        pieces = [*self._checkers(), self._cube, *self._dice, *self._left]
        now = self._tableau()
        if not self.tableaux or replace(self.tableaux[-1], t=now.t) != now:
            self.tableaux.append(now)
        self._studio.shoot([*self._board.case, *pieces, *resting], passing or [], seconds)

    def _tableau(self) -> Tableau:
        counts = [0] * 24 + [len(self._stacks[player, BAR]) for player in Player]
        for (player, point), stack in self._stacks.items():
            if OFF < point < BAR:
                counts[self._layout.slot(player, point)] += -len(stack) if player else len(stack)
        lying = tuple(
            LyingDie(dice.top_face(die)[0], self._lies[die.tobytes()], self._place(die))
            for die in self._dice + self._left
        )
        off = len(self._stacks[Player.LIGHT, OFF]), len(self._stacks[Player.DARK, OFF])
        is_covered = "cover" in self._resting
        return Tableau(self.t, tuple(counts), off, lying, is_covered, self._place(self._cube), self._stake)

    def _place(self, solid: Array) -> Xy:
        return float(solid[1] / self._board.width), float(solid[2] / self._board.depth)

    def _away(self, player: Player) -> Array:
        way = self._way(player)
        return np.array([self._board.width / 2 + 2 * way, self._board.depth / 2 + way * 9, 1.5])

    def _arm(self, player: Player, tip: Array, size: float = 1.0) -> list[Array]:
        away = self._away(player)
        bearing = np.arctan2(tip[1] - away[1] - 9 * self._way(player), tip[0] - away[0])
        return props.arm(np.random.default_rng(3 + player), tip, bearing, size)  # The same arm every time.

    def _over_own_side(self, player: Player) -> Array:
        across, down = self._rng.uniform(0.1, 0.9), 0.5 + self._way(player) * self._rng.uniform(0.1, 0.45)
        return np.array([across * self._board.width, down * self._board.depth, 1.0])

    def _reach(self, player: Player, spot: Array | None) -> None:
        """Move a hand to a spot. None takes it away, which for quick players is not off the board."""
        away, stays = self._away(player), spot is None and self._habits.quick
        spot = self._over_own_side(player) if stays else spot
        start, end = (
            self._hand[1] if self._hand and self._hand[0] is player else away,
            away if spot is None else spot + np.array([0, 0, 0.2]),
        )
        self._resting.pop("hand", None)
        steps = max(1, round(float(np.linalg.norm(end - start)) / _HAND_SPEED * self._studio.fps))
        for share in np.arange(1, steps + (spot is not None)) / steps:
            tip = start + (end - start) * share + (0, 0, 0.7 * np.sin(np.pi * share))
            self.wait(0, self._arm(player, tip))
        self._hand = None if spot is None else (player, end)
        if stays:
            self._resting["hand"] = self._arm(player, end)

    def _land(self, like: Array, player: Player, value: int, lie: Lie) -> Array:
        """Somewhere in the player's right-hand half that the camera can see into."""
        board = self._board
        for _ in range(_MOST_TRIES):
            die = dice.throw(self._rng, like, board, self._checkers() + self._dice + self._left, lie, value)
            if die is None or (die[1] - board.width / 2) * self._way(player) < 0:
                continue
            in_the_open = lie is Lie.ON_CHECKER or abs(die[2] - board.depth / 2) < board.depth * 0.3
            if in_the_open and (lie is not Lie.COCKED or dice.top_face(die)[1][2] < 0.87):
                self._lies[die.tobytes()] = lie
                return die
        if lie is Lie.ON_CHECKER:  # That half has none, so the throw goes wrong in another way.
            return self._land(like, player, value, Lie.COCKED)
        raise ValueError(f"There is no place for a {lie} die.")

    def throw(
        self, *thrown: tuple[Player, int, Lie], by: Player | None = None, covered: bool = False
    ) -> None:
        """Each die with whose half it lands in. `covered`: the free hand is over them before they stop."""
        self._left, self._dice = self._dice, []
        for half, value, lie in thrown:
            self._dice.append(self._land(self._pairs[half if by is None else by], half, value, lie))
        landed, self._dice = self._dice, []
        for back in np.arange(int(0.4 * self._studio.fps), 0, -1) * 0.5:
            spots = [die[1:4] + np.array([0, back * self._way(thrown[0][0]), 0.1]) for die in landed]
            pairs = zip(landed, spots, strict=True)
            self.wait(
                0, [dice.lay(self._rng, die, spot, tilt=self._rng.uniform(0.2, 1)) for die, spot in pairs]
            )
        self._dice = landed
        if covered and by is not None:
            over = (die[1:4] + np.array([0, -2.4 * self._way(by), 0]) for die in landed)  # Under the palm.
            self._resting["cover"] = [part for tip in over for part in self._arm(by, tip)]
        self.wait(0 if self._habits.quick else THROW_LIES_S)
        self._left = []

    def uncover(self) -> None:
        if self._resting.pop("cover", None):
            self.wait(0.4)

    def slide(self, player: Player, half: Player) -> None:
        """Push the dice to another spot, or put them down there with the same faces up."""
        for index, die in enumerate(self._dice):
            self._reach(player, die[1:4])
            self._dice[index] = self._land(die, half, dice.top_face(die)[0], Lie.FLAT)
            self._reach(player, self._dice[index][1:4])
        self._reach(player, None)

    def hover(self, player: Player) -> None:
        for _ in range(2):
            self._reach(player, spot := self._over_own_side(Player(int(self._rng.integers(2)))))
            self.wait(self._rng.uniform(0.3, 1.5), self._arm(player, spot))

    def lean(self, player: Player) -> None:
        self.wait(self._rng.uniform(2, 6), self._arm(player, self._over_own_side(player.other), 2.0))

    def tidy(self, player: Player) -> None:
        """Take a point's checkers up, and stand them again."""
        point = int(self._rng.choice([n for n in range(1, BAR + 1) if self._stacks[player, n]]))
        count, spot = len(self._stacks[player, point]), self._stacks[player, point][-1][1:4]
        self._reach(player, spot)
        self._stacks[player, point].clear()
        for _ in range(count):
            self._put(player, point)
            self.wait(0, self._arm(player, spot))
        self._reach(player, None)

    def put_down_a_box(self) -> None:
        """Beside the board, and as like the cube as can be."""
        board, edge = self._board, self._rng.uniform(0.7, 1.1)
        spot = np.array([self._edge(1) + 1.6, board.depth * self._rng.uniform(0.1, 0.9), -BASE])
        self._resting["box"] = [dice.lay(self._rng, dice.random_die(self._rng, edge), spot)]

    def move(self, player: Player, *moves: Move, linger: bool = False) -> None:
        """`linger`: the hand stays over the board, to go straight for the dice."""
        for move in moves:
            self._reach(player, self._stacks[player, move.start][-1][1:4])
            self._stacks[player, move.start].pop()
            if move.end != OFF and self._stacks[player.other, BAR - move.end]:
                self._stacks[player.other, BAR - move.end].pop()
                self._put(player.other, BAR)
            checker = self._put(player, move.end)
            self._stacks[player, move.end].pop()
            self._reach(player, checker[1:4])
            self._stacks[player, move.end].append(checker)
        if not linger:
            self._reach(player, None)
            self.wait(0 if self._habits.quick else 0.8)

    def lift(self, player: Player, pause_s: float = 1.0) -> None:
        while self._dice:
            self._reach(player, self._dice[-1][1:4])
            self._dice.pop()
        self._resting.pop("cover", None)
        self._reach(player, None)
        self.wait(pause_s)

    def _carry_cube(self, player: Player, x: float, y: float, floor: float) -> None:
        self._reach(player, self._cube[1:4])
        self._cube = turned_to(self._board.cube_at(x, y, floor, self._rng.normal(0, 0.1)), self._stake)
        self._reach(player, self._cube[1:4])
        self._reach(player, None)
        self.wait(2.5)

    @property
    def have_dice_down(self) -> bool:
        return bool(self._dice)

    def double(self, player: Player) -> None:
        self._stake *= 2
        self._carry_cube(
            player, self._board.width * (0.5 - 0.27 * self._way(player)), self._board.depth / 2, 0
        )

    def take(self, player: Player) -> None:
        y = self._board.depth * (0.5 + 0.42 * self._way(player))
        self._carry_cube(player, self._edge(-1), y, self._board.wall)

    def set_up(self, player: Player) -> None:
        """Sweep up the checkers, a few points at a time, and stand them for another game."""
        held = [stack for stack in self._stacks.values() if stack]
        for index, stack in enumerate(held):
            if index % 4 == 0:
                self._reach(player, stack[0][1:4])
            stack.clear()
        self._reach(player, np.array([self._board.width / 2, self._board.depth / 2, 0.5]))
        self._stand()
        self._reach(player, None)
        self.wait(3)
