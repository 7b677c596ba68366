"""The doubling cube and what a game is worth. These need no match record."""

from dataclasses import dataclass, replace
from enum import IntEnum

from referee.messages import InputError, Message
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


_WIN_NAMES = {
    Win.SINGLE: Message("worth.single", "A single game"),
    Win.GAMMON: Message("worth.gammon", "A gammon"),
    Win.BACKGAMMON: Message("worth.backgammon", "A backgammon"),
}
_NO_TRIPLE_WIN = Message("worth.no_triple_win", "these house rules have no triple win")
_JACOBY = Message("worth.jacoby", "under the Jacoby rule gammons count only once a double has been taken")


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: Player | None = None  # None: in the middle.


@dataclass(frozen=True, slots=True)
class CubeRuling:
    allowed: bool
    message: Message

    @property
    def sentence(self) -> str:
        return self.message.text


@dataclass(frozen=True, slots=True)
class Worth:
    points: int
    message: Message

    @property
    def sentence(self) -> str:
        return self.message.text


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
            raise InputError(
                Message("stakes.negative_length", "a match cannot be to {length} points", length=self.length)
            )
        if checks.flag("crawford", self.crawford) and (not self.length or self.length - 1 not in self.score):
            raise InputError(
                Message(
                    "stakes.not_crawford",
                    "a game is the Crawford game only in a match, with a player one point short",
                )
            )

    @property
    def has_cube(self) -> bool:
        """Whether the cube is in use in this game at all."""
        return self.rules.cube and not self.crawford

    @property
    def cube_fault(self) -> Message | None:
        """Why no game can have the cube so. For money, automatic doubles raise it in the middle."""
        value, owner = self.cube.value, self.cube.owner
        if value < 1 or value.bit_count() != 1:
            return Message(
                "cube.no_such_value", "the cube shows 1, 2, 4, 8 and so on, not {value}", value=value
            )
        if value == 1 and owner is not None:
            return Message(
                "cube.owned_at_one", "a cube at 1 is in the middle: nobody owns it until a double is taken"
            )
        if value > 1 and owner is None and self.length:
            return Message(
                "cube.unowned",
                "in a match, a cube at {value} belongs to the player who took it: say who owns it",
                value=value,
            )
        return None

    def may_double(self, player: Player) -> CubeRuling:
        """Whether the cube is open to a player who is on turn and has not yet rolled."""
        if refusal := self._why_no_double(player):
            return CubeRuling(False, refusal)
        doubled = 2 * self.cube.value
        if self.cube.owner is None:
            why = Message(
                "cube.in_the_middle",
                "The cube is in the middle, so it may be turned to {value} before rolling.",
                value=doubled,
            )
        else:
            why = Message(
                "cube.on_own_side",
                "The cube is on this player's side, so it may be turned to {value} before rolling.",
                value=doubled,
            )
        return CubeRuling(True, why)

    def _why_no_double(self, player: Player) -> Message | None:
        value = self.cube.value
        if not self.rules.cube:
            return Message("cube.not_in_use", "This match is played without the cube.")
        if self.crawford:
            return Message(
                "cube.crawford_game", "This is the Crawford game, which is played without the cube."
            )
        if self.cube.owner is player.other:
            return Message(
                "cube.opponent_owns",
                "The opponent owns the cube at {value}, and only its owner may double.",
                value=value,
            )
        if self.length and self.score[player] + value >= self.length:
            return Message(
                "cube.dead", "The cube is dead: a win at {value} already takes the match.", value=value
            )
        return None

    def worth(self, win: Win) -> Worth:
        """The points for such a win, with the cube as it stands. They are not capped at the match length."""
        times, why = int(win), None
        if win is Win.BACKGAMMON and not self.rules.triple_win:
            times, why = 2, _NO_TRIPLE_WIN
        # An automatic double leaves the cube in the middle, and so does not lift the Jacoby rule.
        if (
            times > 1
            and self.rules.jacoby
            and self.rules.cube
            and not self.length
            and self.cube.owner is None
        ):
            times, why = 1, _JACOBY
        points = self.cube.value * times
        return Worth(points, self._worth_message(win, points, why))

    def cube_for(self, points: int, owner: Player) -> Cube:
        """The cube as it stands if some win then gives these points, or else the lowest that allows them."""
        others = (Cube(2**power, owner if power else None) for power in range(points.bit_length()))
        for cube in (self.cube, *others) if self.has_cube else ():
            if any(replace(self, cube=cube).worth(win).points == points for win in Win):
                return cube
        return self.cube

    def _worth_message(self, win: Win, points: int, why: Message | None) -> Message:
        name = _WIN_NAMES[win]
        if self.has_cube:
            name = Message("worth.with_cube", "{win} with the cube at {cube}", win=name, cube=self.cube.value)
        if why:
            return Message.counted(
                "worth.reduced",
                "{win} is worth {count} point: {why}.",
                "{win} is worth {count} points: {why}.",
                count=points,
                win=name,
                why=why,
            )
        return Message.counted(
            "worth.points",
            "{win} is worth {count} point.",
            "{win} is worth {count} points.",
            count=points,
            win=name,
        )
