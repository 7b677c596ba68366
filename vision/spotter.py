"""Runs the spotter on a picture and picks the peaks off its maps."""

import cv2
import numpy as np

from vision.nets import STRIDE, Array, Spot, run_maps, sigmoid

_FINGERS_CELLS = 70  # A whole hand covers some 500; a smaller patch than this is wood or leather.
_DIM_LEVEL = 170  # A picture whose highlights are below this is brightened first.


def gain_for(image: Array) -> float:
    step = max(1, min(image.shape[:2]) // 60)
    return float(np.clip(_DIM_LEVEL / (np.percentile(image[::step, ::step].max(2), 99) + 1), 1, 3))


def spot(picture: Array, gain: float) -> Array:
    """The maps of `Spot`, as chances but for the die's size."""
    maps = run_maps("spotter", cv2.convertScaleAbs(picture, alpha=gain))
    maps[: Spot.DIE_SIZE] = sigmoid(maps[: Spot.DIE_SIZE])
    return maps


def peaks(maps: Array, kind: Spot, least: float, apart: int = 1) -> tuple[Array, Array]:
    """Each peak's pixel and every map's value there, strongest first. `apart` is in cells."""
    heat = maps[kind]
    highest = cv2.dilate(heat, np.ones((2 * apart + 1,) * 2, np.uint8))
    rows, columns = np.nonzero((heat >= highest) & (heat > least))
    order = np.argsort(-heat[rows, columns], kind="stable")
    rows, columns = rows[order], columns[order]
    padded, steps = np.pad(heat, 1), np.arange(3)
    around = padded[rows[:, None, None] + steps[:, None], columns[:, None, None] + steps] ** 2
    shifts = (
        np.stack([around.sum(1) @ (steps - 1), around.sum(2) @ (steps - 1)], 1) / around.sum((1, 2))[:, None]
    )
    # The centroid of so few cells falls short of the true centre by about this factor.
    cells = np.stack([columns, rows], 1) + 1.2 * shifts
    return cells * STRIDE + (STRIDE - 1) / 2, maps[:, rows, columns].T


def hand_cells(maps: Array) -> Array:
    """Where a hand or an arm is: all that may be one, if it is joined to a patch that plainly is."""
    count, labels = cv2.connectedComponents((maps[Spot.HAND] > 0.2).view(np.uint8))
    plain = np.bincount(labels[maps[Spot.HAND] > 0.55], minlength=count)
    cells: Array = (plain > _FINGERS_CELLS)[labels]
    return cells
