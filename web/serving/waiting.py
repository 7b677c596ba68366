"""How many pages may wait for news at once. Each holds one of the server's threads."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Lock

MOST_PLAYERS = 96  # Eight for each of twelve tables.
MOST_SPECTATORS = 256  # For a hall of 200: a page that is closed keeps its place until its wait ends.

_APART_S = 0.001


class WaitingPages:
    """Pages beyond the limit are answered at once and ask again shortly, so taps always find a thread."""

    def __init__(self, most: int) -> None:
        self._places = BoundedSemaphore(most)
        self._leaving = Lock()

    @contextmanager
    def timeout(self, wanted_s: float) -> Iterator[float]:
        """How long this request may wait: not at all, if every place is taken."""
        has_place = self._places.acquire(blocking=False)
        try:
            yield wanted_s if has_place else 0
            # They go on one at a time. A hall's threads, all woken at once, would hold up the tap.
            with self._leaving:
                time.sleep(_APART_S)
        finally:
            if has_place:
                self._places.release()
