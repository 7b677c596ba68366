"""Browsers and phones on real connections to a running dashboard."""

import json
import socket
import ssl
import threading
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

from web.guards import COOKIE

# Under the time for which a page waits for news, or a stalled client is borne with.
PATIENCE_S = 8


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


def shaken_hands(dashboard):
    trusting = ssl.create_default_context(cafile=dashboard.pairing.certificate)
    plain = socket.create_connection(("127.0.0.1", dashboard.pairing.port), timeout=PATIENCE_S)
    return trusting.wrap_socket(plain, server_hostname="localhost")


def posted(connection, path, body):
    connection.request("POST", path, body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, json.load(response)


def paired(dashboard):
    return {"Cookie": f"{COOKIE}={dashboard.pairing.player_key}"}


def count_waits(dashboard, monkeypatch):
    """A function that returns once that many more requests have really begun to wait for news."""
    begun, wait = threading.Semaphore(0), dashboard.table.wait

    def counted(version, timeout_s):
        if timeout_s > PATIENCE_S:
            begun.release()
            timeout_s = 120  # So that no wait runs out while a slow computer connects the others.
        return wait(version, timeout_s)

    def until_waiting(count):
        assert all(begun.acquire(timeout=PATIENCE_S) for _ in range(count))

    monkeypatch.setattr(dashboard.table, "wait", counted)
    return until_waiting
