"""Counting, on renders of boards that are hard in one way each."""

import numpy as np
import pytest

from referee.rules.cube import Player
from referee.rules.plays import Move
from tests.vision import scenes
from tools.bench.scenes import tally
from tools.bench.staging import still
from vision.photo import read_photo


@pytest.mark.parametrize(
    "index",
    [
        pytest.param(142, id="small checkers on a deep board"),
        pytest.param(140, id="a medallion at the base of each point"),
        pytest.param(141, id="rosettes, and an arm"),
        pytest.param(162, id="glare at the end of a dark column"),
        pytest.param(101, id="the near rim hides the first checker of a column"),
        pytest.param(219, id="a blot that the near rim halves"),
    ],
)
def test_every_point_in_view_is_counted(index):
    truth = still(np.random.default_rng([7, index]))

    counts = tally(truth, read_photo(truth.picture))

    assert counts["points"] == counts["visible"]


def test_checkers_hidden_under_a_second_layer_are_counted():
    players, frames = scenes.table(fps=1)
    players.move(Player.LIGHT, *[Move(13, 8)] * 5, Move(24, 6))

    counts = scenes.counts(read_photo(frames[-1]))

    assert (counts[19], counts[17]) == (8, 6)
