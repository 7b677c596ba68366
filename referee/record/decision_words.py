"""The director's decisions in words."""

from referee import events as ev
from referee.messages import Message, joined, message_of
from referee.record.games import LoggedDecision
from referee.record.words import Names
from referee.rules.time_control import time_text

# What each is called in JSON, CSV and .mat files.
KINDS: dict[type[ev.Decision], str] = {
    ev.Penalised: "penalty",
    ev.Forfeited: "forfeit",
    ev.Cautioned: "warn",
    ev.BreakGiven: "break",
    ev.TimeAdded: "add_time",
    ev.ClockImposed: "impose_clock",
    ev.Remarked: "note",
    ev.Overruled: "overrule",
    ev.Attended: "attend",
}


def decision_in_words(decision: LoggedDecision, names: Names) -> Message:
    """What was decided, as one or two sentences."""
    event = decision.event
    what = _what(event, names)
    if not decision.counts:
        return joined(what, Message("decision.uncounted", "The match was already won, so it does not count."))
    if decision.wins and isinstance(event, ev.Penalised):
        won = Message("decision.wins", "That gives {player} the match.", player=names[event.player.other])
        return joined(what, won)
    return what


def decision_in_full(decision: LoggedDecision, names: Names) -> Message:
    """The same, with who decided it and why."""
    what, event = decision_in_words(decision, names), decision.event
    if event.by and event.note:
        return Message("decision.by_why", "{what} {by}: “{note}”", what=what, by=event.by, note=event.note)
    if event.note:
        return Message("decision.why", "{what} The director: “{note}”", what=what, note=event.note)
    return Message("decision.by", "{what} Decided by {by}.", what=what, by=event.by) if event.by else what


def _what(event: ev.Decision, names: Names) -> Message:
    match event:
        case ev.Penalised(player, points):
            return Message.counted(
                "decision.penalty",
                "Penalty against {player}: {count} point to {opponent}.",
                "Penalty against {player}: {count} points to {opponent}.",
                count=points,
                player=names[player],
                opponent=names[player.other],
            )
        case ev.Forfeited(player, on_time=True):
            return Message("decision.time", "{player} loses the match on time.", player=names[player])
        case ev.Forfeited(player):
            return Message("decision.forfeit", "{player} forfeits the match.", player=names[player])
        case ev.Cautioned(player):
            return Message("decision.warning", "Warning for {player}.", player=names[player])
        case ev.BreakGiven(player, minutes) if player is not None:
            return Message.counted(
                "decision.own_break",
                "{player} takes a break of {count} minute.",
                "{player} takes a break of {count} minutes.",
                count=minutes,
                player=names[player],
            )
        case ev.BreakGiven(minutes=minutes):
            return Message.counted(
                "decision.break", "Break of {count} minute.", "Break of {count} minutes.", count=minutes
            )
        case ev.TimeAdded(player, seconds):
            time = time_text(seconds)
            return Message(
                "decision.time_added", "{time} is added to {player}'s time.", time=time, player=names[player]
            )
        case ev.ClockImposed(control):
            return Message(
                "decision.clock_imposed",
                "From here the match has a clock: {reserve} each, with a delay of {delay}.",
                reserve=time_text(control.reserve_s or 0),
                delay=time_text(control.delay_s),
            )
        case ev.Overruled(about=about):
            return Message("decision.overruled", "The call on {about} is overruled.", about=message_of(about))
        case ev.Attended():
            return Message("decision.attended", "The director came to the table.")
    return Message("decision.note", "Note.")
