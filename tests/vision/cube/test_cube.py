"""The cube's finder, on drawn canvases, and its number, in a film."""

from itertools import groupby

import numpy as np

from referee.rules.cube import Player
from tests.vision import scenes
from vision.board.background import Background
from vision.board.locate import find_board
from vision.cube.identify import CubeFinder
from vision.cube.on_board import BoardCube
from vision.geometry import CANVAS_PX, CELLS, MARGIN_PX
from vision.nets import FELT_PX
from vision.watcher import Watcher

RIM, LOGO, FELT, BESIDE = (42, 230), (158, 238), (382, 238), (522, 102)
RED, WHITE = (30, 30, 200), (250, 250, 250)


def look(finder, cube, odds, *others):
    """Green felt with a logo that the nets half take for a cube. Gives the spot found."""
    canvas = np.full((*CANVAS_PX[::-1], 3), (60, 120, 40), np.uint8)
    things = [(LOGO, 200, 4), *[(cube, WHITE, odds)] * (cube is not None), *others]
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


def test_a_small_inlaid_number_is_read_rightly_or_not_at_all():
    (players, frames), watcher = scenes.table(fps=5), Watcher()
    players.wait(1)
    players.double(Player.LIGHT)
    players.double(Player.DARK)
    players.take(Player.DARK)

    seen = [watcher.look(frame, index / 5) for index, frame in enumerate(frames)]

    firsts = [next(each) for place, each in groupby(seen, lambda one: one.cube) if place]
    stands = [first.cube_number if first.cube_confidence > 0.8 else None for first in firsts]
    assert stands[0] in (64, None)
    assert stands[1] in (2, None)
    assert set(stands[2:]) == {4}


def test_what_is_read_as_a_die_is_no_cube():
    players, frames = scenes.table(fps=2)
    players.double(Player.LIGHT)
    image, board = frames[-1], find_board(frames[-1])

    def place(*dice):
        cube = BoardCube(board.view, CubeFinder(), Background())
        cube.read(image, board.view.straighten(image), board.maps, False, list(dice))
        return cube.seen(np.zeros(CELLS, bool))[0]

    on_the_felt = place()
    assert 0 < on_the_felt[0] < 1
    assert place(np.multiply(on_the_felt, FELT_PX) + MARGIN_PX) is None


def test_what_has_been_on_the_felt_since_the_first_view_is_no_cube():
    players, frames = scenes.table(fps=2)
    players.wait(1)
    players.double(Player.LIGHT)
    bare, board = frames[0], find_board(frames[-1])

    def place(first):
        fixtures = Background()
        for image in (first, frames[-1]):
            fixtures.see(canvas := board.view.straighten(image), np.zeros(CELLS, bool))
        cube = BoardCube(board.view, CubeFinder(), fixtures)
        cube.read(frames[-1], canvas, board.maps, False, [])
        return cube.seen(np.zeros(CELLS, bool))[0]

    assert 0 < place(bare)[0] < 1
    assert place(frames[-1]) is None
