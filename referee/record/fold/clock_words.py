"""What the players do to the clock, in their words."""

from referee import events as ev
from referee.messages import Message


def clock_event_in_words(event: ev.ClockEvent, names: tuple[str, str]) -> Message:
    """As in "Undo ..."."""
    match event:
        case ev.Pressed(player):
            return Message("step.press", "{player}'s press of the clock", player=names[player])
        case ev.ClockStopped():
            return Message("step.pause", "pausing the clock")
        case ev.DelayRestarted():
            return Message("step.delay_restarted", "starting the delay again")
        case ev.DelayForfeited(player):
            return Message("step.delay_forfeited", "{player}'s loss of the delay", player=names[player])
    return Message("step.resume", "resuming the clock")
