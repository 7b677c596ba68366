"""Keeps the count of each point and the bar, and makes it again where it is in view and has changed."""

import numpy as np

from referee.sighting import Checkers, Counts, Xy
from vision import nets
from vision.board.checker_candidates import CheckerCandidates
from vision.checkers.changes import StripChanges
from vision.checkers.counter import CounterReading
from vision.checkers.detect import BAR, SpottedCheckers
from vision.checkers.places import Places
from vision.checkers.pooling import bar_chances, point_chances
from vision.checkers.sets import CheckerSets, are_dazzled, top_colours
from vision.geometry import BoardView, mapped
from vision.nets import HOW_MANY, IS_LIGHT, STRIPS, Array

_NEGLIGIBLE = 1e-3
_CHANGED, _CHANGED_AT_REST = 0.3, 0.2  # Of a strip: with a hand about, and with none.
_PLAIN = 0.95  # A less sure count that was made with a hand about is made again once the hand has gone.
_COUNTED = 0.95  # The chance that a peak in a counted column is a checker.
_PLACE_OF_STRIP = np.minimum(np.arange(STRIPS), BAR)


def _counts(chances: dict[int, float]) -> Counts:
    return {count: chance for count, chance in chances.items() if chance > _NEGLIGIBLE}


def _signed(how_many: Array, light: float) -> Counts:
    """Returns the chance of each count, positive for light checkers and negative for dark."""
    signed = {0: float(how_many[0])}
    for count, chance in enumerate(how_many[1:].tolist(), 1):
        signed[count], signed[-count] = chance * light, chance * (1 - light)
    return _counts(signed)


class CheckerCount:
    """The count of each place as it was when last in view. Masks are of the 24 slots and then the bar."""

    def __init__(self, view: BoardView, sets: CheckerSets) -> None:
        self._view, self._sets = view, sets
        self._reading, self._changes = CounterReading(view), StripChanges(view)
        self._provisional = np.zeros(BAR + 1, bool)
        self._counted_reaches = np.full(BAR, -0.5)
        self.checkers = Checkers(({0: 1.0},) * BAR, {0: 1.0}, {0: 1.0})
        self.places = Places(view)
        self.is_dazzled = False  # A dark checker is all but washed out.

    def see(self, canvas: Array, maps: Array) -> None:
        """Takes in the board as it is now, without counting."""
        self._spotted = SpottedCheckers.on(self._view, maps)
        self._changes.see(canvas, maps)

    def _read(self, canvas: Array, gain: float, wanted: Array) -> None:
        spotted = self._spotted
        self._reading.divide_the_bar(spotted.centres[(spotted.files == BAR) & spotted.are_plain, 1])
        self._reading.read(canvas, gain, np.flatnonzero(wanted[_PLACE_OF_STRIP]))

    @property
    def reaches(self) -> Array:
        """From each slot's base to its last checker, in board units."""
        return np.where(self._changes.sizes[:BAR] > _CHANGED, self._spotted.reaches, self._counted_reaches)

    @property
    def candidates(self) -> CheckerCandidates:
        """Whatever may be a checker. A peak that no column reaches is more likely an ornament."""
        spotted = self._spotted
        return CheckerCandidates(
            spotted.feet, np.where(spotted.within(self.reaches), _COUNTED, spotted.heat**2)
        )

    def stale(self, hidden: Array, at_rest: bool) -> Array:
        """Returns which places are in view and need counting."""
        sizes = np.append(self._changes.sizes[:BAR], self._changes.sizes[BAR:].max())
        stale: Array = (
            (sizes > _CHANGED_AT_REST) | self._provisional if at_rest else sizes > _CHANGED
        ) & ~hidden
        return stale

    def count_all(self, canvas: Array, gain: float, hidden: Array, at_rest: bool, thorough: bool) -> None:
        """Counts the whole board, and learns the sets' colours from what is in view."""
        self._read(canvas, gain, every := np.ones(BAR + 1, bool))
        if thorough:
            self._reading.ask_the_wide_counter(canvas, gain)
        self._take(canvas, every, hidden, at_rest)

    def count(self, canvas: Array, gain: float, wanted: Array, hidden: Array, at_rest: bool) -> None:
        """Counts the `wanted` places. The rest keep their counts, unless those are provisional.

        The counter compares the places, so one place's new token can settle another's doubt.
        """
        self._read(canvas, gain, wanted)
        self._take(canvas, wanted | (self._provisional & ~hidden), hidden, at_rest)

    def _take(self, canvas: Array, wanted: Array, hidden: Array, at_rest: bool) -> None:
        """Turns the counter's answers for the `wanted` places into counts."""
        spotted, points, is_whole = self._spotted, self._reading.points, bool(wanted.all())
        how_many, tops = nets.softmax(points[:, HOW_MANY]), top_colours(canvas, spotted.centres)
        for slot in (slots_wanted := np.flatnonzero(wanted[:BAR]).tolist()):
            how_many[slot] = point_chances(how_many[slot], spotted.heat_on(slot))
        columns = [spotted.on_slot(slot, count) for slot, count in enumerate(how_many.argmax(1).tolist())]
        in_view = [(index, slot) for slot in np.flatnonzero(~hidden[:BAR]) for index in columns[slot][0]]
        indexes, slots = np.array(in_view, int).reshape(-1, 2).T
        light = self._sets.weighed(points[:, IS_LIGHT], tops[indexes], slots, learn=is_whole)
        if is_whole:
            self.is_dazzled = are_dazzled(tops[indexes[light[slots] < 0]])
        counts = [*self.checkers.slots, self.checkers.bar_light, self.checkers.bar_dark]
        places = list(self.places.checkers_px)
        for slot in slots_wanted:
            counts[slot] = _signed(how_many[slot], nets.chance(float(light[slot])))
            own, self._counted_reaches[slot] = columns[slot]
            places[slot] = self._pixels(own)
        if wanted[BAR]:
            counts[BAR:], places[BAR:] = self._bar(tops)
        self.checkers = Checkers(tuple(counts[:BAR]), *counts[BAR:])
        sureness = [max(each.values()) if each else 0.0 for each in counts]
        is_doubtful = np.append(sureness[:BAR], min(sureness[BAR:])) < _PLAIN
        self._provisional[wanted] = is_doubtful[wanted] & (not at_rest)
        self._changes.mark_counted(np.flatnonzero(wanted[_PLACE_OF_STRIP]), self._counted_reaches)
        self.places = Places(self._view, places, self._loose(tops))

    def _pixels(self, indexes: Array) -> list[Xy]:
        pixels = mapped(self._view.canvas_to_px, self._spotted.centres[indexes])
        return [(x, y) for x, y in pixels.round(1).tolist()]

    def _bar(self, tops: Array) -> tuple[list[Counts], list[list[Xy]]]:
        """Returns the counts of the light and the dark bar, and where their checkers stand."""
        spotted, chances = self._spotted, nets.softmax(self._reading.bar)
        own = np.flatnonzero(spotted.files == BAR)
        lightness = self._sets.lightness(tops[own])
        pooled = bar_chances(
            chances[::-1] if self._sets.are_swapped else chances, spotted.heat[own], lightness
        )
        counts = [_counts(dict(enumerate(each.tolist()))) for each in pooled]
        light, dark = (max(each, key=each.__getitem__) for each in counts)
        own = own[: light + dark][np.argsort(-lightness[: light + dark])]
        sets = own[:light], own[light:]
        outward = (each[np.abs(spotted.feet[each, 1] - self._view.depth / 2).argsort()] for each in sets)
        return counts, [self._pixels(each) for each in outward]

    def _loose(self, tops: Array) -> tuple[list[Xy], list[Xy]]:
        """Returns where the light and the dark checkers are that stand on no point."""
        spotted = self._spotted
        on_felt = (spotted.files >= 0) & (spotted.files < BAR)
        loose = np.flatnonzero(on_felt & spotted.are_plain & ~spotted.within(self.reaches))
        if not len(loose):
            return [], []
        light, dark = self._sets.members(tops[loose])  # The spotter takes medallions for checkers too.
        return self._pixels(loose[light]), self._pixels(loose[dark])
