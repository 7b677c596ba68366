import random
from itertools import product

import pytest

from referee import Match, Player, Roll, Settings, dice_fairness, parse_play
from referee import events as ev
from referee.record.reports.fairness import Finding
from referee.rules.throws import Verdict

EVERY_ROLL = list(product(range(1, 7), repeat=2))


def logged(light=(), dark=(), verdict=Verdict.VALID):
    throws = [
        ev.Thrown(p, dice, verdict) for p, rolls in zip(Player, (light, dark), strict=True) for dice in rolls
    ]
    return Match(Settings(mode=ev.Mode.ROLLS_ONLY), throws)


def thrown(rng, count, weights=None):
    return [tuple(rng.choices(range(1, 7), weights, k=2)) for _ in range(count)]


def test_faces_and_doubles_are_counted_for_each_player_across_matches():
    light, dark = dice_fairness(logged([(6, 6), (6, 1)], [(2, 3)]), logged([(1, 1)])).samples

    assert (light.name, light.rolls, light.faces, light.doubles) == ("Light", 3, (3, 0, 0, 0, 0, 3), 2)
    assert (dark.rolls, dark.faces, dark.doubles) == (1, (0, 1, 1, 0, 0, 0), 0)


def test_opening_rolls_and_ties_are_left_out():
    light, dark = Player
    match = Match().add(
        ev.OpeningTied(4),
        ev.Rolled(light, Roll(3, 1)),
        ev.Played(light, parse_play("8/4")),
        ev.Rolled(dark, Roll(5, 5)),
    )

    assert [(sample.rolls, sample.doubles) for sample in dice_fairness(match).samples] == [(0, 0), (1, 1)]


def test_invalid_throws_are_left_out():
    assert dice_fairness(logged([(6, 6)], verdict=Verdict.INVALID)).samples[0].rolls == 0


def test_throws_with_no_board_are_tested_together():
    assert dice_fairness(logged(EVERY_ROLL, verdict=None)).samples[2].faces == (12,) * 6


def test_a_small_sample_gives_no_finding_however_odd():
    assert dice_fairness(logged([(6, 6)] * 29)).finding is Finding.TOO_FEW


def test_the_chances_match_the_statistical_tables():
    faces = [1] * 20 + [2] * 10 + [3] * 10 + [4] * 10 + [5] * 10
    sample = dice_fairness(logged(list(zip(faces[:30], faces[30:], strict=True)))).samples[0]

    assert sample.faces_p == pytest.approx(0.00125, abs=1e-5)  # Chi-squared 20 on five degrees of freedom.
    assert sample.doubles_p == pytest.approx(2 * (5 / 6) ** 30)


def test_too_many_doubles_are_named_in_plain_words():
    fairness = dice_fairness(logged(EVERY_ROLL, EVERY_ROLL + [(face, face) for face in range(1, 7)] * 3))

    assert fairness.finding is Finding.SUSPECT
    assert "Dark threw 24 doubles, where about 9 would be usual" in fairness.sentence


def test_fair_dice_are_suspected_about_once_in_a_hundred():
    rng = random.Random(5)

    findings = [dice_fairness(logged(thrown(rng, 40), thrown(rng, 40))).finding for _ in range(1500)]

    assert findings.count(Finding.SUSPECT) <= 22


def test_a_bias_of_the_size_that_the_finding_names_is_usually_caught():
    rng = random.Random(6)
    assert "about 31% of the time" in dice_fairness(logged(EVERY_ROLL * 2, EVERY_ROLL * 2)).sentence
    loaded = [69 / 5] * 5 + [31]

    findings = [dice_fairness(logged(thrown(rng, 72, loaded), thrown(rng, 72))).finding for _ in range(200)]

    assert findings.count(Finding.SUSPECT) >= 140
