import numpy as np
import pytest

from vision.checkers.pooling import bar_chances, point_chances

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


@pytest.mark.parametrize(("chance_of_five", "count"), [(0.8, 4), (0.99, 5)])
def test_a_checker_that_makes_no_peak_is_counted_only_if_the_counter_is_sure(chance_of_five, count):
    chances = np.zeros(16)
    chances[4:6] = 1 - chance_of_five, chance_of_five

    assert point_chances(chances, np.full(4, 0.9)).argmax() == count


def pile(**chances):
    counted = np.zeros(16)
    counted[[7, 8, 9]] = chances["seven"], chances["eight"], chances["nine"]
    return point_chances(counted, np.full(5, 0.9))


def test_a_doubtful_pile_may_be_far_taller_than_it_is_read():
    chances = pile(seven=0.55, eight=0.2, nine=0.25)

    assert chances.argmax() == 7
    assert chances[10:].min() > 0.02
    assert chances.sum() == pytest.approx(1)


def test_a_plain_pile_stays_plain():
    assert pile(seven=0.005, eight=0.005, nine=0.99)[9] > 0.985
