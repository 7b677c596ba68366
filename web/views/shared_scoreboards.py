"""Each table's scoreboard, made once for all the pages that wait for it."""

import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from zlib import crc32

from msgspec.structs import replace

from referee.club.event import ClubEvent
from web.api.score import ScoreboardJson
from web.ports.table import Snapshot
from web.ports.tables import ListedTable
from web.views.clock import clock_json
from web.views.event.words import event_json
from web.views.score import is_stale, scoreboard_json

_NO_EVENT = ClubEvent()


@dataclass(slots=True)
class _LatestScoreboard:
    lock: threading.Lock = field(default_factory=threading.Lock)
    made: ScoreboardJson | None = None


class SharedScoreboards:
    """Any thread may call it."""

    def __init__(self) -> None:
        self._latest = defaultdict[int, _LatestScoreboard](_LatestScoreboard)

    def wait(
        self, listed: ListedTable, version: str, timeout_s: float, event: ClubEvent = _NO_EVENT
    ) -> ScoreboardJson:
        """The table's scoreboard, as soon as it is not as it was at that version, or once the time is up.

        News that a spectator would not see, such as advice on the camera, does not end the wait. Nor does
        naming the event, which the answer's version shows all the same.
        """
        mark = f"-{crc32(f'{event.name}/{event.round}'.encode()):x}" if event.name or event.round else ""
        now = before = listed.table.now
        deadline = time.monotonic() + timeout_s
        while before.version + mark == version and _gist(now) == _gist(before):
            known, now = now, listed.table.wait(now.version, max(deadline - time.monotonic(), 0))
            if now.version == known.version:
                break
        shown = replace(
            self._of(listed.id, now), version=now.version + mark, event=event_json(event, now.match)
        )
        if now.match and shown.match:
            return replace(shown, match=replace(shown.match, clock=clock_json(now.match)))
        return shown

    def _of(self, table_id: int, now: Snapshot) -> ScoreboardJson:
        """Its clock is as of the first time that this snapshot was asked for."""
        latest = self._latest[table_id]
        with latest.lock:
            if latest.made is None or latest.made.version != now.version:
                latest.made = scoreboard_json(now)
            return latest.made


def _gist(now: Snapshot) -> tuple[object, ...]:
    """All that a scoreboard depends on. A record only grows while it is at a table."""
    return now.match_id, now.match and len(now.match.events), is_stale(now)
