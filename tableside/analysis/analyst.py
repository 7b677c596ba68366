"""Analysis in the background, for the dashboard."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from referee import Match
from referee.messages import Message
from referee.store.store import Listing, Store, StoreError
from tableside.analysis.engine import AnalysisError, engine_name
from tableside.analysis.rating import (
    ANSWERS,
    analyse_stored,
    kept_analysis,
    require_ended,
    require_ratable,
    was_analysed,
)
from web.ports.analyst import Analysis, AnalysisState, AnalysisStatus, Rating

_RATINGS = "ratings"  # An attachment, so that a list of matches need not open each.
_METHOD = 1  # Raise it when the same answers would be rated differently.
_QUEUED = Message("analysis.queued", "Another match is being rated. This one will follow.")


class _KeptRatings(msgspec.Struct, frozen=True, array_like=True):
    revision: int
    overall: list[Rating]
    method: int = 0


@dataclass
class _AnalysisRun:
    match: Match
    result: Future[Analysis] = field(init=False)
    progress: float = 0.0
    cancel: threading.Event = field(default_factory=threading.Event)

    def advance(self, done: int, total: int) -> None:
        self.progress = done / total


class BackgroundAnalyst:
    """Rates stored matches, one at a time, in the order asked.

    Any thread may call it. No such match raises StoreError.
    """

    def __init__(self, store: Store, is_live: Callable[[int], bool]) -> None:
        """`is_live` says whether the match of that id is at a table."""
        self._store = store
        self._is_live = is_live
        self._lock = threading.RLock()
        self._jobs: dict[int, _AnalysisRun] = {}
        self._queue = ThreadPoolExecutor(1, "analyst")

    def status(self, match_id: int) -> AnalysisStatus:
        """Of the record as it stands: after an edit that matters, it is "outdated"."""
        match = self._store.load(match_id)
        with self._lock:
            return self._status(match_id, match)

    def start(self, match_id: int) -> AnalysisStatus:
        with self._lock:
            match = self._store.load(match_id)
            if (status := self._status(match_id, match)).state not in ("ready", "outdated", "failed"):
                return status
            self.cancel(match_id)
            job = _AnalysisRun(match)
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

    def ratings(self, matches: Iterable[Listing]) -> dict[int, list[Rating]]:
        ended = {
            each.id: each
            for each in matches
            if not each.damaged and (each.finished or not self._is_live(each.id))
        }
        analysed = list(self._store.having_attachment(list(ended), ANSWERS))
        kept, found = self._store.attachment_of_each(analysed, _RATINGS), {}
        for match_id in analysed:
            try:
                found[match_id] = self._overall(ended[match_id], kept.get(match_id, b""))
            except StoreError:
                continue
        return {match_id: overall for match_id, overall in found.items() if overall}

    def close(self) -> None:
        """Call it before the store is closed."""
        for match_id in list(self._jobs):
            self.cancel(match_id)
        self._queue.shutdown()

    def _is_busy(self) -> bool:
        return any(job.result.running() for job in self._jobs.values())

    def _overall(self, listed: Listing, stored: bytes) -> list[Rating]:
        with suppress(msgspec.DecodeError, UnicodeError):  # Missing or damaged, they are made again.
            kept = msgspec.json.decode(stored, type=_KeptRatings)
            if (kept.revision, kept.method) == (listed.revision, _METHOD):
                return kept.overall
        if not was_analysed(self._store, listed.id):
            return []
        status = self.status(listed.id)
        if not status.analysis:
            return []
        with suppress(StoreError):
            kept = _KeptRatings(status.revision, status.analysis.overall, _METHOD)
            self._store.attach(listed.id, _RATINGS, msgspec.json.encode(kept))
        return status.analysis.overall

    def _status(self, match_id: int, match: Match) -> AnalysisStatus:
        job, revision = self._jobs.get(match_id), len(match.events)
        refusal: AnalysisState = "playing"  # What an error means, as each step is reached.
        try:
            require_ended(match, self._is_live(match_id))
            if job and job.match.events == match.events:
                if not job.result.done():
                    message = None if job.result.running() or not self._is_busy() else _QUEUED
                    return AnalysisStatus("running", revision, job.progress, message)
                refusal = "failed"
                return AnalysisStatus("done", revision, 1, analysis=job.result.result())
            if analysis := kept_analysis(self._store, match_id, match):
                return AnalysisStatus("done", revision, 1, analysis=analysis)
            refusal = "unavailable"
            require_ratable(match)
            engine_name()
        except AnalysisError as error:
            message = Message("analysis.refused", "{reason:cap}.", reason=error.message)
            return AnalysisStatus(refusal, revision, message=message)
        return AnalysisStatus("outdated" if was_analysed(self._store, match_id) else "ready", revision)
