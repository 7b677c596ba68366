"""Dice with no board in view."""

import numpy as np
import pytest

from tools.scene import dice, props
from tools.scene import shapes as s
from tools.scene.camera import aim
from tools.scene.raycast import Backdrop
from tools.scene.textures import rough_picture
from vision.photo import read_photo


def tray(values, edge_px, squeeze=0.0):
    """Touching white dice in a row, seen from 30 degrees."""
    rng = np.random.default_rng(5)
    cloth = np.full((8, 8, 3), (40, 110, 60), np.uint8)
    die = dice.random_die(rng, 0.4, np.full(3, 235.0))
    die[s.SIX_SQUEEZE], laid = squeeze, []
    for index, value in enumerate(values):
        lying = dice.lay(rng, die, np.array([0.8 * index - 0.5, 0, 0]), value)
        laid.append(dice.slide(lying, np.pi, laid[-1]) if laid else lying)
    side = max(200, edge_px * 6)
    camera = aim(np.zeros(3), 12, 0.52, 0, 0, edge_px / 0.4, (side, side * 2 // 3))
    linear = camera.shoot(Backdrop(props.room(rng, 0, 30), cloth, cloth), laid)[0]
    return (np.sqrt(linear[..., ::-1].clip(0, 1)) * 255).astype(np.uint8)


@pytest.mark.parametrize("edge_px", [18, 45, 170])
def test_touching_dice_of_any_size_are_read_with_no_board(edge_px):
    seen = read_photo(tray([2, 6, 5], edge_px))

    assert seen.corners is None
    assert [die.value for die in seen.dice] == [2, 6, 5]


def test_a_six_with_its_rows_close_together_is_no_five():
    assert [die.value for die in read_photo(tray([6, 6], 40, squeeze=0.38)).dice] == [6, 6]


@pytest.mark.parametrize("seed", range(4))
def test_carpet_and_crumbs_are_no_dice(seed):
    seen = read_photo(rough_picture(np.random.default_rng(seed), np.array([120.0, 140, 160]), 400))

    assert (seen.dice, seen.corners) == ((), None)
