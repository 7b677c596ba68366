import threading
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.events import Mode, Settings, Thrown
from referee.follow import Follower
from referee.formats.sightings import read_sightings
from referee.record.match import Match
from referee.rules.throws import Verdict
from referee.sighting import Seat
from referee.store.store import Store, StoreError
from tableside.commands._sightings_file import keeping
from tableside.live import camera as camera_module
from tableside.live import error_reporter as mishaps
from tableside.live import video_file
from tableside.live.camera import LiveCamera
from tableside.live.saved_state import SavedState
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tableside.pictures import frame_buffer as reel
from tableside.pictures.still import Still, photograph
from tests.scripted import CORNERS, IMAGE, ScriptedWatcher, board, die, eventually, throw
from vision.sources import Footage, PushedFrames, encode_jpeg


class FillingStore(Store):
    is_full = False

    def save(self, *arguments):
        if self.is_full:
            raise StoreError("the disk is full")
        super().save(*arguments)


@pytest.fixture
def store(tmp_path):
    with FillingStore(tmp_path) as store:
        yield store


@pytest.fixture
def table(store, tmp_path):
    table = LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path))
    table.seat(table.matches.keep(Match(Settings(mode=Mode.ROLLS_ONLY))))
    return table


def rolls(match):
    return [sorted(throw.event.values) for throw in match.throws]


def test_camera_event_is_stored_with_its_photo(table, store):
    table.watcher.show(table, board(), throw(6, 5))

    (logged,) = table.now.match.throws
    assert store.load(1).events == table.now.match.events
    assert store.photo(1, logged.id).startswith(b"\xff\xd8")


def test_unchanged_frames_make_no_photo_and_no_news(table, monkeypatch):
    table.watcher.show(table, board(), throw(6, 5))
    version = table.now.version
    monkeypatch.setattr(reel, "photograph", lambda *_: pytest.fail("a photo was made"))

    table.watcher.show(table, throw(6, 5))

    assert table.now.version == version


def test_full_disk_shows_nothing_unsaved_and_loses_nothing(table, store):
    table.watcher.show(table, board())
    store.is_full = True

    with pytest.raises(StoreError):
        table.watcher.show(table, throw(6, 5))
    assert (str(table.now.trouble), rolls(table.now.match)) == ("the disk is full", [])
    store.is_full = False
    table.watcher.show(table, throw(6, 5))

    assert (table.now.trouble, rolls(store.load(1))) == (None, [[5, 6]])
    assert store.photo(1, table.now.match.throws[0].id)


def test_table_comes_back_to_the_match_it_was_left_at(table, store, tmp_path):
    table.matches.keep(Match())  # Imported later, but never brought to the table.

    assert LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path)).now.match_id == 1


def test_table_whose_match_was_deleted_comes_back_empty(table, store, tmp_path):
    table.matches.delete(1)

    assert LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path)).now.match is None


def test_damaged_memory_names_its_file(tmp_path):
    (tmp_path / "table.json").write_text("{")

    with pytest.raises(StoreError, match=r"table\.json: delete it"):
        SavedState(tmp_path)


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


def test_photo_magnifies_each_die_beside_the_board():
    image, sighting = IMAGE.copy(), throw(6, 5)
    x, y = map(round, sighting.dice[0].centre_px)
    image[y - 3 : y + 3, x - 3 : x + 3] = (0, 0, 255)

    photo = cv2.imdecode(
        np.frombuffer(photograph(image, sighting, ScriptedWatcher().places()).jpeg, np.uint8),
        cv2.IMREAD_COLOR,
    )

    is_red = (photo[..., 2] > 200) & (photo[..., 0] < 80)
    assert is_red[:45, 160:].sum() > 3 * is_red[:, :160].sum() > 0


def test_photo_is_of_the_events_own_moment_however_late_it_is_written(table, monkeypatch):
    def late(self, sighting, match):
        thrown = Thrown(None, (6, 5), Verdict.VALID, t=4.0)
        return match.add(thrown) if sighting.t > 11 and not match.events else match

    monkeypatch.setattr(Follower, "see", late)

    table.watcher.show(table, board(), throw(6, 5), board(), throw(2, 1, half=Seat.FAR))

    assert 3 < Still.of(table.matches.photo(1, 0)).notes.t <= 4


def test_follower_that_raises_is_shown_logged_once_and_replaced(table, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(Follower, "see", lambda *_: 1 / 0)
        table.watcher.show(table, board())
    assert "started again" in str(table.now.camera.mishap)
    assert caplog.text.count("ZeroDivisionError") == 1

    monkeypatch.setattr(mishaps, "_SHOWN_S", 0)
    table.watcher.show(table, board(), throw(6, 5))

    assert (rolls(table.now.match), table.now.camera.mishap) == ([[5, 6]], None)


@pytest.mark.parametrize("broken", ["see", "photos"])
def test_pictures_that_fail_do_not_stop_the_record(table, monkeypatch, broken):
    monkeypatch.setattr(reel.FrameBuffer, broken, lambda *_: 1 / 0)

    table.watcher.show(table, board(), throw(6, 5))

    assert rolls(table.now.match) == [[5, 6]]
    assert "Keeping pictures" in str(table.now.camera.mishap)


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


@pytest.mark.parametrize("slow", [(Follower, "see"), (reel, "photograph")])
def test_slow_work_holds_up_no_tap_and_loses_none(table, monkeypatch, slow):
    work, entered, released = getattr(*slow), threading.Event(), threading.Event()

    def stuck(*arguments):
        entered.set()
        released.wait(120)
        return work(*arguments)

    monkeypatch.setattr(*slow, stuck)
    camera = threading.Thread(target=table.watcher.show, args=(table, throw(6, 5)))
    camera.start()
    entered.wait(120)

    tapped = table.matches.change(1, 0, lambda match: match.add(Thrown(None, (2, 1), Verdict.VALID)))
    assert table.wait("", 0).match is tapped
    released.set()
    camera.join()

    assert rolls(table.now.match) == [[1, 2], [5, 6]]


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


def test_a_matchs_clock_runs_on_after_a_restart(table, store, tmp_path):
    table.watcher.show(table, board(), throw(6, 5), board())
    table.close()

    again = LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path))
    again.watcher.show(again, board(), throw(2, 1))

    assert again.now.match.throws[1].event.t > 9 + 3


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
        memory = SavedState(tmp_path)
        table = LiveTable(StoredMatches(store), ScriptedWatcher(), memory)
        camera = LiveCamera(table, memory)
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


def test_sightings_file_is_added_to_and_can_be_read_after_a_crash(tmp_path):
    path = tmp_path / "evening.sightings"
    with keeping(path) as keep:
        for t in range(15):
            keep(replace(board(), t=t))
        crashed = path.read_bytes()
    path.write_bytes(crashed)

    with keeping(path) as keep:
        keep(replace(throw(6, 5), t=20))

    with path.open("rb") as file:
        assert [(each.t, len(each.dice)) for each in read_sightings(file)] == [
            *((t, 0) for t in range(10)),
            (20, 2),
        ]
