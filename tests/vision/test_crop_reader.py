import numpy as np
import pytest

from vision import nets
from vision.crop_reader import Candidate, read_closely


@pytest.mark.parametrize(
    ("present", "face", "cocked", "is_asked"),
    [
        pytest.param(9, 9, -9, False, id="plain"),
        pytest.param(-9, 0, 0, False, id="no die"),
        pytest.param(2, 9, -9, True, id="faint"),
        pytest.param(9, 2, -9, True, id="an unclear face"),
        pytest.param(9, 9, 19, True, id="plainly cocked"),
    ],
)
def test_the_wide_reader_is_asked_only_on_doubt_or_a_fault(monkeypatch, present, face, cocked, is_asked):
    answer, asked = np.zeros(nets.LEAN.stop), []
    answer[[nets.PRESENT, nets.FACES.start, nets.LIES.start, nets.LIES.start + 1]] = present, face, 9, cocked

    def run_reader(name, crops, views):
        asked.append(name)
        return np.tile(answer, (len(crops), 1))

    monkeypatch.setattr(nets, "run_reader", run_reader)

    read_closely(np.zeros((90, 90, 3), np.uint8), [Candidate(np.array([45.0, 45.0]), 20, view=(1.0, 0.3))])

    assert ("wide_reader" in asked) is is_asked
