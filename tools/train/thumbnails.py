"""Rendered examples for the locator: a small picture of a whole board, and the maps that it should give."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene.board import SceneBoard
from tools.scene.camera import PinholeCamera, aim
from tools.scene.chance import sometimes
from tools.scene.finishes import spread
from tools.scene.raycast import TABLE_SCALE
from tools.scene.sets import RandomScene, board_scene, table_scene
from tools.scene.shapes import Array
from tools.scene.shots import covers, crop_off, dazzle, over_board, photograph
from tools.train.tiles import filled, packed, shrunk, straightened
from vision.nets import OVERVIEW_SCALE, STRIDE, Region

_SIDE_PX = 176


def _regions(scene: RandomScene, camera: PinholeCamera, owners: Array) -> Array:
    maps = np.zeros((len(Region), _SIDE_PX // STRIDE, _SIDE_PX // STRIDE), np.float32)
    maps[Region.HAND], maps[Region.THING] = map(shrunk, covers(scene, owners))
    if scene.board:
        corners = camera.project(scene.board.corners)
        rows = corners[1] - corners[0] + corners[2] - corners[3]
        twice = 2 * np.arctan2(rows[1], rows[0])
        maps[Region.FELT] = shrunk(filled(camera, scene.board.corners[None]))
        maps[Region.COS], maps[Region.SIN] = (1 + np.cos(twice)) / 2, (1 + np.sin(twice)) / 2
    return packed(maps)


def _thumbnail_camera(rng: Generator, board: SceneBoard) -> tuple[PinholeCamera, float]:
    """A thumbnail's camera, and its pixels to a unit. Some boards overflow it, and some are stretched."""
    zoom = rng.uniform(4.5, 14)
    camera = over_board(rng, board, zoom, _SIDE_PX)
    stretch, middle = np.exp(sometimes(rng, 0.4, rng.normal(0, 0.12))), (_SIDE_PX - 1) / 2
    centre = camera.project(board.corners).mean(0)
    wanted = middle + rng.normal(0, 45 if rng.random() < 0.35 else max(6, (_SIDE_PX - 13 * zoom) / 6), 2)
    scales = np.array([stretch, 1 / stretch])
    warp = np.vstack([np.column_stack([np.diag(scales), wanted - scales * centre]), (0, 0, 1)])
    return PinholeCamera(camera.eye, warp @ camera.lens, camera.size), zoom


def examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    while True:
        scene = board_scene(rng, 2, photos, 0.3)
        assert scene.board
        # A thumbnail averages fine patterns away, where single rays would turn them into noise.
        felt = cv2.resize(scene.backdrop.felt, None, fx=0.33, fy=0.33, interpolation=cv2.INTER_AREA)
        scene.backdrop = replace(scene.backdrop, felt=felt)
        scene.backdrop.room[TABLE_SCALE] = spread(rng, 4, 30)
        overview = straightened(rng, scene.board, _SIDE_PX, OVERVIEW_SCALE), 32 * OVERVIEW_SCALE
        for camera, zoom in (
            _thumbnail_camera(rng, scene.board),
            _thumbnail_camera(rng, scene.board),
            overview,
        ):
            if rng.random() < 0.1:
                dazzle(rng, scene, camera)
            picture, owners = photograph(
                rng, scene, camera, 1.25, zoom, 0.7 if camera is overview[0] else 0.3
            )
            if camera is overview[0] and rng.random() < 0.4:
                crop_off(rng, picture, owners, camera.project(scene.board.corners), zoom)
            yield picture, _regions(scene, camera, owners)
        if rng.random() < 0.5:
            scene, zoom = table_scene(rng, 4, 12, photos), spread(rng, 5, 40)
            camera = aim(np.zeros(3), 20, rng.uniform(0, 0.9), 0, 0, zoom, (_SIDE_PX, _SIDE_PX))
            picture, owners = photograph(rng, scene, camera, 1, zoom, 0)
            yield picture, _regions(scene, camera, owners)
