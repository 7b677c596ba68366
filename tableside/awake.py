"""Keeping the computer from sleeping: in hands-free play nobody touches it for an hour."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from wakepy import keep

_log = logging.getLogger(__name__)


@contextmanager
def stay_awake() -> Iterator[None]:
    """Hold off sleep and the screen saver. Where the system will not allow that, nothing happens.

    It starts at once and never raises, and may be left in another thread than it was entered in.
    """
    released = threading.Event()

    def hold() -> None:  # wakepy wants one thread throughout, and a desktop's bus can be slow to answer.
        try:
            with keep.presenting(on_fail="pass"):
                released.wait()
        except Exception:
            _log.debug("The computer could not be kept awake.", exc_info=True)

    holder = threading.Thread(target=hold, name="awake", daemon=True)
    holder.start()
    try:
        yield
    finally:
        released.set()
        holder.join(2)
