"""Where the checkers stand, and the dice.

Each side numbers the points from its own home: 1-6 are its home board, 24 is the furthest point,
25 is the bar and 0 is borne off. One side's point `p` is the other side's point `25 - p`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.messages import InputError, Message

OFF = 0
BAR = 25
CHECKERS = 15
STARTING_POINTS = {24: 2, 13: 5, 8: 3, 6: 5}  # Each side's checkers, by that side's own point numbers.


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The checkers, seen from the side on roll. Each tuple holds 26 counts, from off to the bar.

    The constructor checks nothing; `Position.of` does.
    """

    mover: tuple[int, ...]
    opponent: tuple[int, ...]

    @classmethod
    def start(cls) -> "Position":
        return cls.of(STARTING_POINTS, STARTING_POINTS)

    @classmethod
    def of(cls, mover: Mapping[int, int], opponent: Mapping[int, int]) -> "Position":
        """Build a position from `{point: checkers}` for each side; the rest of the 15 are borne off.

        Raises InputError for one that cannot stand on a board.
        """
        position = cls(_side(mover), _side(opponent))
        for point in range(1, BAR):
            if position.mover[point] and position.opponent[BAR - point]:
                raise InputError(
                    Message(
                        "position.shared_point",
                        "both sides have checkers on the mover's {point} point",
                        point=point,
                    )
                )
        return position

    def swapped(self) -> "Position":
        """The same board with the other side on roll."""
        return Position(self.opponent, self.mover)

    @property
    def pips(self) -> tuple[int, int]:
        """The mover's pip count, then the opponent's."""
        return _pips(self.mover), _pips(self.opponent)

    @property
    def has_contact(self) -> bool:
        """Whether the two sides have yet to pass each other."""
        return rearmost(self.mover) + rearmost(self.opponent) > BAR

    @property
    def is_closed_out(self) -> bool:
        """Whether the mover is on the bar against six made points, and so need not roll."""
        return self.mover[BAR] > 0 and min(self.opponent[1:7]) >= 2

    @property
    def is_won(self) -> bool:
        """Whether the mover has borne off every checker."""
        return not any(self.mover[1:])

    @property
    def win_level(self) -> int:
        """What a win by the mover counts as the opponent stands: 1 single, 2 gammon, 3 backgammon."""
        if self.opponent[OFF]:
            return 1
        return 3 if rearmost(self.opponent) >= 19 else 2

    def __repr__(self) -> str:
        mover, opponent = (
            {point: side[point] for point in range(BAR, OFF, -1) if side[point]}
            for side in (self.mover, self.opponent)
        )
        return f"Position.of({mover}, {opponent})"


@dataclass(frozen=True, slots=True, eq=False)
class Roll:
    """Two dice. They keep the order given, but 3-1 equals 1-3."""

    a: int
    b: int

    def __post_init__(self) -> None:
        if not (1 <= self.a <= 6 and 1 <= self.b <= 6):
            raise InputError(
                Message("roll.out_of_range", "dice show 1 to 6, not {a}-{b}", a=self.a, b=self.b)
            )

    @property
    def is_double(self) -> bool:
        return self.a == self.b

    @property
    def dice(self) -> tuple[int, ...]:
        """The numbers to play, highest first: four of them for a double."""
        return (self.a,) * 4 if self.is_double else (max(self.a, self.b), min(self.a, self.b))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Roll) and hash(self) == hash(other)

    def __hash__(self) -> int:
        return 1 << self.a | 1 << self.b  # One bit for each number, in either order.

    def __str__(self) -> str:
        return f"{self.dice[0]}-{self.dice[1]}"


def rearmost(side: tuple[int, ...] | list[int]) -> int:
    """The point of a side's last checker; 0 once all are off."""
    point = BAR
    while point and not side[point]:
        point -= 1
    return point


def _pips(side: tuple[int, ...]) -> int:
    return sum(point * count for point, count in enumerate(side))


def _side(counts: Mapping[int, int]) -> tuple[int, ...]:
    for point, count in counts.items():
        if not OFF <= point <= BAR or count < 0:
            raise InputError(
                Message(
                    "position.no_such_point",
                    "cannot put {count} checkers on point {point}: points run from 1 to 25 (bar)",
                    count=count,
                    point=point,
                )
            )
    in_play = [counts.get(point, 0) for point in range(1, BAR + 1)]
    if sum(in_play) > CHECKERS:
        raise InputError(
            Message(
                "position.too_many_checkers",
                "a side has {count} checkers in play; the most is {most}",
                count=sum(in_play),
                most=CHECKERS,
            )
        )
    return (CHECKERS - sum(in_play), *in_play)
