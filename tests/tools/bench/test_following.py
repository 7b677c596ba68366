"""The benchmark's own definitions, on runs whose truth is plain."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from referee import Match, Player, Roll, Settings, parse_play
from referee import events as ev
from tools.bench.following.simulated import score_run
from tools.bench.following.tally import ScoreTally
from tools.bench.following.traces import leaves_a_trace
from tools.bench.following.turns import recorded_turns, score_turns
from tools.bench.following.watching import ShownCall, Watched
from tools.sightings.noise import Noise
from tools.sightings.random_match import random_match
from tools.sightings.runs import simulate
from tools.sightings.truth import Act

LIGHT, DARK = Player
FIRST = (ev.Rolled(LIGHT, Roll(3, 1), t=0.0), ev.Played(LIGHT, parse_play("8/5 6/5"), t=4.0))


def second(roll, **how):
    return ev.Rolled(DARK, roll, t=6.0, **how), ev.Played(DARK, parse_play("13/7"), t=9.0)


def counted(recorded, played):
    true = [(turn.player, turn.roll, turn.after) for turn in recorded_turns(Match().add(*played))]
    score_turns(tally := ScoreTally(), Match().add(*recorded), true)
    return tally.counts


@pytest.fixture(scope="module")
def run():
    *_, played = islice(random_match(Settings(), Random(1), cube_rate=0), 500)
    return simulate(played, 2, noise=Noise())


@pytest.fixture
def put_right(run):
    return next(turn for turn in run.truth.illegal if Act.ILLEGAL_PUT_RIGHT in turn.acts)


def without(run, t, until):
    return replace(run, sightings=[each for each in run.sightings if not t <= each.t < until])


def test_a_roll_marked_unknown_is_not_wholly_right_even_if_its_stand_in_is():
    counts = counted(FIRST + second(Roll(4, 2), unknown=True), FIRST + second(Roll(4, 2)))

    assert (counts["turns"], counts["right"], counts["unknown"]) == (2, 1, 1)


def test_a_wrong_roll_that_is_only_marked_as_worked_out_is_wrong():
    counts = counted(FIRST + second(Roll(5, 1), inferred=True), FIRST + second(Roll(4, 2)))

    assert (counts["right"], counts["unknown"], counts["wrong roll"]) == (1, 0, 1)


def test_a_turn_that_never_happened_counts_against_the_record():
    counts = counted(FIRST + second(Roll(4, 2)), FIRST)

    assert (counts["turns"], counts["right"], counts["invented"]) == (2, 1, 1)


def test_an_illegal_play_in_plain_view_leaves_a_trace(run, put_right):
    assert leaves_a_trace(run, put_right)


def test_an_illegal_play_whose_dice_were_never_shown_leaves_no_trace(run, put_right):
    assert not leaves_a_trace(without(run, put_right.began_t, put_right.closed_t), put_right)


def test_an_illegal_play_that_was_put_right_out_of_sight_leaves_no_trace(run, put_right):
    assert not leaves_a_trace(without(run, put_right.closed_t, put_right.put_right_t), put_right)


def test_a_call_that_was_withdrawn_is_false_unless_there_was_such_a_fault(run, put_right):
    true, false = (
        ShownCall(True, player, put_right.closed_t) for player in (put_right.player, put_right.player.other)
    )
    counts = score_run(run, Watched(Match(), shown={true: 0.0, false: 0.0})).counts

    assert (counts["false calls"], counts["false withdrawn"], counts["called"]) == (1, 1, 0)
