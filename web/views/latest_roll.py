"""The roll that lies on the board, and what else it may have been."""

from referee.events import Mode
from referee.record.games import LoggedThrow, Turn
from referee.record.likeliest import likeliest_rolls
from referee.record.match import Match
from referee.rules.position import Roll
from web.api.table import OtherRollsJson
from web.views.score import has_just_ended


def latest_roll(match: Match) -> Turn | LoggedThrow | None:
    """The last roll, until a checker is moved for it. With rolls only, the last throw of two dice."""
    if match.is_over:
        return None
    if match.settings.mode is Mode.ROLLS_ONLY:
        throw = match.throws[-1] if match.throws and not has_just_ended(match) else None
        return throw if throw and len(throw.event.values) == 2 else None
    turn = match.game.turns[-1] if match.game and match.game.turns else None
    return turn if turn and turn.roll and turn.after == turn.before else None


def other_rolls_json(match: Match) -> OtherRollsJson | None:
    entry = latest_roll(match)
    if isinstance(entry, LoggedThrow):
        rolls = likeliest_rolls(Roll(*entry.event.values))
    elif entry and (roll := entry.known_roll) and entry.play_id is None:
        is_opening = len(match.games[-1].turns) == 1 and not match.settings.rules.opening_rethrow
        rolls = likeliest_rolls(roll, may_be_double=not is_opening)
    else:
        return None
    return OtherRollsJson(entry.name, [(roll.a, roll.b) for roll in rolls])
