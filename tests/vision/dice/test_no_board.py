import numpy as np
import pytest

from vision.dice.no_board import is_still


@pytest.mark.parametrize(
    ("moved", "shift", "still"),
    [
        pytest.param(0.05, 0.0, True, id="at rest"),
        pytest.param(0.25, 0.22, True, id="the camera sways"),
        pytest.param(0.25, 0.0, False, id="it rolls"),
        pytest.param(0.8, 0.8, False, id="dice slide together over a bare table"),
    ],
)
def test_a_die_is_still_if_it_moves_only_as_a_hand_moves_a_camera(moved, shift, still):
    assert is_still(np.array([moved, 0]), np.array([shift, 0])) is still
