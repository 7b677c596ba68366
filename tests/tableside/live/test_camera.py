from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.events import Mode, Settings
from referee.follow import Follower
from referee.record.match import Match
from referee.sighting import Seat
from referee.store.store import Store
from tableside.live import camera as camera_module
from tableside.live import video_file
from tableside.live.camera import LiveCamera
from tableside.live.saved_state import SavedState
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tests.scripted import CORNERS, IMAGE, ScriptedWatcher, board, die, eventually, throw
from vision.sources import Footage, PushedFrames, encode_jpeg


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@pytest.fixture
def table(store, tmp_path):
    table = LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path))
    table.seat(table.matches.keep(Match(Settings(mode=Mode.ROLLS_ONLY))))
    return table


def rolls(match):
    return [sorted(throw.event.values) for throw in match.throws]


def test_camera_comes_back_with_its_corners(table, tmp_path):
    first = LiveCamera(table, SavedState(tmp_path))
    first.choose("phone")
    first.set_corners([(100, 100), (900, 100), (900, 600), (100, 600)])
    first.close()

    second = LiveCamera(table, SavedState(tmp_path))
    second.open()
    state = table.now.camera
    second.close()

    assert (state.source, state.corners_by_hand) == ("phone", True)


def test_frame_that_cannot_be_followed_does_not_stop_the_camera(table, caplog):
    camera, good = LiveCamera(table, SavedState()), table.watcher.sighting
    camera.choose("phone")
    table.watcher.sighting = None  # The watcher raises.
    camera.receive(encode_jpeg(IMAGE), "a")
    eventually(lambda: "Reading the picture failed" in caplog.text)

    table.watcher.sighting = good
    camera.receive(encode_jpeg(IMAGE), "a")

    assert camera.picture("", timeout_s=120)
    camera.close()


def test_source_that_raises_is_shown_and_opened_again(table, monkeypatch):
    faults, frames = [OSError("the driver crashed")], PushedFrames.__iter__

    def failing_once(source):
        if faults:
            raise faults.pop()
        return frames(source)

    monkeypatch.setattr(PushedFrames, "__iter__", failing_once)
    with closing(LiveCamera(table, SavedState())) as camera:
        camera.choose("phone", "a")
        eventually(lambda: table.now.camera.mishap)

        assert eventually(lambda: camera.receive(encode_jpeg(IMAGE), "a") or camera.picture("", 0.1))


def test_camera_tells_the_follower_of_a_drop_and_of_another_source(table, monkeypatch):
    told = []
    monkeypatch.setattr(Follower, "interrupt", lambda _: told.append("interrupt"))
    monkeypatch.setattr(Follower, "see", lambda _, sighting, match: told.append("frame") or match)
    with closing(LiveCamera(table, SavedState())) as camera:

        def after_a_frame():
            told.clear()
            camera.receive(encode_jpeg(IMAGE), "a")
            eventually(lambda: "frame" in told)
            return told[:-1]

        monkeypatch.setattr(camera_module, "_DROP_S", 1000)
        camera.choose("phone")
        assert [after_a_frame(), after_a_frame()] == [["interrupt"], []]
        camera.choose("")
        camera.choose("phone")
        assert [after_a_frame(), after_a_frame()] == [["interrupt"], []]
        monkeypatch.setattr(camera_module, "_DROP_S", 0)
        assert after_a_frame() == ["interrupt"]


def test_given_corners_are_dropped_when_the_picture_changes_its_size(table, tmp_path):
    with closing(LiveCamera(table, SavedState(tmp_path))) as camera:
        camera.choose("phone")
        camera.set_corners(CORNERS)
        camera.receive(encode_jpeg(IMAGE), "a")
        eventually(lambda: table.watcher.corners)

    with closing(LiveCamera(table, SavedState(tmp_path))) as camera:
        camera.open()
        camera.receive(encode_jpeg(np.rot90(IMAGE).copy()), "a")
        camera.picture("", 120)

        assert (table.watcher.corners, table.now.camera.corners_by_hand) == (None, False)


def test_video_is_not_recorded_twice_but_plays_again_for_a_new_match(table, store, tmp_path, monkeypatch):
    video = tmp_path / "throw.avi"
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), 1, (160, 90))
    for _ in range(12):
        writer.write(IMAGE)
    writer.release()
    monkeypatch.setattr(video_file, "Footage", lambda paths, paced, start_s: Footage(paths, start_s=start_s))
    monkeypatch.setattr(
        ScriptedWatcher, "look", lambda _, image, t: replace(throw(6, 5) if 3 < t < 7 else board(), t=t)
    )

    for run in range(2):
        saved = SavedState(tmp_path)
        table = LiveTable(StoredMatches(store), ScriptedWatcher(), saved)
        camera = LiveCamera(table, saved)
        camera.open(str(video))
        eventually(lambda table=table: str(table.now.camera.problem) == "The video has ended.")
        assert rolls(table.now.match) == [[5, 6]]
        if run == 0:
            camera.close()

    table.seat(table.matches.keep(Match(Settings(mode=Mode.ROLLS_ONLY))))
    assert eventually(lambda: rolls(table.now.match)) == [[5, 6]]
    camera.close()


def test_a_videos_speed_and_its_end_reach_the_follower(table, tmp_path, monkeypatch):
    video, speeds = tmp_path / "lapse.avi", []
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), 1, (160, 90))
    for _ in range(12):
        writer.write(IMAGE)
    writer.release()

    def sped_up(paths, paced, start_s):
        footage = Footage(paths, start_s=start_s)
        footage.speed = 15.0
        return footage

    def look(watcher, image, t):
        speeds.append(watcher.speed)
        return replace(board(die(3, Seat.NEAR, 0.5), die(1, Seat.FAR, 0.5)) if t > 3 else board(), t=t)

    monkeypatch.setattr(video_file, "Footage", sped_up)
    monkeypatch.setattr(ScriptedWatcher, "look", look)
    table.seat(table.matches.keep(Match()))
    with closing(LiveCamera(table, SavedState())) as camera:
        camera.open(str(video))
        eventually(lambda: str(table.now.camera.problem) == "The video has ended.")

    assert speeds[-1] == 15
    assert [each.event.text[:24] for each in table.now.match.questions] == ["The footage ends before "]
