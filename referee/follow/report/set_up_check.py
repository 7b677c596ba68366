"""The starting position: which way round it lies, and what is wrong with it."""

from referee import events as ev
from referee.board.counts import BARS, START
from referee.follow.observe.moments import Moment
from referee.follow.report.writer import MatchWriter
from referee.follow.steps.set_up import NEAR_START, layout_in, plainly_differing
from referee.rules.cube import Player
from referee.rules.position import CHECKERS


class SetUpCheck:
    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer
        self._fault: str | None = None

    def look(self, moment: Moment) -> None:
        """Point out a wrong set-up, once all or all but one of the checkers are down."""
        view = moment.view(layout_in(moment, START).layout)
        places, read = plainly_differing(view, START), view.read
        if len(places) > NEAR_START or sum(map(abs, read)) < 2 * CHECKERS - 1:
            self._fault = None
            return
        parts = "; ".join(self._wrong(place, read[place]) for place in places)
        fault = f"Check the set-up: {parts}." if parts else None
        if fault != self._fault:
            self._writer.add(ev.Noted(fault or "The set-up is right now."))
        self._fault = fault

    def _wrong(self, place: int, read: int) -> str:
        due = START[place]
        owner = Player.DARK if (due or read) < 0 else Player.LIGHT
        where = "bar" if place in BARS else f"{24 - place if owner else place + 1} point"
        has = abs(read) if due * read >= 0 else "the other colour"
        return f"{self._writer.name(owner)}'s {where} has {has} and should have {abs(due) or 'none'}"
