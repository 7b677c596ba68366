"""Stages one throw in a game on any board, photographs it, and keeps the truth."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from referee.board.layout import LAYOUTS
from referee.rules.cube import Player
from referee.rules.plays import legal_plays
from referee.rules.position import BAR, Position, Roll
from referee.rules.throws import Reason
from referee.sighting import Lie, Seat
from tools.scene import checkers, dice
from tools.scene import shapes as s
from tools.scene.board import SceneBoard
from tools.scene.camera import PinholeCamera
from tools.scene.sets import RandomScene, board_scene
from tools.scene.shapes import Array
from tools.scene.shots import covers, dazzle, on_a_stand, photograph

_SIZE = (960, 720)
# Each die's lie, and whether it is in the roller's half.
_FAIR = (Lie.FLAT, True)
_THROWS: dict[Reason | None, list[tuple[Lie, bool]]] = {
    None: [_FAIR, _FAIR],
    Reason.COCKED: [_FAIR, (Lie.COCKED, True)],
    Reason.ON_CHECKER: [_FAIR, (Lie.ON_CHECKER, True)],
    Reason.OFF_BOARD: [_FAIR, (Lie.ON_RIM, True)],
    Reason.ONE_DIE: [_FAIR],
    Reason.SPLIT: [_FAIR, (Lie.FLAT, False)],
    Reason.WRONG_SIDE: [(Lie.FLAT, False)] * 2,
}
_VALID_SHARE = 0.6


@dataclass(frozen=True)
class StagedDie:
    centre_px: Array
    edge_px: float
    lie: Lie = Lie.FLAT
    value: int | None = None


def staged_dice(scene: RandomScene, camera: PinholeCamera) -> tuple[StagedDie, ...]:
    def staged(die: Array, lie: Lie) -> StagedDie:
        centre = camera.project(die[1:4])
        sides = camera.project(die[1:4] + np.eye(3) * 2 * die[s.HALF]) - centre
        return StagedDie(centre, float(np.hypot(*sides.T).max()), lie, dice.top_face(die)[0])

    return tuple(staged(die, lie) for die, lie in scene.dice)


@dataclass(frozen=True)
class StagedThrow:
    picture: Array
    corners: Array
    counts: Array  # On each slot; dark checkers count negative.
    covered: Array  # For each slot, the share of the point and its checkers under an arm, a cup or a clock.
    roller: Seat
    fault: Reason | None
    values: tuple[int, ...]
    dice_in_view: bool
    dice: tuple[StagedDie, ...] = ()


def _position(rng: Generator) -> Position:
    """Some way into a game between players who like to make points."""

    def untidiness(position: Position) -> float:
        return sum((n == 1) + max(0, n - 4) for n in position.mover[1:BAR]) + 3 * rng.random()

    position = Position.start()
    for _ in range(rng.integers(2, 60)):
        roll = Roll(*rng.integers(1, 7, 2).tolist())
        after = min(legal_plays(position, roll), key=untidiness, default=position)
        position = position if after.is_won else after.swapped()
    return position


def _set_out(rng: Generator, board: SceneBoard) -> list[checkers.SceneChecker]:
    position, layout = _position(rng), LAYOUTS[rng.integers(4)]
    slack, room = rng.uniform(0.005, 0.07), min(5, int(board.depth / board.checker / 2.1))
    placed: list[checkers.SceneChecker] = []
    for player, side, sign in ((Player.LIGHT, position.mover, 1), (Player.DARK, position.opponent, -1)):
        placed += checkers.on_bar(rng, board, side[BAR], sign < 0, board.depth / 2 + sign, sign)
        for point in np.flatnonzero(side[1:BAR]).tolist():
            slot, count = layout.slot(player, point + 1), side[point + 1]
            placed += checkers.column(rng, board, slot, count, sign < 0, room, slack)
    return placed


def _throw(
    rng: Generator, scene: RandomScene, board: SceneBoard, roller: Seat, fault: Reason | None, mixed: bool
) -> bool:
    """False if the dice found no such place to lie."""
    die, others = dice.any_die(rng, scene.edge), scene.cubes + scene.equipment
    pieces = [checker.solid for checker in scene.checkers]
    for lie, own_half in _THROWS[fault]:
        if scene.dice and mixed:
            die = dice.any_die(rng, scene.edge)
        tries = (dice.throw(rng, die, board, pieces, lie) for _ in range(20))
        for placed in (placed for placed in tries if placed is not None and dice.is_clear(placed, others)):
            if ((placed[s.CENTRE] > board.width / 2) == (roller is Seat.NEAR)) == own_half:
                scene.dice.append((placed, lie))
                pieces.append(placed)
                break
        else:
            return False
    return True


def _covered(board: SceneBoard, camera: PinholeCamera, counts: Array, cover: Array) -> Array:
    shares = np.zeros(24)
    for slot, count in enumerate(counts):
        length = max(board.point_length, min(abs(count) + 1, 6) * board.checker)
        (x, base), (_, end) = board.on_slot(slot, 0), board.on_slot(slot, length)
        outline = camera.project(
            np.array([(x - 0.5, base, 0), (x + 0.5, base, 0), (x + 0.5, end, 0), (x - 0.5, end, 0)])
        )
        shares[slot] = cover[
            cv2.fillPoly(np.zeros(cover.shape, np.uint8), [outline.astype(np.int32)], 1) > 0
        ].mean()
    return shares


def still(rng: Generator, mixed: bool = False) -> StagedThrow:
    """Seen from overhead to 45 degrees, with every flaw of light and camera that training has.

    `mixed`: the two dice are of different makes.
    """
    roller = Seat.NEAR if rng.random() < 0.5 else Seat.FAR
    fault = None if rng.random() < _VALID_SHARE else list(_THROWS)[rng.integers(1, len(_THROWS))]
    while True:
        scene = board_scene(rng, 0, [], 0.1)
        board = scene.board
        assert board
        scene.checkers = _set_out(rng, board)
        spots = np.array([checker.solid[1:3] for checker in scene.checkers])
        for things in (scene.cubes, scene.equipment):
            things[:] = [t for t in things if np.hypot(*(spots - t[1:3]).T).min() > 1.4 * t[s.HALF] + 0.5]
        if _throw(rng, scene, board, roller, fault, mixed):
            break
    camera, counts = on_a_stand(rng, board, _SIZE), scene.counts()
    if rng.random() < 0.1:
        dazzle(rng, scene, camera)
    corners = camera.project(board.corners)
    unit_px = float(np.sqrt(cv2.contourArea(corners.astype(np.float32)) / board.width / board.depth))
    picture, owners = photograph(rng, scene, camera, 1, unit_px, 0.1)
    covered = _covered(board, camera, counts, np.logical_or(*covers(scene, owners)))
    in_view = all(
        (owners == index).sum() > 0.6 * (scene.edge * unit_px) ** 2 for index in range(len(scene.dice))
    )
    values = tuple(dice.top_face(die)[0] for die, _ in scene.dice)
    return StagedThrow(
        picture, corners, counts, covered, roller, fault, values, in_view, staged_dice(scene, camera)
    )
