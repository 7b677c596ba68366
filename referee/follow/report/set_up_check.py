"""Notes what is wrong with the starting position on the board."""

from referee import events as ev
from referee.board.counts import BARS, START
from referee.follow.observe.moments import Moment
from referee.follow.report.writer import MatchWriter
from referee.follow.steps.gaps import NEAR_START
from referee.follow.steps.set_up import layout_in, plainly_differing
from referee.messages import Message
from referee.rules.cube import Player
from referee.rules.position import CHECKERS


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
        return Message(
            "set_up.wrong_count",
            "{place} has {has} and should have {due}",
            place=Message("set_up.bar", "{player}'s bar", player=player)
            if place in BARS
            else Message("set_up.point", "{player}'s {point} point", player=player, point=point),
            has=abs(read) if due * read >= 0 else Message("set_up.other_colour", "the other colour"),
            due=abs(due) or Message("set_up.none", "none"),
        )
