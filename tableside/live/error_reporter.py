"""Faults of our own, which must not end the evening and must not pass unnoticed."""

import logging
import time
from math import inf
from traceback import extract_tb

_SHOWN_S = 30.0

_log = logging.getLogger(__name__)


class ErrorReporter:
    def __init__(self) -> None:
        self._logged: set[tuple[object, ...]] = set()
        self._last_at = -inf

    def note(self, part: str, error: Exception) -> str:
        """Log it, unless the same line has failed before, and give a sentence for the players."""
        self._last_at = time.monotonic()
        where = (
            part,
            type(error),
            *((at.filename, at.lineno) for at in extract_tb(error.__traceback__)[-1:]),
        )
        if where not in self._logged:
            self._logged.add(where)
            _log.error("%s failed, and is started again.", part, exc_info=error)
        return f"{part} failed and was started again. Check the last turn, and please report a misreading."

    def is_over(self) -> bool:
        return time.monotonic() - self._last_at > _SHOWN_S
