"""Compares possible checkers with the same place on empty points, to rule out painted ornaments."""

import cv2
import numpy as np

from vision.checkers.appearance import CheckerTops, sample
from vision.geometry import MARGIN_PX, WIDTH, BoardView
from vision.nets import FELT_PX, STRIDE, Array, Spot

_EMPTIEST = 3  # Of the eleven other points of a colour.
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


def on_empty_points(view: BoardView, canvas: Array, maps: Array, tops: CheckerTops, doubtful: Array) -> Array:
    """Returns for each top the heat of the same place on an empty point, and how unlike it that is.

    Only the `doubtful` ones are compared, to save time.
    """
    found = np.tile(_USUALLY, (len(doubtful), 1))
    if not doubtful.any():
        return found.T
    places = _elsewhere(view, tops.centres[doubtful])
    heats = sample(cv2.dilate(maps[Spot.CHECKER], np.ones((3, 3), np.uint8)), places / STRIDE)
    heats += 2 * (sample(maps[Spot.HAND] + maps[Spot.THING], places / STRIDE) > 0.25)
    emptiest = heats.argsort(1)[:, :_EMPTIEST]
    empty = CheckerTops(canvas, np.take_along_axis(places, emptiest[..., None], 1).reshape(-1, 2), tops.rim)
    features = empty.features.reshape(len(places), _EMPTIEST, empty.features.shape[1])
    apart = tops.apart(features, doubtful).min(1) + 0.02
    heat = np.take_along_axis(heats, emptiest, 1)
    found[doubtful] = np.column_stack([np.where(heat < 1, heat, 0).mean(1), apart])
    return found.T
