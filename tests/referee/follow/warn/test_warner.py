"""The warnings that the follower writes."""

from dataclasses import replace
from random import Random

import pytest

from referee import events as ev
from referee.events import WarningCode
from referee.follow import Follower
from referee.follow.warn.view import code_of
from referee.record.match import Match
from referee.sighting import Advice
from tests.following import DARK, LIGHT, at, move, opened, seated, turn
from tests.referee.follow.test_films import sightings


def follow(shown, match=None, **settings):
    follower, match = Follower(), match or Match(ev.Settings(**settings))
    for sighting in shown:
        match = follower.see(sighting, match)
    return follower.finish(match)


def spans(match):
    return [(each.code, round(each.t), each.until and round(each.until)) for each in match.warnings]


def spoilt(is_so, **changes):
    return [replace(each, **changes) if is_so(each.t) else each for each in sightings("slid") if each.t < 70]


@pytest.mark.parametrize("advice", Advice)
def test_lasting_advice_is_one_warning_from_its_start_to_its_end(advice):
    small = ((0, 0), (300, 0), (300, 200), (0, 200))

    match = follow(spoilt(lambda t: 20 <= t <= 40, advice=(advice,), corners=small))

    assert spans(match) == [(code_of(advice), 20, 40)]


def test_an_arm_over_the_board_for_a_moment_is_no_warning():
    assert follow(spoilt(lambda t: t % 12 > 10, checkers=None)).warnings == ()


def test_a_flickering_fault_is_one_span():
    match = follow(spoilt(lambda t: 20 <= t < 50.1 and t % 1 < 0.5, advice=(Advice.GLARE,)))

    assert spans(match) == [(WarningCode.GLARE, 20, 50)]
    assert sum(isinstance(event, ev.Warned) for event in match.events) == 2


def test_a_fault_that_is_mended_before_the_first_game_is_no_warning():
    first = sightings("slid")[0]
    setting_up = [replace(first, t=t - 100.0, advice=(Advice.CUT_OFF,)) for t in range(90)]

    assert follow([*setting_up, *spoilt(lambda t: False)]).warnings == ()


def test_footage_in_which_no_game_was_seen_says_why():
    match = follow(spoilt(lambda t: True, checkers=None, corners=None, dice=()))

    assert spans(match) == [(WarningCode.OUT_OF_VIEW, 0, 70)]


def test_a_cut_across_which_checkers_moved_is_warned_of():
    later = [replace(each, t=each.t - 30, cut=each.t == 60.2) for each in sightings("slid") if each.t >= 60]

    match = follow([*(each for each in sightings("slid") if each.t < 30), *later])

    assert spans(match) == [(WarningCode.NO_PICTURE, 30, 30)]


def test_a_time_lapse_is_warned_of_with_its_speed():
    (warning,) = follow(replace(each, t=each.t / 15, speed=15.0) for each in sightings("slid")).warnings

    assert (warning.code, warning.t, warning.about) == (WarningCode.TIME_LAPSE, 0, "15")


def test_a_break_between_games_is_warned_of_only_if_a_game_could_hide_in_it():
    table = at({1: 1}, {1: 2})
    turn(table, LIGHT, "21", "1/off")
    table.set_up()
    for seconds in (20, 60):
        table.blackout = True
        table.wait(seconds)
        table.blackout = False
        table.wait()

    (warning,) = table.match.warnings
    assert round(warning.until - warning.t) == 60


def test_play_after_the_match_is_warned_of_from_the_new_set_up():
    table = at({1: 1}, {1: 2}, length=1)
    turn(table, LIGHT, "21", "1/off")
    table.wait(10)
    table.set_up()
    set_up_t = table.t - 2.5
    table.wait(30)
    assert table.match.warnings == ()

    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()
    turn(table, DARK, "42", "8/4 6/4")
    turn(table, LIGHT, "65", "24/13")

    assert spans(table.match) == [(WarningCode.AFTER_THE_MATCH, round(set_up_t), None)]


def test_a_camera_that_stops_in_a_game_opens_a_warning_until_it_is_back():
    table = opened()
    table.match = table.follower.lose_picture(table.match)
    assert [(each.code, each.until) for each in table.match.warnings] == [(WarningCode.NO_PICTURE, None)]

    table.wait()
    assert table.match.warnings[0].until is not None


def test_a_camera_that_stops_before_a_game_or_never_filmed_it_opens_none():
    table = seated()
    by_hand = Match().add(*(replace(event, t=None) for event in opened().match.events))

    assert table.follower.lose_picture(table.match).warnings == ()
    assert Follower().lose_picture(by_hand).warnings == ()


@pytest.mark.parametrize("seed", range(8))
def test_every_second_of_a_game_is_followed_or_under_a_warning(seed):
    random, follower, match, unseen = Random(seed), Follower(), Match(), []
    t, upsets = 15.0, []
    while (t := t + random.uniform(6, 20)) < 80:
        upsets.append((t, t := t + random.uniform(4, 12), random.choice(["off", "said", "covered", "glare"])))
    for sighting in sightings("slid"):
        upset = next((kind for first, last, kind in upsets if first < sighting.t < last), None)
        if upset:
            unseen.append(sighting.t)
        elif random.random() < 0.01:  # A restart.
            follower, match = Follower(), Match(match.initial_settings, match.events)
        if upset == "said":
            match = (follower := Follower()).lose_picture(match)
        elif upset == "covered":
            match = follower.see(replace(sighting, checkers=None, dice=()), match)
        elif upset != "off":
            match = follower.see(replace(sighting, advice=(Advice.GLARE,)) if upset else sighting, match)
    warnings = follower.finish(match).warnings

    assert unseen
    assert [t for t in unseen if not any(each.t <= t <= each.until for each in warnings)] == []
