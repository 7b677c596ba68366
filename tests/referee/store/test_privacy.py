"""The store is its owner's alone, and what is deleted from it leaves no copy."""

import os
import stat
from random import Random

import pytest
from filelock import FileLock

from referee import events as ev
from referee.record.match import Match
from referee.store import _database, _wiping
from referee.store.store import Store, StoreError
from tests.released import put_format_2_store, put_released_store, run_sql

needs_modes = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def holders(folder, *traces):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != "tableside.reserve")
    return [file.name for file in files if any(trace in file.read_bytes() for trace in traces)]


@needs_modes
@pytest.mark.parametrize("put", [None, put_released_store, put_format_2_store])
def test_the_folder_and_every_file_are_the_owners_alone(tmp_path, put):
    folder = tmp_path / "data"
    if put:
        folder.mkdir(mode=0o755)
        put(folder)

    with Store(folder, exclusive=True) as store:
        store.create(Match())

        assert mode(folder) == 0o700
        assert {file.name: mode(file) for file in folder.iterdir() if mode(file) != 0o600} == {}


@needs_modes
def test_a_folder_that_holds_other_things_keeps_its_mode_and_theirs(tmp_path):
    put_released_store(tmp_path)
    (tmp_path / "notes.txt").touch(), (tmp_path / "videos").mkdir()
    for path in (tmp_path, *tmp_path.iterdir()):
        path.chmod(0o755)

    Store(tmp_path).close()

    assert [mode(tmp_path / name) for name in ("", "notes.txt", "videos")] == [0o755] * 3
    assert not any(mode(file) & 0o077 for file in tmp_path.glob("tableside*"))


def club(store):
    """Matches that grow by turns, so that SQLite splits their pages and leaves old copies of rows behind."""
    random, matches = Random(3), {}
    for number in range(1, 61):
        matches[number] = Match(ev.Settings(names=(f"<Name {number}>", "x" * random.randrange(90))))
        store.create(matches[number])
        for _ in range(6):
            grown = random.choice([number, random.randint(1, number)])
            match = matches[grown] = matches[grown].add(
                ev.Noted(f"<Note {grown}>" + "y" * random.randrange(300))
            )
            store.save(
                grown, match, {len(match.events) - 1: b"<Photo %d>" % grown * random.randrange(9, 600)}
            )
    return random.sample(list(matches), 50)


def traces(number):
    return [b"<%b %d>" % (kind, number) for kind in (b"Name", b"Note", b"Photo")]


@pytest.fixture
def no_syncing(monkeypatch):
    monkeypatch.setattr(_database, "_PRAGMAS", _database._PRAGMAS.replace("FULL", "OFF"))


def test_a_deleted_match_leaves_no_byte_behind_while_the_store_is_open(tmp_path, no_syncing):
    with Store(tmp_path) as store:
        for number in club(store):
            assert holders(tmp_path, *traces(number))
            store.delete(number)
            assert holders(tmp_path, *traces(number)) == []


def test_a_large_store_is_written_anew_when_its_table_closes(tmp_path, monkeypatch):
    monkeypatch.setattr(_wiping, "_QUICK_BYTES", 0)
    with Store(tmp_path, exclusive=True) as store:
        store.create(Match(ev.Settings(names=("<Name 1>", "")))), store.create(Match())
        store.delete(1)
        assert (tmp_path / "tableside.wipe").exists()

    assert not (tmp_path / "tableside.wipe").exists()
    assert holders(tmp_path, b"<Name 1>") == []


def test_the_upgrades_copy_loses_cleared_pictures_and_deleted_matches_and_keeps_the_rest(tmp_path):
    put_released_store(tmp_path)
    run_sql(tmp_path / "tableside.db", "UPDATE photos SET jpeg = CAST('<Photo 3>' AS BLOB)")
    with Store(tmp_path) as store:
        assert "tableside-v1.db" in holders(tmp_path, b"<Photo 3>")

        store.clear_pictures(3)
        assert holders(tmp_path, b"<Photo 3>") == []
        assert "tableside-v1.db" in holders(tmp_path, rb"S\u00f8ren")

        store.delete(3)
        assert holders(tmp_path, rb"S\u00f8ren") == []
    assert run_sql(tmp_path / "tableside-v1.db", "SELECT id FROM matches") == [(1,), (2,), (4,)]


def test_the_copy_of_a_store_that_was_replaced_is_left_alone(tmp_path):
    put_released_store(tmp_path)
    Store(tmp_path).close()
    (tmp_path / "tableside.db").unlink()

    with Store(tmp_path) as store:
        store.delete(store.create(Match()))

    assert run_sql(tmp_path / "tableside-v1.db", "SELECT count(*) FROM matches") == [(4,)]


def test_no_write_or_deletion_begins_while_another_process_writes(tmp_path, monkeypatch):
    monkeypatch.setattr(_database, "_WAIT_S", 0.01)
    with Store(tmp_path) as store:
        store.create(Match())
        with FileLock(tmp_path / "tableside.lock"):
            for change in (lambda: store.create(Match()), lambda: store.delete(1)):
                with pytest.raises(StoreError, match="another program"):
                    change()
            assert [listed.id for listed in store.listing()] == [1]
