"""The position inside a .mat file's `Illegal play (...)`, in Snowie's text form.

It is 40 fields, each ending in a semicolon, seen from the player who rolls next: match length, Jacoby, two
unused, 1 if that player is the left column, both names, Crawford, both scores, the cube, its owner
(1, 0 or -1), the other's bar, 24 points (the other's checkers negative), the own bar, and the next dice.
"""

from referee.messages import InputError, Message
from referee.rules.cube import Player, Stakes
from referee.rules.position import BAR, Position

_FIELDS = 40
_LEFT_TO_ROLL = 4
_BOARD = slice(-28, -2)  # From the end, in case a name holds a semicolon.


def read_snowie(text: str, column: Player) -> Position:
    """The position as the player in `column` sees it. Raises InputError."""
    fields = text.strip().removesuffix(";").split(";")
    if len(fields) < _FIELDS or not all(
        field.strip().removeprefix("-").isdecimal() for field in fields[_BOARD]
    ):
        raise InputError(
            Message("match_file.position_incomplete", "the illegal play's position is incomplete")
        )
    board = [int(field) for field in fields[_BOARD]]
    own = {point: board[point] for point in range(1, BAR) if board[point] > 0}
    other = {BAR - point: -board[point] for point in range(1, BAR) if board[point] < 0}
    position = Position.of({**own, BAR: abs(board[BAR])}, {**other, BAR: abs(board[0])})
    to_roll = Player.LIGHT if fields[_LEFT_TO_ROLL].strip() == "1" else Player.DARK
    return position if to_roll is column else position.swapped()


def write_snowie(position: Position, to_roll: Player, stakes: Stakes, names: tuple[str, str]) -> str:
    """The text of `position`, which is seen from the player to roll."""
    own, other, owner = position.mover, position.opponent, stakes.cube.owner
    fields = (
        *(stakes.length, int(stakes.rules.jacoby and not stakes.length), 1, 0, int(to_roll is Player.LIGHT)),
        *(names[to_roll], names[to_roll.other], int(stakes.crawford)),
        *(stakes.score[to_roll], stakes.score[to_roll.other]),
        *(stakes.cube.value, 0 if owner is None else 1 if owner is to_roll else -1),
        *(-other[BAR], *(own[point] - other[BAR - point] for point in range(1, BAR)), own[BAR]),
        *(0, 0),
    )
    return "".join(f"{field};" for field in fields)
