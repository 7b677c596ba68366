"""Rendered examples for the cube reader: a doubling cube, or something that might be taken for one."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from tools.scene import shapes as s
from tools.scene import textures
from tools.scene.board import SceneBoard, turned_to
from tools.scene.finishes import colour, printed
from tools.scene.sets import RandomScene, board_scene
from tools.scene.shapes import Array
from tools.train import crops

_CUBES, _VIEWS, _THINGS, _PICTURES = 12, 2, 4, 4  # In each scene.


def _rounded(rng: Generator, cube: Array) -> None:
    cube[s.KIND], cube[s.BEVEL] = s.DIE, cube[s.HALF] * rng.uniform(0.05, 0.4)
    cube[s.BALL] = rng.uniform(1.3, 1.6) if rng.random() < 0.6 else 2


def _shot(rng: Generator, scene: RandomScene, spot: Array, edge: float) -> tuple[Array, float, Array]:
    camera, tilt = crops.close_to(rng, scene, spot, edge, 1.5)
    picture, owners = crops.shoot(rng, scene, scene.solids(), camera)
    return picture, tilt, owners


def _look_alikes(rng: Generator, scene: RandomScene, board: SceneBoard) -> Iterator[Array]:
    """Where to look at things, at the pictures on the felt and the rim, and at a scoreboard's card."""
    things = [die for die, _ in scene.dice] + [checker.solid for checker in scene.checkers[:3]]
    things += [part for part in board.case + scene.clutter if part[s.DECAL] >= 0] + scene.equipment
    things = [thing for thing in things if not thing[s.ALL_FACES]]
    yield from (things[choice][1:4] for choice in rng.permutation(len(things))[:_THINGS])
    for _ in range(_PICTURES):
        across = board.width * (rng.choice([0.24, 0.76]) + rng.normal(0, 0.06))
        yield np.array([across, board.depth / 2 + rng.normal(0, 0.6), 0])
    yield np.array([-board.rim / 2, rng.uniform(0, board.depth), board.wall])
    spot, half = np.array([-4, board.depth / 2, 0]), (*rng.uniform((0.35, 0.7), (0.8, 1.2)), 0.02)
    face = printed(rng, board.cube_finish, textures.NUMBERS, colour(rng, "black black red white"))
    face[s.ALL_FACES] = 0
    scene.clutter.append(s.solid(s.BOX, spot, half, face, s.spin(rng.uniform(0, 7))))
    yield spot


def examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    """Labelled as dice are, with the power of two for a value."""
    while True:
        scene = board_scene(rng, 3, photos, 0.1, _CUBES)
        assert scene.board
        for index, cube in enumerate(scene.cubes, len(scene.dice) + len(scene.checkers)):
            if rng.random() < 0.6:
                _rounded(rng, cube)
            for power in rng.integers(1, 7, _VIEWS).tolist():
                cube[:] = turned_to(cube, 2**power)
                picture, tilt, owners = _shot(rng, scene, cube[1:4], 2 * cube[s.HALF])
                if (owners == index).mean() * crops.STORED_EDGES**2 > 0.8 and crops.is_legible(picture):
                    yield picture, np.array([power, -1, tilt, 0, 0, 1])
        scene.cubes = []
        for spot in _look_alikes(rng, scene, scene.board):
            picture, tilt, _ = _shot(rng, scene, spot, rng.uniform(0.5, 1.1))
            if crops.is_legible(picture):
                yield picture, np.array([0, -1, tilt, 0, 0, 1])
