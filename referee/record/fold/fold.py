"""Applies events, one by one, to a match's state. What does not fit is flagged, never refused."""

from referee import events as ev
from referee.messages import message_of
from referee.record.fold.decisions import DecisionFold
from referee.record.games import FlagKind

# By name, so that a subclass can watch the fold at work.
_HANDLERS: dict[type[ev.Event], str] = {
    ev.Seated: "_seated",
    ev.GameStarted: "_game_started",
    ev.PositionSet: "_position_set",
    ev.OpeningTied: "_opening_tied",
    ev.Thrown: "_thrown",
    ev.Rolled: "_rolled",
    ev.Played: "_played",
    ev.Gap: "_gap",
    ev.Replayed: "_replayed",
    ev.LetStand: "_let_stand",
    ev.Doubled: "_doubled",
    ev.Took: "_took",
    ev.Passed: "_passed",
    ev.Beavered: "_beavered",
    ev.Resigned: "_resigned",
    ev.Ended: "_ended",
    ev.SessionEnded: "_session_ended",
    ev.Penalised: "_penalised",
    ev.Forfeited: "_forfeited",
    ev.Overruled: "_overruled",
}


class Fold(DecisionFold):
    def apply(self, event_id: int, event: ev.Event) -> None:
        self._id = event_id
        handler = _HANDLERS.get(type(event))
        if isinstance(event, ev.Decision):
            was_won = self.winner is not None
            if handler:
                getattr(self, handler)(event)
            self._list_decision(event, was_won)
        elif event.stray:
            self._stray(FlagKind.ORDER, message_of(event.stray))
        elif handler:
            if self._stopped:
                self._play_on(event)
            getattr(self, handler)(event)
