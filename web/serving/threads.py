"""The threads that run the app for one port."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from web.serving import limits


class RequestThreads:
    """Gives each request a new thread, up to a limit past which requests queue.

    A pool would keep the memory of each thread's largest request, and would hold up the program's exit.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._places = asyncio.Semaphore(limits.MOST_THREADS)
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Callable[[], None]) -> None:
        task = self._loop.create_task(self._run(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def call_on_loop(self, callback: Callable[[], object]) -> bool:
        """From a request's thread, have the event loop call this. False if the loop has ended."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(callback)
            return True
        return False

    async def finished(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks)

    async def _run(self, work: Callable[[], None]) -> None:
        done = asyncio.Event()

        def run() -> None:
            try:
                work()
            finally:
                self.call_on_loop(done.set)

        async with self._places:
            threading.Thread(target=run, name="request", daemon=True).start()
            await done.wait()
