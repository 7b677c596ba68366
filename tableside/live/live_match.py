"""One match's time at the table: what the camera's thread keeps about it."""

from dataclasses import replace
from math import inf

from referee.follow import Follower
from referee.follow.warn.warner import LASTS_S, last_filmed_t
from referee.record.clock import timekeeper, wall
from referee.record.match import Match
from referee.sighting import Sighting
from tableside.live.guiding import Guiding
from tableside.pictures.frame_buffer import FrameBuffer

_BREAK_S = 5.0  # Put between two cameras' clocks. It is long enough to be warned of.


class LiveMatch:
    def __init__(self, match_id: int, match: Match, filmed_t: float) -> None:
        self.match_id = match_id
        self.match = match  # While the disk is full the camera goes on, and this runs ahead of what is shown.
        self.unsaved_photos: dict[int, bytes] = {}
        self.frames, self.guiding = FrameBuffer(), Guiding()
        self.is_interrupted = False
        recorded_t = last_filmed_t(match)
        self.t = filmed_t if recorded_t is None else max(filmed_t, recorded_t)
        self.watched_t = self.t if self.t > -inf else None  # Up to here, the record accounts for the time.
        self.follower = Follower(self.watched_t)
        self._shift = 0.0
        self._last_frame: tuple[int, float] | None = None  # Its wall time, and its time as a sighting.

    def play_on(self, match: Match) -> None:
        """Follow afresh from this record. The follower saw nothing while the board was put back."""
        self.match = timekeeper.keep_time(self.match, match, wall.now_ms())
        self.follower = Follower(self.watched_t)

    def wait_out(self, sighting: Sighting) -> None:
        """Count a frame of putting the board back as watched, unless frames were lost before it."""
        if self.watched_t is None or sighting.t - self.watched_t <= LASTS_S:
            self.watched_t = sighting.t

    def on_the_clock(self, sighting: Sighting) -> Sighting:
        """Shifts a sighting's time to run on when a camera's restarts, since pictures are found by time."""
        if sighting.t + self._shift < self.t:
            self._shift, self.is_interrupted = self.t + _BREAK_S - sighting.t, True
        self.t = sighting.t + self._shift
        self._last_frame = wall.now_ms(), self.t
        return replace(sighting, t=self.t) if self._shift else sighting

    def camera_t(self, wall_ms: int) -> float | None:
        """The sightings' time at that time of day, if the camera was running then."""
        if self._last_frame is None:
            return None
        ahead_s = (wall_ms - self._last_frame[0]) / 1000
        t = self._last_frame[1] + ahead_s
        return t if t >= 0 and ahead_s <= _BREAK_S else None
