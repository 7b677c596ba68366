import cv2
import numpy as np
import pytest

from referee.rules.cube import Player
from referee.rules.throws import Verdict, judge_throw
from referee.sighting import Advice, Lie
from tests.vision import scenes
from tools.bench.scenes import tally
from tools.bench.staging import still
from vision.photo import read_photo


def test_a_lone_die_is_called_only_if_its_twin_has_nowhere_to_hide():
    players, frames = scenes.table(fps=1)
    players.throw((Player.LIGHT, 6, Lie.FLAT))
    clear = frames[-1]
    x, y = np.mean(read_photo(clear).corners, 0).astype(int) - (130, 0)
    lamp = cv2.circle(np.zeros_like(clear), (x, y), 55, (255, 255, 255), -1)
    glaring = cv2.add(clear, cv2.GaussianBlur(lamp, (0, 0), 16))

    seen = [read_photo(picture) for picture in (clear, glaring)]

    assert [judge_throw(s.dice, doubt=s.doubt).verdict for s in seen] == [Verdict.INVALID, Verdict.UNSURE]
    assert seen[1].advice[0] is Advice.GLARE


@pytest.mark.parametrize(("seed", "index"), [(7, 105), (101, 52), (101, 191)])
def test_a_pair_of_faint_dice_is_read(seed, index):
    truth = still(np.random.default_rng([seed, index]))

    counts = tally(truth, read_photo(truth.picture))

    assert counts["read"] or counts["named"]


@pytest.mark.parametrize(("seed", "index"), [(101, 12), (102, 307)])
def test_a_die_is_not_called_alone_when_its_twin_lies_beside_a_hand(seed, index):
    seen = read_photo(still(np.random.default_rng([seed, index])).picture)

    assert seen.hand
    assert judge_throw(seen.dice, doubt=seen.doubt).verdict is not Verdict.INVALID


def test_a_die_that_the_spotter_takes_for_a_checkers_logo_is_found_on_it():
    truth = still(np.random.default_rng([7, 65]))

    assert [die.lie for die in read_photo(truth.picture).dice].count(Lie.ON_CHECKER) == 1


def test_a_die_is_not_called_alone_when_the_reader_refuses_a_plain_twin_with_a_logo():
    seen = read_photo(still(np.random.default_rng([517, 267]), mixed=True).picture)

    assert judge_throw(seen.dice, doubt=seen.doubt).verdict is not Verdict.INVALID
