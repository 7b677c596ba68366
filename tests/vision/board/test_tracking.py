import cv2
import numpy as np
import pytest

from tests.vision.scenes import bumped
from vision.board.locate import find_board
from vision.board.tracking import BoardTracker, Tracking


@pytest.fixture(scope="module")
def view(turn):
    return find_board(turn[0]).view


@pytest.mark.parametrize(
    ("degrees", "shift"),
    [(0.3, (3, -2)), (0, (20, 0)), (0, (40, 0)), (0, (80, 0)), (2, (22, -9)), (180, (0, 0))],
)
def test_a_board_is_tracked_with_its_picture_though_a_play_is_being_made(turn, view, degrees, shift):
    tracker, (moved, matrix) = BoardTracker(turn[0], view), bumped(turn[22], degrees, shift)

    tracker.steady(moved, 0.1)

    assert tracker.state is Tracking.MOVING
    assert np.abs(tracker.view.corners - cv2.transform(view.corners[None], matrix)[0]).max() < 1


def test_play_and_a_shadow_do_not_move_a_board(turn, view):
    tracker = BoardTracker(turn[0], view)

    for index, frame in enumerate(turn):
        shaded = frame.copy()
        shaded[:, : 25 * index] //= 3
        assert tracker.steady(shaded, index / 10) is shaded


@pytest.mark.parametrize("covered", [np.s_[:], np.s_[:, 330:]])
def test_a_board_is_not_tracked_by_the_little_that_is_left_in_view(turn, view, covered):
    tracker, frame = BoardTracker(turn[0], view), turn[0].copy()
    frame[covered] = 90

    tracker.steady(frame, 0.1)

    assert tracker.state is Tracking.UNMATCHED


def test_a_creep_too_slow_to_see_between_frames_adds_up(turn, view):
    tracker = BoardTracker(turn[0], view)

    for step in range(20):
        tracker.steady(bumped(turn[0], 0, (0, step / 5))[0], step / 10)

    assert np.abs(tracker.view.corners - view.corners - (0, 3.8)).max() < 0.5


def test_a_board_that_comes_wholly_into_the_picture_is_anchored_anew(turn, view):
    left = view.corners[:, 0].min() + 0.5 * view.unit_px
    cut_off, whole = (bumped(turn[0], 0, (shift, 0))[0] for shift in (-left, -left + 0.4 * view.unit_px))
    tracker = BoardTracker(cut_off, view.moved_to(view.corners - (left, 0)))

    tracker.steady(whole, 0.1)

    assert tracker.needs_anchoring
