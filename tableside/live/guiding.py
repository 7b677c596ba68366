"""When putting the board back is offered, begun and ended, for one match at the table."""

import time
from dataclasses import replace
from math import inf

from referee import events as ev
from referee.follow.report.wording import KNOCKED
from referee.messages import Message
from referee.record.match import Match
from referee.sighting import Sighting
from tableside.live.offers import SetUpWatch, offer_for
from tableside.live.put_back import NOW, LeftLying, PutBack
from vision.checkers.places import Places
from web.ports.table import Guidance

# How long "The board is right" is shown. If no checker had to move, an earlier turn is probably wanted.
_PUT_RIGHT_S, _WAS_RIGHT_S = 3.0, 30.0


def asks_for_guidance(before: Match, match: Match) -> bool:
    """Whether the tap between these two says that checkers must go back: a replay, or a knock."""
    taps = (event for event in match.events[len(before.events) :] if not isinstance(event, ev.ClockEvent))
    tap = next(taps, None)
    if isinstance(tap, ev.Answered) and tap.choice is not None:
        asked = match.events[tap.question]
        return isinstance(asked, ev.Asked) and asked.choices[tap.choice].message == KNOCKED
    return isinstance(tap, ev.Replayed)


class Guiding:
    """The table holds its lock for every call, and shows `guidance` and `offer` afterwards."""

    def __init__(self) -> None:
        self.put_back: PutBack | None = None
        self.left_lying = LeftLying([])
        self.right_at = 0  # How many events the record had when the board was last put right.
        self._set_up = SetUpWatch()
        self._offered: tuple[Match | None, bool, Message | None] = (
            None,
            True,
            None,
        )  # For what, and the offer.
        self._latest: tuple[Sighting, Places | None] | None = None
        self._finished: Guidance | None = None  # Shown for a moment after the board is right.
        self._finished_until: tuple[float, Match | None] = -inf, None  # Or until that record changes.

    @property
    def guidance(self) -> Guidance | None:
        return self.put_back.guidance if self.put_back else self._finished

    @property
    def offer(self) -> Message | None:
        return None if self.put_back else self._offered[2]

    def see(self, sighting: Sighting, places: Places | None, match: Match, is_live: bool) -> Match | None:
        """Returns the record to play on from, if this sighting ends the guidance."""
        self._latest = sighting, places
        if self.put_back is None and is_live and self._set_up.is_resumed(sighting, match):
            self.put_back = PutBack(match, NOW)
        if (put_back := self.put_back) is None:
            if is_live:
                self._set_up.see(sighting, match)
                if match is not self._offered[0] or self._set_up.is_set_up != self._offered[1]:
                    self._offered = match, self._set_up.is_set_up, offer_for(match, self._set_up.is_set_up)
            if sighting.t >= self._finished_until[0] or match is not self._finished_until[1]:
                self._finished = None
            return None
        put_back.see(sighting, places)
        if put_back.is_finished:
            self.end(match := put_back.played_on(True, time.time()), sighting.t)
            self.right_at = len(match.events)
            shown_s = _PUT_RIGHT_S if put_back.guidance.arrows else _WAS_RIGHT_S
            self._finished = replace(put_back.guidance, is_over=True)
            self._finished_until = sighting.t + shown_s, match
        elif put_back.is_ignored:
            self.end(match, sighting.t)
        return None if self.put_back else match

    def start(self, match: Match, key: str | None) -> None:
        self.put_back = PutBack(match, key)
        if self._latest:
            self.put_back.see(*self._latest)

    def end(self, match: Match, t: float) -> None:
        """End any guidance. Play goes on from `match`, at `t` on its clock."""
        if self.put_back:
            self.left_lying, self._set_up = self.put_back.left_lying(match.roll), SetUpWatch(t)
            self._offered = None, True, None
        self.put_back = self._finished = None
