"""Finds which way round a known position lies, and notes what is wrong with the starting position."""

from referee import events as ev
from referee.board.counts import BARS, PLACES, START, Board
from referee.board.orientation import LayoutFit, best_layout
from referee.follow.observe.moments import Moment
from referee.follow.observe.points import PlaceReadings
from referee.follow.report.writer import MatchWriter
from referee.follow.steps.gaps import NEAR_START
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.position import CHECKERS

_PLAINLY = 4.5  # The cost of one point that is read with confidence.


def plainly_differing(view: PlaceReadings, counts: Board) -> list[int]:
    """The places in view that surely do not hold these counts, which are in the view's own order."""
    return [p for p in PLACES if p not in view.hidden and view.readings[p].costs[counts[p]] >= _PLAINLY]


def layout_in(moment: Moment, board: Board) -> LayoutFit:
    """The layout in which the fewest places plainly differ from `board`, and how many do."""
    return best_layout(board, lambda counts: len(plainly_differing(moment.slots, counts)))


class SetUpCheck:
    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer
        self._faults: tuple[Message, ...] = ()

    def look(self, moment: Moment) -> None:
        """Point out a wrong set-up, once all or all but one of the checkers are down."""
        view = moment.view(layout_in(moment, START).layout)
        places, read = plainly_differing(view, START), view.read
        if len(places) > NEAR_START or sum(map(abs, read)) < 2 * CHECKERS - 1:
            self._faults = ()
            return
        faults = tuple(self._wrong(place, read[place]) for place in places)
        if faults != self._faults:
            wrong = Message("set_up.wrong", "Check the set-up: {faults:; }.", faults=faults)
            note = wrong if faults else Message("set_up.right", "The set-up is right now.")
            self._writer.add(ev.Noted(note.text))
        self._faults = faults

    def _wrong(self, place: int, read: int) -> Message:
        due = START[place]
        owner = Player.DARK if (due or read) < 0 else Player.LIGHT
        player, point = self._writer.name(owner), 24 - place if owner else place + 1
        named = Message("set_up.point", "{player}'s {point} point", player=player, point=point)
        return Message(
            "set_up.wrong_count",
            "{place} has {has} and should have {due}",
            place=Message("set_up.bar", "{player}'s bar", player=player) if place in BARS else named,
            has=abs(read) if due * read >= 0 else Message("set_up.other_colour", "the other colour"),
            due=abs(due) or Message("set_up.none", "none"),
        )
