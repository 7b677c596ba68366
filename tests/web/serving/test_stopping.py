"""Turning Allow phones off, and ending the program, while pages are connected."""

import json
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from referee.record.match import Match
from tableside.app import running
from tests.scripted import ScriptedWatcher
from tests.served import free_port
from tests.web.serving.clients import (
    PATIENCE_S,
    count_waits,
    over_http,
    over_https,
    paired,
    posted,
    shaken_hands,
    status,
)


def allow_phones(dashboard, is_allowed):
    with over_http(dashboard) as computer:
        return posted(computer, "/api/phones", json.dumps({"allowed": is_allowed}))[0]


def connect_phones(dashboard, stack, until_waiting):
    """The sockets of a table page and a scoreboard that wait, an idle phone, and one in mid-request."""
    table, scoreboard, idle = (stack.enter_context(over_https(dashboard)) for _ in range(3))
    after = dashboard.table.now.version
    table.request("GET", f"/api/table?after={after}", headers=paired(dashboard))
    scoreboard.request("GET", f"/api/scoreboard?key={dashboard.pairing.spectator_key}&after={after}")
    assert status(idle, "/static/icon.svg") == 200
    halfway = stack.enter_context(shaken_hands(dashboard))
    halfway.sendall(b"GET / HT")
    until_waiting(2)
    return [table.sock, scoreboard.sock, idle.sock, halfway]


def rest_of(phone):
    with suppress(ConnectionError):
        return phone.recv(100)
    return b""


def test_connected_phones_get_nothing_more_once_phones_are_turned_off(dashboard, monkeypatch, caplog, capfd):
    with ExitStack() as stack:
        phones = connect_phones(dashboard, stack, count_waits(dashboard, monkeypatch))

        assert allow_phones(dashboard, False) == 200

        dashboard.table.seat(dashboard.matches.keep(Match()))
        assert [rest_of(phone) for phone in phones] == [b""] * 4
    assert (caplog.text, capfd.readouterr().err) == ("", "")


def test_turning_connected_phones_off_lasts_over_a_restart(tmp_path, monkeypatch):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard, ExitStack() as stack:
        allow_phones(dashboard, True)
        connect_phones(dashboard, stack, count_waits(dashboard, monkeypatch))

        allow_phones(dashboard, False)

        assert json.loads((tmp_path / "table.json").read_bytes())["phones"] is False
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        assert dashboard.pairing is None


def test_phones_can_be_turned_on_again_at_once_on_the_same_port(tmp_path, monkeypatch):
    port = free_port()
    with running(tmp_path, ScriptedWatcher(), port) as dashboard, ExitStack() as stack:
        until_waiting = count_waits(dashboard, monkeypatch)
        for _ in range(3):
            assert (allow_phones(dashboard, True), dashboard.pairing.port) == (200, port + 1)
            connect_phones(dashboard, stack, until_waiting)
            assert allow_phones(dashboard, False) == 200


@pytest.mark.parametrize(
    "way",
    ["Quit", pytest.param("Ctrl-C", marks=pytest.mark.skipif(sys.platform == "win32", reason="no SIGINT"))],
)
def test_serve_ends_quietly_while_pages_are_connected(tmp_path, way):
    command = [sys.executable, "-m", "tableside", "serve", "--port", "0", "--no-browser", "--data", tmp_path]
    # Tests that a shell runs in the background ignore Ctrl-C, and the command would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    serve = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, before)
    with serve, ExitStack() as stack:
        stack.callback(serve.kill)
        address = urlsplit(serve.stdout.readline().split()[3]).netloc
        waiting, uploading, tapping = (
            stack.enter_context(closing(HTTPConnection(address, timeout=PATIENCE_S))) for _ in range(3)
        )
        waiting.request("GET", "/api/table")
        waiting.request("GET", f"/api/table?after={json.load(waiting.getresponse())['version']}")
        uploading.request("POST", "/api/imports", headers={"Content-Length": "99"})
        assert status(tapping, "/static/icon.svg") == 200

        if way == "Quit":
            assert posted(tapping, "/api/quit", "{}") == (200, {})
        else:
            serve.send_signal(signal.SIGINT)

        assert (serve.wait(PATIENCE_S), serve.stderr.read()) == (0, "")
