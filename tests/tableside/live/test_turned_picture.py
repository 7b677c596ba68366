"""The demo film, turned in mid-turn as when a phone rotates."""

from functools import cache
from pathlib import Path

import cv2
import pytest

from referee.follow import Follower
from referee.formats.transcript import transcript
from referee.record.match import Match
from vision.sources import Footage
from vision.watcher import Watcher

DEMO = Path(__file__).parents[3] / "samples" / "demo.mp4"
TURNED_AT = 34.3


@cache
def upright():
    return followed(None, None)


def followed(turn, corners):
    watcher, follower, match = Watcher(corners), Follower(), Match()
    for t, image in Footage([DEMO], most_fps=5):
        sighting = watcher.look(image if turn is None or t < TURNED_AT else cv2.rotate(image, turn), t)
        match = follower.see(sighting, match)
    return sighting.corners, transcript(follower.finish(match))


def story(record):
    (game,) = record["games"]
    turns = [(turn["player"], turn["dice"], turn["position_id"]) for turn in game["turns"]]
    return turns, [action["action"] for action in game["cube"]], record["score"]


@pytest.mark.parametrize(
    ("turn", "is_given"),
    [(cv2.ROTATE_90_COUNTERCLOCKWISE, False), (cv2.ROTATE_180, False), (cv2.ROTATE_90_CLOCKWISE, True)],
)
def test_a_picture_that_turns_in_mid_turn_changes_nothing_in_the_record(turn, is_given):
    corners, true = upright()

    _, record = followed(turn, corners if is_given else None)

    assert true["score"] == {"light": 1, "dark": 0}
    assert story(record) == story(true)
    assert len(record["illegal_plays"]) <= len(true["illegal_plays"])
    assert len(record["invalid_rolls"]) == len(true["invalid_rolls"])
