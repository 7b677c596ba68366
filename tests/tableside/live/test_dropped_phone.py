"""A phone that drops out in mid-game, and corners given wrongly, through the camera and the real nets."""

import json
from contextlib import closing

import pytest

from referee.formats.transcript import transcript
from referee.record.match import Match
from referee.store.store import Store
from tableside.live.camera import LiveCamera
from tableside.live.saved_state import SavedState
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from vision.sources import Footage, PushedFrames, encode_jpeg
from vision.watcher import Watcher


class Phone:
    def __init__(self, table, camera):
        self.table, self.camera, self.t, self._version = table, camera, 0.0, ""

    def send(self, frame):
        self.t = frame.t
        self.camera.receive(encode_jpeg(frame.image, quality=90), "phone")
        picture = self.camera.picture(self._version, 120)
        self._version = picture.version
        return picture.sighting


@pytest.fixture
def phone(tmp_path, monkeypatch):
    with Store(tmp_path) as store:
        table = LiveTable(StoredMatches(store), Watcher())
        table.seat(table.matches.keep(Match()))
        with closing(LiveCamera(table, SavedState())) as camera:
            phone = Phone(table, camera)
            monkeypatch.setattr(PushedFrames, "_now", lambda _: phone.t)
            camera.choose("phone", "phone")
            yield phone


@pytest.mark.parametrize("lost_s", [28, 54])
def test_twenty_lost_seconds_bring_no_false_call_and_no_unmarked_guess(phone, shared_data, lost_s):
    video, sent_t = shared_data / "games" / "game1.mp4", -1.0
    for frame in Footage([video]):
        if frame.t > lost_s + 42:
            break
        if frame.t - sent_t > 0.3 and not lost_s <= frame.t < lost_s + 20:
            phone.send(frame)
            sent_t = frame.t

    record = transcript(phone.table.now.match)
    truth = json.loads(video.with_suffix(".json").read_text())
    turns = [turn for turn in record["games"][0]["turns"] if turn["position_id"] and not turn["inferred"]]
    assert {call["play"] for call in record["illegal_plays"]} <= {
        each["play"] for each in truth["illegal_plays"]
    }
    assert {turn["position_id"] for turn in turns} <= {turn["position_id"] for turn in truth["turns"]}
    assert turns[-1]["t"] > lost_s + 20


@pytest.mark.parametrize("is_turned", [False, True], ids=["far out", "turned a quarter"])
def test_wrong_corners_are_put_right_or_warned_of(phone, shared_data, is_turned):
    frame = next(iter(Footage([shared_data / "games" / "game1.mp4"])))
    true = phone.send(frame).corners

    phone.camera.set_corners(
        true[1:] + true[:1] if is_turned else [(256, 144), (1024, 144), (1024, 576), (256, 576)]
    )
    seen = phone.send(frame._replace(t=1.0))

    assert seen.advice or [*sum(seen.corners, ())] == pytest.approx([*sum(true, ())], abs=8)
