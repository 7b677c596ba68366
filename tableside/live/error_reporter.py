"""Logs each internal error once, and gives a notice for the players."""

import logging
import time
from math import inf
from traceback import extract_tb

from referee.messages import Message
from vision.native import MissingRuntimeError

_SHOWN_S = 30.0

_log = logging.getLogger(__name__)


class ErrorReporter:
    def __init__(self) -> None:
        self._logged: set[tuple[object, ...]] = set()
        self._last_at = -inf

    def note(self, part: Message, error: Exception) -> Message:
        """Log it, unless the same line has failed before, and give a notice for the players."""
        self._last_at = time.monotonic()
        where = (
            part,
            type(error),
            *((at.filename, at.lineno) for at in extract_tb(error.__traceback__)[-1:]),
        )
        is_new = where not in self._logged
        self._logged.add(where)
        if isinstance(error, MissingRuntimeError):  # No fault of ours, and it names its remedy.
            notice = Message("table.no_runtime", "{reason:cap}.", reason=error.message)
            if is_new:
                _log.error("%s", notice)
            return notice
        if is_new:
            _log.error("%s failed, and is started again.", part, exc_info=error)
        return Message(
            "table.restarted",
            "{part} failed and was started again. Check the last turn, and please report a misreading.",
            part=part,
        )

    def is_over(self) -> bool:
        """Whether the last notice has been shown for long enough."""
        return time.monotonic() - self._last_at > _SHOWN_S
