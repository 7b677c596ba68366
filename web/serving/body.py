"""A request's body, handed from the event loop to the request's thread as it arrives."""

from collections.abc import Callable
from io import RawIOBase
from queue import Empty, SimpleQueue
from typing import Any

from werkzeug.exceptions import RequestTimeout

from referee.messages import Message
from web.serving import limits

_MOST_PIECES = 4  # That are held unread. Tornado's are of 64 KB at most.


class IncomingBody(RawIOBase):
    """Reading raises RequestTimeout, a 408, if the body stalls or is cut off, so that pages try again."""

    def __init__(self, on_room: Callable[[], object]) -> None:
        """`on_room` is called in the reader's thread each time that it takes a piece."""
        self._on_room = on_room
        self._pieces: SimpleQueue[bytes | None] = SimpleQueue()
        self._piece = memoryview(b"")
        self._is_read = False

    @property
    def is_full(self) -> bool:
        return self._pieces.qsize() >= _MOST_PIECES

    def add(self, piece: bytes) -> None:
        """An empty piece is the body's end."""
        self._pieces.put(piece)

    def cut_off(self) -> None:
        self._pieces.put(None)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (self._piece or self._is_read):
            self._piece = memoryview(self._next_piece())
            self._is_read = not self._piece
        taken, self._piece = self._piece[: len(buffer)], self._piece[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)

    def _next_piece(self) -> bytes:
        try:
            piece = self._pieces.get(timeout=limits.STALL_S)
        except Empty:
            piece = None
        if piece is None:
            raise RequestTimeout(Message("server.stalled", "The rest did not arrive. Send it again.").text)
        self._on_room()
        return piece
