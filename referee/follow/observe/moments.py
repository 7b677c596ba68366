"""Folds the frames into moments at which something changed. Knows no rules."""

from dataclasses import dataclass, field
from math import inf

from referee.board.layout import Layout
from referee.events import Pressed
from referee.follow.costs import Costs
from referee.follow.observe.cube import CubeFace, CubeSpot, CubeTracker
from referee.follow.observe.dice import DiceReading
from referee.follow.observe.points import PlaceReadings, PointTracker
from referee.follow.observe.throws import Throw
from referee.sighting import SURE, DieSighting, Seat, Sighting

_REST_S = 0.7  # The board is at rest after this long with no hand and no change.
_MOST_HIDDEN_AT_REST = 4  # A cup may stand on the board all evening.
_RESTLESS_S, _RESTLESS_HIDDEN = 1.0, 8  # The same limits, under a hand that never leaves.
_GONE_S = 1.0  # Dice have left after this long, even with a hand about.
_ALL_HIDDEN = 20
_BLIND_S = 1.5  # Out of sight for longer, and a play may have been made.
_JUST_BACK_S = 0.6  # Dice found this soon after a blind spell may have lain there for long.
_LONGEST_FRAME_S = 0.5


@dataclass(slots=True)
class Moment:
    t: float
    slots: PlaceReadings  # In the camera's order.
    lying: tuple[DiceReading, ...]  # In view.
    cube: CubeSpot | Seat | None  # None until it is first seen.
    cube_face: CubeFace | None
    trays: tuple[tuple[int, int], ...]  # By player: how many show as off, now and at the last throw.
    blind_t: float  # When the last blind spell ended, of those in which checkers may have moved.
    fading: bool  # The board goes out of sight.
    blind: bool = False  # The first after a spell that was not seen.
    dice: DiceReading | None = None  # Newly at rest.
    cube_moved: bool = False
    press: Pressed | None = None  # Of the clock.
    rest: bool = False
    last: bool = False  # The footage ends.
    revised: bool = False  # The last dice are not what they seemed, so what followed must be weighed again.
    _views: dict[int, PlaceReadings] = field(default_factory=dict)

    def view(self, layout: Layout) -> PlaceReadings:
        """The places in Light's order, if the board lies in this layout."""
        if (view := self._views.get(layout.light_ace_slot)) is None:
            view = self._views[layout.light_ace_slot] = self.slots.in_order_of(layout)
        return view

    @property
    def is_settled(self) -> bool:
        """Whether the board is as somebody has left it."""
        return bool(self.rest or self.dice or self.press or self.last)

    def has_left(self, dice: DiceReading | None) -> bool:
        return dice is not None and dice.left_t <= self.t


class Observer:
    """Emits a moment when a reading changes. Repeated frames add nothing, as their errors are correlated."""

    def __init__(self, costs: Costs) -> None:
        self._costs, self._points, self._cube = costs, PointTracker(costs.points), CubeTracker()
        self._dice: list[DiceReading] = []  # Those that have not left.
        self._latest: DiceReading | None = None
        self._seen_dice: tuple[DieSighting, ...] = ()
        self._off, self._off_at_throw = [0, 0], [0, 0]
        self.press: Pressed | None = None  # It waits for the next frame, which shows what was left.
        self._t = 0.0
        # Times ending in _s are the table's own, which differ from the footage's in a time-lapse.
        self._seen_s = self._stirred_s = self._changed_s = self._blind_s = self._blind_t = -inf
        self._rested = False
        self._hidden_at_rest = frozenset[int]()

    def interrupt(self, same_dice: bool) -> None:
        self._seen_s = self._stirred_s = -inf
        if not same_dice:
            self._latest, self._dice = None, []

    def see(self, sighting: Sighting, throw: Throw | None) -> list[Moment]:
        now, points, moments = sighting.t * sighting.speed, self._points, []
        is_back = now - self._seen_s > _BLIND_S
        if is_back and len(points.hidden) < _ALL_HIDDEN:
            moments.append(self.moment(fading=True))
        is_after_break = now - self._seen_s > _LONGEST_FRAME_S
        was_in_view, elapsed_s = len(points.hidden) < _ALL_HIDDEN, min(now - self._seen_s, _LONGEST_FRAME_S)
        self._t = sighting.t
        changed = points.see(sighting.checkers, now, elapsed_s, sighting.hand or sighting.moving)
        in_view = len(points.hidden) < _ALL_HIDDEN
        blind = (in_view and is_back) or (bool(changed) and points.is_sudden(now)) or sighting.cut
        if in_view:
            self._seen_s = now
        points.unseen = points.hidden if is_after_break else points.unseen & points.hidden
        if blind and (changed or len(points.hidden) > _MOST_HIDDEN_AT_REST):
            self._blind_s, self._blind_t = now, sighting.t
            points.forget_hidden()
        self._count_off(sighting)
        revised, left = self._revise(sighting, throw), self._have_left(sighting)
        self._rested &= not (changed or blind or left)
        rest = self._comes_to_rest(sighting, now, bool(changed or blind or throw))
        self._cube.see(sighting, now, in_view and len(points.hidden) <= _MOST_HIDDEN_AT_REST)
        dice = None
        if throw and not (self._latest and self._latest.throw is throw):
            dice = self._latest = DiceReading(throw, self._costs.dice, self._latest)
            dice.just_back = now - self._blind_s < _JUST_BACK_S
            dice.board_unseen = now - self._seen_s > _BLIND_S
            self._dice.append(dice)
        fading, cube = was_in_view and not in_view, self._cube.has_moved or self._cube.is_turned
        if changed or blind or dice or revised or left or rest or cube or fading or self.press:
            moments.append(moment := self.moment(changed, fading))
            moment.dice, moment.rest, moment.blind, moment.revised = dice, rest, blind, revised
            moment.cube_moved, moment.press, self.press = self._cube.has_moved, self.press, None
        if dice:
            points.note_throw()
            self._off_at_throw = list(self._off)
        if self._latest and not self._latest.throw.is_gone(sighting.t, 0.0):
            points.unseen = points.hidden
        return moments

    def moment(self, changed: list[int] | None = None, fading: bool = False) -> Moment:
        """The table as it was last seen."""
        lying, cube = tuple([dice for dice in self._dice if dice.throw.in_view]), self._cube
        slots = self._points.readings(changed or [])
        trays = tuple(zip(self._off, self._off_at_throw, strict=True))
        return Moment(self._t, slots, lying, cube.spot, cube.face, trays, self._blind_t, fading)

    def _comes_to_rest(self, sighting: Sighting, now: float, has_changed: bool) -> bool:
        hidden = self._points.hidden
        if has_changed or sighting.hand or len(hidden) > _MOST_HIDDEN_AT_REST:
            self._stirred_s = now
        self._changed_s = now if has_changed else self._changed_s
        is_uncovered = hidden < self._hidden_at_rest or hidden.isdisjoint(self._hidden_at_rest)
        if self._hidden_at_rest and is_uncovered and not (sighting.moving and hidden):
            self._rested = False  # Report another rest: what the last one hid is in view.
        is_quiet = now - self._changed_s >= _RESTLESS_S and len(hidden) <= _RESTLESS_HIDDEN
        if self._rested or not (is_quiet or now - self._stirred_s >= _REST_S) or not self._points.is_firm:
            return False
        self._rested, self._hidden_at_rest = True, hidden
        return True

    def _have_left(self, sighting: Sighting) -> bool:
        """Whether any dice have just left the board."""
        left = [dice for dice in self._dice if dice.throw.is_gone(sighting.t, _GONE_S)]
        for dice in left:
            dice.left_t = dice.throw.lifted_t or sighting.t
            self._dice.remove(dice)
        return bool(left)

    def _revise(self, sighting: Sighting, throw: Throw | None) -> bool:
        """Whether the latest dice now read otherwise, have found a partner, or have not left after all."""
        dice, same, self._seen_dice = self._latest, sighting.dice == self._seen_dice, sighting.dice
        if dice is None:
            return False
        if throw and throw.completes is dice.throw and self._blind_t <= dice.t:
            dice.throw = throw
        back = dice.left_t < inf and dice.throw.lifted_t is None and dice.throw.in_view
        if back:
            dice.left_t = inf
            self._dice.append(dice)
        return (bool(throw or not same) and dice.reread()) or back

    def _count_off(self, sighting: Sighting) -> None:
        """Keep the latest count of which vision is sure that at least so many show."""
        if checkers := sighting.checkers:
            for player, chances in enumerate((checkers.off_light, checkers.off_dark)):
                if chances:
                    sure = (n for n in chances if sum(p for more, p in chances.items() if more >= n) >= SURE)
                    self._off[player] = max(sure, default=0)
