"""A board's points are alike, so the bare ones show what is painted under the others."""

import cv2
import numpy as np

from vision.checkers.appearance import Faces, sample
from vision.geometry import MARGIN_PX, WIDTH, BoardView
from vision.nets import FELT_PX, STRIDE, Array, Spot

_BAREST = 3  # Of the eleven other points of a colour.
_USUALLY = (0.0, 0.5)  # What is found for a checker.


def _elsewhere(view: BoardView, centres: Array) -> Array:
    """For each pixel of the canvas, the same place on each other point of its colour."""
    across, down = ((centres - MARGIN_PX) * (WIDTH, view.depth) / FELT_PX).T
    files = np.abs(across[:, None] - view.columns).argmin(1)
    is_near = down > view.depth / 2
    slots = (np.where(is_near, 23 - files, files)[:, None] + np.arange(2, 24, 2)) % 24
    turned = (slots > 11) != is_near[:, None]
    aside = (across - view.columns[files])[:, None]
    spots = (
        view.columns[np.minimum(slots, 23 - slots)] + np.where(turned, -aside, aside),
        np.where(turned, view.depth - down[:, None], down[:, None]),
    )
    return view.on_canvas(np.stack(spots, -1))


def on_bare_points(view: BoardView, canvas: Array, maps: Array, faces: Faces, doubtful: Array) -> Array:
    """For each face: the heat of the same place on a bare point, and how unlike this face that looks.

    Only the `doubtful` ones are worth the time.
    """
    found = np.tile(_USUALLY, (len(doubtful), 1))
    if not doubtful.any():
        return found.T
    places = _elsewhere(view, faces.centres[doubtful])
    heats = sample(cv2.dilate(maps[Spot.CHECKER], np.ones((3, 3), np.uint8)), places / STRIDE)
    heats += 2 * (sample(maps[Spot.HAND] + maps[Spot.THING], places / STRIDE) > 0.25)
    barest = heats.argsort(1)[:, :_BAREST]
    bare = Faces(canvas, np.take_along_axis(places, barest[..., None], 1).reshape(-1, 2), faces.walls)
    looks = bare.looks.reshape(len(places), _BAREST, bare.looks.shape[1])
    apart = faces.apart(looks, doubtful).min(1) + 0.02
    heat = np.take_along_axis(heats, barest, 1)
    found[doubtful] = np.column_stack([np.where(heat < 1, heat, 0).mean(1), apart])
    return found.T
