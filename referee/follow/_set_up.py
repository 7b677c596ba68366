"""The starting position: which way round it lies, and what is wrong with it."""

from referee.follow._board import BARS, PLACES, START, Board
from referee.follow._observer import Moment
from referee.follow._sheet import Sheet
from referee.follow.layout import LAYOUTS, Layout
from referee.record import events as ev
from referee.rules.cube import Player
from referee.rules.position import CHECKERS

_PLAINLY = 4.5  # The cost of one point that is read with confidence.
NEAR_START = 6  # Places that may differ. Any other layout of the starting position differs in 10 or more.


def best_layout(moment: Moment, board: Board) -> tuple[list[int], Layout]:
    """The layout in which a board fits best, after the places that plainly differ in it."""

    def differing(layout: Layout) -> list[int]:
        view = moment.view(layout)
        return [p for p in PLACES if p not in view.hidden and view.looks[p].costs[board[p]] >= _PLAINLY]

    return min(((differing(layout), layout) for layout in LAYOUTS), key=lambda found: len(found[0]))


class SetUpCheck:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._fault: str | None = None

    def look(self, moment: Moment) -> None:
        """Point out a wrong set-up, once all or all but one of the checkers are down."""
        places, layout = best_layout(moment, START)
        read = moment.view(layout).read
        if len(places) > NEAR_START or sum(map(abs, read)) < 2 * CHECKERS - 1:
            self._fault = None
            return
        parts = "; ".join(self._wrong(place, read[place]) for place in places)
        fault = f"Check the set-up: {parts}." if parts else None
        if fault != self._fault:
            self._sheet.add(ev.Noted(fault or "The set-up is right now."))
        self._fault = fault

    def _wrong(self, place: int, read: int) -> str:
        due = START[place]
        owner = Player.DARK if (due or read) < 0 else Player.LIGHT
        where = "bar" if place in BARS else f"{24 - place if owner else place + 1} point"
        has = abs(read) if due * read >= 0 else "the other colour"
        return f"{self._sheet.name(owner)}'s {where} has {has} and should have {abs(due) or 'none'}"
