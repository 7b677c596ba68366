import cv2
import numpy as np
import pytest

from referee.sighting import Advice
from tests.vision import scenes
from vision.board.advice import glare
from vision.geometry import CANVAS_CORNERS, CANVAS_PX, CELLS, FELT_PX, BoardView
from vision.watcher import Watcher


def has_glare(canvas):
    view = BoardView(CANVAS_CORNERS, CANVAS_PX)
    return glare(view, canvas, np.zeros((0, 2)), np.zeros(CELLS, bool)).any()


def board(felt):
    """A canvas with 24 dark points."""
    canvas = np.full((*CANVAS_PX[::-1], 3), felt, np.uint8)
    for (x, base), way in ((CANVAS_CORNERS[0], 1), (CANVAS_CORNERS[3], -1)):
        for left in x + np.arange(12) * FELT_PX[0] / 12:
            point = [(left, base), (left + 34, base), (left + 17, base + 150 * way)]
            cv2.fillConvexPoly(canvas, np.array(point, int), (40, 40, 40))
    return canvas


def test_glare_that_whites_out_checkers_is_named_for_as_long_as_it_lasts(turn):
    watcher, (down, across) = Watcher(), np.indices(scenes.SIZE[::-1])
    x, y = np.array(watcher.look(turn[0], 0).corners[0]) + 60
    veil = (1.3 * np.exp(-((np.hypot(across - x, down - y) / 70) ** 2))).clip(0, 0.97)[..., None]
    glaring = (turn[0] * (1 - veil) + 255 * veil).astype(np.uint8)

    seen = [watcher.look(frame, index / 10) for index, frame in enumerate([glaring] * 4 + [turn[0]] * 4, 1)]

    assert [Advice.GLARE in seen[index].advice for index in (3, -1)] == [True, False]


@pytest.mark.parametrize("felt", [225, 255])
@pytest.mark.parametrize("shaded_px", [0, 330])
def test_white_felt_is_no_glare_even_beside_a_shadow(felt, shaded_px):
    canvas = board(felt)
    canvas[:, :shaded_px] //= 3

    assert not has_glare(canvas)


def test_white_paper_is_no_glare():
    assert not has_glare(cv2.rectangle(board(felt=70), (100, 80), (220, 240), (245, 245, 245), -1))
