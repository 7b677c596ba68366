"""Where a film is shot: the board, the light and the camera's place."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from referee.follow.layout import Layout
from tools.film.players import Players
from tools.film.studio import Studio
from tools.scene import dice, props
from tools.scene.board import BASE, Board, random_board
from tools.scene.camera import Camera, aim
from tools.scene.raycast import LAMP, MIRRORED, Stage
from tools.scene.shapes import Array


def seat_players(
    rng: Generator,
    layout: Layout,
    size: tuple[int, int],
    fps: float,
    record: Callable[[Array], object],
    samples: float = 1,
    anywhere: bool = False,
) -> Players:
    """At a random board under an even light, seen from 20 degrees. `record` is given each BGR frame.

    `anywhere`: under any lamp, and seen from any side, from overhead to 45 degrees.
    """
    board, room = random_board(rng), props.room(rng, -BASE, 30)
    if anywhere:
        camera = _stand_camera(rng, board, size)
    else:
        room[LAMP:MIRRORED] = (-4, -8, 45, 0.5, 0.12, 0.5, 0)
        middle = board.corners.mean(0) + np.array([0, 0.3, 0])
        camera = aim(middle, 26, 0.35, 0.03, 0, size[1] / (board.depth + 2.6), size)
    studio = Studio(Stage(room, props.table_picture(rng), board.picture), camera, fps, record, samples)
    return Players(rng, studio, board, dice.random_die(rng, 0.46), layout)


def _stand_camera(rng: Generator, board: Board, size: tuple[int, int]) -> Camera:
    """Roughly square to a side of the board, with all of it and its rim in view."""
    middle, distance, tilt = board.corners.mean(0), rng.uniform(20, 34), rng.uniform(0, np.pi / 4)
    bearing, roll = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15), rng.normal(0, 0.04)
    outline = board.corners + np.sign(board.corners - middle) * 1.2
    seen = aim(middle, distance, tilt, bearing, roll, 1, size).project(outline)
    half = np.array(size) / 2
    return aim(middle, distance, tilt, bearing, roll, float((half / np.abs(seen - half).max(0)).min()), size)
