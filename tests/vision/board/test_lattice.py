import cv2
import numpy as np

from tools.bench.staging import still
from tools.scene.camera import aim
from vision.board import lattice
from vision.board.locate import find_board
from vision.geometry import CELLS, UNIT_SQUARE, BoardView, homography, mapped
from vision.nets import STRIDE, Spot

SIZE, DEPTH = (960, 720), 12.0


def error_of_fit(tilt=0.0, start=0.0, length=4.8, cut=0.0, margin=0.0, spill=0.05):
    """Fits maps of a board from corners that are out by `start`. Returns the worst miss, in point widths."""
    width = 13 + 4 * margin
    corners, camera = UNIT_SQUARE * (width, DEPTH), aim(np.array([6.5, 6, 0]), 22, tilt, 0, 0, 45, SIZE)
    to_px = homography(corners, camera.project(np.column_stack([corners, np.zeros(4)])))
    view = BoardView(mapped(to_px, corners + start), SIZE)
    cells = np.dstack(np.indices(CELLS)[::-1]) * STRIDE + (STRIDE - 1) / 2
    x, y = cv2.split(mapped(np.linalg.inv(to_px) @ view.canvas_to_px, cells))
    out = np.abs(x - width / 2)
    across = np.abs(out[..., None] - (1 + margin + np.arange(6))).min(-1)
    maps = np.zeros((len(Spot), *CELLS), np.float32)
    for kind, rows in ((Spot.TIP, (length, DEPTH - length)), (Spot.BASE, (0, DEPTH - cut))):
        maps[kind] = 0.8 * np.exp(-(across**2 + np.abs(y[..., None] - rows).min(-1) ** 2) / 0.06)
    on_felt = ((width / 2 + spill - out) * 8 + 0.5).clip(0, 1) * (np.abs(y - DEPTH / 2) < DEPTH / 2)
    maps[Spot.FELT] = on_felt * (1 - ((0.5 - out) * 8 + 0.5).clip(0, 1) / 3)

    found = lattice.fit(maps, view)

    return np.abs(mapped(np.linalg.inv(to_px) @ view.canvas_to_px, found.corners) - corners).max()


def test_rows_that_slipped_a_point_in_opposite_ways_are_put_back():
    assert error_of_fit(start=np.outer((-1.1, -1.1, 1.1, 1.1), (1, 0)), length=5.5) < 0.1


def test_bases_behind_the_rim_are_found_from_corners_that_put_the_camera_over_the_board():
    assert error_of_fit(tilt=0.25, start=np.outer((0, 0, -0.6, -0.6), (0, 1)), cut=0.65) < 0.3


def test_a_margin_that_walls_hide_at_the_ends_is_seen_beside_the_bar():
    assert error_of_fit(margin=0.3, spill=-0.2) < 0.17


def test_a_deep_box_seen_from_one_end_is_found_though_its_walls_hide_three_files():
    truth = still(np.random.default_rng([829, 493]))

    found = find_board(truth.picture, BoardView(truth.corners, SIZE))

    assert found.is_sure and found.view.apart(BoardView(truth.corners, SIZE)) < 0.3
