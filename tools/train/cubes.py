"""Rendered examples for the cube reader: a doubling cube, or something that might be taken for one."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from tools.scene import shapes as s
from tools.scene.board import turned_to
from tools.scene.sets import Scene, board_scene
from tools.scene.shapes import Array
from tools.train import crops

_CUBES, _VIEWS, _OTHERS = 12, 2, 5  # In each scene.


def _rounded(rng: Generator, cube: Array) -> None:
    cube[s.KIND], cube[s.BEVEL] = s.DIE, cube[s.HALF] * rng.uniform(0.05, 0.4)
    cube[s.BALL] = rng.uniform(1.3, 1.6) if rng.random() < 0.6 else 2


def _shot(rng: Generator, scene: Scene, thing: Array, edge: float) -> tuple[Array, float, Array]:
    camera, tilt = crops.close_to(rng, scene, thing[1:4], edge, 1.5)
    picture, owners = crops.shoot(rng, scene, scene.solids(), camera)
    return picture, tilt, owners


def examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    """Labelled as dice are, with the power of two for a value."""
    while True:
        scene = board_scene(rng, 3, photos, 0.1, _CUBES)
        for index, cube in enumerate(scene.cubes, len(scene.dice) + len(scene.checkers)):
            if rng.random() < 0.6:
                _rounded(rng, cube)
            for power in rng.integers(1, 7, _VIEWS).tolist():
                cube[:] = turned_to(cube, 2**power)
                picture, tilt, owners = _shot(rng, scene, cube, 2 * cube[s.HALF])
                if (owners == index).mean() * crops.STORED_EDGES**2 > 0.8 and crops.is_legible(picture):
                    yield picture, np.array([power, -1, tilt, 0, 0, 1])
        assert scene.board
        things = [die for die, _ in scene.dice] + [checker.solid for checker in scene.checkers[:3]]
        things += [part for part in scene.board.case + scene.clutter if part[s.DECAL] >= 0]
        things = [thing for thing in things + scene.equipment if not thing[s.ALL_FACES]]
        scene.cubes = []
        for choice in rng.permutation(len(things))[:_OTHERS]:
            picture, tilt, _ = _shot(rng, scene, things[choice], rng.uniform(0.5, 1))
            yield picture, np.array([0, -1, tilt, 0, 0, 1])
