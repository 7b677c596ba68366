"""How many pages may wait for news at once. Each holds one of the server's threads."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

MOST_PLAYERS = 24
MOST_SPECTATORS = 256  # For a hall of 200: a page that is closed keeps its place until its wait ends.


class WaitingPages:
    """Pages beyond the limit are answered at once and ask again shortly, so taps always find a thread."""

    def __init__(self, most: int) -> None:
        self._places = BoundedSemaphore(most)

    @contextmanager
    def timeout(self, wanted_s: float) -> Iterator[float]:
        """How long this request may wait: not at all, if every place is taken."""
        has_place = self._places.acquire(blocking=False)
        try:
            yield wanted_s if has_place else 0
        finally:
            if has_place:
                self._places.release()
