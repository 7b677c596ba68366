"""The cube's place and number, in rendered films."""

from itertools import groupby

import numpy as np

from referee.rules.cube import Player
from tests.vision import scenes
from vision.board.background import Background
from vision.board.locate import find_board
from vision.cube.identify import CubeFinder
from vision.cube.on_board import BoardCube
from vision.geometry import CELLS, MARGIN_PX
from vision.nets import FELT_PX
from vision.watcher import Watcher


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
    empty, board = frames[0], find_board(frames[-1])

    def place(first):
        background = Background()
        for image in (first, frames[-1]):
            background.see(canvas := board.view.straighten(image), np.zeros(CELLS, bool))
        cube = BoardCube(board.view, CubeFinder(), background)
        cube.read(frames[-1], canvas, board.maps, False, [])
        return cube.seen(np.zeros(CELLS, bool))[0]

    assert 0 < place(empty)[0] < 1
    assert place(frames[-1]) is None
