"""Fitting the follower's costs, on cases whose answer is plain."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from click.testing import CliRunner

from referee import Settings
from referee.follow.costs import FITTED, Costs
from referee.follow.ways import Landing, Legality, Tray
from tools.fit.__main__ import main
from tools.fit.aligning import Counted, count
from tools.fit.calibration import POSITION, calibrate, table
from tools.fit.estimating import estimate
from tools.sightings.noise import Noise
from tools.sightings.random_match import random_match
from tools.sightings.runs import simulate


@pytest.fixture(scope="module")
def run():
    *_, played = islice(random_match(Settings(), Random(1), cube_rate=0), 60)
    return simulate(played, 2, noise=Noise())


def test_the_ways_that_a_run_went_are_counted(run):
    counted = count(run, Costs())
    illegal = sum(turn.illegal is not None for turn in run.truth.acted)
    assert counted.turns == sum(counted.ways[way] for way in Legality) >= len(run.truth.acted) - 1
    assert 0 < counted.turns - counted.ways[Legality.LEGAL] <= illegal


def test_counts_outweigh_the_prior_and_a_way_that_was_never_taken_keeps_it():
    costs = estimate(Counted(ways=Counter({Landing.WELL: 500, Landing.BADLY: 500})))
    assert 0.35 < costs.chances[Landing.BADLY] < 0.5
    assert costs.chances[Tray.SHOWS_MORE] == Tray.SHOWS_MORE.prior


def test_with_a_faultless_camera_the_table_shows_sure_positions_that_are_true(run):
    surest = [row for row in table(calibrate(run, FITTED)) if POSITION in row][-1]
    assert surest.startswith(f"| {POSITION} | 99.9 to 100% |")
    assert surest.endswith("| 100.00% |")


def test_a_seed_that_is_fitted_on_cannot_check_the_fit():
    result = CliRunner().invoke(main, ["--seed", "3", "--check", "3", __file__])
    assert (result.exit_code, "cannot check" in result.output) == (2, True)
