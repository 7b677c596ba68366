"""The time that the clock's events carry. It is the time of day, so that it runs on through a restart."""

import time


def now_ms() -> int:
    """Milliseconds since 1970."""
    return round(1000 * time.time())
