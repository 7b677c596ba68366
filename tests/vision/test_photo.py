import cv2
import numpy as np
import pytest

from referee.rules.cube import Player
from referee.sighting import SURE, Advice, Lie, Seat
from tests.vision import scenes
from tools.bench.scenes import tally
from tools.bench.staging import still
from vision.photo import read_photo


@pytest.fixture(scope="module")
def thrown():
    players, frames = scenes.table(fps=1)
    players.throw((Player.LIGHT, 6, Lie.FLAT), (Player.LIGHT, 3, Lie.FLAT))
    return frames[-1]


def test_board_checkers_dice_and_cube_are_found_unaided(thrown):
    seen = read_photo(thrown)

    assert scenes.counts(seen) == scenes.START
    assert sorted((die.value, die.lie, die.half) for die in seen.dice) == [
        (n, Lie.FLAT, Seat.NEAR) for n in (3, 6)
    ]
    assert all(die.confidence >= SURE for die in seen.dice)
    assert seen.cube[0] < 0 and seen.cube[1] == pytest.approx(0.5, abs=0.08)
    assert seen.advice == ()


def test_with_rows_running_up_the_picture_the_right_hand_row_is_far(thrown):
    assert scenes.counts(read_photo(cv2.rotate(thrown, cv2.ROTATE_90_CLOCKWISE))) == scenes.START
    turned = read_photo(cv2.rotate(thrown, cv2.ROTATE_90_COUNTERCLOCKWISE))
    assert scenes.counts(turned) == scenes.START[12:] + scenes.START[:12]


def test_roughly_dragged_corners_are_enough(thrown):
    rough = np.array(read_photo(thrown).corners) + np.array([(14, -9), (-12, 10), (15, 8), (-10, -12)])

    assert scenes.counts(read_photo(thrown, tuple(map(tuple, rough)))) == scenes.START


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda picture: picture // 4, "too dark"),
        (
            lambda picture: cv2.resize(picture, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA),
            "too small",
        ),
        (lambda picture: picture[:, :745].copy(), "cut off"),
    ],
)
def test_a_poor_view_is_named(thrown, spoil, words):
    assert [words in str(each.message) for each in read_photo(spoil(thrown)).advice] == [True]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 40)])
@pytest.mark.parametrize("corners", [None, ((5000, 10), (5200, 10), (5200, 150), (5000, 150))])
def test_odd_pictures_show_nothing(shape, corners):
    assert read_photo(np.zeros((*shape, 3), np.uint8), corners).dice == ()


def test_corners_behind_a_deep_rim_are_found_and_the_rim_is_named():
    truth = still(np.random.default_rng([7, 35]))

    seen = read_photo(truth.picture)

    assert tally(truth, seen)["found"]
    assert Advice.RIM_HIDES in seen.advice
