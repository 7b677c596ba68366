"""Rendered examples for the tray spotter: part of what is beside one end of a board."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from tools.scene import checkers, games, makes, props, trays
from tools.scene.board import BASE, SceneBoard
from tools.scene.camera import PinholeCamera, aim
from tools.scene.finishes import spread
from tools.scene.raycast import Backdrop
from tools.scene.sets import RandomScene, backdrop_for
from tools.scene.shapes import Array
from tools.scene.shots import over_board, photograph
from tools.train.tiles import packed, warped_to
from vision.geometry import CANVAS_CORNERS
from vision.nets import END_BOX, END_CELL_PX, END_PX

PART_PX = (END_PX[0], 192)  # Of an end.
SWATCH_ROWS = 16  # Below the part: the light set's colour on the left, and the dark set's on the right.
_CORNERS = (CANVAS_CORNERS - END_BOX[:2]) * END_PX / np.subtract(END_BOX[2:], END_BOX[:2])
_CELLS = [
    (np.arange(side // cell) + 0.5) * cell - 0.5 for side, cell in zip(PART_PX, END_CELL_PX, strict=True)
]
_SETS_OF_A_BOARD, _VIEWS_OF_A_SET = 4, 2
_SHOWS_PX = 16


@dataclass(frozen=True)
class _SwatchCamera(PinholeCamera):
    """Adds the sets' colours below its picture, so that they are exposed and developed with it."""

    colours: Array

    def shoot(self, backdrop: Backdrop, solids: list[Array], samples: float = 1.5) -> tuple[Array, Array]:
        image, owners = super().shoot(backdrop, solids, samples)
        swatches = np.tile(np.repeat(self.colours, self.size[0] // 2, 0), (SWATCH_ROWS, 1, 1))
        no_solid = np.full(swatches.shape[:2], len(solids), owners.dtype)
        return np.vstack([image, swatches]), np.vstack([owners, no_solid])


def _set_colours(board: SceneBoard, backdrop: Backdrop, eye: Array) -> Array:
    """The linear colours of a light and a dark checker in the middle of the felt."""
    middle = board.corners.mean(0)
    way = eye - middle
    distance = float(np.linalg.norm(way))
    camera = aim(middle, distance, np.arccos(way[2] / distance), np.arctan2(-way[0], way[1]), 0, 14, (6, 6))
    tops = [board.checker_at(middle[0], middle[1], -board.thickness, dark) for dark in (False, True)]
    return np.array([np.median(camera.shoot(backdrop, [top], 1)[0], (0, 1)) for top in tops])


def _maps(piles: list[tuple[trays.Pile, bool]], owners: Array) -> Array:
    """A peak for each pile whose top checker shows, and round it whether that is dark."""
    maps, top = np.zeros((2, len(_CELLS[1]), len(_CELLS[0])), np.float32), -1
    for pile, dark in piles:
        y, x = np.nonzero(owners == (top := top + len(pile)))
        if len(x) >= _SHOWS_PX:
            thickness = len(x) / (np.ptp(x) + 1)
            across = ((_CELLS[0] - x.mean()) / 4.5) ** 2
            down = ((_CELLS[1] - y.mean()) / np.clip(0.22 * thickness, 1.4, 4)) ** 2
            peak = np.exp(-(down[:, None] - down.min() + across - across.min()) / 2)
            own = peak > np.maximum(maps[0], 0.01)
            maps[0][own], maps[1][own] = peak[own], dark
    return packed(maps)


def _example(rng: Generator, board: SceneBoard, backdrop: Backdrop) -> tuple[Array, Array]:
    whole = over_board(rng, board, 30, 512)
    top = rng.uniform(0, 70) if rng.random() < 0.75 else rng.uniform(0, END_PX[1] - PART_PX[1])
    corners = _CORNERS + rng.normal(0, rng.choice([1, 2, 4]), (4, 2)) - (0, top)
    camera = warped_to(whole, board, corners, PART_PX)
    piles = trays.both_sets(rng, board)
    solids = [checker for pile, _ in piles for checker in pile]
    scene = RandomScene(backdrop, board, 0.4, cut_out=rng.random() < 0.05)
    scene.clutter = solids + trays.odds_and_ends(rng, board, solids)
    for slot in (0, 23):
        column = checkers.column(rng, board, slot, int(rng.integers(-3, 8)), bool(rng.integers(2)), 5, 0.03)
        scene.clutter += [checker.solid for checker in column]
    if rng.random() < 0.1:
        tip = np.array([rng.uniform(-2, 2), rng.uniform(0, 5), rng.uniform(0.5, 1.5)])
        scene.arms = props.arm(rng, tip, rng.uniform(0, 7), rng.uniform(0.8, 1.5))
    swatched = _SwatchCamera(camera.eye, camera.lens, camera.size, _set_colours(board, backdrop, camera.eye))
    picture, owners = photograph(rng, scene, swatched, 1.35, rng.choice([20, 20, 30]), 0.03)
    if rng.random() < 0.12:  # The picture ends here.
        y, x = np.ogrid[: PART_PX[1], : PART_PX[0]]
        past = x < rng.uniform(0, 36) + rng.normal(0, 0.08) * (y - PART_PX[1] / 2)
        picture[: PART_PX[1]][past], owners[: PART_PX[1]][past] = 40, -1
    return picture, _maps(piles, owners)


def examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    while True:
        board, frame = makes.any_board(rng)
        if not board.tray and rng.random() < 0.55:  # Where bearing off is filmed, most boards have trays.
            continue
        backdrop = backdrop_for(rng, props.room(rng, -BASE, 30), photos, board.picture, frame)
        for _ in range(_SETS_OF_A_BOARD):
            finishes = makes.any_checkers(rng, board.colours, bool(rng.random() < 0.4))
            thickness = board.checker * spread(rng, 0.14, 0.38)
            board = replace(board, checker_finishes=finishes, thickness=thickness)
            board = games.with_close_sets(rng, board) if rng.random() < 0.08 else board
            for _ in range(_VIEWS_OF_A_SET):
                room = props.room(rng, -BASE, spread(rng, 10, 70))
                picture, maps = _example(rng, board, replace(backdrop, room=room))
                if maps.any() or rng.random() < 0.5:  # Most of every picture shows no checker already.
                    yield picture, maps
