"""Rendered examples for the spotter and the locator: a picture, and the maps that it should give."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene import shapes as s
from tools.scene.board import Board
from tools.scene.camera import Camera, aim, develop
from tools.scene.finishes import colour, linear, spread
from tools.scene.raycast import LAMP
from tools.scene.sets import Scene, board_scene, table_scene
from tools.scene.shapes import Array
from tools.scene.textures import rough_picture
from vision.nets import FELT_PX, SPOTTED_EDGE_PX, STRIDE, Region, Spot

TILE_PX, SURVEY_PX = 176, 144
IGNORE = len(Spot)  # One more map: where a half-hidden die is neither wanted nor a mistake.
_CELLS = np.arange(TILE_PX // STRIDE) * STRIDE + (STRIDE - 1) / 2


def blank_maps() -> Array:
    return np.zeros((len(Spot) + 1, len(_CELLS), len(_CELLS)), np.float32)


def mark(maps: Array, spot: int, centre: Array, **traits: float) -> None:
    """A peak on one map, with the traits written on theirs round it."""
    if not (centre.min() > -8 and centre.max() < TILE_PX + 8):
        return
    squares = (_CELLS[None] - centre[0]) ** 2 + (_CELLS[:, None] - centre[1]) ** 2
    peak = np.exp(-np.maximum(squares - 8, 0) / (60 if spot == IGNORE else 22))
    for name, value in traits.items():
        maps[Spot[name.upper()]][(peak > maps[spot]) & (peak > 0.1)] = value
    np.maximum(maps[spot], peak, out=maps[spot])


def mark_die(maps: Array, centre: Array, edge_px: float) -> None:
    """Dice well outside the spotter's octave belong to another level of the pyramid."""
    size = np.log(edge_px / SPOTTED_EDGE_PX)
    if abs(size) < 0.6:
        mark(maps, Spot.DIE, centre, die_size=size / 2 + 0.5)
    elif abs(size) < 1:
        mark(maps, IGNORE, centre)


def packed(maps: Array) -> Array:
    return (maps * 255).round().astype(np.uint8)


def _maps(scene: Scene, camera: Camera, owners: Array) -> Array:
    maps, total = blank_maps(), len(scene.solids())
    areas = np.bincount(owners.ravel() + 1, minlength=total + 1)[1:]
    hand = (owners >= total - len(scene.arms)).astype(np.float32)
    maps[Spot.HAND] = cv2.resize(hand, maps.shape[1:], interpolation=cv2.INTER_AREA)
    for index, (die, _) in enumerate(scene.dice):
        centre = camera.project(die[1:4])
        sides = camera.project(die[1:4] + np.eye(3) * 2 * die[s.HALF]) - centre
        edge_px = float(np.sqrt(np.linalg.svd(sides)[1].prod()))
        if areas[index] > 0.6 * edge_px**2:
            mark_die(maps, centre, edge_px)
        else:
            mark(maps, IGNORE, centre)
    for index, checker in enumerate(scene.checkers, len(scene.dice)):
        top = camera.project(checker.solid[1:4] + np.array([0, 0, checker.solid[s.HALF + 2]]))
        x, y = np.clip(top, 0, TILE_PX - 1).astype(int)
        if not checker.covered and areas[index] and not hand[y, x]:
            kind = {"light": not checker.dark, "on_bar": checker.on_bar, "raised": checker.raised}
            mark(
                maps,
                Spot.CHECKER,
                top,
                **kind,
                covers_one=checker.beneath > 0,
                covers_two=checker.beneath > 1,
            )
    for index, cube in enumerate(scene.cubes, len(scene.dice) + len(scene.checkers)):
        if areas[index] > 120:
            mark(maps, Spot.CUBE, camera.project(cube[1:4]))
    for thing in scene.clutter:
        if thing[s.ALL_FACES]:  # A numbered cube among the clutter.
            mark(maps, Spot.CUBE, camera.project(thing[1:4]))
    for slot in range(24) if scene.board else ():
        assert scene.board
        mark(
            maps, Spot.TIP, camera.project(np.append(scene.board.on_slot(slot, scene.board.point_length), 0))
        )
        mark(maps, Spot.BASE, camera.project(np.append(scene.board.on_slot(slot, 0), 0)))
    return packed(maps)


def _over_board(rng: Generator, board: Board, zoom: float, side: int) -> Camera:
    tilt, bearing = np.radians(rng.uniform(0, 50) * rng.uniform(0.5, 1)), rng.integers(4) * np.pi / 2
    roll = rng.uniform(0, 7) if rng.random() < 0.4 else rng.normal(0, 0.05)
    target = board.corners.mean(0) + np.append(rng.normal(0, 2, 2), 0)
    return aim(target, spread(rng, 14, 45), tilt, bearing + rng.normal(0, 0.35), roll, zoom, (side, side))


def _straightened(rng: Generator, board: Board) -> Camera:
    """Part of the board as the spotter is shown it, straightened by corners that are a little off."""
    whole = _over_board(rng, board, 30, TILE_PX)
    slop = rng.normal(0, rng.choice([3, 8, 22]), (4, 2))
    felt = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * FELT_PX + slop
    felt -= rng.uniform(-90, np.array(FELT_PX) + 90 - TILE_PX)
    warp = cv2.getPerspectiveTransform(
        whole.project(board.corners).astype(np.float32), felt.astype(np.float32)
    )
    lens = warp @ whole.lens
    return Camera(whole.eye, lens * np.sign(lens[2] @ -whole.eye), whole.size)


def _dazzle(rng: Generator, scene: Scene, camera: Camera) -> None:
    """Move the lamp to where flat checkers in view mirror it, which washes dark ones out to white."""
    ray = np.linalg.solve(camera.lens, (*rng.uniform(0, TILE_PX, 2), 1))
    spot = camera.eye - ray * camera.eye[2] / ray[2]
    scene.stage.room[LAMP : LAMP + 3] = spot + (spot - camera.eye) * (1, 1, -1)
    sheen = rng.uniform(0.03, 0.3), spread(rng, 30, 400)
    for checker in scene.checkers:
        checker.solid[s.GLOSS : s.SHINE + 1] = sheen


def shots(rng: Generator, photos: list[Array]) -> Iterator[tuple[Scene, Camera]]:
    while True:
        if rng.random() < 0.62:
            scene = board_scene(rng, 16, photos, 0.5, 7)
            assert scene.board
            cameras = [_straightened(rng, scene.board) for _ in range(2)]
        else:
            edge_px = SPOTTED_EDGE_PX * (
                spread(rng, 0.62, 1.6) if rng.random() < 0.85 else spread(rng, 2.8, 7)
            )
            zoom = edge_px / 0.4
            scene = table_scene(rng, int(rng.integers(0, 13)), TILE_PX / zoom / 2, photos, 0.15)
            tilt, roll = np.radians(rng.uniform(0, 62)), rng.normal(0, 0.3)
            cameras = [aim(np.zeros(3), spread(rng, 8, 40), tilt, 0, roll, zoom, (TILE_PX, TILE_PX))]
        for camera in cameras:
            if scene.board and rng.random() < 0.4:
                _dazzle(rng, scene, camera)
            yield scene, camera


def spotter_examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    for scene, camera in shots(rng, photos):
        image, owners = camera.shoot(scene.stage, scene.solids(), 1.3)
        yield develop(rng, image, 0.9), _maps(scene, camera, owners)


def bare_examples(rng: Generator) -> Iterator[tuple[Array, Array]]:
    """Rough surfaces with nothing on them, which need no ray casting."""
    while True:
        picture = rough_picture(rng, colour(rng, "wood brown grey black white cream green any"), TILE_PX)
        turn = cv2.getRotationMatrix2D((TILE_PX / 2, TILE_PX / 2), rng.uniform(0, 360), spread(rng, 0.7, 2))
        picture = cv2.warpAffine(picture, turn, (TILE_PX, TILE_PX), borderMode=cv2.BORDER_REFLECT)
        yield develop(rng, linear(picture).astype(np.float32)), packed(blank_maps())


def _regions(board: Board, camera: Camera) -> Array:
    corners, cells = camera.project(board.corners), SURVEY_PX // STRIDE
    felt = np.zeros((SURVEY_PX, SURVEY_PX), np.uint8)
    cv2.fillPoly(felt, [(corners * 16).astype(np.int32)], 255, cv2.LINE_8, 4)
    rows = corners[1] - corners[0] + corners[2] - corners[3]
    twice = 2 * np.arctan2(rows[1], rows[0])
    maps = np.empty((len(Region), cells, cells), np.uint8)
    maps[Region.FELT] = cv2.resize(felt, (cells, cells), interpolation=cv2.INTER_AREA)
    maps[Region.COS], maps[Region.SIN] = 127.5 * (1 + np.cos(twice)), 127.5 * (1 + np.sin(twice))
    return maps


def _no_board() -> Array:
    return np.zeros((len(Region), SURVEY_PX // STRIDE, SURVEY_PX // STRIDE), np.uint8)


def locator_examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    while True:
        scene = board_scene(rng, 2, photos, 0.35)
        assert scene.board
        for _ in range(2):
            camera = _over_board(rng, scene.board, spread(rng, 4.5, 12.5), SURVEY_PX)
            image = camera.shoot(scene.stage, scene.solids(), 1.4)[0]
            yield develop(rng, image, 0.6), _regions(scene.board, camera)
        if rng.random() < 0.2:
            scene = table_scene(rng, 4, 4, photos)
            camera = aim(
                np.zeros(3), 20, rng.uniform(0, 0.9), 0, 0, spread(rng, 6, 40), (SURVEY_PX, SURVEY_PX)
            )
            yield develop(rng, camera.shoot(scene.stage, scene.solids(), 1)[0], 0.6), _no_board()
