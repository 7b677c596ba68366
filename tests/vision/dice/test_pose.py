import cv2
import numpy as np
import pytest

from referee.rules.throws import Reason, Verdict, judge_throw
from referee.sighting import DieSighting, Lie, Seat
from tools.bench.staging import still
from vision import nets
from vision.crop_reader import Candidate
from vision.dice.pose import discount_both_cocked, long_lens_chance
from vision.photo import read_photo


@pytest.mark.parametrize("index", [104, 176])
def test_flat_dice_through_a_long_lens_are_not_called_cocked(index):
    truth = still(np.random.default_rng([7, index]))

    seen = read_photo(truth.picture)

    assert (len(seen.dice), truth.fault in (None, Reason.SPLIT)) == (2, True)
    assert judge_throw(seen.dice, opening=True).verdict is not Verdict.INVALID


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [(0.65, 0.5, Verdict.UNSURE), (0.99, 0.93, Verdict.UNSURE), (0.99, 0.3, Verdict.INVALID)],
)
def test_two_dice_that_look_equally_cocked_are_no_call(first, second, verdict):
    dice = [
        DieSighting(
            (1, 0, 0, 0, 0, 0), {Lie.FLAT: 1 - p, Lie.COCKED: p}, (x, 0), 20, 1, (0.7, 0.5), Seat.NEAR
        )
        for x, p in ((0, first), (90, second))
    ]

    assert judge_throw(dice).verdict is Verdict.INVALID
    assert judge_throw(discount_both_cocked(dice)).verdict is verdict


def test_the_other_die_shows_which_lens_a_doubtful_one_is_seen_through():
    flat, cocked = (Candidate(np.zeros(2), 20) for _ in range(2))
    for die, logit in ((flat, -5), (cocked, 5)):
        die.answer[nets.PRESENT], die.answer[nets.LIES] = 12, (-logit, logit, -9, -9)

    assert long_lens_chance([(cocked, flat), (cocked, flat)]) > 0.9
    assert long_lens_chance([(cocked, flat), (flat, cocked)]) < 0.5


def test_a_die_on_the_rounded_base_of_a_point_is_not_on_a_checker():
    seen = read_photo(still(np.random.default_rng([7, 182])).picture)

    assert judge_throw(seen.dice, doubt=seen.doubt).verdict is Verdict.VALID


def test_a_flat_ace_that_touches_the_other_die_is_not_cocked(shared_data):
    film = cv2.VideoCapture(str(shared_data / "habits" / "clock.mp4"))
    film.set(cv2.CAP_PROP_POS_MSEC, 258_100)

    seen = read_photo(film.read()[1])

    assert sorted((die.value, die.lies[Lie.FLAT] > 0.9) for die in seen.dice) == [(1, True), (6, True)]
