"""Rendered examples for the spotter: a picture, and the maps that it should give."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene import games, patterns
from tools.scene import shapes as s
from tools.scene.board import SceneBoard
from tools.scene.camera import PinholeCamera, aim, develop
from tools.scene.finishes import colour, linear, spread
from tools.scene.sets import RandomScene, board_scene, table_scene
from tools.scene.shapes import Array
from tools.scene.shots import covers, crop_off, dazzle, over_board, over_the_rim, photograph
from tools.scene.textures import rough_picture
from vision.geometry import homography
from vision.nets import FELT_PX, SPOTTED_EDGE_PX, STRIDE, Spot

TILE_PX = 176
IGNORE = len(Spot)  # One more map: where a half-hidden die is neither wanted nor a mistake.
_CELLS = np.arange(TILE_PX // STRIDE) * STRIDE + (STRIDE - 1) / 2


def blank_maps() -> Array:
    return np.zeros((len(Spot) + 1, len(_CELLS), len(_CELLS)), np.float32)


def mark(maps: Array, spot: int, centre: Array, **traits: float) -> None:
    """A peak on one map, with the traits written on theirs round it."""
    if not (centre.min() > -8 and centre.max() < TILE_PX + 8):
        return
    columns, rows = (slice(max(0, cell - 5), cell + 6) for cell in (centre // STRIDE).astype(int).tolist())
    maps = maps[:, rows, columns]
    squares = (_CELLS[None, columns] - centre[0]) ** 2 + (_CELLS[rows, None] - centre[1]) ** 2
    peak = np.exp(-np.maximum(squares - 8, 0) / (60 if spot == IGNORE else 22))
    for name, value in traits.items():
        maps[Spot[name.upper()]][(peak > maps[spot]) & (peak > 0.1)] = value
    np.maximum(maps[spot], peak, out=maps[spot])


def mark_die(maps: Array, centre: Array, edge_px: float, octave: float = 0.6) -> None:
    """Dice well outside the spotter's octave belong to another level of the pyramid; a board has only one."""
    size = np.log(edge_px / SPOTTED_EDGE_PX)
    if abs(size) < octave:
        mark(maps, Spot.DIE, centre, die_size=size / 2 + 0.5)
    elif abs(size) < 1:
        mark(maps, IGNORE, centre)


def packed(maps: Array) -> Array:
    return (maps * 255).round().astype(np.uint8)


def shrunk(mask: Array) -> Array:
    """The share of each cell that a mask of the picture covers."""
    return cv2.resize(
        mask.astype(np.float32), None, fx=1 / STRIDE, fy=1 / STRIDE, interpolation=cv2.INTER_AREA
    )


def filled(camera: PinholeCamera, outlines: Array) -> Array:
    """The pixels inside flat outlines in the scene, whatever stands in front of them."""
    mask = np.zeros(camera.size[::-1], np.uint8)
    for outline in camera.project(outlines):
        cv2.fillPoly(mask, [(outline * 16).astype(np.int32)], 1, cv2.LINE_8, 4)
    return mask


def _maps(scene: RandomScene, camera: PinholeCamera, owners: Array) -> Array:
    maps, total = blank_maps(), len(scene.solids())
    areas = np.bincount(owners.ravel() + 1, minlength=total + 1)[1:]
    hand, thing = covers(scene, owners)
    maps[Spot.HAND], maps[Spot.THING] = shrunk(hand), shrunk(thing)
    if scene.board:
        maps[Spot.FELT] = shrunk(filled(camera, scene.board.halves))
    for index, (die, _) in enumerate(scene.dice):
        centre = camera.project(die[1:4])
        sides = camera.project(die[1:4] + np.eye(3) * 2 * die[s.HALF]) - centre
        edge_px = float(np.sqrt(np.linalg.svd(sides)[1].prod()))
        if areas[index] > 0.6 * edge_px**2:
            mark_die(maps, centre, edge_px, 0.85 if scene.board else 0.6)
        else:
            mark(maps, IGNORE, centre)
    for index, checker in enumerate(scene.checkers, len(scene.dice)):
        top = camera.project(checker.solid[1:4] + np.array([0, 0, checker.solid[s.HALF + 2]]))
        x, y = np.clip(top, 0, TILE_PX - 1).astype(int)
        if not checker.covered and areas[index] and not hand[y, x] and not thing[y, x]:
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
    for trinket in scene.clutter:
        if trinket[s.ALL_FACES]:  # A numbered cube among the clutter.
            mark(maps, Spot.CUBE, camera.project(trinket[1:4]))
    for slot in range(24) if scene.board else ():
        assert scene.board
        mark(
            maps, Spot.TIP, camera.project(np.append(scene.board.on_slot(slot, scene.board.point_length), 0))
        )
        mark(maps, Spot.BASE, camera.project(np.append(scene.board.on_slot(slot, 0), 0)))
    return packed(maps)


def warped_to(
    camera: PinholeCamera, board: SceneBoard, corners: Array, size: tuple[int, int]
) -> PinholeCamera:
    """A camera in the same place, whose picture has the board's corners at these pixels."""
    lens = homography(camera.project(board.corners), corners) @ camera.lens
    return PinholeCamera(camera.eye, lens * np.sign(lens[2] @ -camera.eye), size)


def straightened(rng: Generator, board: SceneBoard, side: int, scale: float = 1) -> PinholeCamera:
    """Part of the board as the nets are shown it, straightened by corners that are a little off."""
    whole = (over_the_rim if rng.random() < 0.12 else over_board)(rng, board, 30, side)
    slop = rng.normal(0, rng.choice([3, 3, 8, 22]), (4, 2))
    felt = (np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * FELT_PX + slop) * scale
    felt -= -70 * scale + rng.random(2) * ((np.array(FELT_PX) + 140) * scale - side)
    return warped_to(whole, board, felt, whole.size)


def shots(rng: Generator, photos: list[Array]) -> Iterator[tuple[RandomScene, PinholeCamera]]:
    while True:
        if rng.random() < 0.46:
            staged = games.hard_scene if rng.random() < 0.5 else board_scene
            scene = staged(rng, int(rng.choice([2, 10, 18])), photos, 0.25, int(rng.choice([1, 3, 6])))
            assert scene.board
            cameras = [straightened(rng, scene.board, TILE_PX) for _ in range(5)]
        else:
            edge_px = SPOTTED_EDGE_PX * (
                spread(rng, 0.62, 1.6) if rng.random() < 0.85 else spread(rng, 2.8, 7)
            )
            zoom = edge_px / 0.4
            scene = table_scene(rng, int(rng.integers(0, 13)), TILE_PX / zoom / 2, photos, 0.15)
            tilt, roll = np.radians(rng.uniform(0, 62)), rng.normal(0, 0.3)
            cameras = [aim(np.zeros(3), spread(rng, 8, 40), tilt, 0, roll, zoom, (TILE_PX, TILE_PX))]
        for camera in cameras:
            if scene.board and rng.random() < 0.2:
                dazzle(rng, scene, camera)
            yield scene, camera


def spotter_examples(rng: Generator, photos: list[Array]) -> Iterator[tuple[Array, Array]]:
    for scene, camera in shots(rng, photos):
        picture, owners = photograph(rng, scene, camera, 1.3, 32, 0.14)
        if scene.board and rng.random() < 0.15:
            crop_off(rng, picture, owners, camera.project(scene.board.corners), 32)
        yield picture, _maps(scene, camera, owners)


def bare_examples(rng: Generator, _: list[Array]) -> Iterator[tuple[Array, Array]]:
    """Rough surfaces with nothing on them, which need no ray casting."""
    while True:
        picture = rough_picture(rng, colour(rng, "wood brown grey black white cream green any"), TILE_PX)
        if rng.random() < 0.3:
            picture = patterns.table_top(rng)
        turn = cv2.getRotationMatrix2D((TILE_PX / 2, TILE_PX / 2), rng.uniform(0, 360), spread(rng, 0.7, 2))
        picture = cv2.warpAffine(picture, turn, (TILE_PX, TILE_PX), borderMode=cv2.BORDER_REFLECT)
        yield develop(rng, linear(picture).astype(np.float32)), packed(blank_maps())
