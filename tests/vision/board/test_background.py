import cv2
import numpy as np

from vision.board.background import Background
from vision.geometry import CANVAS_PX, CELLS

LATCH, FELT = np.array([40, 240]), np.array([200, 240])


def board(*squares, light=1.0):
    canvas = np.full((*CANVAS_PX[::-1], 3), (60, 120, 40), np.uint8)
    for x, y in squares:
        canvas[y - 5 : y + 5, x - 5 : x + 5] = 200
    return (canvas * light).astype(np.uint8)


def test_what_was_there_all_along_is_a_fixture_in_any_light_and_what_has_landed_is_not():
    background = Background()
    background.see(board(LATCH), np.zeros(CELLS, bool))
    background.see(board(LATCH, FELT, light=0.8), np.zeros(CELLS, bool))

    assert (background.holds(LATCH), background.holds(FELT)) == (True, False)


def test_nothing_is_a_fixture_at_first_sight():
    background = Background()
    background.see(board(FELT), np.ones(CELLS, bool))
    background.see(board(FELT), np.zeros(CELLS, bool))

    assert not background.holds(FELT)


def test_a_pattern_is_known_again_after_a_slip_and_in_shadow_but_not_with_something_on_it():
    logo = [FELT + step for step in ((-8, -6), (6, 0), (-3, 8))]
    background, covered = Background(), board(*logo)
    cv2.circle(covered, FELT.tolist(), 10, (250, 250, 250), -1)
    background.see(board(*logo), np.zeros(CELLS, bool))

    background.see(board(*(spot + 2 for spot in logo), light=0.5), np.zeros(CELLS, bool))
    assert background.is_printed(FELT)
    background.see(covered, np.zeros(CELLS, bool))
    assert not background.is_printed(FELT)
