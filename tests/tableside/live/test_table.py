import threading

import pytest

from referee.events import Mode, Settings, Thrown
from referee.follow import Follower
from referee.record.match import Match
from referee.rules.throws import Verdict
from referee.sighting import Seat
from referee.store.store import Store, StoreError
from tableside.live import error_reporter
from tableside.live.saved_state import SavedState
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tableside.pictures import frame_buffer
from tableside.pictures.still import Still
from tests.scripted import ScriptedWatcher, board, throw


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
    monkeypatch.setattr(frame_buffer, "photograph", lambda *_: pytest.fail("a photo was made"))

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

    monkeypatch.setattr(error_reporter, "_SHOWN_S", 0)
    table.watcher.show(table, board(), throw(6, 5))

    assert (rolls(table.now.match), table.now.camera.mishap) == ([[5, 6]], None)


@pytest.mark.parametrize("broken", ["see", "photos"])
def test_pictures_that_fail_do_not_stop_the_record(table, monkeypatch, broken):
    monkeypatch.setattr(frame_buffer.FrameBuffer, broken, lambda *_: 1 / 0)

    table.watcher.show(table, board(), throw(6, 5))

    assert rolls(table.now.match) == [[5, 6]]
    assert "Keeping pictures" in str(table.now.camera.mishap)


@pytest.mark.parametrize("slow", [(Follower, "see"), (frame_buffer, "photograph")])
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


def test_a_matchs_clock_runs_on_after_a_restart(table, store, tmp_path):
    table.watcher.show(table, board(), throw(6, 5), board())
    table.close()

    again = LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path))
    again.watcher.show(again, board(), throw(2, 1))

    assert again.now.match.throws[1].event.t > 9 + 3
