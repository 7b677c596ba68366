import os
import stat
import subprocess
import sys

import pytest

from referee.whole_file import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, links and pipes")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    old = tmp_path / "old.mat"
    old.write_text("earlier")
    script = (
        "import pathlib, resource, sys; from referee.whole_file import write_whole;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096));"
        "write_whole(pathlib.Path(sys.argv[1]), bytes(10_000))"
    )

    failed = subprocess.run([sys.executable, "-c", script, old], capture_output=True, text=True)

    assert "File too large" in failed.stderr
    assert (old.read_text(), list(tmp_path.iterdir())) == ("earlier", [old])


def test_a_link_and_the_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o640)
    link.symlink_to(real)

    write_whole(link, b"new")

    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (True, b"new", 0o640)


def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"new")

        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


def test_a_private_file_is_for_its_owner_alone_whatever_it_replaces(tmp_path):
    shared, key = tmp_path / "shared", tmp_path / "key"
    shared.write_bytes(b"old")
    shared.chmod(0o666)
    key.symlink_to(shared)

    write_whole(key, b"secret", private=True)

    assert (key.read_bytes(), key.stat().st_mode & 0o777) == (b"secret", 0o600)
    assert shared.read_bytes() == b"old"
