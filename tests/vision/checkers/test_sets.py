"""Telling the two sets apart, on drawn discs."""

import numpy as np
import pytest

from vision.checkers.sets import CheckerSets, are_dazzled, top_colours

TAN, BLACK = (105, 147, 178), (34, 39, 45)
# The starting position: across and down the canvas, whether the column is light, and its length.
COLUMNS = [(80, 64, 0, 5), (208, 64, 1, 3), (304, 64, 1, 5), (464, 64, 0, 2)]
COLUMNS += [(x, 416, 1 - light, count) for x, _, light, count in COLUMNS]


RED, BLUE = (55, 55, 220), (215, 125, 70)
LIGHT = np.array([light for _, _, light, _ in COLUMNS], bool)
PLAINLY = np.where(LIGHT, 5.0, -5.0)


def lit(columns=COLUMNS, glare=0, colours=(TAN, BLACK)):
    """The tops and the columns of plain discs, under a lamp that is mirrored in the lower left."""
    rows = [
        (x, y + 30 * step * np.sign(240 - y), light, number)
        for number, (x, y, light, count) in enumerate(columns)
        for step in range(count)
    ]
    canvas, (x, y, light, numbers) = np.zeros((480, 544, 3)), np.array(rows).T
    for across, down, is_light in zip(x, y, light, strict=True):
        canvas[down - 14 : down + 15, across - 14 : across + 15] = colours[1 - is_light]
    rows, across = np.mgrid[:480, :544]
    white = glare * np.exp(-((across - 60) ** 2 + (rows - 370) ** 2) / 2 / 190**2)
    canvas = np.sqrt(canvas**2 + white[..., None] ** 2).clip(0, 255).astype(np.uint8)
    return top_colours(canvas, np.column_stack([x, y]).astype(float)), numbers


def are_light(sets, opinions, seen, learn=True):
    return (sets.weighed(np.array(opinions, float), *seen, learn) > 0).tolist()


@pytest.mark.parametrize("naming", [1, -1])
@pytest.mark.parametrize("colours", [(TAN, BLACK), (RED, BLUE)])
def test_the_lighter_or_warmer_set_is_light_whatever_the_counter_calls_it(colours, naming):
    assert are_light(CheckerSets(), naming * PLAINLY, lit(colours=colours)) == LIGHT.tolist()


def test_the_sets_keep_their_names_when_the_other_becomes_the_lighter():
    sets, brighter_blue = CheckerSets(), (255, 175, 110)
    are_light(sets, PLAINLY, lit(colours=(RED, BLUE)))

    assert are_light(CheckerSets(), -PLAINLY, lit(colours=(RED, brighter_blue))) == (~LIGHT).tolist()
    assert are_light(sets, -PLAINLY, lit(colours=(RED, brighter_blue))) == LIGHT.tolist()


def test_colour_mends_a_point_of_which_the_counter_is_unsure():
    opinions = PLAINLY * [-0.3, 1, -0.3, 1, 1, 1, 1, 1]

    assert are_light(CheckerSets(), opinions, lit(colours=(RED, BLUE))) == LIGHT.tolist()


def test_the_one_set_left_in_view_keeps_its_name_in_another_light():
    sets = CheckerSets()
    are_light(sets, PLAINLY, lit(colours=(RED, BLUE)))

    left = lit([(464, 64, 1, 3), (432, 64, 1, 4)], colours=((35, 35, 140), BLUE))

    assert are_light(sets, [2, -1], left) == [True, True]


@pytest.mark.parametrize("glare", [0, 120, 210])
def test_dark_checkers_that_mirror_a_lamp_are_still_dark(glare):
    sets, (tops, columns) = CheckerSets(), lit(glare=glare)

    assert are_light(sets, PLAINLY, (tops, columns)) == LIGHT.tolist()
    assert are_dazzled(tops[~LIGHT[columns]]) is (glare > 200)
