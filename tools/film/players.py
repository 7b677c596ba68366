"""Two players' hands at a board: they throw, move, lift the dice, turn the cube and set up again."""

import numpy as np
from numpy.random import Generator

from referee.follow.layout import Layout
from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.rules.position import BAR, OFF, Position
from referee.sighting import Lie, Seat
from tools.film.studio import Studio
from tools.scene import dice, props
from tools.scene.board import Board
from tools.scene.shapes import Array

THROW_LIES_S = 1.6  # Before anybody reaches in.
_HAND_SPEED = 14.0  # Units a second.


class Players:
    """They share one pair of dice."""

    def __init__(self, rng: Generator, studio: Studio, board: Board, die: Array, layout: Layout) -> None:
        self._rng, self._studio, self._board, self._die, self._layout = rng, studio, board, die, layout
        self._dice: list[Array] = []
        self._hand: tuple[Player, Array] | None = None
        self._stand()

    def _stand(self) -> None:
        self._stacks: dict[tuple[Player, int], list[Array]] = {
            (p, n): [] for p in Player for n in range(BAR + 1)
        }
        for player in Player:
            for point, count in enumerate(Position.start().mover):
                for _ in range(count):
                    self._put(player, point)
        self._cube = self._board.cube_at(self._edge(-1), self._board.depth / 2, self._board.wall, 0)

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
        self._studio.shoot(
            [*self._board.case, *self._checkers(), self._cube, *self._dice], passing or [], seconds
        )

    def _reach(self, player: Player, spot: Array | None) -> None:
        """Move a hand to a spot; None takes it away."""
        way = self._way(player)
        away = np.array([self._board.width / 2 + 2 * way, self._board.depth / 2 + way * 9, 1.5])
        start, end = (
            self._hand[1] if self._hand else away,
            away if spot is None else spot + np.array([0, 0, 0.2]),
        )
        steps = max(1, round(float(np.linalg.norm(end - start)) / _HAND_SPEED * self._studio.fps))
        for share in np.arange(1, steps + (spot is not None)) / steps:
            tip = start + (end - start) * share + (0, 0, 0.7 * np.sin(np.pi * share))
            bearing = np.arctan2(tip[1] - away[1] - 9 * way, tip[0] - away[0])
            self.wait(
                0, props.arm(np.random.default_rng(3 + player), tip, bearing)
            )  # The same arm every time.
        self._hand = None if spot is None else (player, end)

    def _land(self, player: Player, value: int, lie: Lie) -> None:
        """Somewhere in the player's right-hand half that the camera can see into."""
        board = self._board
        while True:
            die = dice.throw(self._rng, self._die, board, self._checkers() + self._dice, lie, value)
            if die is None or (die[1] - board.width / 2) * self._way(player) < 0:
                continue
            in_the_open = lie is Lie.ON_CHECKER or abs(die[2] - board.depth / 2) < board.depth * 0.3
            if in_the_open and (lie is not Lie.COCKED or dice.top_face(die)[1][2] < 0.87):
                self._dice.append(die)
                return

    def throw(self, *thrown: tuple[Player, int, Lie]) -> None:
        for player, value, lie in thrown:
            self._land(player, value, lie)
        landed, self._dice = self._dice, []
        for back in np.arange(int(0.4 * self._studio.fps), 0, -1) * 0.5:
            spots = [die[1:4] + np.array([0, back * self._way(thrown[0][0]), 0.1]) for die in landed]
            self.wait(
                0, [dice.lay(self._rng, self._die, spot, tilt=self._rng.uniform(0.2, 1)) for spot in spots]
            )
        self._dice = landed
        self.wait(THROW_LIES_S)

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
            self.wait(0.8)

    def lift(self, player: Player, pause_s: float = 1.0) -> None:
        while self._dice:
            self._reach(player, self._dice[-1][1:4])
            self._dice.pop()
        self._reach(player, None)
        self.wait(pause_s)

    def _carry_cube(self, player: Player, x: float, y: float, floor: float) -> None:
        self._reach(player, self._cube[1:4])
        self._cube = self._board.cube_at(x, y, floor, self._rng.normal(0, 0.1))
        self._reach(player, self._cube[1:4])
        self._reach(player, None)
        self.wait(2.5)

    def double(self, player: Player) -> None:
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
