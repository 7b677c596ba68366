"""What the running dashboard does for the store by itself."""

import time

from referee import events as ev
from referee.record.match import Match
from referee.store import _wiping
from referee.store.store import Store
from tableside.app import running
from tableside.host import upkeep
from tests.scripted import ScriptedWatcher, eventually


def test_a_deletion_from_a_large_store_is_finished_once_no_match_is_on(tmp_path, monkeypatch):
    monkeypatch.setattr(_wiping, "_QUICK_BYTES", 0)
    monkeypatch.setattr(upkeep, "_WIPE_EVERY_S", 0.01)
    owed = tmp_path / "tableside.wipe"
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        matches = dashboard.matches
        dashboard.table.seat(matches.keep(Match()))
        matches.delete(matches.keep(Match()))
        time.sleep(0.4)
        assert owed.exists()

        matches.change(1, 0, lambda match: match.add(ev.SessionEnded()))
        eventually(lambda: not owed.exists())


def test_a_deletion_that_an_earlier_run_left_unfinished_is_finished(tmp_path, monkeypatch):
    monkeypatch.setattr(_wiping, "_QUICK_BYTES", 0)
    monkeypatch.setattr(upkeep, "_WIPE_EVERY_S", 0.01)
    owed = tmp_path / "tableside.wipe"
    with Store(tmp_path) as store:
        store.delete(store.create(Match()))
    assert owed.exists()

    with running(tmp_path, ScriptedWatcher(), 0):
        eventually(lambda: not owed.exists())
