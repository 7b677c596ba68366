"""The costs as a value, and the follower as one."""

import pickle
from math import exp

import pytest

from referee.follow import Follower
from referee.follow.costs import FITTED, Costs, every_way
from referee.follow.ways import Legality, Way
from referee.formats.transcript import transcript
from tests.following import DARK, LIGHT, move, opened, turn


@pytest.mark.parametrize("costs", [FITTED, Costs(), Costs({Legality.ANYHOW: 5})])
def test_the_chances_of_alternatives_sum_to_one(costs):
    for group in Way.__subclasses__():
        assert sum(exp(-costs[way]) for way in group) == pytest.approx(1)


def test_the_file_that_ships_has_every_way():
    assert set(FITTED.chances) == set(every_way())
    assert Costs.from_json(FITTED.to_json()) == FITTED


def test_a_follower_goes_by_the_costs_that_it_is_given():
    faultless = Costs({way: 1e-12 for way in Legality if way is not Legality.LEGAL})
    tables = [opened(follower=Follower(costs=costs)) for costs in (FITTED, faultless)]
    for table in tables:
        turn(table, DARK, "43", "13/9 13/11")
    assert [len(transcript(table.match)["illegal_plays"]) for table in tables] == [1, 0]


def test_a_follower_that_is_pickled_in_mid_turn_goes_on_as_it_would_have():
    table = opened()
    table.throw(DARK, 6, 5)
    move(table, DARK, "13/7")
    tables = table, pickle.loads(pickle.dumps(table))
    for each in tables:
        move(each, DARK, "13/9")
        each.lift()
        turn(each, LIGHT, "42", "8/4 6/4")
    assert tables[0].match.events == tables[1].match.events
