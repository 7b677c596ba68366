"""The store on a full disk and a read-only one: a few megabytes of memory, mounted for one process alone."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from click.testing import CliRunner

from referee import events as ev
from referee import read_match
from referee.store.store import Store, StoreError
from tableside.app import running
from tableside.cli import main
from tests.released import AS_RELEASED, IMPORTED_FILE, put_released_store
from tests.scripted import ScriptedWatcher

PHOTOS = 80


def test_full_and_read_only_disks(tmp_path):
    mount = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=12m none "$0" && exec "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"], capture_output=True).returncode:
        pytest.skip("needs Linux's `unshare` to mount a small disk")

    child = [sys.executable, "-m", "tests.tableside.test_disks", tmp_path]
    done = subprocess.run([*mount, *child], capture_output=True, text=True, cwd=Path(__file__).parents[2])

    assert (done.stdout.split(), done.returncode) == ([case.__name__ for case in CASES], 0), done.stderr


def fill(disk):
    with (disk / "filler").open("ab", buffering=0) as filler, suppress(OSError):
        while True:
            filler.write(bytes(65536))
    assert shutil.disk_usage(disk).free == 0


def remount(disk, how):
    subprocess.run(["mount", "--bind", "-o", f"remount,{how}", disk], check=True)


def add_filmed_match(store):
    match = read_match(IMPORTED_FILE.read_bytes())
    match_id = store.create(match)
    for _ in range(PHOTOS):
        match = match.add(ev.Noted(""))
        store.save(match_id, match, {len(match.events) - 1: os.urandom(40_000)})


def two_filmed_matches(folder):
    with Store(folder) as store:
        add_filmed_match(store), add_filmed_match(store)


def run(folder, *words):
    return CliRunner().invoke(main, [*map(str, words), "--data", str(folder)], catch_exceptions=False)


def lists_and_exports(folder, ids):
    listing = [json.loads(line) for line in run(folder, "matches", "--json").stdout.splitlines()]
    assert [(listed["id"], listed["damaged"]) for listed in listing] == [(number, False) for number in ids]
    assert read_match(run(folder, "export", 2).stdout_bytes).score == (9, 8)


def ask(dashboard, path, method="GET"):
    with urlopen(Request(dashboard.url + path, method=method)) as response:
        return response.read()


def full_disk_lists_exports_serves_and_deletes(disk):
    two_filmed_matches(disk)
    (disk / "old.mat").write_text("earlier")
    fill(disk)

    lists_and_exports(disk, [2, 1])
    assert "disk is full" in run(disk, "import", IMPORTED_FILE).stderr
    assert "No space left" in run(disk, "export", "-o", disk / "old.mat").stderr
    assert (disk / "old.mat").read_text() == "earlier"
    with running(disk, ScriptedWatcher(), 0) as dashboard:
        assert b"Ludmila" in ask(dashboard, "matches")
        lists_and_exports(disk, [2, 1])
        ask(dashboard, "api/matches/1", "DELETE")
        assert shutil.disk_usage(disk).free > 0.9 * PHOTOS * 40_000
        assert len(dashboard.matches.photographed(2)) == PHOTOS
    assert run(disk, "import", IMPORTED_FILE).exit_code == 0


def disk_that_fills_during_play_deletes_again_and_again(disk):
    with Store(disk, exclusive=True) as store:
        add_filmed_match(store), add_filmed_match(store)
        for make_room in (lambda: store.delete(1), lambda: store.clear_pictures(2)):
            with pytest.raises(StoreError, match="disk is full"):
                while True:
                    add_filmed_match(store)
            fill(disk)
            make_room()
            assert shutil.disk_usage(disk).free > 0.5 * PHOTOS * 40_000
        assert store.load(2).score == (9, 8)


def full_disk_with_a_released_store_lists_exports_and_deletes_with_little_room(disk):
    put_released_store(disk)
    (disk / "little").write_bytes(bytes(150_000))
    fill(disk)

    lists_and_exports(disk, AS_RELEASED)
    (disk / "little").unlink()
    with running(disk, ScriptedWatcher(), 0) as dashboard:
        ask(dashboard, "api/matches/3", "DELETE")
    lists_and_exports(disk, [4, 2, 1])


def read_only_disk_lists_exports_and_serves(disk):
    closed, in_use, no_index, released = (
        disk / name for name in ("closed", "in use?", "no index", "released")
    )
    with Store(closed, exclusive=True) as store:
        for _ in range(2):
            store.create(read_match(IMPORTED_FILE.read_bytes()))
        shutil.copytree(closed, in_use)
        shutil.copytree(closed, no_index, ignore=shutil.ignore_patterns("*-shm"))
    released.mkdir()
    put_released_store(released)
    remount(disk, "ro")

    for folder, ids in ((closed, [2, 1]), (in_use, [2, 1]), (no_index, [2, 1]), (released, AS_RELEASED)):
        lists_and_exports(folder, ids)
        assert "it is read-only" in run(folder, "import", IMPORTED_FILE).stderr
        with running(folder, ScriptedWatcher(), 0) as dashboard:
            assert b"Ludmila" in ask(dashboard, "matches/2/export.mat")
    assert "read-only" in run(disk, "matches").stderr
    remount(disk, "rw")


CASES = (
    full_disk_lists_exports_serves_and_deletes,
    disk_that_fills_during_play_deletes_again_and_again,
    full_disk_with_a_released_store_lists_exports_and_deletes_with_little_room,
    read_only_disk_lists_exports_and_serves,
)

if __name__ == "__main__":
    small_disk = Path(sys.argv[1])
    for case in CASES:
        case(small_disk)
        print(case.__name__)
        for left in small_disk.iterdir():
            shutil.rmtree(left) if left.is_dir() else left.unlink()
