"""Where a film is shot: the board, the light and the camera's place."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from referee.board.layout import Layout
from tools.film.players import FilmedPlayers
from tools.film.studio import Studio
from tools.scene import dice, makes, props
from tools.scene.board import BASE, random_board
from tools.scene.camera import aim
from tools.scene.raycast import LAMP, MIRRORED, Backdrop
from tools.scene.sets import backdrop_for
from tools.scene.shapes import Array
from tools.scene.shots import on_a_stand


def seat_players(
    rng: Generator,
    layout: Layout,
    size: tuple[int, int],
    fps: float,
    record: Callable[[Array], object],
    samples: float = 1,
    anywhere: bool = False,
    any_make: bool = False,
) -> FilmedPlayers:
    """At a random board under an even light, seen from 20 degrees. `record` is given each BGR frame.

    `anywhere`: under any lamp, and seen from any side, from overhead to 45 degrees. `any_make`: inlaid,
    painted, deep or tiny, with dice of any kind, as in training; otherwise it is a plain club board.
    """
    board, frame = makes.any_board(rng) if any_make else (random_board(rng), None)
    room = props.room(rng, -BASE, 30)
    if anywhere:
        camera = on_a_stand(rng, board, size)
    else:
        room[LAMP:MIRRORED] = (-4, -8, 45, 0.5, 0.12, 0.5, 0)
        middle = board.corners.mean(0) + np.array([0, 0.3, 0])
        camera = aim(middle, 26, 0.35, 0.03, 0, size[1] / (board.depth + 2.6), size)
    if frame is None:
        backdrop, die = Backdrop(room, props.table_picture(rng), board.picture), dice.random_die(rng, 0.46)
    else:
        backdrop, die = (
            backdrop_for(rng, room, [], board.picture, frame),
            dice.any_die(rng, rng.uniform(0.35, 0.55)),
        )
    return FilmedPlayers(rng, Studio(backdrop, camera, fps, record, samples), board, die, layout)
