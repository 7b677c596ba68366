"""Reads the board, checkers, dice and cube in one still picture."""

from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import Corners, Sighting
from vision.board.locate import align, find_board
from vision.board_reader import BoardMemory, BoardReader
from vision.dice.detect import loose_dice, split_likely
from vision.geometry import UNIT_SQUARE, BoardView, homography
from vision.nets import Array
from vision.spotter import gain_for

_STRAIGHT_PX = (1040, 800)
_RIM = 0.06  # Of the straightened picture, on each side. The ruling page's photo-slots.js has it too.


def photo_reader(image: Array, corners: Corners | None = None) -> BoardReader | None:
    """Returns the board in a BGR picture, read thoroughly. It is looked for unless its corners are given."""
    size, gain = (image.shape[1], image.shape[0]), gain_for(image)
    if corners:
        found, trusted = align(image, BoardView(np.array(corners), size), gain, thorough=True), True
    elif first := find_board(image):
        found, trusted = align(image, first.view, gain, thorough=True), first.is_sure
        # The two leads are averaged, since a second try may only be luckier.
        found = replace(found, lead=(first.lead + found.lead) / 2)
    else:
        return None
    reader = BoardReader(image, found, BoardMemory(), trusted, thorough=True)
    if reader.dice.lacks_one:
        reader.search_for_a_die(image)
    reader.hide_whole_points()
    return reader


def read_photo(image: Array, corners: Corners | None = None) -> Sighting:
    """Read a BGR picture. The board is looked for unless its corners are given."""
    if not (reader := photo_reader(image, corners)):
        seen, doubt = split_likely(loose_dice(image))
        return Sighting(0.0, seen, doubt=doubt, size_px=(image.shape[1], image.shape[0]))
    sighting = reader.sighting(0.0)
    return replace(sighting, corners=corners or sighting.corners)


def straightened(image: Array, corners: Corners) -> Array:
    """Returns the board as if from above, with the far row at the top, as in a diagram."""
    outline, size = np.array(corners, np.float32), np.array(_STRAIGHT_PX, np.float32)
    # Warping only samples, so a large picture is first shrunk by averaging.
    scale = min(1.0, float(1.5 * size[0] / np.linalg.norm(outline[1] - outline[0])))
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    inside = (_RIM + (1 - 2 * _RIM) * UNIT_SQUARE) * size
    return cv2.warpPerspective(small, homography(outline * scale, inside), _STRAIGHT_PX)
