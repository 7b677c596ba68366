"""What passes between a connection and the app, tried with small apps."""

import json
import socket
import threading
import tracemalloc
from contextlib import closing, contextmanager
from http.client import HTTPConnection, IncompleteRead

import pytest
from flask import Flask, request, send_file

from tests.web.serving.clients import PATIENCE_S
from web.serving import limits
from web.serving.server import Listener

MB = 2**20


@contextmanager
def connected(view):
    app = Flask(__name__)
    app.add_url_rule("/<path:rest>", "only", lambda rest: view(), methods=["GET", "POST"])
    listener = Listener(app, "127.0.0.1", 0)
    try:
        with closing(HTTPConnection("127.0.0.1", listener.port, timeout=PATIENCE_S)) as connection:
            yield connection
    finally:
        listener.close(0)


@contextmanager
def holding_under(most_bytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most_bytes
    finally:
        tracemalloc.stop()


def test_scheme_and_address_are_the_connections_whatever_the_headers_claim():
    claims = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1", "Remote-Addr": "192.0.2.1"}
    with connected(lambda: [request.scheme, request.remote_addr]) as browser:
        browser.request("GET", "/a", headers=claims)

        assert json.load(browser.getresponse()) == ["http", "127.0.0.1"]


def test_path_and_query_keep_their_letters():
    with connected(lambda: [request.path, request.args["name"]]) as browser:
        browser.request("GET", "/S%C3%B8ren%3F?name=%C3%A9%26")

        assert json.load(browser.getresponse()) == ["/Søren?", "é&"]


def test_header_with_an_underscore_cannot_pass_for_another():
    with connected(lambda: [request.headers.get("Sec-Fetch-Site")]) as browser:
        browser.request("GET", "/a", headers={"Sec-Fetch-Site": "cross-site", "Sec_Fetch_Site": "none"})

        assert json.load(browser.getresponse()) == ["cross-site"]


def test_range_of_a_large_file_is_streamed(tmp_path):
    with (tmp_path / "footage").open("wb") as file:
        file.seek(5 * MB)
        file.write(b"here")
        file.truncate(69 * MB)

    with connected(lambda: send_file(tmp_path / "footage")) as browser, holding_under(8 * MB):
        browser.request("GET", "/a", headers={"Range": f"bytes={5 * MB}-"})
        response = browser.getresponse()

        assert (response.status, response.read(4)) == (206, b"here")
        assert sum(map(len, iter(lambda: response.read(MB), b""))) == 64 * MB - 4


def test_upload_is_not_taken_in_faster_than_the_app_reads_it():
    may_answer = threading.Event()
    with connected(lambda: [may_answer.wait(PATIENCE_S)]) as browser, holding_under(8 * MB):
        browser.timeout = 0.3
        with pytest.raises(TimeoutError):
            browser.request("POST", "/a", (bytes(MB) for _ in range(64)))
        may_answer.set()


@pytest.mark.parametrize("hangs_up", [True, False], ids=["hangs up", "stops reading"])
def test_client_that_takes_no_more_of_its_answer_frees_the_thread(monkeypatch, caplog, hangs_up):
    freed = threading.Event()

    def endless():
        try:
            while True:
                yield bytes(MB)
        finally:
            freed.set()

    with connected(endless) as browser:
        browser.request("GET", "/a")
        response = browser.getresponse()
        if hangs_up:
            response.close()
            browser.close()
        else:
            monkeypatch.setattr(limits, "STALL_S", 0.2)
            response.read(32 * MB)

        assert freed.wait(PATIENCE_S)
    assert caplog.text == ""


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 9\r\n\r\nhalf", b"Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n"]
)
def test_body_that_is_cut_off_is_never_taken_for_whole(rest):
    begun, ended, taken = threading.Event(), threading.Event(), []

    def take():
        begun.set()
        try:
            taken.append(request.get_data())
            return ""
        finally:
            ended.set()

    with connected(take) as browser:
        with socket.create_connection((browser.host, browser.port)) as phone:
            phone.sendall(b"POST /a HTTP/1.1\r\nHost: localhost\r\n" + rest)
            assert begun.wait(PATIENCE_S)

        assert (ended.wait(PATIENCE_S), taken) == (True, [])


def test_answer_that_fails_halfway_is_logged_and_not_passed_off_as_whole(caplog):
    def failing():
        yield b"half"
        raise KeyError

    with connected(failing) as browser:
        browser.request("GET", "/a")

        with pytest.raises(IncompleteRead):
            browser.getresponse().read()
    assert "KeyError" in caplog.text
