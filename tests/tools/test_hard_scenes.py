import numpy as np

from tools.scene.games import hard_scene


def test_each_checker_is_labelled_with_the_point_that_it_stands_on():
    scene = hard_scene(np.random.default_rng(3), 0, [], 0)
    board, standing = scene.board, np.zeros(24, int)

    for checker in (checker for checker in scene.checkers if not checker.on_bar):
        x, y = checker.solid[1:3]
        file = np.abs(board.columns - x).argmin()
        standing[file if y < board.depth / 2 else 23 - file] += -1 if checker.dark else 1

    assert standing.any()
    assert scene.counts().tolist() == standing.tolist()
