"""The cube's finder, on drawn canvases and maps."""

import numpy as np

from vision.cube import CubeFinder
from vision.geometry import CANVAS_PX
from vision.nets import STRIDE, Spot

RIM, LOGO, FELT = (42, 230), (158, 238), (382, 238)


def look(finder, cube, heat, hand=False):
    """Green felt with a logo that the spotter half takes for a cube. Gives the spot found, to the pixel."""
    canvas = np.full((*CANVAS_PX[::-1], 3), (60, 120, 40), np.uint8)
    maps = np.zeros((len(Spot), CANVAS_PX[1] // STRIDE, CANVAS_PX[0] // STRIDE), np.float32)
    for (x, y), level, peak in [(LOGO, 200, 0.42), *[(cube, 250, heat)] * (cube is not None)]:
        canvas[y - 10 : y + 10, x - 10 : x + 10] = level
        maps[Spot.CUBE, y // STRIDE, x // STRIDE] = peak
    found = finder.find(canvas, maps, hand)
    return None if found is None else tuple(np.ceil(found).astype(int).tolist())


def test_a_logo_is_no_cube_even_while_the_cube_is_in_someones_hand():
    finder = CubeFinder()
    assert [look(finder, None, 0), look(finder, RIM, 0.7), look(finder, None, 0)] == [None, RIM, None]


def test_a_faint_cube_is_followed_onto_the_felt_and_back():
    finder = CubeFinder()
    seen = [look(finder, spot, heat) for spot, heat in [(RIM, 0.7), (FELT, 0.3), (FELT, 0.2), (RIM, 0.5)]]
    assert seen == [RIM, FELT, FELT, RIM]
