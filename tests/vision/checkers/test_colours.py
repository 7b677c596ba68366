"""Telling the two sets apart, on drawn discs."""

import numpy as np
import pytest

from vision.checkers.appearance import CheckerTops
from vision.checkers.colours import Palette

TAN, BLACK = (105, 147, 178), (34, 39, 45)
# The starting position: across and down the canvas, whether the column is light, and its length.
COLUMNS = [(80, 64, 0, 5), (208, 64, 1, 3), (304, 64, 1, 5), (464, 64, 0, 2)]
COLUMNS += [(x, 416, 1 - light, count) for x, _, light, count in COLUMNS]


def lit(columns, glare, colours=(TAN, BLACK)):
    """Plain discs under a lamp that is mirrored in the lower left, and a net that goes by brightness."""
    rows = [
        (x, y + 30 * step * np.sign(240 - y), light, number)
        for number, (x, y, light, count) in enumerate(columns)
        for step in range(count)
    ]
    canvas, (x, y, light, numbers) = np.zeros((480, 544, 3)), np.array(rows).T
    for across, down, is_light in zip(x, y, light, strict=True):
        canvas[down - 14 : down + 15, across - 14 : across + 15] = colours[(1, 0, 2, 3)[is_light]]
    rows, across = np.mgrid[:480, :544]
    white = glare * np.exp(-((across - 60) ** 2 + (rows - 370) ** 2) / 2 / 190**2)
    canvas = np.sqrt(canvas**2 + white[..., None] ** 2).clip(0, 255).astype(np.uint8)
    tops = CheckerTops(canvas, np.column_stack([x, y]).astype(float))
    return (tops, np.where(tops.colours.max(1) > 100, 0.95, 0.05), np.ones(len(x), bool), numbers), light


@pytest.mark.parametrize("glare", [0, 120, 210])
def test_dark_checkers_that_mirror_a_lamp_are_still_dark(glare):
    palette, (seen, light) = Palette(), lit(COLUMNS, glare)

    assert (palette.lightness(*seen) > 0).tolist() == light.astype(bool).tolist()
    assert palette.is_dazzled is (glare > 200)


@pytest.mark.parametrize("blue", [(200, 100, 35), (215, 125, 70)])
def test_red_is_the_light_set_beside_a_blue_that_is_about_as_bright(blue):
    seen, red = lit(COLUMNS, 0, ((55, 55, 220), blue))

    assert (Palette().lightness(*seen) > 0).tolist() == red.astype(bool).tolist()


def test_white_checkers_in_another_light_are_not_taken_for_black_ones_under_glare():
    palette, black = Palette(), (11, 14, 12)
    palette.lightness(*lit(COLUMNS, 0, ((187, 192, 207), black))[0])

    later, _ = lit([(112, 416, 0, 2), (464, 64, 1, 3)], 0, ((214, 218, 219), black))

    assert (palette.lightness(*later) > 0).tolist() == [False] * 2 + [True] * 3


def test_something_red_late_in_a_game_does_not_turn_the_white_checkers_dark():
    palette, white, black = Palette(), (210, 215, 215), (11, 14, 12)
    palette.lightness(*lit(COLUMNS, 0, (white, black))[0])
    palette.relearn()
    home = [(432, 64, 1, 5), (464, 64, 3, 7), (304, 416, 0, 2), (432, 416, 0, 5), (464, 416, 0, 2)]

    late, light = lit([*home, (304, 64, 2, 2)], 0, (white, black, (70, 78, 153), (189, 195, 211)))

    assert (palette.lightness(*late) > 0)[:-2].tolist() == light.astype(bool)[:-2].tolist()


def test_the_lamp_is_remembered_for_a_checker_that_comes_under_it_later():
    palette = Palette()
    palette.lightness(*lit(COLUMNS, 210)[0])
    palette.relearn()

    later, _ = lit([(112, 416, 0, 2), (464, 64, 1, 3)], 210)

    assert (palette.lightness(*later) > 0).tolist() == [False] * 2 + [True] * 3
