"""Folds the frames into moments at which something changed. Knows no rules."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import inf, log
from typing import NamedTuple

from referee.board.counts import PLACES, Board
from referee.board.layout import Layout
from referee.board.slots import likeliest_count, slot_chances, slot_order
from referee.follow.costs import Costs
from referee.follow.observe.cube import CubeFace, CubeSpot, CubeTracker
from referee.follow.observe.dice import DiceReading
from referee.follow.observe.throws import Throw
from referee.rules.position import CHECKERS
from referee.sighting import Checkers, Counts, DieSighting, Seat, Sighting

PILE = 5  # From so many on a point, the next may go on top.
_REST_S = 0.7  # The board is at rest after this long with no hand and no change.
_MOST_HIDDEN_AT_REST = 4  # A cup may stand on the board all evening.
_RESTLESS_S, _RESTLESS_HIDDEN = 2.0, 8  # The same limits, under a hand that never leaves.
_ALL_HIDDEN = 20
_BLIND_S = 1.5  # Out of sight for longer, and a play may have been made.
_SUDDEN_S = 0.6  # Both sides cannot have moved within this, unless the footage was cut.
_JUST_BACK_S = 1.0  # Dice found this soon after a blind spell may have lain there for long.


class PointReading(NamedTuple):
    """One reading of a point."""

    read: int
    costs: tuple[float, ...]  # Of each count; a negative one indexes from the end.


NEVER_SEEN = PointReading(0, (0.0,) * (2 * CHECKERS + 1))


class PlaceReadings(NamedTuple):
    """The board's places as they were last seen, in the camera's order or in Light's."""

    readings: tuple[PointReading, ...]
    read: Board
    hidden: frozenset[int]  # Hidden just now.
    unseen: frozenset[int]  # Hidden ever since the moment before.
    changed: tuple[int, ...]


@dataclass(slots=True)
class Moment:
    t: float
    slots: PlaceReadings  # In the camera's order.
    dice: DiceReading | None = None  # Newly at rest.
    lying: DiceReading | None = None  # The latest dice that are still in view.
    cube: CubeSpot | Seat | None = None  # None until it is first seen.
    cube_moved: bool = False
    cube_face: CubeFace | None = None
    rest: bool = False
    blind: bool = False  # The first after a spell that was not seen.
    blind_t: float = -inf  # When the last such spell ended.
    last: bool = False  # The footage ends.
    revised: bool = False  # The last dice are not what they seemed, so what followed must be weighed again.
    _views: dict[int, PlaceReadings] = field(default_factory=dict)

    def view(self, layout: Layout) -> PlaceReadings:
        """The places in Light's order, if the board lies in this layout."""
        if (view := self._views.get(layout.light_ace_slot)) is None:
            slots, places = slot_order(layout)
            readings, read, hidden, unseen, changed = self.slots
            view = self._views[layout.light_ace_slot] = PlaceReadings(
                tuple([readings[slot] for slot in slots]),
                tuple([read[slot] for slot in slots]),
                frozenset([places[slot] for slot in hidden]),
                frozenset([places[slot] for slot in unseen]),
                tuple([places[slot] for slot in changed]),
            )
        return view


class Observer:
    """Emits a moment when a reading changes. Repeated frames add nothing, as their errors are correlated."""

    def __init__(self) -> None:
        self._checkers: Checkers | None = None
        self._counts: list[Counts | None] = [None] * 26
        self._readings, self._read = [NEVER_SEEN] * 26, [0] * 26
        self._unsure: set[int] = set()  # Their readings are yet to be made, or were made half covered.
        self._hidden = self._unseen = frozenset(PLACES)
        self._recent: list[tuple[float, int, int]] = []  # When a count changed, from what and to what.
        self._dice: list[DiceReading] = []  # Not yet lifted.
        self._latest: DiceReading | None = None
        self._seen_dice: tuple[DieSighting, ...] = ()
        self._cube = CubeTracker()
        self._t = 0.0
        # Times ending in _s are the table's own, which differ from the footage's in a time-lapse.
        self._seen_s = self._stirred_s = self._changed_s = self._blind_s = self._blind_t = -inf
        self._rested = False
        self._hidden_at_rest = frozenset[int]()

    def interrupt(self) -> None:
        self._seen_s, self._stirred_s, self._latest, self._dice, self._recent = -inf, -inf, None, [], []

    def see(self, sighting: Sighting, throw: Throw | None) -> list[Moment]:
        now, moments = sighting.t * sighting.speed, []
        if now - self._seen_s > _BLIND_S and len(self._hidden) < _ALL_HIDDEN:
            self._checkers, self._hidden = None, frozenset(PLACES)
            moments.append(self._moment([]))
        self._t, was_in_view = sighting.t, len(self._hidden) < _ALL_HIDDEN
        changed = self._take(sighting.checkers, now) if sighting.checkers is not self._checkers else []
        in_view = len(self._hidden) < _ALL_HIDDEN
        blind = (in_view and now - self._seen_s > _BLIND_S) or (bool(changed) and self._is_sudden(now))
        blind |= sighting.cut
        if in_view:
            self._seen_s = now
        if blind:
            self._blind_s, self._blind_t = now, sighting.t
            for slot in self._hidden:
                self._counts[slot], self._readings[slot] = None, NEVER_SEEN
        if changed or blind or throw or sighting.hand or len(self._hidden) > _MOST_HIDDEN_AT_REST:
            self._stirred_s, self._rested = now, self._rested and not (changed or blind)
        revised = self._revise(sighting, throw)
        lifted = any(dice.throw.lifted_t is not None for dice in self._dice)
        if lifted:
            self._dice, self._rested = [dice for dice in self._dice if dice.throw.lifted_t is None], False
        if changed or blind or throw:
            self._changed_s = now
        is_passing = sighting.moving and self._hidden
        if self._hidden_at_rest and self._hidden_at_rest.isdisjoint(self._hidden) and not is_passing:
            self._rested = False  # Report another rest: what the last one hid is in view.
        is_quiet = now - self._changed_s >= _RESTLESS_S and len(self._hidden) <= _RESTLESS_HIDDEN
        rest = not self._rested and (is_quiet or now - self._stirred_s >= _REST_S)
        if rest:
            self._rested, self._hidden_at_rest = True, self._hidden
        self._cube.see(sighting, now, in_view and len(self._hidden) <= _MOST_HIDDEN_AT_REST)
        cube = self._cube.has_moved or self._cube.is_turned
        dice = None
        if throw and not (self._latest and self._latest.throw is throw):
            dice = self._latest = DiceReading(
                throw, now - self._blind_s < _JUST_BACK_S, now - self._seen_s > _BLIND_S
            )
            self._dice.append(dice)
        if changed or blind or dice or revised or lifted or rest or cube or (was_in_view and not in_view):
            moments.append(moment := self._moment(changed))
            moment.dice, moment.rest, moment.blind, moment.revised = dice, rest, blind, revised
            moment.cube_moved = self._cube.has_moved
        return moments

    def finish(self) -> Moment:
        moment = self._moment([])
        moment.last = True
        return moment

    def _revise(self, sighting: Sighting, throw: Throw | None) -> bool:
        """Whether the latest dice now read otherwise, have found a partner, or were not lifted after all."""
        dice, same, self._seen_dice = self._latest, sighting.dice == self._seen_dice, sighting.dice
        if dice is None or (same and throw is None):
            return False
        if throw and throw.completes is dice.throw:
            dice.throw = throw
        back = dice not in self._dice and dice.throw.lifted_t is None
        if back:
            self._dice.append(dice)
        return dice.reread() or back

    def _take(self, checkers: Checkers | None, now: float) -> list[int]:
        """Take in new counts, and give the slots whose likeliest count has changed."""
        self._checkers = checkers
        counts = slot_chances(checkers)
        self._hidden = hidden = frozenset([slot for slot in PLACES if counts[slot] is None])
        self._unseen &= hidden
        changed = []
        for slot, (old, new) in enumerate(zip(self._counts, counts, strict=True)):
            if new is not old and new and new != old:
                read = _clamped(likeliest_count(new))
                if read != self._read[slot] or old is None:
                    changed.append(slot)
                    self._recent.append((now, self._read[slot], read))
                    self._unsure.add(slot)
                self._counts[slot], self._read[slot] = new, read
                self._update_reading(slot)
        return changed

    def _update_reading(self, slot: int) -> None:
        if not self._hidden.intersection((slot - 1, slot + 1)):
            self._unsure.discard(slot)
        chances = self._counts[slot] or {}
        rounded = [(_clamped(count), round(chance, 2)) for count, chance in chances.items()]
        self._readings[slot] = _point_reading(self._read[slot], tuple(rounded), slot in self._unsure)

    def _is_sudden(self, now: float) -> bool:
        """Whether both sides have just moved at once, which means a cut in the footage."""
        self._recent = [change for change in self._recent if now - change[0] < _SUDDEN_S]
        moved = [(old, new) for _, old, new in self._recent if old != -new]
        sudden = all(
            sum(max(new * sign, 0) != max(old * sign, 0) for old, new in moved) > 1
            and any(old * sign > max(new * sign, 1) for old, new in moved)  # More than a blot that was hit.
            for sign in (1, -1)
        )
        if sudden:
            self._recent = []
        return sudden

    def _moment(self, changed: list[int]) -> Moment:
        for slot in self._unsure - self._hidden:
            self._update_reading(slot)
        view = PlaceReadings(
            tuple(self._readings), tuple(self._read), self._hidden, self._unseen, tuple(changed)
        )
        self._unseen = self._hidden
        lying = next((dice for dice in reversed(self._dice) if dice.throw.in_view), None)
        spot, face = self._cube.spot, self._cube.face
        return Moment(self._t, view, lying=lying, blind_t=self._blind_t, cube=spot, cube_face=face)


def _clamped(count: int) -> int:
    return max(-CHECKERS, min(count, CHECKERS))


@lru_cache(maxsize=2048)
def _point_reading(read: int, chances: tuple[tuple[int, float], ...], half_covered: bool) -> PointReading:
    said = {count: max(chance, 1e-9) for count, chance in chances}

    def cost(count: int) -> float:
        out = abs(count - read)
        causes = [
            log(max(said.values()) / said.get(count, 1e-9)),
            Costs.one_out + Costs.further_out * (out - 1),
        ]
        if count == -read:
            causes.append(Costs.other_colour)
        if abs(count) > abs(read) and count * read >= 0:
            if abs(read) >= PILE:
                causes.append(Costs.buried + log(out))
            if half_covered:
                causes.append(Costs.half_covered)
        return min(causes) if out else 0.0

    return PointReading(read, tuple(map(cost, (*range(CHECKERS + 1), *range(-CHECKERS, 0)))))
