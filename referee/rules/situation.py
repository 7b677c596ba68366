"""A position with its turn, dice, cube and score."""

from dataclasses import dataclass

from referee.rules.position import Position, Roll


@dataclass(frozen=True, slots=True)
class Situation:
    """A position with everything else that a ruling can depend on."""

    position: Position  # Seen from the side on roll.
    turn: int = 1  # The side on roll.
    roll: Roll | None = None  # None before the dice are thrown.
    cube: int = 1
    cube_owner: int | None = None  # None in the middle.
    doubled: bool = False  # The side on roll has doubled and waits for the answer; `cube` is not yet turned.
    score: tuple[int, int] = (0, 0)
    match_length: int = 0  # 0 for money play.
    crawford: bool = False  # This is the Crawford game.
    jacoby: bool = False
    beavers: bool = False
    cube_limit: int | None = None  # The most that the cube may show, where an ID says so.
