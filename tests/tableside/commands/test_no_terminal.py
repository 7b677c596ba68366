"""`tableside` alone, the launcher, and staying awake."""

import configparser
import os
import shlex
import socket
import subprocess
import sys
import threading
import webbrowser
from pathlib import Path
from types import SimpleNamespace

import pytest
import wakepy
from click.testing import CliRunner
from PIL import Image

from referee import Match, events
from tableside.cli import main
from tableside.commands import launcher, serve
from tableside.host import awake
from tableside.host.awake import stay_awake
from tests.scripted import eventually
from tests.served import Served, free_port


def alone(port):
    return CliRunner().invoke(main, [], default_map={"serve": {"port": port}}, catch_exceptions=False)


def test_tableside_alone_runs_the_dashboard_on_the_users_data(monkeypatch, tmp_path):
    shown, port = [], free_port()
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    monkeypatch.setattr(
        serve, "show", lambda dashboard, no_browser: shown.append((dashboard.url, no_browser))
    )

    assert alone(port).exit_code == 0
    assert shown == [(f"http://127.0.0.1:{port}/", False)]
    assert (tmp_path / "data" / "tableside.db").exists()


def test_a_second_click_opens_the_dashboard_that_is_running(monkeypatch):
    opened, port = [], free_port()
    monkeypatch.setattr(webbrowser, "open", opened.append)

    with Served("serve", "--port", port) as served:
        result = alone(port)

    assert (result.exit_code, opened) == (0, [served.url])


def test_a_port_that_is_taken_gives_way_to_another(monkeypatch):
    shown = []
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    monkeypatch.setattr(serve, "show", lambda dashboard, _: shown.append(dashboard.url))

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (alone(port).exit_code, f":{port}/" in shown[0]) == (0, False)


def test_a_name_that_the_console_cannot_spell_stops_no_command(tmp_path):
    (path := tmp_path / "a.mat").write_text(
        " 1 point match\n Game 1\n Çağla : 0    花子 : 0\n 1) 31: 8/5 6/5", "utf-8"
    )
    command = [sys.executable, "-m", "tableside", "check", path]

    result = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)

    assert (result.returncode, "Ça?la" in result.stdout.decode("cp1252")) == (0, True)


def test_help_still_lists_the_commands_and_starts_nothing(tmp_path):
    result = CliRunner().invoke(main, ["--help"])

    assert all(f"\n  {name} " in result.output for name in ("serve", "check", "analyse", "launcher"))
    assert not (tmp_path / "data").exists()


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in ("SUDO_USER", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))  # Keeps the real desktop's `gio` out of it.
    monkeypatch.setattr(launcher, "user_data_path", lambda *_, **__: tmp_path)
    return tmp_path


@pytest.mark.skipif(sys.platform != "linux", reason="reads a Linux desktop's launcher")
def test_the_launcher_runs_this_python_with_no_terminal_even_from_a_folder_with_a_space(home, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/home/club/My Games/.venv/bin/python")

    result = CliRunner().invoke(main, ["launcher"])

    entry = configparser.RawConfigParser()
    entry.read(path := home / "Desktop" / "Tableside.desktop")
    entry = entry["Desktop Entry"]
    assert (result.exit_code, str(path) in result.output) == (0, True)
    assert shlex.split(entry["Exec"]) == [sys.executable, "-P", "-m", "tableside"]
    assert (entry["Terminal"], Path(entry["Icon"]).parent) == ("false", home)


@pytest.mark.skipif(sys.platform != "linux", reason="blocks a Linux desktop's folder")
def test_a_desktop_that_cannot_be_written_gets_one_line(home):
    (home / "Desktop").write_text("not a folder")

    result = CliRunner().invoke(main, ["launcher"])

    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert "cannot write" in result.output


@pytest.mark.parametrize(("platform", "kind"), [("win32", "ICO"), ("darwin", "ICNS")])
def test_the_icon_is_in_each_systems_own_format(home, monkeypatch, platform, kind):
    monkeypatch.setattr(launcher, "sys", SimpleNamespace(platform=platform))

    with Image.open(launcher._icon()) as icon:
        assert icon.format == kind


def test_the_computer_is_kept_awake_until_let_go_by_any_thread(monkeypatch):
    holding = stay_awake()

    entering = threading.Thread(target=holding.__enter__)
    entering.start()
    entering.join()
    assert eventually(wakepy.global_modes)[0].active

    holding.__exit__(None, None, None)
    eventually(lambda: not wakepy.global_modes())


@pytest.mark.parametrize("ending", ["ended", "abandoned"])
def test_the_computer_is_awake_for_just_as_long_as_a_match_is_on(monkeypatch, ending):
    monkeypatch.setattr(awake, "_LOOK_EVERY_S", 0.01)
    table = SimpleNamespace(now=SimpleNamespace(match=Match()))
    empty = SimpleNamespace(table=SimpleNamespace(now=SimpleNamespace(match=None)))

    with awake.awake_during_play(SimpleNamespace(all=lambda: [empty, SimpleNamespace(table=table)])):
        eventually(wakepy.global_modes)
        if ending == "ended":
            table.now.match = table.now.match.add(events.SessionEnded())
        else:
            monkeypatch.setattr(awake, "_ABANDONED_S", 0)
        eventually(lambda: not wakepy.global_modes())


@pytest.mark.filterwarnings("error")
def test_a_computer_that_cannot_be_kept_awake_plays_on_in_silence(monkeypatch, capfd):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")

    with stay_awake():
        assert not eventually(wakepy.global_modes)[0].active

    assert capfd.readouterr() == ("", "")
