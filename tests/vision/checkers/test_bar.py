import numpy as np
import pytest

from vision.checkers.bar import bar_chances

NONE, UNSURE, ONE = (0.999, 0.001, 1e-6), (0.6, 0.4, 1e-6), (0.01, 0.98, 0.01)


def counted(light, dark, *peaks):
    heat, lightness = np.reshape(peaks, (-1, 2)).T
    return [int(chances.argmax()) for chances in bar_chances(np.array([light, dark]), heat, lightness)]


@pytest.mark.parametrize(("lightness", "counts"), [(4, [1, 0]), (-4, [0, 1])])
def test_a_plain_peak_settles_the_counters_doubt_and_its_colour_says_whose_it_is(lightness, counts):
    assert counted(UNSURE, UNSURE, (0.9, lightness)) == counts


def test_a_hinge_that_the_counter_knows_for_one_is_no_checker():
    assert counted(NONE, NONE, (0.8, 4)) == [0, 0]


def test_a_checker_that_the_counter_is_sure_of_needs_no_peak():
    assert counted(NONE, ONE) == [0, 1]
