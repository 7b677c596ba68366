"""Counting, on renders of boards that are hard in one way each."""

import numpy as np
import pytest

from referee.rules.cube import Player
from referee.rules.plays import Move
from tests.vision import scenes
from tools.bench.scenes import tally
from tools.bench.staging import still
from vision import nets
from vision.board.locate import find_board
from vision.board_reader import BoardMemory, BoardReader
from vision.geometry import CELLS
from vision.photo import read_photo


@pytest.mark.parametrize(
    "index",
    [
        pytest.param(142, id="small checkers on a deep board"),
        pytest.param(140, id="a medallion at the base of each point"),
        pytest.param(141, id="rosettes, and an arm"),
        pytest.param(162, id="glare at the end of a dark column"),
        pytest.param(101, id="the near rim hides the first checker of a column"),
        pytest.param(219, id="a blot that the near rim halves"),
    ],
)
def test_every_point_in_view_is_counted(index):
    truth = still(np.random.default_rng([7, index]))

    counts = tally(truth, read_photo(truth.picture))

    assert counts["points"] == counts["visible"]


def test_checkers_hidden_under_a_second_layer_are_counted():
    players, frames = scenes.table(fps=1)
    players.move(Player.LIGHT, *[Move(13, 8)] * 5, Move(24, 6))

    counts = scenes.counts(read_photo(frames[-1]))

    assert (counts[19], counts[17]) == (8, 6)


@pytest.fixture
def counted(monkeypatch):
    """Each net that counts from now on, with its strips."""
    runs, run = [], nets.run_counter
    monkeypatch.setattr(
        nets, "run_counter", lambda *args: runs.append((args[0], list(args[4]))) or run(*args)
    )
    return runs


def test_only_the_points_that_have_changed_are_counted_again(turn, counted):
    board = BoardReader(turn[0], find_board(turn[0]), BoardMemory())
    before, changed = np.array(scenes.counts(board.sighting(0))), np.ones(CELLS, bool)
    changed[CELLS[0] // 4 :] = False  # So little is no change of light.
    counted.clear()

    board.reread(turn[0], changed)
    assert (scenes.counts(board.sighting(0)), counted) == (before.tolist(), [])

    for rows in np.array_split(np.arange(CELLS[0]), 5):
        board.reread(turn[-1], np.isin(np.indices(CELLS)[0], rows))
    moved = set(np.flatnonzero(scenes.counts(board.sighting(0)) != before))
    read = {strip for _, strips in counted for strip in strips}
    assert moved and moved <= read and len(read) <= 3 * len(moved)


def test_the_wide_counter_is_asked_only_of_a_photo_that_is_in_doubt(turn, counted):
    hard = still(np.random.default_rng([7, 219])).picture
    fits = {"plain": find_board(turn[0]), "hard": find_board(hard)}

    for image, name, thorough in ((turn[0], "plain", True), (hard, "hard", False), (hard, "hard", True)):
        BoardReader(image, fits[name], BoardMemory(), thorough=thorough)

    assert [net for net, _ in counted] == ["counter", "counter", "counter", "wide_counter"]


def test_a_checker_between_the_rows_is_loose_and_on_no_point(turn):
    board = BoardReader(turn[0], find_board(turn[0]), BoardMemory())
    spots = board.places.checkers_px[11][-1], board.view.project(np.array([9.5, board.view.depth / 2, 0.2]))
    (x, y), (to_x, to_y) = np.round(spots).astype(int)
    radius, picture = round(board.places.radius((x, y))) + 3, turn[0].copy()
    rows, columns = np.nonzero(np.hypot(*np.mgrid[-radius : radius + 1, -radius : radius + 1]) <= radius)
    picture[to_y + rows - radius, to_x + columns - radius] = turn[0][y + rows - radius, x + columns - radius]

    board = BoardReader(picture, find_board(picture), BoardMemory())

    assert scenes.counts(board.sighting(0)) == scenes.START
    assert board.places.loose_px == ([pytest.approx((to_x, to_y), abs=4)], [])
