"""A port's open connections, and which to end when there are too many."""

import asyncio
import socket
from contextlib import suppress

from tornado.http1connection import HTTP1ServerConnection

from web.serving import limits

_CLOSING_S = 0.2


class OpenConnections:
    """Each is pending (its client owes something), busy (being answered) or idle (between requests).

    Past a limit, the one that has been quiet longest is ended; a busy one never is. Not thread-safe.
    """

    def __init__(self) -> None:
        self._all: set[HTTP1ServerConnection] = set()
        # Dictionaries as ordered sets, the oldest first.
        self._pending: dict[HTTP1ServerConnection, None] = {}
        self._idle: dict[HTTP1ServerConnection, None] = {}

    def add(self, connection: HTTP1ServerConnection) -> None:
        self._all.add(connection)
        self.mark_pending(connection)
        if len(self._all) > limits.MOST_CONNECTIONS:
            self._end(next(iter(self._idle or self._pending)))

    def remove(self, connection: HTTP1ServerConnection) -> None:
        self.mark_busy(connection)
        self._all.discard(connection)

    def mark_busy(self, connection: HTTP1ServerConnection) -> None:
        self._pending.pop(connection, None)
        self._idle.pop(connection, None)

    def mark_pending(self, connection: HTTP1ServerConnection) -> None:
        self._move(connection, self._pending)
        if len(self._pending) > limits.MOST_PENDING:
            self._end(next(iter(self._pending)))

    def mark_idle(self, connection: HTTP1ServerConnection) -> None:
        self._move(connection, self._idle)

    def close_idle(self) -> None:
        """End every connection that is not being answered."""
        for connection in [*self._pending, *self._idle]:
            connection.stream.close()

    async def close_all(self) -> None:
        """End them all, and wait a moment for Tornado to finish with each."""
        if closing := [asyncio.create_task(connection.close()) for connection in self._all]:
            await asyncio.wait(closing, timeout=_CLOSING_S)

    def _move(self, connection: HTTP1ServerConnection, group: dict[HTTP1ServerConnection, None]) -> None:
        self.mark_busy(connection)
        if connection in self._all:
            group[connection] = None

    def _end(self, connection: HTTP1ServerConnection) -> None:
        self.remove(connection)
        if not connection.stream.closed():
            with suppress(OSError):  # Closing alone would send a reset, if the client's bytes are unread.
                connection.stream.socket.shutdown(socket.SHUT_WR)
        connection.stream.close()
