import cv2
import numpy as np
import pytest

from referee.sighting import Checkers
from tests.vision.scenes import START
from vision.checkers.empty_board import EmptyBoard
from vision.geometry import CANVAS_PX, CELLS

PLACE, EMPTY_FILE, FULL_FILE = np.array([[120, 80]]), 2, 0


def checkers(counts=START):
    return Checkers(tuple(None if count is None else {count: 1.0} for count in counts), {0: 1.0}, {0: 1.0})


def black_point(checker=None, light=1.0):
    canvas = np.full((*CANVAS_PX[::-1], 3), 210, np.uint8)
    canvas[:160, 107:134] = 30
    if checker:
        cv2.circle(canvas, PLACE[0].tolist(), 13, (checker,) * 3, -1)
    return (canvas * light).astype(np.uint8)


def shown(canvas, heat_when_empty, file=EMPTY_FILE):
    empty_board = EmptyBoard()
    assert empty_board.learn(black_point(), np.full(CELLS, heat_when_empty, np.float32), checkers())
    return empty_board.shows(canvas, PLACE, np.array([0.6]), np.array([file]), np.array([True]))[0]


def test_a_peak_that_the_empty_board_made_too_is_known_again_in_shadow():
    assert shown(black_point(light=0.6), heat_when_empty=0.5) == 1


def test_a_checker_on_such_a_place_is_not_taken_for_it():
    assert shown(black_point(checker=240), heat_when_empty=0.5) == 0


def test_a_black_checker_on_a_black_point_is_not_taken_for_the_point():
    assert shown(black_point(checker=36), heat_when_empty=0.1) == 0


def test_nothing_is_known_of_the_points_that_checkers_start_on():
    assert shown(black_point(), heat_when_empty=0.5, file=FULL_FILE) == 0


@pytest.mark.parametrize(
    ("counts", "is_learnt"),
    [
        (START, True),
        (START[11::-1] + START[:11:-1], True),
        ([5, 1, *START[2:]], True),  # The thirty are all there, so one more is an ornament.
        ([4, 1, *START[2:]], False),
        ([None, *START[1:]], False),
    ],
)
def test_the_board_is_learnt_only_with_every_checker_accounted_for(counts, is_learnt):
    assert EmptyBoard().learn(black_point(), np.zeros(CELLS, np.float32), checkers(counts)) == is_learnt
