import numpy as np
import pytest

from vision.motion import MotionGate

SIZE = (384, 216)
SCENE = np.random.default_rng(0).integers(60, 200, (18, 32, 3)).repeat(12, 0).repeat(12, 1)


def under_a_flickering_lamp(index, axis, die=False):
    scene = SCENE.copy()
    if die:
        scene[100:108, 200:208] = 255
    bands = 1 - 0.2 * (1 + np.sin(np.indices(scene.shape)[axis] / 9 + 2.3 * index))
    return (scene * bands).astype(np.uint8)


@pytest.mark.parametrize("axis", [0, 1])
def test_a_lamps_rolling_bands_are_no_motion_and_hide_none(axis):
    gate = MotionGate(SIZE)

    for index in range(10):
        gate.see(under_a_flickering_lamp(index, axis), index / 10)
    assert gate.is_calm(since=0) and not gate.unread().any()

    gate.see(under_a_flickering_lamp(10, axis, die=True), 1)
    assert np.abs(np.argwhere(gate.restless(1)) - (52, 102)).max() <= 3


def test_an_arm_and_its_shadow_that_have_passed_leave_nothing_to_read():
    gate, (down, across, _) = MotionGate(SIZE), np.indices(SCENE.shape)
    shaded = SCENE * (1 - 0.2 * np.exp(-((np.hypot(across - 200, down - 80) / 50) ** 2)))
    shaded[:90, 190:210] = 0

    for index, scene in enumerate([SCENE, *[shaded] * 10, SCENE]):
        gate.see(scene.astype(np.uint8), index / 10)
        unread = gate.unread()

    assert not unread.any()
