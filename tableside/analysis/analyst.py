"""Analysis in the background, for the dashboard."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from referee import Match
from referee.record.store import Store, StoreError
from tableside.analysis.engine import AnalysisError, engine_name
from tableside.analysis.rating import analyse_stored, kept_analysis, require_ended
from tableside.analysis.report import Analysis

State = Literal["ready", "running", "done", "failed", "playing", "unavailable"]


class Status(TypedDict):
    state: State  # `start` does something only when it is "ready" or "failed".
    progress: float  # From 0 to 1.
    message: str | None  # A sentence, for the last three states.
    analysis: Analysis | None  # When it is "done".


@dataclass
class _Job:
    revision: int
    result: Future[Analysis] = field(init=False)
    progress: float = 0.0
    cancel: threading.Event = field(default_factory=threading.Event)

    def advance(self, done: int, total: int) -> None:
        self.progress = done / total


class Analyst:
    """Rates stored matches, one at a time. Any thread may call it. No such match raises StoreError."""

    def __init__(self, store: Store, at_table: Callable[[], int | None]) -> None:
        """`at_table` gives the id of the match that is at the table."""
        self._store = store
        self._at_table = at_table
        self._lock = threading.RLock()
        self._jobs: dict[int, _Job] = {}
        self._queue = ThreadPoolExecutor(1, "analyst")

    def status(self, match_id: int) -> Status:
        """Of the record as it stands: after an edit that matters, it is "ready" again."""
        match = self._store.load(match_id)
        with self._lock:
            return self._status(match_id, match)

    def start(self, match_id: int) -> Status:
        with self._lock:
            match = self._store.load(match_id)
            if self._status(match_id, match)["state"] in ("ready", "failed"):
                self.cancel(match_id)
                job = _Job(len(match.events))
                job.result = self._queue.submit(
                    analyse_stored, self._store, match_id, match, job.advance, job.cancel, gently=True
                )
                self._jobs[match_id] = job
            return self._status(match_id, match)

    def cancel(self, match_id: int) -> None:
        """What was done so far is kept, and the next `start` goes on from there."""
        with self._lock:
            if job := self._jobs.pop(match_id, None):
                job.cancel.set()
                job.result.cancel()

    def close(self) -> None:
        """Call it before the store is closed."""
        for match_id in list(self._jobs):
            self.cancel(match_id)
        self._queue.shutdown()

    def _status(self, match_id: int, match: Match) -> Status:
        try:
            require_ended(match, match_id == self._at_table())
        except AnalysisError as error:
            return _said("playing", error)
        job = self._jobs.get(match_id)
        if job and job.revision == len(match.events):
            if not job.result.done():
                return Status(state="running", progress=job.progress, message=None, analysis=None)
            try:
                return Status(state="done", progress=1, message=None, analysis=job.result.result())
            except (AnalysisError, StoreError) as error:
                return _said("failed", error)
        if analysis := kept_analysis(self._store, match_id, match):
            return Status(state="done", progress=1, message=None, analysis=analysis)
        try:
            engine_name()
        except AnalysisError as error:
            return _said("unavailable", error)
        return Status(state="ready", progress=0, message=None, analysis=None)


def _said(state: State, error: Exception) -> Status:
    text = str(error)
    return Status(state=state, progress=0, message=f"{text[:1].upper()}{text[1:]}.", analysis=None)
