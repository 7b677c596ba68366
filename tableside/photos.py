"""The photo kept with an event: the board, with a close-up of each die beside it."""

import cv2
import numpy as np
from cv2.typing import MatLike

from referee.sighting import DieSighting, Sighting
from vision.sources import encode_jpeg

_MARGIN = 0.14  # Of the playing surface's size, on each side: room for the rim, the trays and the cube.
_CLOSE_UP_EDGES = 3.5  # A close-up's width in dice: enough to see what a die leans on.
_MOST_CLOSE_UPS = 4


def photograph(image: MatLike, sighting: Sighting) -> bytes:
    """A die is a few pixels on a phone's screen, and players must be able to check a call at a glance."""
    if sighting.corners is None:
        return encode_jpeg(image)
    spots = np.array([*sighting.corners, *(die.centre_px for die in sighting.dice)])
    margin = _MARGIN * np.ptp(sighting.corners, axis=0)
    left, top = np.maximum(spots.min(0) - margin, 0).astype(int)
    right, bottom = np.maximum(spots.max(0) + margin, 0).astype(int)
    board = image[top:bottom, left:right]
    if min(board.shape[:2]) < _MOST_CLOSE_UPS:  # Corners given for some other picture.
        return encode_jpeg(image)
    dice = sorted(sighting.dice, key=lambda die: die.half is None)[:_MOST_CLOSE_UPS]
    if not dice:
        return encode_jpeg(board)
    side = len(board) // max(2, len(dice))
    column = np.zeros((len(board), side, 3), np.uint8)
    for row, die in enumerate(dice):
        column[row * side : (row + 1) * side] = _close_up(image, die, side)
    return encode_jpeg(np.hstack([board, column]))


def _close_up(image: MatLike, die: DieSighting, side: int) -> MatLike:
    span = max(1, round(_CLOSE_UP_EDGES * die.edge_px))
    patch = cv2.resize(
        cv2.getRectSubPix(image, (span, span), die.centre_px), (side, side), interpolation=cv2.INTER_CUBIC
    )
    return cv2.rectangle(patch, (0, 0), (side - 1, side - 1), (255, 255, 255), 3)
