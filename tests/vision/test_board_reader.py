import cv2
import numpy as np
import pytest

from vision.board.locate import find_board
from vision.board_reader import BoardMemory, BoardReader
from vision.geometry import CELLS


@pytest.mark.parametrize(("cells_away", "is_kept"), [(3, True), (0, False)])
def test_a_plain_die_is_read_again_only_if_its_own_place_has_changed(turn, cells_away, is_kept):
    board = BoardReader(turn[12], find_board(turn[12]), BoardMemory())
    first, changed = board.dice.likely[1], np.zeros(CELLS, bool)
    row, column = board.view.cell(first.centre_px)
    changed[row + cells_away, column] = True

    board.reread(cv2.add(turn[12], (2, 2, 2)), changed)

    assert (board.dice.likely[1].value, board.dice.likely[1].faces == first.faces) == (first.value, is_kept)
