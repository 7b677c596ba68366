"""Serving the dashboard with Tornado: plain HTTP on loopback, or HTTPS for the local network.

Each port has an event loop in a thread of its own, so a connection needs no thread until its headers are in.
"""

import asyncio
import logging
import socket
import ssl
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from tornado.http1connection import HTTP1ConnectionParameters, HTTP1ServerConnection
from tornado.httputil import HTTPConnection, HTTPServerConnectionDelegate
from tornado.iostream import IOStream
from tornado.tcpserver import TCPServer

from web.serving import limits
from web.serving.connections import OpenConnections
from web.serving.exchange import Exchange
from web.serving.threads import RequestThreads


def _is_a_bug(record: logging.LogRecord) -> bool:
    """False for a dropped connection or a failed handshake, which are everyday matters with phones."""
    return record.levelno >= logging.ERROR and not (
        record.exc_info and isinstance(record.exc_info[1], OSError)
    )


logging.getLogger("tornado.general").addFilter(_is_a_bug)


class Listener:
    """Serves an app on one port, in the background, until it is closed."""

    def __init__(self, app: WSGIApplication, host: str, port: int, tls: ssl.SSLContext | None = None) -> None:
        """Raises OSError if the port cannot be had. A `port` of 0 takes a free one."""
        # This sets SO_REUSEADDR, so that a port can be used again at once, but not on Windows, where it is
        # not needed and would let two programs share the port.
        listening = socket.create_server((host, port), backlog=limits.MOST_CONNECTIONS)
        listening.setblocking(False)
        self.port: int = listening.getsockname()[1]
        self._closing: Future[float] = Future()
        self._connections = OpenConnections()
        self._loop = asyncio.SelectorEventLoop()  # Tornado needs a selector, which Windows' default lacks.

        def serve() -> None:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(app, listening, tls))

        self._thread = threading.Thread(target=serve, name="dashboard", daemon=True)
        self._thread.start()

    def end_connections(self) -> None:
        """End every connection, with no answer to a page that waits, and go on listening."""
        asyncio.run_coroutine_threadsafe(self._connections.close_all(), self._loop).result()

    def close(self, grace_s: float) -> None:
        """Free the port and end every connection. Answers that are being made get `grace_s` to finish."""
        self._closing.set_result(grace_s)
        self._thread.join()

    async def _serve(
        self, app: WSGIApplication, listening: socket.socket, tls: ssl.SSLContext | None
    ) -> None:
        connections, threads = self._connections, RequestThreads()
        server = _Acceptor(app, listening.getsockname(), tls, connections, threads)
        server.add_socket(listening)
        grace_s = await asyncio.wrap_future(self._closing)
        server.stop()
        connections.close_idle()
        with suppress(TimeoutError):
            await asyncio.wait_for(threads.finished(), grace_s)
        await connections.close_all()


class _Acceptor(TCPServer):
    """Speaks HTTP on each new connection. Tornado's HTTPServer cannot limit how many there are."""

    def __init__(
        self,
        app: WSGIApplication,
        address: tuple[str, int],
        tls: ssl.SSLContext | None,
        connections: OpenConnections,
        threads: RequestThreads,
    ) -> None:
        super().__init__(ssl_options=tls)
        self._app, self._connections, self._threads = app, connections, threads
        self._port_environ = {
            "SERVER_NAME": address[0],
            "SERVER_PORT": str(address[1]),
            "wsgi.url_scheme": "https" if tls else "http",
        }

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        parameters = HTTP1ConnectionParameters(
            max_header_size=limits.MAX_HEADER_BYTES,
            header_timeout=limits.STALL_S,
            body_timeout=limits.WHOLE_BODY_S,
            max_body_size=sys.maxsize,  # Each route has its own limit, and words its refusal.
        )
        connection = HTTP1ServerConnection(stream, parameters)
        environ = self._port_environ | {"REMOTE_ADDR": address[0], "REMOTE_PORT": str(address[1])}
        connection.start_serving(_Client(self._app, environ, connection, self._connections, self._threads))
        self._connections.add(connection)


class _Client(HTTPServerConnectionDelegate):
    """The requests of one connection, one after another."""

    def __init__(
        self,
        app: WSGIApplication,
        environ: dict[str, str],
        connection: HTTP1ServerConnection,
        connections: OpenConnections,
        threads: RequestThreads,
    ) -> None:
        self._app, self._environ, self._connection = app, environ, connection
        self._connections, self._threads = connections, threads
        self._exchange: Exchange | None = None

    def start_request(self, server_conn: object, request_conn: HTTPConnection) -> Exchange:
        self._end_exchange()
        self._exchange = Exchange(
            self._app, self._environ, self._connection, request_conn, self._connections, self._threads
        )
        return self._exchange

    def on_close(self, server_conn: object) -> None:
        self._end_exchange()
        self._connections.remove(self._connection)

    def _end_exchange(self) -> None:
        if self._exchange:
            self._exchange.on_connection_close()
