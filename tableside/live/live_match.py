"""One match's time at the table: what the camera's thread keeps about it."""

from dataclasses import replace
from math import inf

from referee.follow import Follower
from referee.record.match import Match
from referee.sighting import Sighting
from tableside.live.mismatch import MismatchDetector
from tableside.live.put_back import LeftLying, PutBack
from tableside.pictures.frame_buffer import FrameBuffer

_BREAK_S = 2.0


class LiveMatch:
    def __init__(self, match_id: int, match: Match, filmed_t: float) -> None:
        self.match_id = match_id
        self.match = match  # While the disk is full the camera goes on, and this runs ahead of what is shown.
        self.unsaved_photos: dict[int, bytes] = {}
        self.follower, self.reel, self.parting = Follower(), FrameBuffer(), MismatchDetector()
        self.put_back: PutBack | None = None
        self.left_lying = LeftLying([])
        self.is_interrupted = False
        self.t = max([filmed_t, *(event.t for event in match.events if event.t is not None)], default=-inf)
        self._shift = 0.0

    def on_the_clock(self, sighting: Sighting) -> Sighting:
        """Pictures are found by their time, so a match's clock runs on when a camera's starts again."""
        if sighting.t + self._shift < self.t:
            self._shift, self.is_interrupted = self.t + _BREAK_S - sighting.t, True
        self.t = sighting.t + self._shift
        return replace(sighting, t=self.t) if self._shift else sighting
