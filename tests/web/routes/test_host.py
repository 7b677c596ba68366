"""The switch for phones and the Quit button, on real ports."""

import errno
import json
import socket
import ssl
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tableside.app import running
from tests.scripted import ScriptedWatcher
from tests.served import free_port
from web.guards import COOKIE


def ask(connection, path, body=None, **headers):
    with closing(connection):
        method, payload = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, payload, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        return response.status, response.read().decode()


def computer(dashboard):
    return HTTPConnection(urlsplit(dashboard.url).netloc, timeout=60)


def phone(pairing):
    trusting = ssl.create_default_context(cafile=pairing.certificate)
    return HTTPSConnection("localhost", pairing.port, timeout=60, context=trusting)


def test_phones_are_shut_out_until_allowed_at_the_computer_and_then_guarded_as_with_lan(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        assert (dashboard.pairing, "QR code</title>" in ask(computer(dashboard), "/setup")[1]) == (
            None,
            False,
        )
        assert (
            ask(computer(dashboard), "/api/phones", {"allowed": True}, Origin="https://a.example")[0] == 403
        )
        assert ask(computer(dashboard), "/api/phones", {})[0] == 400

        assert ask(computer(dashboard), "/api/phones", {"allowed": True})[0] == 200

        pairing = dashboard.pairing
        paired = {"Cookie": f"{COOKIE}={pairing.player_key}"}
        assert "QR code</title>" in ask(computer(dashboard), "/setup")[1]
        assert ask(phone(pairing), "/api/table")[0] == 401
        status, page = ask(phone(pairing), "/setup", **paired)
        assert (status, 'id="allow-phones"' in page, 'id="quit"' in page) == (200, False, False)
        assert ask(phone(pairing), "/api/phones", {"allowed": False}, **paired)[0] == 403
        assert ask(phone(pairing), "/api/quit", {}, **paired)[0] == 403
        assert not dashboard.host.quitting.is_set()

    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        pairing = dashboard.pairing
        assert ask(phone(pairing), "/api/table", **paired)[0] == 200
        ask(computer(dashboard), "/api/phones", {"allowed": False})
        with pytest.raises(ConnectionRefusedError):
            ask(phone(pairing), "/api/table", **paired)

    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        assert dashboard.pairing is None


def test_lan_lasts_for_its_own_run(tmp_path):
    for lan in (True, False):
        with running(tmp_path, ScriptedWatcher(), 0, lan) as dashboard:
            assert (dashboard.pairing is not None) == lan


def test_a_taken_port_is_said_and_leaves_the_switch_off(tmp_path):
    port = free_port()
    with (
        socket.create_server(("127.0.0.1", port + 1)),
        running(tmp_path, ScriptedWatcher(), port) as dashboard,
    ):
        status, answer = ask(computer(dashboard), "/api/phones", {"allowed": True})

        assert (status, f"port {port + 1} is in use" in answer, dashboard.pairing) == (503, True, None)


def test_unpairing_cuts_off_a_page_that_is_waiting(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        pairing = dashboard.pairing
        paired = {"Cookie": f"{COOKIE}={pairing.player_key}"}
        version = json.loads(ask(phone(pairing), "/api/table", **paired)[1])["version"]
        with closing(phone(pairing)) as waiting:
            waiting.request("GET", f"/api/table?after={version}", headers=paired)
            ask(phone(pairing), "/api/table", **paired)  # By now the first has been let in.

            assert ask(computer(dashboard), "/api/unpair", {})[0] == 200

            with pytest.raises((ConnectionError, ssl.SSLError)):
                waiting.getresponse()
        assert ask(phone(pairing), "/api/table", **paired)[0] == 401


def test_phones_that_were_shut_out_stay_out_when_lan_is_given_again(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        paired = {"Cookie": f"{COOKIE}={dashboard.pairing.player_key}"}
        ask(computer(dashboard), "/api/phones", {"allowed": False})

    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        assert ask(phone(dashboard.pairing), "/api/table", **paired)[0] == 401


@pytest.mark.parametrize(("path", "body"), [("/api/phones", {"allowed": False}), ("/api/unpair", {})])
def test_shutting_out_and_unpairing_last_on_a_full_disk(tmp_path, monkeypatch, path, body):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with running(tmp_path, ScriptedWatcher(), 0) as dashboard, monkeypatch.context() as patch:
        ask(computer(dashboard), "/api/phones", {"allowed": True})
        old = keys(dashboard.pairing)
        patch.setattr(Path, "write_bytes", no_room)

        assert ask(computer(dashboard), path, body)[0] == 200

    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        assert dashboard.pairing is None
        ask(computer(dashboard), "/api/phones", {"allowed": True})
        assert old.isdisjoint(keys(dashboard.pairing))


def keys(pairing):
    return {pairing.player_key, pairing.camera_key, pairing.spectator_key, pairing.director_key}
