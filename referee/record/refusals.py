"""Why an entry or an edit is not taken."""

from referee.messages import InputError
from referee.rules.judge import AmbiguousPlayError, judge
from referee.rules.plays import Play
from referee.rules.position import Position, Roll


class RefusedError(InputError):
    """An entry does not fit the match."""


class NothingToChangeError(RefusedError):
    """The record holds no such thing to change. A silent match may say so, as it is no ruling."""


def require_possible(position: Position, roll: Roll, play: Play) -> None:
    """Refuse a play that is ambiguous or cannot be made. One that is only illegal passes, to be recorded."""
    try:
        ruling = judge(position, roll, play)
    except AmbiguousPlayError as error:
        raise RefusedError(error.message) from None
    if ruling.position is None:
        raise RefusedError(ruling.message)
