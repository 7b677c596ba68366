"""The cube's finder, on drawn canvases and maps, and its number, in a film."""

from itertools import groupby

import numpy as np

from referee.rules.cube import Player
from tests.vision import scenes
from vision.cube import CubeFinder
from vision.geometry import CANVAS_PX
from vision.nets import STRIDE, Spot
from vision.watcher import Watcher

RIM, LOGO, FELT, BESIDE = (42, 230), (158, 238), (382, 238), (522, 102)
RED, WHITE = (30, 30, 200), (250, 250, 250)


def look(finder, cube, heat, *things, dice=()):
    """Green felt with a logo that the spotter half takes for a cube. Gives the spot found, to the pixel."""
    canvas = np.full((*CANVAS_PX[::-1], 3), (60, 120, 40), np.uint8)
    maps = np.zeros((len(Spot), CANVAS_PX[1] // STRIDE, CANVAS_PX[0] // STRIDE), np.float32)
    for (x, y), colour, peak in [(LOGO, 200, 0.42), *[(cube, WHITE, heat)] * (cube is not None), *things]:
        canvas[y - 10 : y + 10, x - 10 : x + 10] = colour
        maps[Spot.CUBE, y // STRIDE, x // STRIDE] = peak
    found = finder.find(canvas, maps, False, [np.array(die) for die in dice])
    return None if found is None else tuple(np.ceil(found).astype(int).tolist())


def test_a_logo_is_no_cube_even_while_the_cube_is_in_someones_hand():
    finder = CubeFinder()
    assert [look(finder, None, 0), look(finder, RIM, 0.7), look(finder, None, 0)] == [None, RIM, None]


def test_a_faint_cube_is_followed_onto_the_felt_and_back():
    finder = CubeFinder()
    seen = [look(finder, spot, heat) for spot, heat in [(RIM, 0.7), (FELT, 0.3), (FELT, 0.2), (RIM, 0.5)]]
    assert seen == [RIM, FELT, FELT, RIM]


def test_a_die_is_no_cube():
    finder = CubeFinder()
    die = (FELT, WHITE, 0.6)
    seen = [look(finder, spot, 0.45, die, dice=[FELT]) for spot in (None, RIM, None)]
    assert seen == [None, RIM, None]


def test_a_box_beside_the_board_is_no_cube_when_the_cube_fades_or_leaves_the_picture():
    finder, box = CubeFinder(), (BESIDE, RED, 0.6)
    knocked = ((BESIDE[0] - 8, BESIDE[1] + 8), RED, 0.6)
    seen = [look(finder, RIM, 0.55), look(finder, RIM, 0.25, box), look(finder, None, 0, knocked)]
    assert seen == [RIM, RIM, None]


def test_a_faint_new_thing_is_the_cube_only_if_it_has_its_colours():
    finder = CubeFinder()
    seen = [look(finder, RIM, 0.6), look(finder, None, 0, (BESIDE, RED, 0.3)), look(finder, BESIDE, 0.2)]
    assert seen == [RIM, None, BESIDE]


def test_the_cube_is_followed_when_its_new_place_is_read_before_its_old_one():
    finder = CubeFinder()
    seen = [look(finder, RIM, 0.6), look(finder, RIM, 0.6, (FELT, WHITE, 0.55)), look(finder, FELT, 0.55)]
    assert seen == [RIM, RIM, FELT]


def test_a_die_that_was_taken_for_the_cube_does_not_keep_the_cube_from_being_found():
    finder = CubeFinder()
    seen = [look(finder, RIM, 0.45, (FELT, RED, 0.6)), look(finder, RIM, 0.45)]
    assert seen == [FELT, RIM]


def test_the_number_is_read_as_the_cube_is_turned():
    (players, frames), watcher = scenes.table(fps=5), Watcher()
    players.wait(1)
    players.double(Player.LIGHT)
    players.double(Player.DARK)
    players.take(Player.DARK)

    numbers = (watcher.look(frame, index / 5).cube_number for index, frame in enumerate(frames))

    assert [number for number, _ in groupby(filter(None, numbers))] == [64, 2, 4]
