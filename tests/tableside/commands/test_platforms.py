"""What differs on Windows, Macs and Linux desktops, with stand-ins for them."""

import os
import plistlib
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from referee.messages import Message
from tableside.cli import main
from tableside.commands import launcher
from tableside.live.error_reporter import ErrorReporter
from vision.native import MissingRuntimeError, missing_runtime

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are for Linux")

SAMPLES = Path(__file__).parents[3] / "samples"
MATCH = Path(__file__).parents[1] / "analysis" / "reports" / "one-point.mat"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("SUDO_USER", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(launcher, "user_data_path", lambda *_, **__: tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("library", "arguments"),
    [
        ("onnxruntime", ("read", SAMPLES / "valid.jpg")),
        ("onnxruntime", ("transcribe", SAMPLES / "demo.mp4")),
        ("cv2", ("serve", "--no-browser", "--port", "0")),
    ],
)
def test_a_missing_visual_cpp_runtime_is_named_in_one_line(tmp_path, library, arguments):
    (tmp_path / f"{library}.py").write_text("raise ImportError('DLL load failed while importing it')")

    done = subprocess.run(
        [sys.executable, "-m", "tableside", *arguments],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )

    assert (done.returncode, done.stderr.count("\n"), "Visual C++" in done.stderr) == (1, 1, True)


def test_an_engine_with_no_visual_cpp_runtime_names_it(tmp_path, monkeypatch):
    (worker := tmp_path / "worker.py").write_text("raise ImportError('DLL load failed while importing it')")
    monkeypatch.setattr("tableside.analysis.engine._WORKER", worker)
    monkeypatch.setattr("tableside.analysis.engine.version", lambda name: "1")

    result = CliRunner().invoke(main, ["analyse", str(MATCH)])

    assert (result.exit_code, "Visual C++" in result.stderr) == (1, True)


def test_the_table_names_a_missing_visual_cpp_runtime_and_logs_it_once(caplog):
    reporter, error = ErrorReporter(), MissingRuntimeError(missing_runtime("DLL load failed"))

    notices = [reporter.note(Message.verbatim("Reading"), error) for _ in range(2)]

    assert "Visual C++" in str(notices[1])
    assert [record.exc_info for record in caplog.records] == [None]


def test_the_linux_icon_is_marked_as_trusted(home):
    (gio := home / "gio").write_text(f'#!/bin/sh\necho "$@" > {home}/asked')
    gio.chmod(0o755)

    CliRunner().invoke(main, ["launcher"], catch_exceptions=False)

    assert (home / "asked").read_text() == f"set {home}/Desktop/Tableside.desktop metadata::trusted true\n"


def test_the_mac_bundle_starts_natively_on_apple_silicon(home, monkeypatch):
    darwin = pytest.importorskip("pyshortcuts.darwin")
    monkeypatch.setattr("pyshortcuts.make_shortcut", darwin.make_shortcut)
    monkeypatch.setattr(launcher, "sys", SimpleNamespace(platform="darwin", executable=sys.executable))

    CliRunner().invoke(main, ["launcher"], catch_exceptions=False)

    [path] = home.glob("Desktop/Tableside*/Contents/Info.plist")
    settings = plistlib.loads(path.read_bytes())
    assert (settings["LSArchitecturePriority"][0], settings["CFBundleExecutable"]) == ("arm64", "Tableside")


@pytest.fixture
def windows(home, monkeypatch):
    """An environment's folder of programs. Its base Python is the real one."""
    (scripts := home / "Scripts").mkdir()
    (scripts / "python.exe").write_text("console")
    (home / "pythonw.exe").symlink_to(Path(sys.executable).resolve())
    system = SimpleNamespace(platform="win32", executable=str(scripts / "python.exe"), base_prefix=str(home))
    monkeypatch.setattr(launcher, "sys", system)
    return scripts


def test_on_windows_the_environments_own_pythonw_is_used(windows):
    (windows / "pythonw.exe").write_text("no console")

    assert launcher._command_line() == (str(windows / "pythonw.exe"), "-P -m tableside")


def test_a_pythonw_that_has_a_console_gives_way_to_the_base_pythons(windows, home):
    (windows / "pythonw.exe").write_text("console")

    python, arguments = launcher._command_line()

    said = subprocess.check_output([python, *shlex.split(arguments), "rule", "start"], text=True, cwd=home)
    assert (python, "may not double" in said) == (str(home / "pythonw.exe"), True)
