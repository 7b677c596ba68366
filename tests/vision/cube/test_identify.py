"""The cube's finder, on drawn canvases."""

import numpy as np

from vision.cube.identify import CubeFinder
from vision.geometry import CANVAS_PX

RIM, LOGO, FELT, BESIDE = (42, 230), (158, 238), (382, 238), (522, 102)
RED, WHITE = (30, 30, 200), (250, 250, 250)


def look(finder, cube, odds, *others):
    """Green felt with a logo that the nets half take for a cube. Gives the spot found."""
    canvas = np.full((*CANVAS_PX[::-1], 3), (60, 120, 40), np.uint8)
    things = [(LOGO, 200, 4), *([(cube, WHITE, odds)] if cube else []), *others]
    for (x, y), colour, _ in things:
        canvas[y - 10 : y + 10, x - 10 : x + 10] = colour
    return finder.find(canvas, {spot: odds for spot, _, odds in things}, False)


def test_a_logo_is_no_cube_even_while_the_cube_is_in_someones_hand():
    finder = CubeFinder()
    assert [look(finder, None, 0), look(finder, RIM, 9), look(finder, None, 0)] == [None, RIM, None]


def test_a_faint_cube_is_followed_onto_the_felt_and_back():
    finder = CubeFinder()
    seen = [look(finder, spot, heat) for spot, heat in [(RIM, 9), (FELT, 2), (FELT, 1), (RIM, 5)]]
    assert seen == [RIM, FELT, FELT, RIM]


def test_a_box_beside_the_board_is_no_cube_when_the_cube_fades_or_leaves_the_picture():
    finder, box = CubeFinder(), (BESIDE, RED, 7)
    knocked = ((BESIDE[0] - 8, BESIDE[1] + 8), RED, 7)
    seen = [look(finder, RIM, 6), look(finder, RIM, 2, box), look(finder, None, 0, knocked)]
    assert seen == [RIM, RIM, None]


def test_a_faint_new_thing_is_the_cube_only_if_it_has_its_colours():
    finder = CubeFinder()
    seen = [look(finder, RIM, 7), look(finder, None, 0, (BESIDE, RED, 2)), look(finder, BESIDE, 1)]
    assert seen == [RIM, None, BESIDE]


def test_the_cube_is_followed_when_its_new_place_is_read_before_its_old_one():
    finder = CubeFinder()
    seen = [look(finder, RIM, 7), look(finder, RIM, 7, (FELT, WHITE, 6)), look(finder, FELT, 6)]
    assert seen == [RIM, RIM, FELT]


def test_a_die_that_was_taken_for_the_cube_does_not_keep_the_cube_from_being_found():
    finder = CubeFinder()
    seen = [look(finder, RIM, 5, (FELT, RED, 7)), look(finder, RIM, 5)]
    assert seen == [FELT, RIM]
