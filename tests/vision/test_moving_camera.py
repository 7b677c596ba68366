import pickle

import cv2
import numpy as np
import pytest

from referee.sighting import Advice
from tests.vision import scenes
from vision.watcher import Watcher


def in_the_hand(frame, index):
    return scenes.bumped(
        frame, 0.6 * np.sin(index / 3), (2 * index + 4 * np.sin(index), 5 * np.sin(index / 2))
    )


@pytest.fixture(scope="module")
def held(turn):
    """The turn's sightings from a stand and from the hand, and the watchers of both."""
    watchers = Watcher(), Watcher()
    frames = turn, [in_the_hand(frame, index)[0] for index, frame in enumerate(turn)]
    seen = [
        [watcher.look(frame, index / 10) for index, frame in enumerate(film)]
        for watcher, film in zip(watchers, frames, strict=True)
    ]
    return *seen, *watchers


def moved(spots, turn, index):
    return cv2.transform(np.array([spots]), in_the_hand(turn[index], index)[1])[0]


def test_a_camera_in_the_hand_reads_what_one_on_a_stand_does(held):
    stood, carried, *_ = held

    assert [sorted(die.value for die in seen.dice) for seen in carried[:14]] == [[]] * 11 + [[1, 3]] * 3
    assert scenes.counts(carried[-1]) == scenes.counts(stood[-1])
    assert not any(seen.advice or seen.cut for seen in carried)


def test_dice_and_checkers_are_placed_where_each_frame_shows_them(turn, held):
    stood, carried, *watchers = held
    dice = [sorted(die.centre_px for die in seen[13].dice) for seen in (stood, carried)]
    checkers = [watcher.places().checkers_px[16] for watcher in watchers]

    assert np.abs(moved(dice[0], turn, 13) - dice[1]).max() < 2
    assert np.abs(moved(checkers[0], turn, len(turn) - 1) - checkers[1]).max() < 2


def test_a_die_seen_earlier_is_placed_in_a_later_frame(turn, held):
    stood, carried, *_ = held
    spots = sorted(carried[-1].spot_of(die, carried[13].corners) for die in carried[13].dice)

    assert (
        np.abs(moved(sorted(die.centre_px for die in stood[13].dice), turn, len(turn) - 1) - spots).max() < 2
    )


def test_a_watcher_goes_on_from_a_pickle_as_it_would_have(turn, held):
    one, frame = pickle.loads(pickle.dumps(held[3])), in_the_hand(turn[-1], len(turn))[0]
    other = pickle.loads(pickle.dumps(one))

    assert one.look(frame, len(turn) / 10) == other.look(frame, len(turn) / 10)


def test_points_that_drift_out_of_the_picture_are_hidden_and_warned_of(turn):
    watcher = Watcher()
    left = min(x for x, _ in watcher.look(turn[0], 0).corners)

    for step in range(1, 25):
        seen = watcher.look(scenes.bumped(turn[0], 0, (-(left + 60) * min(step / 20, 1), 0))[0], step / 10)

    counts = scenes.counts(seen)
    assert Advice.CUT_OFF in seen.advice
    assert (counts[23], counts[6:18]) == (None, scenes.START[6:18])
