"""Keeping the computer from sleeping: in hands-free play nobody touches it for an hour."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from wakepy import keep

from referee.record.match import Match
from web.ports.tables import Tables

_LOOK_EVERY_S = 2.0
_ABANDONED_S = 30 * 60  # A match may be left at the table for a week.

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


@contextmanager
def awake_during_play(tables: Tables) -> Iterator[None]:
    """Stay awake while a match is on at any table, until nothing has happened in it for half an hour."""
    ended = threading.Event()

    def watch() -> None:
        last: list[Match] = []
        moved_at, is_awake = 0.0, False
        with ExitStack() as awake:
            while not ended.wait(_LOOK_EVERY_S):
                seated = (each.table.now.match for each in tables.all())
                playing = [match for match in seated if match and not match.is_over]
                if any(all(match is not known for known in last) for match in playing):
                    moved_at = time.monotonic()
                last, is_on = playing, bool(playing) and time.monotonic() - moved_at < _ABANDONED_S
                if is_on and not is_awake:
                    awake.enter_context(stay_awake())
                elif not is_on:
                    awake.close()
                is_awake = is_on

    watcher = threading.Thread(target=watch, name="awake during play", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        ended.set()
        watcher.join()
