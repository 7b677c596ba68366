from dataclasses import fields, replace

from tools.train import calibrate
from vision.dice.odds import Odds, fitted_odds


def test_every_one_of_the_odds_is_fitted():
    assert set(calibrate._SEARCH) == {field.name for field in fields(Odds)}


def test_odds_move_to_the_least_surprise_within_their_bounds_and_the_rest_stay():
    start = replace(fitted_odds(), cocked=-1, zoomed=0.3)

    best = calibrate.fitted(start, lambda odds: 100 * abs(odds.cocked - 0.75) - 100 * odds.zoomed)

    assert best == replace(start, cocked=0.75, zoomed=0.6)
