"""Finds the layout of a known position in a moment, by the places that plainly differ from it."""

from collections.abc import Sequence

from referee.board.counts import PLACES, Board
from referee.board.orientation import LayoutFit, best_layout
from referee.follow.observe.moments import Moment
from referee.follow.observe.points import PlaceReadings

_PLAINLY = 4.5  # The cost of one point that is read with confidence.


def plainly_differing(view: PlaceReadings, counts: Sequence[int]) -> list[int]:
    """The places in view that surely do not hold these counts, which are in the view's own order."""
    return [p for p in PLACES if p not in view.hidden and view.readings[p].costs[counts[p]] >= _PLAINLY]


def layout_in(moment: Moment, board: Board) -> LayoutFit:
    """The layout in which the fewest places plainly differ from `board`, and how many do."""
    return best_layout(board, lambda counts: len(plainly_differing(moment.slots, counts)))
