import numpy as np

from tests.vision import scenes
from vision.board.shade import Shade
from vision.geometry import CANVAS_PX, CELLS
from vision.watcher import Watcher

NOTHING = np.zeros(CELLS, bool)
STRIPED = np.zeros((*CANVAS_PX[::-1], 3), np.uint8) + np.where(np.arange(CANVAS_PX[0]) % 32 < 16, 90, 210)[
    :, None
].astype(np.uint8)


def lifted(first, later):
    shade = Shade()
    shade.lifted(first, NOTHING, NOTHING)
    return shade.lifted(later, NOTHING, NOTHING)


def test_checkers_keep_their_colours_when_a_deep_shadow_falls(turn):
    for half in (np.s_[:290], np.s_[290:]):
        watcher, shaded = Watcher(), turn[0].copy()
        shaded[half] //= 3

        seen = [watcher.look(frame, index / 10) for index, frame in enumerate([turn[0]] * 2 + [shaded] * 4)]

        assert scenes.counts(seen[-1]) == scenes.START


def test_a_shadow_is_lifted():
    shaded = STRIPED.copy()
    shaded[:200] //= 3

    assert np.allclose(lifted(STRIPED, shaded)[60:180, 80:460], STRIPED[60:180, 80:460], rtol=0.15)


def test_a_dark_sleeve_is_no_shadow():
    covered = STRIPED.copy()
    covered[:200] = 40

    assert lifted(STRIPED, covered) is covered


def test_a_shadow_that_leaves_brightens_nothing():
    shaded = STRIPED.copy()
    shaded[:300] //= 3

    assert lifted(shaded, STRIPED) is STRIPED
