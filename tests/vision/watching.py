"""Reading a live source in a thread, as the table does."""

import queue
import threading
import time
from contextlib import contextmanager

from vision.sources import open_source

PATIENCE_S = 30


@contextmanager
def watching(name):
    """Gives `wait_for(test)`, which reads on through the source's reports and frames' greys."""
    news = queue.Queue()
    source = open_source(name, report=lambda problem: news.put(str(problem or "")))
    thread = threading.Thread(target=lambda: [news.put(int(image[0, 0, 0])) for _, image in source])

    def wait_for(wanted):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            item = news.get(timeout=deadline - time.monotonic())
            if type(item) is type(wanted) and (
                wanted in item if type(item) is str else abs(item - wanted) < 5
            ):
                return item

    thread.start()
    with source:
        yield wait_for
    thread.join(PATIENCE_S)
    assert not thread.is_alive()
