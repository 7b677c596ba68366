import os
import shutil
import sqlite3

import pytest

from referee import events as ev
from referee import position_id, read_match
from referee.record.match import Match
from referee.store.store import FORMAT_VERSION, Store, StoreError
from tests.released import AS_RELEASED, IMPORTED_FILE, put_released_store, run_sql


@pytest.fixture
def folder(tmp_path):
    put_released_store(tmp_path)
    return tmp_path


def facts(match):
    games = [
        [
            f"{turn.kind} {int(turn.player)} {turn.roll or '-'} {position_id(turn.after)}"
            + " illegal" * turn.illegal
            + " misfit" * turn.misfit
            for turn in game.turns
        ]
        for game in match.games
    ]
    return {"score": list(match.score), "games": games}


def contents(path):
    columns = {"matches": "id, created, updated, settings", "events": "*", "photos": "*"}
    return [run_sql(path, f"SELECT {names} FROM {table}") for table, names in columns.items()]


def version(path):
    return run_sql(path, "PRAGMA user_version")[0][0]


def test_a_released_store_opens_with_the_same_turns_scores_and_photos(folder):
    with Store(folder) as store:
        assert {listed.id: facts(store.load(listed.id)) for listed in store.listing()} == AS_RELEASED
        assert [store.photo(3, event_id) for event_id in (0, 1, 2, 4)] == [
            b"first",
            b"first",
            None,
            b"second",
        ]
        assert store.create(Match()) == 6


def test_the_upgrade_keeps_a_copy_and_changes_no_record(folder):
    database, copy = folder / "tableside.db", folder / "tableside-v1.db"
    before = contents(database)

    Store(folder).close()

    assert (version(database), version(copy)) == (FORMAT_VERSION, 1)
    assert contents(database) == contents(copy) == before


def test_the_upgrade_marks_gaps_and_worked_out_rolls(folder):
    with Store(folder) as store:
        listed = store.listing()[0]

    assert (listed.id, listed.gaps, listed.inferred, listed.score) == (4, 1, 1, (0, 2))


def test_a_file_imported_before_the_upgrade_is_recognised_though_it_was_corrected(folder):
    with Store(folder) as store:
        assert store.import_match(read_match(IMPORTED_FILE.read_bytes())) == (1, False)


def test_an_upgrade_that_fails_changes_nothing_and_is_made_next_time(folder, monkeypatch):
    def fail(*_):
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        with Store(folder) as store, pytest.raises(StoreError, match="Input/output"):
            store.create(Match())
    assert version(folder / "tableside.db") == 1

    with Store(folder) as store:
        assert facts(store.load(3)) == AS_RELEASED[3]
    assert version(folder / "tableside.db") == FORMAT_VERSION


def test_with_no_room_for_the_copy_it_is_read_and_cleared_out_as_it_is(folder, monkeypatch):
    no_room = shutil.disk_usage(folder)._replace(free=100_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: no_room)

    with Store(folder) as store:
        assert {listed.id: list(listed.score) for listed in store.listing()} == {
            match_id: known["score"] for match_id, known in AS_RELEASED.items()
        }
        assert (store.attachments(1), store.attachment(1, "analysis")) == ({}, None)
        with pytest.raises(StoreError, match=r"too full to upgrade .* free 1 MB"):
            store.create(Match())
        store.delete(2)
        assert version(folder / "tableside.db") == 1

        monkeypatch.undo()
        assert store.create(Match()) == 6
    assert version(folder / "tableside-v1.db") == 1


def test_a_damaged_match_does_not_stop_the_upgrade(folder):
    run_sql(folder / "tableside.db", "UPDATE events SET body = substr(body, 2) WHERE match = 3 AND id = 5")

    with Store(folder) as store:
        assert [(listed.id, listed.names) for listed in store.listing() if listed.damaged] == [
            (3, ("Zoë", "Søren"))
        ]
        assert store.create(Match()) == 6


def test_a_torn_page_does_not_stop_the_upgrade(folder):
    data = (folder / "tableside.db").read_bytes()
    leaves = [page for at in range(0, len(data), 4096) if (page := data[at : at + 4096])[0] == 10]
    (folder / "tableside.db").write_bytes(data.replace(leaves[len(leaves) // 2], bytes(4096)))

    with Store(folder) as store:
        assert [listed.id for listed in store.listing() if listed.damaged] == [3]
        assert store.create(Match()) == 6


def test_the_copy_holds_what_a_crash_left_in_the_log(folder, tmp_path_factory):
    crashed = tmp_path_factory.mktemp("crashed")
    db = sqlite3.connect(folder / "tableside.db", isolation_level=None)
    db.execute("""INSERT INTO events VALUES (4, 5, '{"type":"Noted","sentence":"Last"}', NULL)""")
    shutil.copytree(folder, crashed, dirs_exist_ok=True)
    db.close()

    with Store(crashed) as store:
        assert store.load(4).events[-1] == ev.Noted("Last")
    assert contents(crashed / "tableside-v1.db") == contents(folder / "tableside.db")
