"""Which way round the starting position lies."""

from referee.board.counts import PLACES, Board
from referee.board.layout import LAYOUTS, Layout
from referee.follow.observe.moments import Moment

_PLAINLY = 4.5  # The cost of one point that is read with confidence.
NEAR_START = 6  # Places that may differ. Any other layout of the starting position differs in 10 or more.


def best_layout(moment: Moment, board: Board) -> tuple[list[int], Layout]:
    """The layout in which a board fits best, after the places that plainly differ in it."""

    def differing(layout: Layout) -> list[int]:
        view = moment.view(layout)
        return [p for p in PLACES if p not in view.hidden and view.looks[p].costs[board[p]] >= _PLAINLY]

    return min(((differing(layout), layout) for layout in LAYOUTS), key=lambda found: len(found[0]))
