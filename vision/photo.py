"""Everything in one picture."""

from dataclasses import replace

import numpy as np

from referee.sighting import Corners, Sighting
from vision import dice
from vision.cube import CubeFinder
from vision.geometry import BoardView
from vision.locate import align, find_board
from vision.nets import Array
from vision.palette import Palette
from vision.spotter import gain_for
from vision.survey import Survey


def read_photo(image: Array, corners: Corners | None = None) -> Sighting:
    """Read a BGR picture. The board is looked for unless its corners are given."""
    size = (image.shape[1], image.shape[0])
    found = (
        align(image, BoardView(np.array(corners), size), gain_for(image)) if corners else find_board(image)
    )
    if found is None:
        seen, doubt = dice.sift(dice.loose_dice(image))
        return Sighting(0.0, seen, doubt=doubt, size_px=size)
    survey = Survey(image, found, Palette(), CubeFinder())
    if survey.lacks_a_die:
        survey.search_table(image)
    sighting = survey.sighting(0.0)
    return replace(sighting, corners=corners or sighting.corners)
