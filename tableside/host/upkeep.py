"""Looking through the store in the background, so that neither the start nor a page has to."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from referee.store.store import Store, StoreError
from web.ports.analyst import Analyst

_LEAST_REST_S = 0.05
_WIPE_EVERY_S = 60.0
_RESTS_PER_WORK = 4  # The table and the pages keep four fifths of the time.


@contextmanager
def upkeep(store: Store, analyst: Analyst, is_idle: Callable[[], bool]) -> Iterator[None]:
    """Meanwhile summaries and ratings are brought up to date, and every match is looked at for damage.

    Deletions are finished whenever `is_idle`, since that holds up everything else.
    """
    stopping = threading.Event()

    def steps() -> Iterator[None]:
        while store.look_through_one():
            yield
        for listed in store.listing():
            analyst.ratings([listed])
            yield

    def work() -> None:
        began = time.monotonic()
        with suppress(StoreError):  # The next page that needs the store says what is wrong.
            for _ in steps():
                if stopping.wait(max(_LEAST_REST_S, _RESTS_PER_WORK * (time.monotonic() - began))):
                    return
                began = time.monotonic()
        while not stopping.wait(_WIPE_EVERY_S):
            if is_idle():
                store.finish_deleting()

    thread = threading.Thread(target=work, name="upkeep", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
