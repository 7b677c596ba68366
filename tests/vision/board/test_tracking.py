import cv2
import numpy as np
import pytest

from tests.vision.scenes import bumped
from vision.board.locate import find_board
from vision.board.tracking import track_board


@pytest.mark.parametrize(("degrees", "shift"), [(0, (0, 0)), (0, (40, 0)), (2, (22, -9))])
def test_a_board_is_tracked_with_its_picture_though_a_play_is_being_made(turn, degrees, shift):
    view = find_board(turn[0]).view
    moved, matrix = bumped(turn[22], degrees, shift)

    corners = track_board(view, view.straighten(turn[0]), moved).corners

    assert np.abs(corners - cv2.transform(view.corners[None], matrix)[0]).max() < 2


@pytest.mark.parametrize("covered", [np.s_[:], np.s_[:, 400:]])
def test_a_board_is_not_tracked_by_the_little_that_is_left_in_view(turn, covered):
    view, frame = find_board(turn[0]).view, turn[0].copy()
    frame[covered] = 90

    assert track_board(view, view.straighten(turn[0]), frame) is None
