"""Photographs a scene as real pictures vary: from any side, under a lamp, cut out, captioned or streamed."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.scene import patterns, sleeves, textures
from tools.scene import shapes as s
from tools.scene.board import SceneBoard
from tools.scene.camera import PinholeCamera, aim, develop, stream
from tools.scene.finishes import colour, spread
from tools.scene.raycast import LAMP
from tools.scene.sets import RandomScene
from tools.scene.shapes import Array


def over_board(rng: Generator, board: SceneBoard, zoom: float, side: int) -> PinholeCamera:
    tilt, bearing = np.radians(rng.uniform(0, 50) * rng.uniform(0.5, 1)), rng.integers(4) * np.pi / 2
    if rng.random() < 0.2:
        tilt = np.radians(rng.uniform(35, 64))
    bearing += rng.normal(0, rng.choice([0.04, 0.35, 0.7]))
    roll = rng.uniform(0, 7) if rng.random() < 0.4 else rng.normal(0, 0.05)
    target = board.corners.mean(0) + np.append(rng.normal(0, 2, 2), 0)
    return aim(target, spread(rng, 13, 55), tilt, bearing, roll, zoom, (side, side))


def over_the_rim(rng: Generator, board: SceneBoard, zoom: float, side: int) -> PinholeCamera:
    """From a player's seat, so low that the near rim hides part of the nearest checkers."""
    tilt, bearing = np.radians(rng.uniform(28, 52)), rng.integers(2) * np.pi + rng.normal(0, 0.2)
    return aim(board.corners.mean(0), spread(rng, 16, 40), tilt, bearing, 0, zoom, (side, side))


def on_a_stand(rng: Generator, board: SceneBoard, size: tuple[int, int]) -> PinholeCamera:
    """Roughly square to a side of the board, with all of it and its rim in view."""
    middle, distance, tilt = board.corners.mean(0), rng.uniform(20, 34), rng.uniform(0, np.pi / 4)
    bearing, roll = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.15), rng.normal(0, 0.04)
    outline = board.corners + np.sign(board.corners - middle) * 1.2
    seen = aim(middle, distance, tilt, bearing, roll, 1, size).project(outline)
    half = np.array(size) / 2
    return aim(middle, distance, tilt, bearing, roll, float((half / np.abs(seen - half).max(0)).min()), size)


def dazzle(rng: Generator, scene: RandomScene, camera: PinholeCamera) -> None:
    """Move the lamp to where flat checkers in view mirror it, which washes dark ones out to white."""
    ray = np.linalg.solve(camera.lens, (*rng.uniform(0, camera.size), 1))
    spot = camera.eye - ray * camera.eye[2] / ray[2]
    scene.backdrop.room[LAMP : LAMP + 3] = spot + (spot - camera.eye) * (1, 1, -1)
    sheen = rng.uniform(0.03, 0.3), spread(rng, 30, 400)
    for checker in scene.checkers:
        checker.solid[s.GLOSS : s.SHINE + 1] = sheen
    if scene.board and rng.random() < 0.3:
        scene.board.case[0][s.GLOSS : s.SHINE + 1] = rng.uniform(0.01, 0.12), spread(rng, 30, 600)


def caption(rng: Generator, picture: Array, unit_px: float) -> Array:
    """A see-through band with lettering, as broadcasts and video editors lay over the picture."""
    over, upright = picture.copy(), rng.random() < 0.35
    over = np.ascontiguousarray(over.transpose(1, 0, 2)) if upright else over
    middle, half = rng.uniform(0, len(over)), unit_px * rng.uniform(0.6, 1.6)
    over[max(0, int(middle - half)) : int(middle + half)] = colour(rng, "black black blue grey any")[::-1]
    ink, x = colour(rng, "white white grey any"), rng.uniform(0, unit_px)
    while x < over.shape[1]:
        word = patterns.lettering(rng) if rng.random() < 0.8 else textures.logo(rng)
        word = word[:, : 3 * len(word)]
        size = np.array(word.shape[::-1]) * unit_px * spread(rng, 0.2, 1) / len(word)
        textures.stamp(over, word, (x + size[0] / 2, middle), (size[0], size[1]), ink)
        x += size[0] + rng.uniform(0.1, 1) * unit_px
    over = np.ascontiguousarray(over.transpose(1, 0, 2)) if upright else over
    share = rng.uniform(0.3, 0.65)
    return cv2.addWeighted(over, share, picture, 1 - share, 0)


def photograph(
    rng: Generator,
    scene: RandomScene,
    camera: PinholeCamera,
    samples: float,
    unit_px: float,
    sleeve_chance: float,
) -> tuple[Array, Array]:
    """The picture, and the solid at each pixel. A painted sleeve counts as one more solid."""
    solids = scene.solids()
    image, owners = camera.shoot(scene.backdrop, solids, samples)
    if scene.board and not scene.cut_out and rng.random() < sleeve_chance:
        owners[sleeves.drape(rng, image, unit_px)] = len(solids)
    close = unit_px > 20
    picture = develop(rng, image, 0.9 if close else 0.6, 0.85 if scene.cut_out else 0.3)
    if scene.cut_out:
        ground = cv2.GaussianBlur((owners < 0).astype(np.float32), (0, 0), 0.5)[..., None]
        level = 255 if rng.random() < 0.8 else rng.choice([0, 235])
        picture = (picture + ground * (level - picture.astype(np.float32))).round().astype(np.uint8)
    elif rng.random() < 0.06:
        picture = caption(rng, picture, unit_px)
    if rng.random() < (0.22 if close else 0.1):
        picture = stream(rng, picture, 2 if scene.board and close else 1.2)
    return picture, owners


def crop_off(rng: Generator, picture: Array, owners: Array, corners: Array, unit_px: float) -> None:
    """Fill what lies past the edge of a tight photo, as straightening does."""
    first = int(rng.integers(4))
    start, way = corners[first], corners[(first + 1) % 4] - corners[first]
    outward = np.array([way[1], -way[0]]) / np.hypot(*way) @ s.spin(rng.normal(0, 0.04))[:2, :2]
    y, x = np.ogrid[: picture.shape[0], : picture.shape[1]]
    past = (x - start[0]) * outward[0] + (y - start[1]) * outward[1] > rng.uniform(-0.4, 1.4) * unit_px
    picture[past], owners[past] = 40, -1


def covers(scene: RandomScene, owners: Array) -> tuple[Array, Array]:
    """The pixels that show an arm, and those that show a cup or a clock."""
    first_arm = len(scene.solids()) - len(scene.arms)
    return owners >= first_arm, (owners < first_arm) & (owners >= first_arm - len(scene.equipment))
