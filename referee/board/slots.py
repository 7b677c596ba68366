"""Counts in the camera's order: the 24 slots, then the light and the dark bar. Dark checkers count negative.

A `Board` is the same 26 counts in Light's order. `slot_order` is the one mapping between the two.
"""

from collections.abc import Iterable
from functools import lru_cache

from referee.board.counts import BARS, Board, board_of
from referee.board.layout import Layout
from referee.rules.cube import Player
from referee.rules.position import BAR, Position
from referee.sighting import Checkers, Counts

SlotCounts = tuple[int, ...]
SlotReading = tuple[int | None, ...]  # None for a place that is hidden.
SlotChances = tuple[Counts | None, ...]  # The chance of each count; None for a place that is hidden.


def slot_chances(checkers: Checkers | None) -> SlotChances:
    """What the camera counted, with the dark bar signed like the slots. With no checkers, all is hidden."""
    if checkers is None:
        return (None,) * 26
    bar_dark = checkers.bar_dark and {-count: chance for count, chance in checkers.bar_dark.items()}
    return (*checkers.slots, checkers.bar_light, bar_dark)


def likeliest_count(chances: Counts) -> int:
    return max(chances, key=chances.__getitem__)


def likeliest_counts(places: Iterable[Counts | None]) -> SlotReading:
    return tuple(likeliest_count(chances) if chances else None for chances in places)


def read(checkers: Checkers | None) -> SlotReading:
    """The likeliest count of each place."""
    return likeliest_counts(slot_chances(checkers))


@lru_cache
def slot_order(layout: Layout) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The slot of each place of a `Board`, and the place of each slot."""
    slots = (*(layout.slot(Player.LIGHT, point) for point in range(1, BAR)), *BARS)
    return slots, tuple(map(slots.index, range(len(slots))))


def in_slot_order(board: Board, layout: Layout) -> SlotCounts:
    _, places = slot_order(layout)
    return tuple([board[place] for place in places])


def slot_counts(position: Position, layout: Layout, player: Player = Player.LIGHT) -> SlotCounts:
    """What the camera would count. `position` is seen from `player`."""
    return in_slot_order(board_of(position, player), layout)
