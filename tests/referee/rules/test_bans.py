from dataclasses import replace
from itertools import islice
from random import Random

from referee import PRESETS, Fault, Position, Roll, Settings, judge, judge_result, legal_plays, parse_play
from tools.sightings.random_match import random_match

NO_RUN = replace(PRESETS["tavla"], no_hit_and_run=True)
NO_WASTE = replace(PRESETS["tavla"], no_wasted_pips=True)
BLOT_ON_THE_FIVE = Position.of({13: 2, 8: 2, 6: 2, 4: 2}, {20: 1, 6: 5})


def fault(position, dice, play, rules):
    return judge(position, Roll(*dice), parse_play(play), rules).fault


def test_a_checker_that_hits_at_home_may_not_run_on():
    assert fault(BLOT_ON_THE_FIVE, (3, 1), "8/5*/4", NO_RUN) is Fault.HIT_AND_RUN
    assert fault(BLOT_ON_THE_FIVE, (3, 1), "8/5*/4", PRESETS["tavla"]) is None


def test_it_may_be_covered_or_left_and_the_blot_may_be_passed_by():
    for play in ("8/5* 6/5", "8/5* 4/3", "8/4"):
        assert fault(BLOT_ON_THE_FIVE, (3, 1), play, NO_RUN) is None


def test_outside_the_home_board_a_hitter_may_run_on():
    assert fault(Position.of({13: 2, 6: 2}, {15: 1}), (3, 2), "13/10*/8", NO_RUN) is None


def test_a_ban_gives_way_where_every_play_breaks_it():
    assert fault(Position.of({8: 1}, {20: 1, 18: 2}), (3, 1), "8/5*/4", NO_RUN) is None


def test_bearing_off_must_use_as_many_pips_as_possible():
    position = Position.of({6: 1, 5: 1}, {1: 2})

    assert fault(position, (6, 2), "6/4 5/off", NO_WASTE) is Fault.WASTED_PIPS
    assert fault(position, (6, 2), "6/off 5/3", NO_WASTE) is None
    assert len(legal_plays(position, Roll(6, 2), NO_WASTE)) == 1


def test_the_example_in_a_ruling_keeps_to_the_bans():
    ruling = judge(Position.of({6: 1, 5: 1}, {1: 2}), Roll(6, 2), parse_play("6/4"), NO_WASTE)

    assert "6/off 5/3" in ruling.sentence


def test_rulings_and_legal_plays_agree_and_no_roll_becomes_unplayable():
    rules, faults = replace(NO_RUN, no_wasted_pips=True), set()
    for match in islice(random_match(Settings(rules=rules), Random(1)), 700):
        if match.roll:
            position, roll = match.position, match.roll
            usual, left = legal_plays(position, roll), legal_plays(position, roll, rules)
            assert bool(left) == bool(usual)
            for after in list(usual)[:6]:
                ruling = judge_result(position, roll, after, rules)
                faults.add(ruling.fault)
                assert ruling.legal == (after in left)
    assert faults == {None, Fault.HIT_AND_RUN, Fault.WASTED_PIPS}
