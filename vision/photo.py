"""Everything in one picture."""

from dataclasses import replace

import numpy as np

from referee.sighting import Corners, Sighting
from vision import dice
from vision.geometry import BoardView
from vision.locate import align, find_board
from vision.nets import Array
from vision.spotter import gain_for
from vision.survey import Learnt, Survey


def read_photo(image: Array, corners: Corners | None = None) -> Sighting:
    """Read a BGR picture. The board is looked for unless its corners are given."""
    size = (image.shape[1], image.shape[0])
    if corners:
        view, trusted = BoardView(np.array(corners), size), True
    elif found := find_board(image):
        view, trusted = found.view, found.is_sure
    else:
        seen, doubt = dice.sift(dice.loose_dice(image))
        return Sighting(0.0, seen, doubt=doubt, size_px=size)
    survey = Survey(image, align(image, view, gain_for(image), thorough=True), Learnt(), trusted)
    if survey.dice.lacks_one:
        survey.search_for_a_die(image)
    survey.hide_whole_points()
    sighting = survey.sighting(0.0)
    return replace(sighting, corners=corners or sighting.corners)
