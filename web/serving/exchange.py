"""One request and its answer, passed in pieces between Tornado's event loop and a WSGI app's thread.

Tornado's own WSGIContainer holds both bodies whole, and cannot refuse a request before its body is in.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from tornado.http1connection import HTTP1ServerConnection
from tornado.httputil import (
    HTTPConnection,
    HTTPHeaders,
    HTTPMessageDelegate,
    RequestStartLine,
    ResponseStartLine,
    format_timestamp,
)
from werkzeug.wsgi import ClosingIterator

from web.serving import limits
from web.serving.body import IncomingBody
from web.serving.connections import OpenConnections
from web.serving.environ import PIECE_BYTES, request_environ
from web.serving.threads import RequestThreads

_log = logging.getLogger(__name__)


class _ClientGoneError(Exception):
    """The client has hung up, or has stopped taking its answer."""


class Exchange(HTTPMessageDelegate):
    """Starts the app as soon as the headers are in. Its methods run on the loop unless they say otherwise."""

    def __init__(
        self,
        app: WSGIApplication,
        environ: dict[str, str],
        connection: HTTP1ServerConnection,
        writer: HTTPConnection,
        connections: OpenConnections,
        threads: RequestThreads,
    ) -> None:
        """`environ` has the connection's scheme and addresses."""
        self._app, self._environ, self._connection, self._writer = app, environ, connection, writer
        self._connections, self._threads = connections, threads
        self._room = asyncio.Event()
        self._body = IncomingBody(partial(threads.call_on_loop, self._room.set))
        self._head: tuple[ResponseStartLine, HTTPHeaders] | None = None  # Until it is sent.
        self._sent: SimpleQueue[bool] = SimpleQueue()  # Whether each piece of the answer went out.
        self._is_received = self._is_answered = self._is_over = False
        self._deadline: asyncio.TimerHandle | None = None

    def headers_received(
        self, start_line: RequestStartLine | ResponseStartLine, headers: HTTPHeaders
    ) -> None:
        assert isinstance(start_line, RequestStartLine)
        self._connection.stream.set_nodelay(True)
        self._connections.mark_busy(self._connection)
        if headers.get("Content-Length", "0") != "0" or "Transfer-Encoding" in headers:
            self._connections.mark_pending(self._connection)
        environ = request_environ(start_line, headers, self._body) | self._environ
        self._threads.start(partial(self._answer, environ))

    def data_received(self, chunk: bytes) -> Awaitable[None] | None:
        if self._is_answered:
            return None
        self._connections.mark_pending(self._connection)
        self._body.add(chunk)
        return self._wait_for_room() if self._body.is_full else None

    def finish(self) -> None:
        """The whole request is in."""
        self._is_received = True
        self._connections.mark_busy(self._connection)
        self._body.add(b"")
        if self._is_answered:
            self._complete()

    def on_connection_close(self) -> None:
        """Let the app's thread go, wherever it waits for the client."""
        self._is_over = True
        self._body.cut_off()
        self._sent.put(False)
        self._room.set()
        if self._deadline:
            self._deadline.cancel()

    async def _wait_for_room(self) -> None:
        while self._body.is_full and not (self._is_answered or self._is_over):
            self._room.clear()
            await self._room.wait()

    def _answer(self, environ: WSGIEnvironment) -> None:
        """Run the app and send what it gives. In the request's thread."""
        if self._is_over:
            return
        ending = self._hang_up
        try:
            with closing(ClosingIterator(self._app(environ, self._start_response))) as pieces:
                for piece in pieces:
                    self._send(piece)
            if self._head:
                self._send_piece(b"")
            ending = self._end_answer
        except _ClientGoneError:
            pass
        except Exception:
            _log.exception("The answer to %s failed.", environ["PATH_INFO"])
        finally:
            self._threads.call_on_loop(ending)

    def _start_response(
        self, status: str, headers: list[tuple[str, str]], exc_info: Any = None, /
    ) -> Callable[[bytes], None]:
        """WSGI's `start_response`. In the request's thread."""
        code, _, reason = status.partition(" ")
        fields = HTTPHeaders()
        for name, value in headers:
            fields.add(name, value)
        fields.setdefault("Date", format_timestamp(time.time()))
        self._head = ResponseStartLine("HTTP/1.1", int(code), reason), fields
        return self._send

    def _send(self, content: bytes) -> None:
        """Send it in pieces, so that a slow client does not seem stalled. In the request's thread."""
        for start in range(0, len(content), PIECE_BYTES):
            self._send_piece(content[start : start + PIECE_BYTES])

    def _send_piece(self, piece: bytes) -> None:
        """Return once the system has taken it, so that no more is held. In the request's thread."""
        try:
            is_asked = self._threads.call_on_loop(partial(self._write, piece))
            is_sent = is_asked and self._sent.get(timeout=limits.STALL_S)
        except Empty:
            is_sent = False
        if not is_sent:
            raise _ClientGoneError

    def _write(self, piece: bytes) -> None:
        if self._connection.stream.closed():
            self._sent.put(False)
            return
        head, self._head = self._head, None
        written = self._writer.write_headers(*head, piece) if head else self._writer.write(piece)
        written.add_done_callback(lambda _: self._sent.put(True))

    def _end_answer(self) -> None:
        self._is_answered = True
        if self._is_received:
            self._complete()
        elif not self._is_over:
            # To close now would reset the connection, and a client that is still sending would lose the
            # answer. So the rest of the body is thrown away as it comes, for a while.
            self._room.set()
            self._deadline = asyncio.get_running_loop().call_later(limits.STALL_S, self._hang_up)

    def _complete(self) -> None:
        if not self._connection.stream.closed():
            self._connections.mark_idle(self._connection)
            self._writer.finish()

    def _hang_up(self) -> None:
        self._connection.stream.close()
        self.on_connection_close()
