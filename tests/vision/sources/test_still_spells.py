import numpy as np
import pytest

from vision.sources.base import Frame
from vision.sources.still_spells import StillSpells


def picture(die_x, hand_x=0):
    image = np.full((90, 160, 3), 60, np.uint8)
    image[40:44, die_x : die_x + 4] = 250
    image[70:, :hand_x] = 180
    return image


def filled(*frames):
    spells = StillSpells()
    return [each for t, image in frames for each in (*spells.before(Frame(t, image)), Frame(t, image))]


def test_a_die_that_lay_still_through_a_gap_is_shown_lying_there():
    at_rest = picture(50)

    frames = filled((0, picture(30)), (0.1, at_rest), (1.1, picture(50, hand_x=10)))

    assert [frame.t for frame in frames] == pytest.approx(np.arange(12) / 10)
    assert all(frame.image is at_rest for frame in frames[1:-1])


def test_a_die_that_rolled_on_through_lost_frames_is_not_shown_at_rest():
    assert len(filled((0, picture(30)), (0.1, picture(50)), (1.1, picture(70)))) == 3


def test_a_slow_camera_has_no_gaps():
    assert len(filled(*((t, picture(50)) for t in range(5)))) == 5


def test_a_long_gap_is_filled_only_for_a_recorder_known_to_drop_still_frames():
    stops = [(t + late, picture(10 * t + int(100 * late))) for t in range(1, 4) for late in (0, 0.1)]
    long_gap = [(4, picture(40)), (4.1, picture(40)), (24.1, picture(40, hand_x=10))]

    known, unknown = (np.diff([frame.t for frame in filled(*before, *long_gap)]) for before in (stops, []))

    assert 0 < known.min() < known.max() < 1.1
    assert unknown.max() == pytest.approx(20)
