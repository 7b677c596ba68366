"""Putting questions to `bgsage`, in subprocesses: it is native code, and a crash must not cost a match."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryFile

from tableside.analysis.questions import Answer, Question

Progress = Callable[[int, int], None]  # Positions done, and in all.

_WORKER = Path(__file__).with_name("_worker.py")
_MOST_WORKERS = 4  # Each takes about 250 MB.
_WORKER_SHARE = 10  # The fewest questions that repay a worker's start.
_MISSING = (
    "analysis needs the bgsage engine: install Tableside with its extra, as in "
    '`pip install ".[analysis]"` in its folder. The engine is built for Macs, and for Windows and Linux on '
    "x86-64. On any other computer, export the match as a .mat file and analyse that in GNU Backgammon"
)


class AnalysisError(Exception):
    """There can be no analysis. The message is one line for the user, with the way out."""


def engine_name() -> str:
    """With its version. Raises AnalysisError where it is not installed."""
    try:
        return f"bgsage {version('bgsage')}"
    except PackageNotFoundError:
        raise AnalysisError(_MISSING) from None


def answers(
    questions: Collection[Question], cancel: threading.Event | None = None, gently: bool = False
) -> Iterator[tuple[Question, Answer]]:
    """Each question with its answer, as they come. `gently` gives way to a live table."""
    waiting = iter(list(questions))  # A list's iterator may be shared between threads.
    done: SimpleQueue[tuple[Question, Answer] | Exception] = SimpleQueue()
    ended = threading.Event()

    def work() -> None:
        try:
            with _Worker(gently) as worker:
                for question in waiting:
                    if cancel and cancel.is_set():
                        raise AnalysisError("the analysis was cancelled")
                    if ended.is_set():
                        return
                    done.put((question, worker.ask(question)))
        except Exception as error:  # Raised again in the reader's thread.
            done.put(error)

    with ThreadPoolExecutor(_MOST_WORKERS, "analysis") as threads:
        try:
            for _ in range(min(os.cpu_count() or 1, _MOST_WORKERS, -(-len(questions) // _WORKER_SHARE))):
                threads.submit(work)
            for _ in questions:
                if isinstance(item := done.get(), Exception):
                    raise item
                yield item
        finally:
            ended.set()


class _Worker:
    def __init__(self, gently: bool) -> None:
        self._gently = gently

    def __enter__(self) -> "_Worker":
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS * self._gently
        try:
            self._complaints = TemporaryFile()
            self._process = subprocess.Popen(
                [sys.executable, "-P", _WORKER, *["--gently"] * self._gently],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._complaints,
                creationflags=flags,
            )
        except OSError as error:
            raise AnalysisError(f"the engine could not be started: {error.strerror}") from error
        return self

    def ask(self, question: Question) -> Answer:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(f"{question.line}\n".encode())
            self._process.stdin.flush()
            answer: Answer = json.loads(self._process.stdout.readline())
        except (OSError, ValueError):
            raise AnalysisError(f"the engine stopped: {self._last_words()}") from None
        return answer

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()
        self._complaints.close()

    def _last_words(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._complaints.seek(0)
        lines = self._complaints.read().decode(errors="replace").strip().splitlines()
        return (
            lines[-1]
            if lines
            else f"exit status {self._process.returncode}. It may need a newer processor, with AVX and FMA"
        )
