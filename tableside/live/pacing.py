"""Whether the computer keeps up with its tables, and how often each is looked at when it does not."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import exp, inf

from referee.follow.warn.warner import LASTS_S
from referee.sighting import Sighting

STUCK_S = 30.0  # For one frame. The first, in which the board is sought, takes under a second.

_FRAME_S = 0.1  # Between a phone's frames. A look that takes longer costs the next.
_MEMORY_S = 10.0
_MOST_LOST_S = 0.5  # For one look, so that a single stall, as when all tables start, does not count for much.
_BEHIND, _CAUGHT_UP = 0.1, 0.03  # The share of the tables' time that is lost.
_BEHIND_FOR_S = 20.0  # At least, or the saving itself would end it.
_QUIET_AFTER_S = 2.0  # With no hand over the board, and no die come or gone. Shadows are seldom still.
# Between looks while it is behind. Each is just short of a whole number of frames.
_IN_PLAY_S, _QUIET_S, _NO_MATCH_S = 0.07, 0.17, 0.95
_MISSES_S = 0.5  # Between two looks. Dice may land and be covered in that time.

_log = logging.getLogger(__name__)


class Pacer:
    """Adds up the time that the tables lose in waiting for the processor. Any thread may call it.

    One table alone is never behind: there is no other to take time from.
    """

    def __init__(self) -> None:
        self.is_behind = self.is_shared = False
        self._lock = threading.Lock()
        self._looked_at: dict[object, float] = {}
        self._lost_s, self._reviewed_at, self._behind_at = 0.0, time.monotonic(), -inf

    def note(self, table: object, lost_s: float) -> None:
        with self._lock:
            self._looked_at[table] = time.monotonic()
            self._lost_s += min(lost_s, _MOST_LOST_S)

    def review(self) -> None:
        """Bring `is_behind` and `is_shared` up to date. Call it about once a second."""
        with self._lock:
            now = time.monotonic()
            self._looked_at = {table: at for table, at in self._looked_at.items() if now - at < _MEMORY_S}
            self.is_shared = len(self._looked_at) > 1
            self._lost_s = self._lost_s * exp((self._reviewed_at - now) / _MEMORY_S) if self.is_shared else 0
            self._reviewed_at = now
            share = self._lost_s / _MEMORY_S / max(len(self._looked_at), 1)
            if share > (_CAUGHT_UP if self.is_behind else _BEHIND):
                if not self.is_behind:
                    _log.warning("Warning: the computer cannot keep up with %d tables.", len(self._looked_at))
                self._behind_at = now
            self.is_behind = self.is_shared and now - self._behind_at < _BEHIND_FOR_S


class TablePace:
    """One table's looks. Its camera's thread calls it, and any thread may read `is_stuck`."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._last: Sighting | None = None
        self._happened_t, self._lost_s = -inf, 0.0
        self._looking_since = inf

    @property
    def is_stuck(self) -> bool:
        return time.monotonic() - self._looking_since > STUCK_S

    @contextmanager
    def looking(self) -> Iterator[None]:
        """Around vision's part of a frame, which holds no lock and so can be abandoned."""
        self._looking_since = time.monotonic()
        try:
            yield
        finally:
            self._looking_since = inf

    @contextmanager
    def timed(self) -> Iterator[None]:
        """Around all the work on a frame. What it would have taken alone is not counted as lost."""
        began, began_cpu = time.monotonic(), time.thread_time()
        try:
            yield
        finally:
            own_s = max(_FRAME_S, time.thread_time() - began_cpu)
            self._lost_s = max(time.monotonic() - began - own_s, 0)
            self._pacer.note(self, self._lost_s)

    def see(self, sighting: Sighting) -> float:
        """Returns the seconds before this sighting in which the computer may have missed play, or 0.

        A longer break has the follower's own warning that there was no picture.
        """
        last, self._last = self._last, sighting
        if last is None or sighting.hand or len(sighting.dice) != len(last.dice) or sighting.t < last.t:
            self._happened_t = sighting.t
        if last is None or not (sighting.moving or last.moving):
            return 0
        is_our_fault = self._pacer.is_behind or (
            self._pacer.is_shared and self._lost_s > _MISSES_S - _FRAME_S
        )
        gap_s = sighting.t - last.t
        return gap_s if is_our_fault and _MISSES_S < gap_s <= LASTS_S else 0

    def least_apart_s(self, is_in_play: bool) -> float:
        """How long to leave before the next look."""
        if not self._pacer.is_behind or self._last is None:
            return 0
        if not is_in_play:
            return _NO_MATCH_S
        return _QUIET_S if self._last.t - self._happened_t >= _QUIET_AFTER_S else _IN_PLAY_S
