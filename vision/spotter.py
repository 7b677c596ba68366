"""Runs the spotter on a picture and picks the peaks off its maps."""

import cv2
import numpy as np

from vision.geometry import CELLS, BoardView
from vision.nets import OVERVIEW_SCALE, STRIDE, Array, Region, Spot, run_maps, sigmoid

_OVERVIEW_COUNTS = 0.6  # Against the spotter's 0.4. On real photos it is the better judge of arms.
_DIM_LEVEL = 170  # A picture whose highlights are below this is brightened first.


def gain_for(image: Array) -> float:
    """Returns the factor, from 1 to 3, by which to brighten a dim picture for the nets."""
    step = max(1, min(image.shape[:2]) // 60)
    blue, green, red = image[::step, ::step].transpose(2, 0, 1)
    return float(
        np.clip(_DIM_LEVEL / (np.percentile(np.maximum(np.maximum(blue, green), red), 99) + 1), 1, 3)
    )


def spot(picture: Array, gain: float, thorough: bool = False) -> Array:
    """Returns the maps of `Spot`: all are chances, except the die's size.

    `thorough` pools four mirror images of a picture whose sides are whole cells, which evens out flukes.
    """
    picture, ways = cv2.convertScaleAbs(picture, alpha=gain), (1, -1) if thorough else (1,)
    mirrored = [run_maps("spotter", picture[::y, ::x])[:, ::y, ::x] for y in ways for x in ways]
    maps = np.mean(mirrored, 0) if thorough else mirrored[0]
    chances = sigmoid(maps)
    chances[Spot.DIE_SIZE] = maps[Spot.DIE_SIZE]
    return chances


def add_overview(maps: Array, image: Array, view: BoardView, gain: float, where: Array | bool = True) -> None:
    """Blends the locator's maps of felt, hands and objects into the spotter's.

    The locator sees the whole board. Close up, a plain sleeve or a tray looks like felt.
    """
    small = view.straighten(image, scale=OVERVIEW_SCALE)
    regions = run_maps("locator", cv2.convertScaleAbs(small, alpha=gain))
    for kind in (Spot.FELT, Spot.HAND, Spot.THING):
        overview = cv2.resize(regions[Region[kind.name]], None, fx=1 / OVERVIEW_SCALE, fy=1 / OVERVIEW_SCALE)
        overview = sigmoid(overview[: CELLS[0], : CELLS[1]])
        np.copyto(maps[kind], maps[kind] + _OVERVIEW_COUNTS * (overview - maps[kind]), where=where)


def board_maps(image: Array, view: BoardView, gain: float, thorough: bool = False) -> Array:
    maps = spot(view.straighten(image), gain, thorough)
    add_overview(maps, image, view, gain)
    return maps


def peaks(maps: Array, kind: Spot, least: float, apart: int = 1) -> tuple[Array, Array]:
    """Each peak's pixel and every map's value there, strongest first. `apart` is in cells."""
    heat = maps[kind]
    highest = cv2.dilate(heat, np.ones((2 * apart + 1,) * 2, np.uint8))
    rows, columns = np.divmod(np.flatnonzero((heat >= highest) & (heat > least)), heat.shape[1])
    order = np.argsort(-heat[rows, columns], kind="stable")
    rows, columns = rows[order], columns[order]
    padded, steps = cv2.copyMakeBorder(heat, 1, 1, 1, 1, cv2.BORDER_CONSTANT), np.arange(3)
    around = padded[rows[:, None, None] + steps[:, None], columns[:, None, None] + steps] ** 2
    shifts = (
        np.stack([around.sum(1) @ (steps - 1), around.sum(2) @ (steps - 1)], 1) / around.sum((1, 2))[:, None]
    )
    # The centroid of so few cells falls short of the true centre by about this factor.
    cells = np.stack([columns, rows], 1) + 1.2 * shifts
    return cells * STRIDE + (STRIDE - 1) / 2, maps[:, rows, columns].T
