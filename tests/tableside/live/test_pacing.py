"""A computer that cannot keep up with its tables, by a clock that the tests move."""

import threading
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from referee.events import WarningCode
from referee.record.by_hand import enter_opening
from referee.record.match import Match
from referee.store.store import Store
from tableside.live import pacing
from tableside.live.camera import LiveCamera
from tableside.live.pacing import Pacer, TablePace
from tableside.live.saved_state import SavedState
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tests.scripted import IMAGE, ScriptedWatcher, board, eventually, throw
from vision.sources import PushedFrames, encode_jpeg

JPEG = encode_jpeg(IMAGE)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(s=0.0, cpu_s=0.0)
    monkeypatch.setattr(
        pacing, "time", SimpleNamespace(monotonic=lambda: clock.s, thread_time=lambda: clock.cpu_s)
    )
    monkeypatch.setattr(PushedFrames, "_now", lambda _: clock.s)
    return clock


def look(clock, pacer, paces, seconds, took_s, cpu_s=0.01):
    """Each table looks once a second, all at the same time."""
    for _ in range(seconds):
        began = clock.s
        for pace in paces:
            clock.s = began
            with pace.timed():
                clock.s, clock.cpu_s = began + took_s, clock.cpu_s + cpu_s
        clock.s = began + 1
        pacer.review()


@pytest.mark.parametrize(
    ("tables", "seconds", "took_s", "cpu_s", "is_behind"),
    [
        (3, 10, 0.4, 0.01, True),
        (3, 60, 0.09, 0.01, False),  # Each look is over before the next frame.
        (3, 60, 0.4, 0.4, False),  # Nobody waited: it takes as long alone.
        (3, 1, 5.0, 0.01, False),  # A single stall.
        (1, 60, 0.9, 0.01, False),
    ],
)
def test_it_is_behind_when_several_tables_go_on_waiting(clock, tables, seconds, took_s, cpu_s, is_behind):
    pacer = Pacer()

    look(clock, pacer, [TablePace(pacer) for _ in range(tables)], seconds, took_s, cpu_s)

    assert pacer.is_behind is is_behind


def test_it_catches_up_by_itself_but_not_at_once(clock):
    pacer = Pacer()
    paces = [TablePace(pacer), TablePace(pacer)]
    look(clock, pacer, paces, 10, 0.4)

    look(clock, pacer, paces, 15, 0.01)
    assert pacer.is_behind

    look(clock, pacer, paces, 30, 0.01)
    assert not pacer.is_behind


class FilmedByHand:
    """A real table and camera, given one frame at a time."""

    def __init__(self, table, camera, pacer, clock):
        self.table, self.camera, self.pacer, self.clock, self._version = table, camera, pacer, clock, ""

    def film(self, sighting, frames, apart_s=0.1):
        """Returns how many of the frames were looked at."""
        self.table.watcher.sighting, looked = sighting, 0
        for _ in range(frames):
            self.clock.s += apart_s
            self.camera.receive(JPEG, "a")
            if self.camera._source._last_t == self.clock.s:
                self._version, looked = self.camera.picture(self._version, 120).version, looked + 1
        return looked


@pytest.fixture
def filmed(tmp_path, clock):
    with Store(tmp_path) as store:
        table, pacer = LiveTable(StoredMatches(store), ScriptedWatcher()), Pacer()
        table.seat(table.matches.keep(Match()))
        with closing(LiveCamera(table, SavedState(), pacer)) as camera:
            camera.choose("phone", "a")
            yield FilmedByHand(table, camera, pacer, clock)


def test_a_table_says_when_the_computer_is_behind(filmed):
    said = []
    for filmed.pacer.is_behind in (False, True, False):
        filmed.camera.check()
        said.append(filmed.table.now.camera.slowed)

    assert [message and message.code for message in said] == [None, "camera.slowed", None]


def test_only_a_table_where_nothing_happens_is_looked_at_less_often(filmed):
    assert filmed.film(board(), 30) == 30

    filmed.pacer.is_behind = True
    filmed.film(board(), 2)
    assert filmed.film(board(), 20) == 10

    filmed.film(replace(board(), hand=True), 2)
    assert filmed.film(replace(board(), hand=True), 20) == 20

    filmed.table.matches.delete(1)
    filmed.film(board(), 1)
    assert filmed.film(board(), 20) == 2


@pytest.mark.parametrize(
    ("is_behind", "is_moving", "spans"), [(True, True, [(2.0, 5.0)]), (True, False, []), (False, True, [])]
)
def test_what_moved_between_distant_looks_is_one_warning(filmed, is_behind, is_moving, spans):
    filmed.table.seat(filmed.table.matches.keep(enter_opening(Match(), 3, 1)))
    filmed.film(throw(3, 1), 20)

    filmed.pacer.is_behind = is_behind
    filmed.film(replace(throw(3, 1), moving=is_moving), 3, apart_s=1.0)
    filmed.film(throw(3, 1), 25, apart_s=0.25)

    warnings = filmed.table.matches.store.load(2).warnings
    assert [(round(each.t, 1), round(each.until, 1)) for each in warnings] == spans
    assert all(each.code is WarningCode.FELL_BEHIND for each in warnings)


def test_a_watcher_that_hangs_is_replaced(filmed):
    hung, released = threading.Event(), threading.Event()
    filmed.table.watcher.look = lambda *_: hung.set() or released.wait()
    filmed.camera.receive(JPEG, "a")
    hung.wait()

    filmed.clock.s += pacing.STUCK_S + 1
    filmed.camera.check()

    assert filmed.table.now.camera.mishap.code == "table.restarted"
    eventually(lambda: filmed.camera.receive(JPEG, "a") or filmed.table.now.camera.board_found)
    released.set()
