"""The doubling cube and what a game is worth. These need no match record."""

from dataclasses import dataclass
from enum import IntEnum

from referee.rules import checks
from referee.rules.house_rules import TRADITIONAL, HouseRules


class Player(IntEnum):
    """Light is the first player named, and the left column of a match file."""

    LIGHT = 0
    DARK = 1

    @property
    def other(self) -> "Player":
        return _OTHER[self]


_OTHER = (Player.DARK, Player.LIGHT)


class Win(IntEnum):
    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: Player | None = None  # None: in the middle.


@dataclass(frozen=True, slots=True)
class CubeRuling:
    allowed: bool
    sentence: str


@dataclass(frozen=True, slots=True)
class Worth:
    points: int
    sentence: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Stakes:
    """What a game is played for."""

    length: int = 0  # 0 is a money session.
    score: tuple[int, int] = (0, 0)  # Before this game.
    cube: Cube = Cube()
    crawford: bool = False  # This is the Crawford game.
    rules: HouseRules = TRADITIONAL

    def __post_init__(self) -> None:
        object.__setattr__(self, "score", checks.score(self.score))
        if checks.whole("length", self.length) < 0:
            raise ValueError(f"a match cannot be to {self.length} points")
        if checks.flag("crawford", self.crawford) and (not self.length or self.length - 1 not in self.score):
            raise ValueError("a game is the Crawford game only in a match, with a player one point short")

    @property
    def has_cube(self) -> bool:
        """Whether the cube is in use in this game at all."""
        return self.rules.cube and not self.crawford

    def may_double(self, player: Player) -> CubeRuling:
        """Whether the cube is open to a player who is on turn and has not yet rolled."""
        value = self.cube.value
        if not self.rules.cube:
            return CubeRuling(False, "This match is played without the cube.")
        if self.crawford:
            return CubeRuling(False, "This is the Crawford game, which is played without the cube.")
        if self.cube.owner is player.other:
            return CubeRuling(False, f"The opponent owns the cube at {value}, and only its owner may double.")
        if self.length and self.score[player] + value >= self.length:
            return CubeRuling(False, f"The cube is dead: a win at {value} already takes the match.")
        where = "is in the middle" if self.cube.owner is None else "is on this player's side"
        return CubeRuling(True, f"The cube {where}, so it may be turned to {2 * value} before rolling.")

    def worth(self, win: Win) -> Worth:
        """The points for such a win, with the cube as it stands. They are not capped at the match length."""
        value, name = self.cube.value, "single game" if win is Win.SINGLE else win.name.lower()
        times, why = int(win), ""
        if win is Win.BACKGAMMON and not self.rules.triple_win:
            times, why = 2, ": these house rules have no triple win"
        # An automatic double leaves the cube in the middle, and so does not lift the Jacoby rule.
        if (
            times > 1
            and self.rules.jacoby
            and self.rules.cube
            and not self.length
            and self.cube.owner is None
        ):
            times, why = 1, ": under the Jacoby rule gammons count only once a double has been taken"
        points = value * times
        cube = f" with the cube at {value}" if self.has_cube else ""
        return Worth(points, f"A {name}{cube} is worth {points} point{'s' * (points != 1)}{why}.")
