"""Reads the board, checkers, dice and cube in one still picture."""

from dataclasses import replace

import cv2
import numpy as np

from referee.sighting import Corners, Sighting
from vision.board.lens import find_lens
from vision.board.locate import IS_A_BOARD, BoardFit, align, find_board
from vision.board_reader import BoardMemory, BoardReader
from vision.carrying import Carrier
from vision.dice.detect import loose_dice, split_likely
from vision.geometry import UNIT_SQUARE, WIDTH, BoardView, homography
from vision.nets import Array
from vision.sources.photos import shrunk
from vision.spotter import gain_for

_UNBENT_PX = 2048  # A lens is taken out at this size at most, which leaves a die all the pixels it needs.
_STRAIGHT_PX = (1040, 800)
_RIM = 0.06  # Of the straightened picture, on each side. The ruling page's photo-slots.js has it too.


def _located(image: Array, corners: Corners | None) -> tuple[BoardFit, bool] | None:
    """Returns the board's fit, and whether its place is trusted."""
    size, gain = (image.shape[1], image.shape[0]), gain_for(image)
    if corners:
        return align(image, BoardView(np.array(corners), size), gain, thorough=True), True
    if not (first := find_board(image)):
        return None
    found = align(image, first.view, gain, thorough=True)
    # The two leads are averaged, since a second try may only be luckier.
    return replace(found, lead=(first.lead + found.lead) / 2), first.is_sure


def _without_lens(image: Array, found: BoardFit) -> tuple[Array, BoardFit, Carrier] | None:
    """Returns the picture and the board straightened, and the way back, if the lens is a wide one."""
    scale = min(1.0, _UNBENT_PX / max(image.shape))
    small, view = shrunk(image, scale), found.view
    view = BoardView(
        view.corners * scale, (small.shape[1], small.shape[0]), view.bar / WIDTH, view.margin / WIDTH
    )
    if found.support <= IS_A_BOARD or not (wide := find_lens(small, replace(found, view=view))):
        return None
    lens, fit = wide
    straight = lens.straightened(small)
    return straight, align(straight, fit.view, gain_for(small), thorough=True), Carrier(lens, None, 1 / scale)


def photo_reader(image: Array, corners: Corners | None = None) -> tuple[BoardReader, Carrier] | None:
    """Returns the board in a BGR picture, read thoroughly, and the way back to the picture's pixels.

    It is looked for unless its corners are given.
    """
    if not (located := _located(image, corners)):
        return None
    found, trusted = located
    image, found, carrier = _without_lens(image, found) or (image, found, Carrier(None, None))
    reader = BoardReader(image, found, BoardMemory(), trusted, thorough=True)
    if reader.dice.lacks_one:
        reader.search_for_a_die(image)
    reader.hide_whole_points()
    reader.count_borne_off(image)
    return reader, carrier


def read_photo(image: Array, corners: Corners | None = None) -> Sighting:
    """Read a BGR picture. The board is looked for unless its corners are given."""
    size = (image.shape[1], image.shape[0])
    if not (read := photo_reader(image, corners)):
        seen, doubt = split_likely(loose_dice(image))
        return Sighting(0.0, seen, doubt=doubt, size_px=size)
    reader, carrier = read
    sighting = carrier.sighting(reader.sighting(0.0))
    return replace(sighting, corners=corners or sighting.corners, size_px=size)


def straightened(image: Array, corners: Corners) -> Array:
    """Returns the board as if from above, with the far row at the top, as in a diagram."""
    outline, size = np.array(corners, np.float32), np.array(_STRAIGHT_PX, np.float32)
    # Warping only samples, so a large picture is first shrunk by averaging.
    scale = min(1.0, float(1.5 * size[0] / np.linalg.norm(outline[1] - outline[0])))
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    inside = (_RIM + (1 - 2 * _RIM) * UNIT_SQUARE) * size
    return cv2.warpPerspective(small, homography(outline * scale, inside), _STRAIGHT_PX)
