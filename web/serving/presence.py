"""Whether a director is about, as shown by their page asking for news."""

import time
from collections.abc import Callable

_STAYS_S = 3 * 3600  # A phone in a pocket asks for nothing, and a round can last this long.


class DirectorPresence:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._seen_at: float | None = None

    def note(self) -> None:
        self._seen_at = self._clock()

    @property
    def is_present(self) -> bool:
        return self._seen_at is not None and self._clock() - self._seen_at < _STAYS_S
