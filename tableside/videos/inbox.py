"""Every video that has been dropped on the dashboard. Implements web.ports.videos.Videos."""

import logging
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.events import Settings
from referee.messages import InputError, Message
from referee.record.decisions import require_decisions_kept
from referee.store.store import StoreError
from tableside.matches import StoredMatches
from tableside.videos.adopting import adopt
from tableside.videos.arrival import append, on_disk, require_room
from tableside.videos.folder import VideoFolder, VideoOrder
from tableside.videos.job import Outcome, VideoJob
from tableside.videos.keeping import find_made, note_deleted, remove_spent_files
from tableside.videos.record.making import making_of
from tableside.videos.record.splitting import next_settings
from tableside.videos.stills import still
from vision.geometry import check_corners
from web.ports.errors import ConflictError, NoSuchMatchError
from web.ports.videos import HowToRead, MatchFootage, Part, Video, VideoState

_OPEN: tuple[VideoState, ...] = ("ready", "waiting", "reading", "keeping", "done")
_AT_WORK: tuple[VideoState, ...] = ("waiting", "reading", "keeping")
_FAULT = Message("video.internal_error", "The work stopped on a fault in Tableside. What was read is kept.")

_log = logging.getLogger(__name__)


class VideoInbox:
    def __init__(
        self, data: Path, matches: StoredMatches, sample: Path, rate: Callable[[int], object]
    ) -> None:
        """`data` is the store's folder. `rate` is given each match once all its footage has been read."""
        self.sample = sample
        self._data, self._folder = data.absolute(), data.absolute() / "videos"
        self._matches, self._rate = matches, rate
        self._lock = threading.RLock()
        # Apart, so that neither a first frame nor a change of names waits for an hour of reading.
        self._reader, self._other = ThreadPoolExecutor(1, "read"), ThreadPoolExecutor(2, "video")
        self._decoding = threading.Lock()
        self._jobs: dict[str, VideoJob] = {}
        for each in map(VideoFolder, sorted(self._folder.glob("*/"))):
            if order := each.read(VideoOrder):
                with suppress(StoreError, OSError):  # It is tried again at the next start.
                    adopt(each, order, matches)
                    # A crash may have cut a deletion short, or the store may be a backup or a new one.
                    if (made := find_made(each, matches.store)).deleted != each.made().deleted:
                        note_deleted(each, order, made)
                self._jobs[each.path.name] = job = VideoJob(each, order)
                order.goes_on |= order.state in ("waiting", "reading")
                self._go_on(job, "waiting" if order.state == "reading" else order.state, order.message)

    def close(self) -> None:
        """Stops the work, which goes on at the next start. Call it before the store is closed."""
        with self._lock:
            for job in self._jobs.values():
                job.stop.set()
            self._jobs = {}
        self._other.shutdown()
        self._reader.shutdown()

    def all(self) -> list[Video]:
        return [job.view() for job in reversed([*self._jobs.values()])]

    def one(self, video: str) -> Video:
        return self._job(video).view()

    def expect(self, files: Sequence[tuple[str, int]], marks: Sequence[str], is_unattended: bool) -> Video:
        order = VideoOrder(
            [name for name, _ in files], [size for _, size in files], [*marks], goes_on=is_unattended
        )
        with self._lock, on_disk():
            self._folder.mkdir(exist_ok=True, mode=0o700)
            for job in self._jobs.values():
                old = job.order
                if (old.names, old.sizes, old.marks, old.state) == (
                    order.names,
                    order.sizes,
                    order.marks,
                    "arriving",
                ):
                    require_room(self._folder, sum(order.sizes) - sum(job.arrived))
                    old.goes_on = is_unattended
                    return job.view()
            require_room(self._folder, sum(order.sizes))
            folder = VideoFolder(self._folder / f"{time.time_ns() // 10**6:012x}{secrets.token_hex(2)}")
            folder.path.mkdir(mode=0o700)
            folder.write(order)
            self._jobs[folder.path.name] = job = VideoJob(folder, order)
        return job.view()

    def receive(self, video: str, index: int, at: int, piece: bytes) -> Video:
        job = self._job(video)
        with job.lock, on_disk():
            fits = (
                index < len(job.paths)
                and at <= job.arrived[index]
                and at + len(piece) <= job.order.sizes[index]
            )
            if fits and job.order.state != "arriving" and at + len(piece) == job.arrived[index]:
                return job.view()  # The answer to the very last piece was lost.
            _require(job, "arriving")
            if not fits:
                raise ConflictError(
                    Message("video.bad_piece", "That piece does not fit the file. Choose the file again.")
                )
            require_room(self._folder, len(piece))
            append(job.paths[index], at, piece)
            if job.arrived == job.order.sizes:
                self._go_on(job, "looking")
        return job.view()

    def start(self, video: str, settings: Mapping[str, Any], how: HowToRead) -> None:
        corners = check_corners(how.corners) if how.corners else None
        with self._paused(video, *_OPEN) as job:
            order = job.order
            self._give_settings(job, settings, None)
            gone = [index for index, path in enumerate(job.paths) if not path.exists()]
            if how.again or (corners, how.time_lapse) != (order.corners, order.is_time_lapse):
                job.folder.reading.discard(but=gone)
                job.folder.released.discard()
            if how.again:
                made = find_made(job.folder, self._matches.store)
                made.deleted = [span for span in made.deleted if span.file in gone]
                job.folder.write(made)
            order.corners, order.is_time_lapse = corners, how.time_lapse
            order.state, order.goes_on = "keeping" if job.folder.timeline(order).is_read else "waiting", True

    def change(
        self,
        video: str,
        settings: Mapping[str, Any],
        match_id: int | None,
        sequence: Sequence[int] | None,
        starts: Sequence[tuple[float, bool]],
    ) -> None:
        job = self._job(video)
        if sequence is not None and sorted(sequence) != [*range(len(job.paths))]:
            raise InputError(Message("video.bad_order", "The order must have each file's number once."))
        with job.lock:
            is_early = job.order.state in ("arriving", "looking", "waiting", "reading")
            if is_early and sequence is None and not starts and not job.folder.made().ids:
                self._give_settings(job, settings, match_id)  # The reading needs none, so it is not stopped.
                return job.become(job.order.state, job.order.message)
        with self._paused(video, *_OPEN):
            order, timeline = job.order, job.timeline
            self._give_settings(job, settings, match_id)
            order.starts += [
                ((reel := timeline.reel_at(t)).index, t - reel.start, word) for t, word in starts
            ]
            order.sequence = order.sequence if sequence is None else [*sequence]
            if job.folder.made().ids and job.folder.released_timeline(order):
                order.state, order.goes_on = "waiting", True
            elif job.folder.made().ids or job.timeline.is_read:
                order.state, order.goes_on = "keeping", order.goes_on and order.state in _AT_WORK
        return None

    def cancel(self, video: str) -> None:
        with self._paused(video, "waiting", "reading") as job:
            job.order.goes_on = False
            if job.order.state in ("waiting", "reading"):  # Unless it got there first.
                job.order.state = "ready"

    def make_do(self, video: str) -> None:
        with self._paused(video, "arriving", *_OPEN) as job:
            order = job.order
            if order.state == "arriving":
                for path in job.paths:
                    path.touch(mode=0o600)
                order.state = "looking"
            elif not job.timeline.read_s:
                raise ConflictError(Message("video.nothing_read", "Nothing has been read yet."))
            else:
                order.state, order.goes_on = "keeping", order.goes_on and order.state in _AT_WORK

    def remove(self, video: str) -> None:
        with self._lock:
            job = self._job(video)
            job.interrupt()
            with job.lock, on_disk():
                shutil.rmtree(job.folder.path)
                del self._jobs[video]

    def forget_match(self, match_id: int) -> None:
        with self._lock:
            for video, job in [*self._jobs.items()]:
                made = job.folder.made()
                if match_id not in made.ids and made.unnoted_after is None:
                    continue
                with self._paused(video, *_OPEN):
                    is_spent = match_id in job.folder.made().ids and self._forget_deleted(job)
                if is_spent:
                    self.remove(video)

    def picture(self, video: str) -> Path:
        return self._job(video).folder.picture

    def of_match(self, match_id: int) -> MatchFootage:
        making = making_of(self._matches.store, match_id)
        if not making or not (job := self._jobs.get(making.video)):
            return MatchFootage(None, [], making.problems() if making else [])
        seconds = {reel.index: reel.seconds for reel in job.timeline.reels}
        parts = [Part(job.paths[span.file], span.start, seconds[span.file]) for span in making.spans]
        return MatchFootage(job.view(), parts, making.problems())

    def still(self, part: Part, t: float) -> bytes:
        with self._decoding:  # One core at most, however fast a slider is dragged.
            return still(part.path, t)

    def _job(self, video: str) -> VideoJob:
        if job := self._jobs.get(video):
            return job
        raise NoSuchMatchError(Message("video.removed", "That video has been removed."))

    @contextmanager
    def _paused(self, video: str, *states: VideoState) -> Iterator[VideoJob]:
        """Stops the work on a video, which then goes on from the state that the block leaves in its order."""
        with self._lock:
            job = self._job(video)
            _require(job, *states)
            job.interrupt()
            with job.lock:
                order, before = job.order, job.order.state
                try:
                    with on_disk():
                        yield job
                finally:
                    state = "waiting" if order.state == "reading" else order.state
                    self._go_on(job, state, order.message if order.state == before else None)

    def _forget_deleted(self, job: VideoJob) -> bool:
        """Gives whether nothing in the folder is needed any more. Footage stays while work on it is left."""
        folder, order, made = job.folder, job.order, find_made(job.folder, self._matches.store)
        is_finished = order.state == "done" and job.timeline.is_read
        if is_finished and not made.ids:
            return True
        if is_finished:
            remove_spent_files(folder, order, made)
        note_deleted(folder, order, made)
        return False

    def _give_settings(self, job: VideoJob, settings: Mapping[str, Any], match_id: int | None) -> None:
        """To one of its matches, or to all. A starting score is then the first one's alone."""
        if (
            "rules" in settings
        ):  # Play is over, even where the record stops short, and checking needs the aids.
            settings = {**settings, "rules": replace(settings["rules"], aids=True)}
        ids = find_made(job.folder, self._matches.store).ids
        if match_id is not None and match_id not in ids:
            raise NoSuchMatchError(Message("video.other_match", "That match is not from this video."))
        later = {name: value for name, value in settings.items() if name not in ("score", "post_crawford")}
        changes = {each: later if number else settings for number, each in enumerate(ids)}
        changed = []  # All are checked before any is stored.
        for each, own in (changes if match_id is None else {match_id: settings}).items():
            match = self._matches.match(each)
            if replace(match.settings, **own) != match.settings:
                require_decisions_kept(match, corrected := match.correct_settings(**own))
                changed.append((each, len(match.events), corrected))
        if settings and match_id is None:
            usual = job.order.settings or Settings()
            job.order.settings = replace(next_settings(usual) if ids else usual, **settings)
        for each, revision, match in changed:
            self._matches.change(each, revision, lambda _, match=match: match)  # type: ignore[misc]

    def _go_on(
        self,
        job: VideoJob,
        state: VideoState,
        message: Message | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        job.become(state, message)
        if state in ("looking", "waiting", "keeping"):
            (self._reader if state == "waiting" else self._other).submit(self._work, job, stop or job.stop)

    def _work(self, job: VideoJob, stop: threading.Event) -> None:
        """Logs and shows any error. An executor would hide it, and the page would wait."""
        with job.working:
            if stop.is_set():
                return
            try:
                outcome = self._outcome(job, stop)
            except Exception:
                _log.exception("The work on a video failed.")
                outcome = "ready", _FAULT
            if not stop.is_set():
                self._go_on(job, *outcome, stop)

    def _outcome(self, job: VideoJob, stop: threading.Event) -> Outcome:
        if job.order.state != "keeping":
            return job.probe(stop) if job.order.state == "looking" else job.read(stop)
        at_table = [*filter(self._matches.is_live, job.folder.made().ids)]
        outcome = job.keep(stop, self._data, at_table, gently=self._matches.is_any_in_play())
        if outcome[0] == "done" and job.timeline.is_read and not stop.is_set():
            for match_id in job.folder.made().ids:
                with suppress(StoreError):
                    self._rate(match_id)
        return outcome


def _require(job: VideoJob, *states: VideoState) -> None:
    if job.order.state not in states:
        raise ConflictError(
            Message("video.moved_on", "The video has moved on since this page was drawn. Look again.")
        )
