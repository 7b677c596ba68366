"""Serving the dashboard: plain HTTP on loopback, or HTTPS for the local network."""

import logging
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cheroot import wsgi
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from web.serving.connections import MAX_HEADER_BYTES, Connection, Strangers

# A page that waits for news holds a thread; web.waiting keeps some of these free for taps and frames.
_THREADS = 64

_log = logging.getLogger(__name__)


class _LateHandshake(BuiltinSSLAdapter):
    """Cheroot shakes hands in its accept loop, where one silent client would hold up all the others."""

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https"}


class _Server(wsgi.Server):
    ConnectionClass = Connection
    keep_alive_conn_limit = 200
    max_request_header_size = MAX_HEADER_BYTES
    expiration_interval = 0.2

    def __init__(self, address: tuple[str, int], app: Flask) -> None:
        super().__init__(address, app, numthreads=_THREADS, request_queue_size=128, shutdown_timeout=1)
        # Cheroot's own limit on a body stays off: each route has one, and words its refusal.
        self.largest_body: int = app.config["MAX_CONTENT_LENGTH"]
        self.strangers = Strangers()

    def process_conn(self, conn: Any) -> None:
        if conn.last_used is None:  # A new connection gets no thread until it says something.
            self.put_conn(conn)
        else:
            super().process_conn(conn)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Dropped connections are an everyday matter with phones, so only real faults are printed."""
        _log.log(level if level >= logging.ERROR else logging.DEBUG, msg, exc_info=traceback)


@contextmanager
def listening(app: Flask, host: str, port: int, certificate: Path | None = None) -> Iterator[int]:
    """Serve in the background and yield the port in use. Raises OSError if it cannot be had."""
    listener = _Server((host, port), app)
    if certificate:
        listener.ssl_adapter = _LateHandshake(str(certificate), str(certificate))
    listener.prepare()
    threading.Thread(target=listener.serve, name="dashboard", daemon=True).start()
    try:
        yield int(listener.bind_addr[1])
    finally:
        listener.stop()
