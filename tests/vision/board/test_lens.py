import cv2
import numpy as np

from tests.vision import scenes
from vision.board.lens import Lens, find_lens
from vision.board.locate import find_board
from vision.photo import read_photo
from vision.watcher import Watcher

WIDE = Lens(scenes.SIZE, 0.4, 0.85)


def through_the_lens(frame):
    pixels = np.dstack(np.indices(frame.shape[:2])[::-1])
    return cv2.remap(frame, WIDE.straight(pixels).astype(np.float32), None, cv2.INTER_LINEAR)


def test_a_wide_lens_is_measured_from_the_rows_of_points(turn):
    frame = through_the_lens(turn[0])

    lens, _ = find_lens(frame, find_board(frame))

    assert abs(lens.bulge - WIDE.bulge) < 0.07


def test_straight_rows_show_no_lens_though_an_arm_crosses_them(turn):
    assert [find_lens(turn[index], find_board(turn[index])) for index in (0, 22)] == [None, None]


def test_dice_are_placed_where_a_wide_lens_shows_them(turn):
    plain, wide = (Watcher().look(frame, 0) for frame in (turn[12], through_the_lens(turn[12])))

    true, seen = (np.array(sorted(die.centre_px for die in sighting.dice)) for sighting in (plain, wide))
    assert np.abs(WIDE.bent(true) - seen).max() < 2
    assert scenes.counts(wide) == scenes.START


def test_straightening_takes_each_pixel_from_where_the_lens_bends_it():
    pixels = np.dstack(np.indices(scenes.SIZE[::-1])[::-1]).astype(np.float32)
    middle = np.s_[100:-100, 200:-200]

    assert np.abs(WIDE.straightened(pixels) - WIDE.bent(pixels))[middle].max() < 0.1


def test_a_large_photo_through_a_wide_lens_is_read_in_its_own_pixels(turn):
    plain = Watcher().look(turn[12], 0)

    wide = read_photo(cv2.resize(through_the_lens(turn[12]), None, fx=3, fy=3))

    true, seen = (np.array(sorted(die.centre_px for die in sighting.dice)) for sighting in (plain, wide))
    assert np.abs(3 * WIDE.bent(true) - seen).max() < 8
    assert np.abs(3 * WIDE.bent(np.array(plain.corners)) - wide.corners).max() < 15
    assert scenes.counts(wide) == scenes.START
