"""Why an entry or an edit is not taken."""

from referee.messages import InputError
from referee.rules.judge import AmbiguousPlayError, judge
from referee.rules.plays import Play
from referee.rules.position import Position, Roll


class RefusedError(InputError):
    """An entry does not fit the match."""


class NothingToChangeError(RefusedError):
    """The record holds no such thing to change. This says nothing of the rules, so a silent match may."""


def require_possible(position: Position, roll: Roll, play: Play) -> None:
    """An illegal play is recorded, as long as the checkers could stand so."""
    try:
        ruling = judge(position, roll, play)
    except AmbiguousPlayError as error:
        raise RefusedError(error.message) from None
    if ruling.position is None:
        raise RefusedError(ruling.message)
