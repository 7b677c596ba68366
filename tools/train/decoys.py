"""Rendered things that the spotter takes for dice, drawn again close up as examples of "no die"."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from tools.scene.camera import PinholeCamera, aim, develop
from tools.scene.finishes import spread
from tools.scene.sets import RandomScene
from tools.scene.shapes import Array
from tools.train import crops, tiles
from vision.nets import SPOTTED_EDGE_PX, Spot
from vision.spotter import peaks, spot


def _close_up(
    rng: Generator, scene: RandomScene, camera: PinholeCamera, centre: Array, edge_px: float
) -> Array:
    """What the camera shows at this pixel, as the reader would be given it from a finer picture."""
    rays = np.linalg.solve(camera.lens, np.array([(*centre, 1), (centre[0] + 1, centre[1], 1)]).T).T
    target, beside = camera.eye + rays * (0.2 - camera.eye[2]) / rays[:, 2:]
    edge = math.dist(target, beside) * edge_px
    x, y, z = camera.eye - target  # From the same eye, so that the same glints show.
    side = round(spread(rng, 10, 30) * crops.STORED_EDGES)
    tilt, bearing = math.atan2(math.hypot(x, y), z), math.atan2(-x, y)
    close = aim(target, math.hypot(x, y, z), tilt, bearing, 0, side / crops.STORED_EDGES / edge, (side, side))
    return crops.shoot(rng, scene, scene.solids(), close)[0]


def examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    for scene, camera in tiles.shots(rng, photos):
        scene.dice = []
        solids = scene.solids()
        picture = develop(rng, camera.shoot(scene.backdrop, solids, 1)[0], 0.7)
        centres, traits = peaks(spot(picture, 1), Spot.DIE, 0.08)
        for centre, trait in zip(centres[:4], traits, strict=False):
            edge_px = SPOTTED_EDGE_PX * math.exp(trait[Spot.DIE_SIZE])
            yield _close_up(rng, scene, camera, centre, edge_px), np.array(crops.NO_DIE, float)
