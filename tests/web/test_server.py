import json
import socket
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

import pytest

from referee.record.match import Match
from tableside.dashboard import PortError, running
from tests.scripted import IMAGE, ScriptedWatcher
from vision.sources import encode_jpeg

# Under the ten seconds for which an idle connection or a waiting page would hold a thread.
PATIENCE_S = 8
CROWD = 100


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        yield dashboard


def over_https(dashboard):
    trusting = ssl.create_default_context(cafile=dashboard.pairing.certificate)
    return closing(HTTPSConnection("localhost", dashboard.pairing.port, timeout=PATIENCE_S, context=trusting))


def over_http(dashboard):
    return closing(HTTPConnection(urlsplit(dashboard.url).netloc, timeout=PATIENCE_S))


def status(connection, path):
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    return response.status


def test_https_needs_the_key_even_from_this_computer(dashboard):
    with over_https(dashboard) as connection:
        assert status(connection, "/api/table") == 401
        assert status(connection, f"/api/scoreboard?key={dashboard.pairing.spectator_key}") == 200


def test_idle_connections_stall_nobody(dashboard):
    with ExitStack() as idle:
        for _ in range(CROWD):
            idle.enter_context(socket.create_connection(("127.0.0.1", dashboard.pairing.port)))

        with over_https(dashboard) as connection:
            assert status(connection, "/static/icon.svg") == 200


def test_crowd_of_spectators_stalls_no_tap_and_gets_the_news(dashboard):
    dashboard.table.seat(dashboard.table.keep(Match()))
    tap = json.dumps({"revision": 0, "action": "opening", "dice": [6, 1]})
    with ExitStack() as stack:
        crowd = [stack.enter_context(over_http(dashboard)) for _ in range(CROWD)]
        for spectator in crowd:
            spectator.request("GET", f"/api/scoreboard?after={dashboard.table.now.version}")

        player = stack.enter_context(over_http(dashboard))
        player.request("POST", "/api/matches/1/actions", tap, {"Content-Type": "application/json"})

        assert player.getresponse().status == 200
        told = [json.load(spectator.getresponse())["match"]["headline"] for spectator in crowd]
    assert told.count("Light to play 6-1") >= 20


def test_plain_http_to_the_https_port_harms_nothing(dashboard, capfd):
    with closing(HTTPConnection("127.0.0.1", dashboard.pairing.port)) as mistaken, pytest.raises(OSError):
        status(mistaken, "/")

    with over_https(dashboard) as connection:
        assert status(connection, "/static/icon.svg") == 200
    assert capfd.readouterr().err == ""


def test_port_in_use_is_named(dashboard, tmp_path):
    port = urlsplit(dashboard.url).port

    with (
        pytest.raises(PortError, match=f"port {port} is in use"),
        running(tmp_path / "b", ScriptedWatcher(), port),
    ):
        pass


def test_phone_that_was_filming_is_still_the_camera_after_a_restart(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as before:
        before.camera.choose("phone", "a")

    with running(tmp_path, ScriptedWatcher(), 0) as after, over_http(after) as phone:
        phone.request("POST", "/api/frames?phone=a", encode_jpeg(IMAGE))

        assert phone.getresponse().status == 200
