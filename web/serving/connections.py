"""Connections that hold a thread only while there is a whole request to answer.

Cheroot lends a thread at the first byte, so a few dozen half-open connections would take them all. Here a
connection that is still shaking hands, sending its headers, or sending a body that was refused, takes what
has arrived and goes back to wait with the idle ones.
"""

import re
import socket
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cheroot import server
from werkzeug.exceptions import RequestEntityTooLarge

MAX_HEADER_BYTES = 32 * 1024

_PIECE = 64 * 1024
_HEAD_END = re.compile(rb"\n\r?\n")
_PATIENCE_S = 30  # For the headers to arrive, or a refused body to end.
_MOST_STRANGERS = 128  # A Mac allows a process 256 open files.


class Strangers:
    """Connections that are not being answered. Beyond a limit, the one that has waited longest is ended."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sockets: dict[socket.socket, None] = {}

    def add(self, sock: socket.socket) -> None:
        with self._lock:
            self._sockets[sock] = None
            if len(self._sockets) > _MOST_STRANGERS:
                oldest = next(iter(self._sockets))
                del self._sockets[oldest]
                with suppress(OSError):  # It wakes, finds its end, and is closed as any other.
                    socket.socket.shutdown(oldest, socket.SHUT_RDWR)

    def discard(self, sock: socket.socket) -> None:
        with self._lock:
            self._sockets.pop(sock, None)


class _Inbox:
    """What a client has sent, as the file that cheroot reads."""

    bytes_read = 0  # For cheroot's statistics, which are off.

    def __init__(self, sock: socket.socket, largest_body: int) -> None:
        self._socket, self._largest_body = sock, largest_body
        self.held = bytearray()

    def receive(self) -> bool:
        """False once the client has hung up."""
        piece = self._socket.recv(_PIECE)
        self.held += piece
        return bool(piece)

    def has_data(self) -> bool:
        """Whether a request can be begun without waiting."""
        return len(self.held) > MAX_HEADER_BYTES or bool(_HEAD_END.search(self.held))

    def read(self, size: int) -> bytes:
        if size > self._largest_body:  # Cheroot reads a chunk whole, at whatever size it claims.
            raise RequestEntityTooLarge
        while len(self.held) < size and self.receive():
            pass
        taken = bytes(self.held[:size])
        del self.held[:size]
        return taken

    def readline(self, size: int = MAX_HEADER_BYTES) -> bytes:
        while (end := self.held.find(b"\n", 0, size)) < 0 and len(self.held) < size and self.receive():
            pass
        return self.read(end + 1 or min(size, len(self.held)))

    def close(self) -> None:
        self.held.clear()


class _Request(server.HTTPRequest):
    def send_headers(self) -> None:
        """Cheroot would first take in the rest of the body, however large it is or slowly it comes."""
        body: Any = self.rfile
        if not body.closed if self.chunked_read else body.remaining > len(self.conn.inbox.held):
            self.close_connection = self.conn.has_unread_body = True
        super().send_headers()


class Connection(server.HTTPConnection):
    RequestHandlerClass = _Request

    def __init__(self, listener: Any, sock: socket.socket, makefile: Any) -> None:
        super().__init__(listener, sock, makefile)
        self.rfile.close()
        self.rfile = self.inbox = _Inbox(sock, listener.largest_body)
        self.has_unread_body = False
        self._deadline: float | None = None
        listener.strangers.add(sock)

    def communicate(self) -> bool:
        """Do what can be done now, and say whether to keep the connection."""
        try:
            if not self._without_waiting(self._discard if self.has_unread_body else self._gather):
                return False
        except (BlockingIOError, ssl.SSLWantReadError):
            self._deadline = self._deadline or time.monotonic() + _PATIENCE_S
            return time.monotonic() < self._deadline
        except OSError:  # Every browser hangs up once, before its user accepts the certificate.
            return False
        self._deadline = None
        self.server.strangers.discard(self.socket)
        try:
            stays_open = bool(super().communicate())  # type: ignore[no-untyped-call]
            if self.has_unread_body:
                # To close now would reset the connection, and a client that is still sending would lose
                # the answer. So only our half is closed, and the rest is thrown away as it comes.
                socket.socket.shutdown(self.socket, socket.SHUT_WR)
                self.inbox.close()
                self.server.strangers.add(self.socket)
        except OSError:
            return False
        return stays_open or self.has_unread_body

    def close(self) -> None:
        self.server.strangers.discard(self.socket)
        super().close()

    def _without_waiting(self, step: Callable[[], bool]) -> bool:
        self.socket.setblocking(False)
        try:
            return step()
        finally:
            self.socket.settimeout(self.server.timeout)

    def _gather(self) -> bool:
        """True once a request's headers are here; False if they never will be."""
        if isinstance(self.socket, ssl.SSLSocket) and self.socket.version() is None:
            self.socket.do_handshake()
        while not self.inbox.has_data():
            if not self.inbox.receive():
                return False
        return True

    def _discard(self) -> bool:
        if socket.socket.recv(self.socket, 16 * _PIECE):  # Beneath TLS: nothing needs decrypting.
            raise BlockingIOError
        return False
