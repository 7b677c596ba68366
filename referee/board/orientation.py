"""Which way round the checkers in view lie, and whether they are the starting position.

Callers bring their own measure of a misfit: some count checkers, and others the places that differ.
"""

from collections.abc import Callable
from typing import NamedTuple

from referee.board.counts import START, Board
from referee.board.layout import LAYOUTS, Layout
from referee.board.slots import SlotCounts, in_slot_order

Misfit = Callable[[SlotCounts], int]  # How far the checkers in view are from these counts.

_TURN_MARGIN = 4  # By how much another layout must fit better than the known one.


class LayoutFit(NamedTuple):
    layout: Layout
    misfit: int


def best_layout(board: Board, misfit: Misfit, known: Layout | None = None) -> LayoutFit:
    """The layout in which `board` fits best. The `known` one is kept unless it is clearly worse."""
    fits = [LayoutFit(layout, misfit(in_slot_order(board, layout))) for layout in LAYOUTS]
    best = min(fits, key=lambda fit: fit.misfit)
    return next(
        (fit for fit in fits if fit.layout == known and fit.misfit < best.misfit + _TURN_MARGIN), best
    )


def is_the_start(misfit: Misfit, within: int) -> bool:
    """Whether the starting position fits, in some layout, with a misfit of at most `within`."""
    return best_layout(START, misfit).misfit <= within
