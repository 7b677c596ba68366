import json
import mimetypes
import socket
import ssl
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

import pytest

from referee.record.match import Match
from tableside.app import running
from tableside.host.servers import PortError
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


def shaken_hands(dashboard):
    trusting = ssl.create_default_context(cafile=dashboard.pairing.certificate)
    plain = socket.create_connection(("127.0.0.1", dashboard.pairing.port), timeout=PATIENCE_S)
    return trusting.wrap_socket(plain, server_hostname="localhost")


def test_half_made_handshakes_stall_nobody_and_the_oldest_are_ended(dashboard):
    with ExitStack() as stack:
        address = ("127.0.0.1", dashboard.pairing.port)
        crowd = []
        for _ in range(CROWD + 40):
            crowd.append(stack.enter_context(socket.create_connection(address, timeout=PATIENCE_S)))
            crowd[-1].sendall(b"\x16\x03\x01")

        with over_https(dashboard) as connection:
            assert status(connection, "/static/icon.svg") == 200
        assert len(crowd[0].makefile("rb").read()) < 10  # At most a TLS alert, and then the end.


@pytest.mark.parametrize(
    "beginning", [b"GET / HT", b"POST /api/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"]
)
def test_half_sent_requests_stall_nobody(dashboard, beginning):
    with ExitStack() as stack:
        for _ in range(70):
            stack.enter_context(shaken_hands(dashboard)).sendall(beginning)

        with over_https(dashboard) as connection:
            assert status(connection, "/static/icon.svg") == 200


def test_request_that_comes_a_byte_at_a_time_is_answered(dashboard):
    with shaken_hands(dashboard) as phone:
        for byte in b"GET /static/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n":
            phone.sendall(bytes([byte]))

        assert phone.recv(12) == b"HTTP/1.1 200"


def test_hanging_up_in_mid_request_prints_nothing(tmp_path, caplog, capfd):
    whole = b"POST /api/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n123456789"
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        for length in range(0, len(whole) + 1, 4):
            with shaken_hands(dashboard) as phone:
                phone.sendall(whole[:length])
            with socket.create_connection(("127.0.0.1", urlsplit(dashboard.url).port)) as browser:
                browser.sendall(whole[:length])
        with over_https(dashboard) as connection:
            assert status(connection, "/static/icon.svg") == 200

    assert (caplog.text, capfd.readouterr().err) == ("", "")


def posted(connection, path, body):
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, json.load(response)


@pytest.mark.parametrize("pieces", [None, 1, 100], ids=["stated length", "one chunk", "many chunks"])
@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [
        ("/api/imports", 21_000_000, 20_000_000),
        ("/api/frames", 5_000_000, 4_000_000),
        ("/api/matches", 1_000_000, 16_000),
    ],
)
def test_oversized_upload_is_told_its_limit(dashboard, path, size, limit, pieces):
    body = iter([b" " * (size // pieces)] * pieces) if pieces else b" " * size

    with over_http(dashboard) as connection:
        assert posted(connection, path, body) == (
            413,
            {"error": f"That is over the limit of {limit:,} bytes."},
        )


def test_chunked_body_of_exactly_the_limit_is_taken(dashboard):
    body = json.dumps({"names": ["", ""], "length": 5}).ljust(16_000).encode()

    with over_http(dashboard) as connection:
        assert posted(connection, "/api/matches", iter([body[:9], body[9:]])) == (201, {"id": 1})
        assert status(connection, "/api/table") == 200


def test_unpaired_upload_is_refused_before_it_is_sent_and_heard_if_it_is(dashboard):
    with shaken_hands(dashboard) as phone:
        phone.sendall(b"POST /api/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: 19000000\r\n\r\n")
        assert phone.recv(12) == b"HTTP/1.1 401"

    with over_https(dashboard) as connection:
        assert posted(connection, "/api/imports", bytes(19_000_000))[0] == 401


def test_scripts_are_served_as_scripts_whatever_the_registry_says(tmp_path, monkeypatch):
    mimetypes.init()
    for ending in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    assert mimetypes.guess_type("setup.js")[0] == "text/plain"

    kinds = []
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard, over_http(dashboard) as connection:
        for name in ("pages/matches.js", "css/base.css", "icon.svg"):
            connection.request("GET", f"/static/{name}")
            with connection.getresponse() as response:
                kinds.append(response.headers.get_content_type())
                response.read()

    assert kinds == ["text/javascript", "text/css", "image/svg+xml"]


def test_crowd_of_spectators_stalls_no_tap_and_gets_the_news(dashboard):
    dashboard.table.seat(dashboard.matches.keep(Match()))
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
