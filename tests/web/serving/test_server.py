import json
import mimetypes
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from referee.record.match import Match
from tableside.app import running
from tableside.host.servers import PortError
from tests.scripted import IMAGE, ScriptedWatcher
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
from vision.sources import encode_jpeg
from web.serving import limits
from web.serving.pairing import DamagedCertificateError, Pairing
from web.serving.waiting import MOST_PLAYERS

CROWD = 100
HALL = 200
JSON = {"Content-Type": "application/json"}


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
            {"code": "request.over_limit", "error": f"That is over the limit of {limit:,} bytes."},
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


def test_hall_of_spectators_all_wait_stall_no_tap_and_get_the_news(dashboard, monkeypatch):
    dashboard.table.seat(dashboard.matches.keep(Match()))
    until_waiting = count_waits(dashboard, monkeypatch)
    after, key = dashboard.table.now.version, dashboard.pairing.spectator_key
    tap = json.dumps({"revision": 0, "action": "opening", "dice": [6, 1]})
    with ExitStack() as stack:
        spectators = [stack.enter_context(over_https(dashboard)) for _ in range(HALL)]
        players = [stack.enter_context(over_https(dashboard)) for _ in range(MOST_PLAYERS)]
        for spectator in spectators:
            spectator.request("GET", f"/api/scoreboard?key={key}&after={after}")
        for player in players:
            player.request("GET", f"/api/table?after={after}", headers=paired(dashboard))
        until_waiting(HALL + MOST_PLAYERS)

        tapping = stack.enter_context(over_https(dashboard))
        tapping.request("POST", "/api/matches/1/actions", tap, JSON | paired(dashboard))

        assert tapping.getresponse().status == 200
        told = [json.load(page.getresponse())["match"]["headline"] for page in spectators + players]
        assert told == ["Light to play 6-1"] * (HALL + MOST_PLAYERS)
        assert {status(page, "/static/icon.svg") for page in spectators} == {200}  # None was closed.


def begin_upload(phone, dashboard):
    head = f"POST /api/imports HTTP/1.1\r\nHost: localhost\r\nCookie: {paired(dashboard)['Cookie']}\r\n"
    phone.sendall(head.encode() + b"Content-Length: 99\r\n\r\nsome")


def test_stalled_uploads_of_paired_phones_cannot_take_every_thread(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PENDING", 4)
    monkeypatch.setattr(limits, "MOST_THREADS", 5)
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard, ExitStack() as stack:
        for _ in range(12):
            begin_upload(stack.enter_context(shaken_hands(dashboard)), dashboard)

        with over_https(dashboard) as connection:
            assert status(connection, "/static/icon.svg") == 200


def test_stalled_upload_is_told_to_try_again_and_then_ended(dashboard, monkeypatch):
    with shaken_hands(dashboard) as phone:
        monkeypatch.setattr(limits, "STALL_S", 0.2)
        begin_upload(phone, dashboard)

        assert phone.makefile("rb").read().startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize("beginning", [b"", b"\x16\x03\x01"], ids=["silent", "half a handshake"])
def test_stalled_handshake_is_ended(dashboard, monkeypatch, beginning):
    monkeypatch.setattr(limits, "STALL_S", 0.2)
    with socket.create_connection(("127.0.0.1", dashboard.pairing.port), timeout=PATIENCE_S) as phone:
        phone.sendall(beginning)

        assert phone.recv(100) == b""


def test_half_sent_headers_are_ended(dashboard, monkeypatch):
    monkeypatch.setattr(limits, "STALL_S", 0.5)
    with socket.create_connection(("127.0.0.1", urlsplit(dashboard.url).port), PATIENCE_S) as browser:
        browser.sendall(b"GET / HT")

        assert browser.recv(100) == b""


def test_past_the_limit_on_connections_the_longest_idle_is_ended(dashboard, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 3)
    until_waiting = count_waits(dashboard, monkeypatch)
    with ExitStack() as stack:
        waiting, *others = (stack.enter_context(over_http(dashboard)) for _ in range(4))
        waiting.request("GET", f"/api/table?after={dashboard.table.now.version}")
        until_waiting(1)

        assert [status(other, "/static/icon.svg") for other in others] == [200] * 3
        assert others[0].sock.recv(1) == b""
        dashboard.table.seat(dashboard.matches.keep(Match()))
        assert waiting.getresponse().status == 200


def test_forwarded_headers_do_not_make_a_phone_the_computer(dashboard):
    claims = {"X-Forwarded-Proto": "http", "X-Scheme": "http", "Forwarded": "for=127.0.0.1;proto=http"}
    with over_https(dashboard) as phone:
        phone.request("GET", "/api/table", headers=claims | {"X-Forwarded-For": "127.0.0.1"})

        assert phone.getresponse().status == 401


@pytest.mark.parametrize("damage", [lambda pem: b"?", lambda pem: pem.partition(b"-----BEGIN PRIVATE")[0]])
def test_damaged_certificate_is_named(tmp_path, damage):
    certificate = Pairing(tmp_path).certificate
    certificate.write_bytes(damage(certificate.read_bytes()))

    with pytest.raises(DamagedCertificateError) as raised, running(tmp_path, ScriptedWatcher(), 0, lan=True):
        pass
    assert str(raised.value) == f"{certificate} is damaged: delete it and a new one is made"


def test_plain_http_to_the_https_port_harms_nothing(dashboard, caplog, capfd):
    with closing(HTTPConnection("127.0.0.1", dashboard.pairing.port)) as mistaken, pytest.raises(OSError):
        status(mistaken, "/")

    with over_https(dashboard) as connection:
        assert status(connection, "/static/icon.svg") == 200
    assert (caplog.text, capfd.readouterr().err) == ("", "")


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
