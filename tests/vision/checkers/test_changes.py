import cv2
import numpy as np
import pytest

from vision.checkers.changes import StripChanges
from vision.geometry import CANVAS_CORNERS, CANVAS_PX, CELLS, BoardView
from vision.nets import Spot

VIEW = BoardView(CANVAS_CORNERS, CANVAS_PX)
FELT, NO_PEAKS = np.full((*CANVAS_PX[::-1], 3), 150, np.uint8), np.zeros((len(Spot), *CELLS), np.float32)


@pytest.mark.parametrize(("reach", "changed"), [(0.5, [2]), (3.5, [])])
def test_what_the_spotter_misses_changes_a_point_only_where_its_next_checker_would_go(reach, changed):
    changes, centre = StripChanges(VIEW), VIEW.on_canvas(np.array([VIEW.columns[2], reach]))
    changes.see(FELT, NO_PEAKS)
    changes.mark_counted(np.arange(26), np.full(24, -0.5))

    changes.see(cv2.circle(FELT.copy(), centre.astype(int).tolist(), 13, (60, 70, 60), -1), NO_PEAKS)

    assert np.flatnonzero(changes.sizes > 0.3).tolist() == changed
