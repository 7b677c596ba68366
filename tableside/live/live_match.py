"""One match's time at the table: what the camera's thread keeps about it."""

from dataclasses import replace
from math import inf

from referee.follow import Follower
from referee.record.match import Match
from referee.sighting import Sighting
from tableside.live.guiding import Guiding
from tableside.pictures.frame_buffer import FrameBuffer

_BREAK_S = 2.0


class LiveMatch:
    def __init__(self, match_id: int, match: Match, filmed_t: float) -> None:
        self.match_id = match_id
        self.match = match  # While the disk is full the camera goes on, and this runs ahead of what is shown.
        self.unsaved_photos: dict[int, bytes] = {}
        self.follower, self.frames, self.guiding = Follower(), FrameBuffer(), Guiding()
        self.is_interrupted = False
        self.t = max([filmed_t, *(event.t for event in match.events if event.t is not None)], default=-inf)
        self._shift = 0.0

    def play_on(self, match: Match) -> None:
        """Follow afresh from this record. The follower saw nothing while the board was put back."""
        self.match, self.follower = match, Follower()

    def on_the_clock(self, sighting: Sighting) -> Sighting:
        """Shifts a sighting's time to run on when a camera's restarts, since pictures are found by time."""
        if sighting.t + self._shift < self.t:
            self._shift, self.is_interrupted = self.t + _BREAK_S - sighting.t, True
        self.t = sighting.t + self._shift
        return replace(sighting, t=self.t) if self._shift else sighting
