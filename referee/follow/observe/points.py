"""The latest reading of each point, and how firm it is. Knows no rules."""

from functools import lru_cache
from math import log
from typing import NamedTuple

from referee.board.counts import BARS, PLACES, Board
from referee.board.layout import Layout
from referee.board.slots import likeliest_count, slot_chances, slot_order
from referee.follow.costs import PointReliability
from referee.rules.position import CHECKERS
from referee.sighting import Checkers, Counts

_FIRM_S, _FIRM_UNDER_HAND_S = 0.5, 1.05  # How long a reading must be in view to be firm.
_NEW_DOUBT = 0.02  # A count whose chance has doubled to this or more makes a new reading.
_SUDDEN_S = 0.6  # Both sides cannot have moved within this, unless the footage was cut.

Said = tuple[tuple[int, float], ...]  # The reader's odds for each other count, against the one that it read.


class PointReading(NamedTuple):
    read: int
    costs: tuple[float, ...]  # Of each count; a negative one indexes from the end.
    said: Said = ()
    is_half_covered: bool = False


NEVER_SEEN = PointReading(0, (0.0,) * (2 * CHECKERS + 1))


class PlaceReadings(NamedTuple):
    """The board's places as they were last seen, in the camera's order or in Light's."""

    readings: tuple[PointReading, ...]
    read: Board
    hidden: frozenset[int]  # Just now.
    unseen: frozenset[int]  # Hidden ever since the latest dice may last have lain there.
    brief: frozenset[int]  # Not yet firm.
    changed: tuple[int, ...]  # Since the moment before.

    def in_order_of(self, layout: Layout) -> "PlaceReadings":
        """These slots as places in Light's order, if the board lies in this layout."""
        slots, places = slot_order(layout)
        return PlaceReadings(
            tuple([self.readings[slot] for slot in slots]),
            tuple([self.read[slot] for slot in slots]),
            frozenset([places[slot] for slot in self.hidden]),
            frozenset([places[slot] for slot in self.unseen]),
            frozenset([places[slot] for slot in self.brief]),
            tuple([places[slot] for slot in self.changed]),
        )


class PointTracker:
    """Keeps each slot's last reading while it is hidden, so no view of the whole board is ever needed."""

    def __init__(self, reliability: PointReliability) -> None:
        self.hidden = self.unseen = frozenset(PLACES)
        self._reliability = reliability
        self._checkers: Checkers | None = None
        self._counts: list[Counts | None] = [None] * 26
        self._readings, self._read = [NEVER_SEEN] * 26, [0] * 26
        self._half_covered: set[int] = set()  # Read beside a hidden slot, and not clear of it since.
        self._brief: dict[int, float] = {}  # The share of its time that each has yet to be in view.
        self._renewed: tuple[set[int], set[int]] = set(), set()  # Before the latest throw, and since.
        self._recent: list[tuple[float, int, int]] = []  # When a count changed, from what and to what.

    @property
    def is_firm(self) -> bool:
        return self.hidden.issuperset(self._brief)

    def see(self, checkers: Checkers | None, now: float, elapsed_s: float, is_stirred: bool) -> list[int]:
        """Take in one frame, and give the slots whose likeliest count has changed."""
        for slot in self._brief.keys() - self.hidden if self._brief else ():
            self._brief[slot] -= elapsed_s / (_FIRM_UNDER_HAND_S if is_stirred else _FIRM_S)
            if self._brief[slot] <= 0:
                del self._brief[slot]
        if checkers is self._checkers:
            return []
        self._checkers, counts, changed = checkers, slot_chances(checkers), []
        self.hidden = frozenset([slot for slot in PLACES if counts[slot] is None])
        for slot, (old, new) in enumerate(zip(self._counts, counts, strict=True)):
            if new is not old and new and new != old:
                self._counts[slot], read = new, max(-CHECKERS, min(likeliest_count(new), CHECKERS))
                if read != self._read[slot] or old is None:
                    changed.append(slot)
                    self._recent.append((now, self._read[slot], read))
                    self._half_covered.add(slot)
                    self._read[slot], self._brief[slot] = read, 1.0
                elif all(chance < max(2 * old.get(count, 0), _NEW_DOUBT) for count, chance in new.items()):
                    continue
                self._renewed[1].add(slot)
                self._price(slot)
        for slot in [at for at in self._half_covered if self.hidden.isdisjoint((at - 1, at, at + 1))]:
            self._half_covered.discard(slot)
            self._price(slot)
        return changed

    def readings(self, changed: list[int]) -> PlaceReadings:
        views = self.hidden, self.unseen & self.hidden, frozenset(self._brief)
        return PlaceReadings(tuple(self._readings), tuple(self._read), *views, tuple(changed))

    def note_throw(self) -> None:
        """Forget doubts from before the last turn. They are no sign that a checker has come or gone since."""
        before, since = self._renewed
        self._renewed = since, set()
        for slot in before - since:
            if self._readings[slot] is not NEVER_SEEN:
                self._readings[slot] = _priced(self._read[slot], (), slot in BARS, self._reliability)

    def forget_hidden(self) -> None:
        for slot in self.hidden:
            self._counts[slot], self._readings[slot] = None, NEVER_SEEN
            self._half_covered.discard(slot)

    def is_sudden(self, now: float) -> bool:
        """Whether both sides have just moved at once, which means a cut in the footage."""
        self._recent = [change for change in self._recent if 0 <= now - change[0] < _SUDDEN_S]
        moved = [(old, new) for _, old, new in self._recent if old != -new]
        sudden = all(
            sum(max(new * sign, 0) != max(old * sign, 0) for old, new in moved) > 1
            and any(old * sign > max(new * sign, 1) for old, new in moved)  # More than a blot that was hit.
            for sign in (1, -1)
        )
        if sudden:
            self._recent = []
        return sudden

    def _price(self, slot: int) -> None:
        chances, read = self._counts[slot] or {}, self._read[slot]
        best = max(chances.values())
        said = tuple([(count, round(chance / best, 3)) for count, chance in chances.items() if count != read])
        self._readings[slot] = _priced(
            read, said, slot in self._half_covered or slot in BARS, self._reliability
        )


@lru_cache(maxsize=4096)
def _priced(read: int, said: Said, is_half_covered: bool, reliability: PointReliability) -> PointReading:
    if said:
        costs = list(_priced(read, (), is_half_covered, reliability).costs)
        for count, odds in said:
            if abs(count) <= CHECKERS:
                costs[count] = -log(reliability.odds(count, read, odds, is_half_covered))
    else:
        counts = (*range(CHECKERS + 1), *range(-CHECKERS, 0))
        costs = [-log(reliability.odds(n, read, 0.0, is_half_covered)) if n != read else 0.0 for n in counts]
    return PointReading(read, tuple(costs), said, is_half_covered)
