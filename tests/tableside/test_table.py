import cv2
import numpy as np
import pytest

from referee.record.events import Mode, Settings
from referee.record.match import Match
from referee.record.store import Store, StoreError
from tableside import reel
from tableside.camera import LiveCamera
from tableside.memory import Memory
from tableside.photos import photograph
from tableside.table import Table
from tests.scripted import IMAGE, ScriptedWatcher, board, eventually, throw
from vision.sources import encode_jpeg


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
    table = Table(store, ScriptedWatcher(), Memory(tmp_path))
    table.seat(table.keep(Match(Settings(mode=Mode.ROLLS_ONLY))))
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
    assert (table.now.trouble, rolls(table.now.match)) == ("the disk is full", [])
    store.is_full = False
    table.watcher.show(table, throw(6, 5))

    assert (table.now.trouble, rolls(store.load(1))) == (None, [[5, 6]])
    assert store.photo(1, table.now.match.throws[0].id)


def test_table_comes_back_to_the_match_it_was_left_at(table, store, tmp_path):
    table.keep(Match())  # Imported later, but never brought to the table.

    assert Table(store, ScriptedWatcher(), Memory(tmp_path)).now.match_id == 1


def test_table_whose_match_was_deleted_comes_back_empty(table, store, tmp_path):
    table.delete(1)

    assert Table(store, ScriptedWatcher(), Memory(tmp_path)).now.match is None


def test_damaged_memory_names_its_file(tmp_path):
    (tmp_path / "table.json").write_text("{")

    with pytest.raises(StoreError, match=r"table\.json: delete it"):
        Memory(tmp_path)


def test_camera_comes_back_with_its_corners(table, tmp_path):
    first = LiveCamera(table, Memory(tmp_path))
    first.choose("phone")
    first.set_corners([(100, 100), (900, 100), (900, 600), (100, 600)])
    first.close()

    second = LiveCamera(table, Memory(tmp_path))
    second.open()
    state = table.now.camera
    second.close()

    assert (state.source, state.corners_by_hand) == ("phone", True)


def test_frame_that_cannot_be_followed_does_not_stop_the_camera(table, caplog):
    camera, good = LiveCamera(table, Memory()), table.watcher.sighting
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
