"""Why a line of the score sheet is in doubt, in words."""

from referee.messages import Message, joined
from referee.record.games import Game, LoggedThrow, Turn
from referee.record.trust import Doubt, Trust
from web.api.match import DoubtJson

_PRESUMED = Message("doubt.presumed", "This result was not seen, and is presumed.")
_REASONS = {
    Doubt.GAP: Message("doubt.gap", "Turns were missed here."),
    Doubt.UNKNOWN_ROLL: Message("doubt.unknown_roll", "The roll was not seen, and several allow this play."),
    Doubt.ASKED: Message("doubt.asked", "A question about it is open."),
    Doubt.PLACED: Message("doubt.placed", "The moment of this double is a guess."),
    Doubt.UNANSWERED: Message("doubt.unanswered", "A question about it got no answer."),
    Doubt.WORKED_OUT: Message("doubt.worked_out", "It was worked out, not seen."),
    Doubt.WARNED: Message("doubt.warned", "The view was poor."),
    Doubt.MISFIT: Message("doubt.misfit", "It does not follow from the turns before it."),
}


def doubt_json(trust: Trust, entry: Turn | LoggedThrow | Game) -> DoubtJson | None:
    if isinstance(entry, Game):
        return DoubtJson("presumed", _PRESUMED) if entry.number in trust.presumed else None
    if isinstance(entry, LoggedThrow) or (doubt := trust.doubts.get(entry.name)) is None:
        return None
    warned = _warnings_over(trust, entry)
    reasons = [] if warned and doubt is Doubt.WARNED else [_REASONS[doubt]]
    return DoubtJson(doubt.value, joined(*reasons, *warned))


def _warnings_over(trust: Trust, turn: Turn) -> list[Message]:
    times = [t for t in (turn.t, turn.play_t) if t is not None]
    over = (each for each in trust.warnings if times and each.overlaps(times[0], times[-1]))
    return [*dict.fromkeys(warning.message for warning in over)]
