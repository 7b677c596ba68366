"""Putting questions to `bgsage`, in subprocesses: it is native code, and a crash must not cost a match."""

import os
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from queue import SimpleQueue

import msgspec

from referee.messages import Message, MessageError
from tableside.analysis.questions import EngineAnswer, EngineQuestion
from tableside.child_process import ChildProcess
from vision.native import missing_runtime

OnProgress = Callable[[int, int], None]  # Positions done, and in all.

_WORKER = Path(__file__).with_name("_worker.py")
_MOST_WORKERS = 4  # Each takes about 250 MB, and the engine runs at least two threads in it.
_WORKER_SHARE = 10  # The fewest questions that repay a worker's start.
_MISSING = Message(
    "analysis.no_engine",
    "analysis needs the bgsage engine: install Tableside with its extra, as in "
    '`pip install ".[analysis]"` in its folder. The engine is built for Macs, and for Windows and Linux on '
    "x86-64. On any other computer, export the match as a .mat file and analyse that in GNU Backgammon",
)


class AnalysisError(MessageError):
    """There can be no analysis. The message is one line, with the way out."""


def engine_name() -> str:
    """With its version. Raises AnalysisError where it is not installed."""
    try:
        return f"bgsage {version('bgsage')}"
    except PackageNotFoundError:
        raise AnalysisError(_MISSING) from None


def is_installed() -> bool:
    try:
        return bool(engine_name())
    except AnalysisError:
        return False


def answers(
    questions: Collection[EngineQuestion], cancel: threading.Event | None = None, gently: bool = False
) -> Iterator[tuple[EngineQuestion, EngineAnswer]]:
    """Each question with its answer, as they come. `gently` gives way to a live table."""
    waiting = iter(list(questions))  # A list's iterator may be shared between threads.
    done: SimpleQueue[tuple[EngineQuestion, EngineAnswer] | Exception] = SimpleQueue()
    ended = threading.Event()

    def work() -> None:
        try:
            with _started(gently) as worker:
                for question in waiting:
                    if cancel and cancel.is_set():
                        raise AnalysisError(Message("analysis.cancelled", "the analysis was cancelled"))
                    if ended.is_set():
                        return
                    done.put((question, _ask(worker, question)))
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


def _started(gently: bool) -> ChildProcess:
    try:
        return ChildProcess(str(_WORKER), gently=gently)
    except OSError as error:
        raise AnalysisError(
            Message(
                "analysis.not_started", "the engine could not be started: {cause}", cause=str(error.strerror)
            )
        ) from error


def _ask(worker: ChildProcess, question: EngineQuestion) -> EngineAnswer:
    process = worker.process
    assert process.stdin and process.stdout
    try:
        process.stdin.write(f"{question.line}\n".encode())
        process.stdin.flush()
        return msgspec.json.decode(process.stdout.readline(), type=EngineAnswer)
    except (OSError, msgspec.DecodeError):
        if cause := worker.last_error_line():
            if remedy := missing_runtime(cause):
                raise AnalysisError(remedy) from None
            raise AnalysisError(
                Message("analysis.stopped", "the engine stopped: {cause}", cause=cause)
            ) from None
        raise AnalysisError(
            Message(
                "analysis.crashed",
                "the engine stopped: exit status {status}. It may need a newer processor, with AVX2 and FMA",
                status=str(process.returncode),
            )
        ) from None
