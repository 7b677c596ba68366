"""Rendered examples for the counters: a whole straightened board, and what stands on each point."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene import games
from tools.scene import shapes as s
from tools.scene.board import SceneBoard
from tools.scene.camera import PinholeCamera
from tools.scene.sets import RandomScene, board_scene
from tools.scene.shapes import Array
from tools.scene.shots import covers, crop_off, dazzle, over_board, over_the_rim, photograph
from tools.train.tiles import packed, warped_to
from vision.geometry import CANVAS_CORNERS, CANVAS_PX
from vision.nets import COUNTED_PX

# Columns of a label: 24 signed counts; light and dark on the bar; how many checkers' area of each point
# is covered; and the middle of each point of a row, as a share of the board's width.
COUNTS, ON_BAR, COVERED, COLUMNS = slice(0, 24), slice(24, 26), slice(26, 50), slice(50, 62)
_CORNERS = CANVAS_CORNERS * COUNTED_PX / CANVAS_PX
_UNIT_PX, _CELL_PX, _CHECKER_AREA = 24.5, 8, 400


def _maps(scene: RandomScene, camera: PinholeCamera, owners: Array, cover: Array) -> Array:
    """Checkers' centres, checkers, and what covers the board."""
    first, count = len(scene.dice), len(scene.checkers)
    areas = np.bincount(owners.ravel() + 1, minlength=first + count + 1)[first + 1 :]
    tops = [
        camera.project(checker.solid[1:4] + np.array([0, 0, checker.solid[s.HALF + 2]]))
        for checker, area in zip(scene.checkers, areas, strict=False)
        if area > 0.15 * _CHECKER_AREA and not checker.covered
    ]
    x, y = np.reshape(tops, (-1, 2)).T[..., None, None]
    across, down = (np.arange(0, side, _CELL_PX) + (_CELL_PX - 1) / 2 for side in COUNTED_PX)
    heat = np.exp(-((across - x) ** 2 + (down[:, None] - y) ** 2).min(0, initial=1e4) / 60)
    masks = ((owners >= first) & (owners < first + count), cover)
    shrunk = [cv2.resize(m.astype(np.float32), heat.shape[::-1], interpolation=cv2.INTER_AREA) for m in masks]
    return packed(np.array([heat, *shrunk]))


def _label(scene: RandomScene, board: SceneBoard, camera: PinholeCamera, cover: Array) -> Array:
    label = np.zeros(COLUMNS.stop, np.float32)
    label[COUNTS] = scene.counts()
    label[ON_BAR] = [sum(c.on_bar and c.dark == dark for c in scene.checkers) for dark in (False, True)]
    for slot in range(24):
        (x, base), (_, end) = board.on_slot(slot, 0), board.on_slot(slot, min(abs(label[slot]) + 1, 5.5))
        ends = camera.project(np.array([(x - 0.35, base, 0.2), (x + 0.35, end, 0.2)]))
        (x0, y0), (x1, y1) = np.sort(ends.clip(0, np.array(COUNTED_PX) - 1).astype(int), 0)
        label[COVERED][slot] = cover[y0 : y1 + 1, x0 : x1 + 1].sum() / _CHECKER_AREA
    label[COLUMNS] = board.columns / board.width
    return label


def examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array, Array]]:
    while True:
        staged = games.hard_scene if rng.random() < 0.6 else board_scene
        scene = staged(rng, int(rng.choice([0, 2, 2, 4])), photos, 0.15)
        board = scene.board
        assert board
        whole = (over_the_rim if rng.random() < 0.15 else over_board)(rng, board, 30, 512)
        slop = rng.normal(0, rng.choice([1, 2, 2, 4]), (4, 2))
        camera = warped_to(whole, board, _CORNERS + slop, COUNTED_PX)
        if rng.random() < 0.2:
            dazzle(rng, scene, camera)
        picture, owners = photograph(rng, scene, camera, 1.1, _UNIT_PX, 0.08)
        if rng.random() < 0.25:
            crop_off(rng, picture, owners, _CORNERS + np.sign(_CORNERS - _CORNERS.mean(0)) * 12, _UNIT_PX)
        cover = np.logical_or(*covers(scene, owners))
        yield picture, _maps(scene, camera, owners, cover), _label(scene, board, camera, cover)
