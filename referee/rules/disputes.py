"""Questions about the cube and the score, in a match's position, a pasted ID or one set up by hand."""

from dataclasses import dataclass, replace

from referee.messages import InputError, Message, joined
from referee.rules.cube import Cube, CubeRuling, Player, Stakes, Win
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.position import OFF, Position, Roll
from referee.rules.situation import Situation

ALREADY_THROWN = Message(
    "case.already_thrown",
    "It is too late: a double comes before the dice are thrown, even if they must be thrown again.",
)


@dataclass(frozen=True, slots=True)
class GameWorth:
    points: tuple[int, int, int]  # For a single game, a gammon and a backgammon.
    message: Message

    @property
    def sentence(self) -> str:
        return self.message.text


def situation_of(
    position: Position, player: Player, stakes: Stakes, roll: Roll | None = None, *, doubled: bool = False
) -> Situation:
    """A match's position, seen from `player` who is on roll, in the form that IDs and disputes take."""
    money = not stakes.length
    return Situation(
        position,
        int(player),
        roll,
        cube=stakes.cube.value,
        cube_owner=None if stakes.cube.owner is None else int(stakes.cube.owner),
        doubled=doubled,
        score=stakes.score,
        match_length=stakes.length,
        crawford=stakes.crawford,
        jacoby=money and stakes.rules.jacoby,
        beavers=money and stakes.rules.beavers,
    )


def may_double(situation: Situation, rules: HouseRules = TRADITIONAL) -> CubeRuling:
    """Whether the side on roll may double now, and why."""
    if situation.position.is_won or situation.position.swapped().is_won:
        return CubeRuling(False, Message("cube.game_over", "The game is over."))
    stakes = _stakes(situation, rules)
    ruling = stakes.may_double(Player(situation.turn))
    if not ruling.allowed:
        return ruling
    if refusal := _why_not_now(situation):
        return CubeRuling(False, refusal)
    return CubeRuling(True, joined(ruling.message, *_presumptions(stakes)))


def _why_not_now(situation: Situation) -> Message | None:
    """What stops a player to whom the cube is open from doubling at this moment."""
    if situation.cube_limit and situation.cube >= situation.cube_limit:
        return Message("cube.at_limit", "The cube is at its limit of {limit}.", limit=situation.cube_limit)
    if situation.doubled:
        return Message(
            "cube.already_offered", "A double has been offered, and the opponent must first take or pass."
        )
    if situation.roll:
        return Message(
            "cube.already_rolled",
            "It is too late: a double comes before the roll, and {roll} is rolled.",
            roll=str(situation.roll),
        )
    if situation.position == Position.start():
        return Message("cube.before_opening_roll", "There is no doubling before the opening roll.")
    return None


def game_worth(situation: Situation, rules: HouseRules = TRADITIONAL) -> GameWorth:
    """What each kind of win scores with the cube as it stands, and which of them the board still allows."""
    stakes = _stakes(situation, rules)
    single, gammon, backgammon = (stakes.worth(win).points for win in Win)
    sentences = _possible_wins(situation.position, stakes)
    if stakes.cube.value != situation.cube:
        void = Message(
            "cube.counts_for_nothing",
            "This game has no cube, so the cube at {value} counts for nothing.",
            value=situation.cube,
        )
        sentences = [void, *sentences]
    return GameWorth((single, gammon, backgammon), joined(*sentences))


def _possible_wins(position: Position, stakes: Stakes) -> list[Message]:
    for view in (position, position.swapped()):
        if view.is_won:
            win = Win(view.win_level)
            return [_WHY[win], stakes.worth(win).message]
    if position.mover[OFF] and position.opponent[OFF]:
        return [stakes.worth(Win.SINGLE).message, _BOTH_SAVED]
    sentences = [stakes.worth(win).message for win in Win]
    if position.mover[OFF]:
        sentences.append(_MOVER_SAVED)
    if position.opponent[OFF]:
        sentences.append(_OPPONENT_SAVED)
    return sentences


_WHY = {
    Win.SINGLE: Message("worth.why_single", "The loser has borne off a checker."),
    Win.GAMMON: Message("worth.why_gammon", "The loser has borne off no checker."),
    Win.BACKGAMMON: Message(
        "worth.why_backgammon",
        "The loser has none off, and a checker on the bar or in the winner's home board.",
    ),
}
_CRAWFORD_PRESUMED = Message(
    "cube.crawford_presumed", "That holds only if the Crawford game, which has no cube, has been played."
)
_BOTH_SAVED = Message("worth.both_saved", "Both sides have borne off, so there can be no gammon.")
_MOVER_SAVED = Message(
    "worth.mover_saved", "The player on roll has borne off a checker, and can lose only a single game."
)
_OPPONENT_SAVED = Message(
    "worth.opponent_saved", "The opponent has borne off a checker, and can lose only a single game."
)


def _presumptions(stakes: Stakes) -> list[Message]:
    """What must have happened for the stakes to be so, where the players may have meant otherwise."""
    rules, value = stakes.rules, stakes.cube.value
    if stakes.cube.owner is None and value.bit_length() - 1 > rules.automatic_doubles:
        automatic = Message(
            "cube.automatic_presumed",
            "Only automatic doubles leave a cube at {value} in the middle. If it was taken, say who owns it.",
            value=value,
        )
        return [automatic]
    is_one_away = [points == stakes.length - 1 for points in stakes.score]
    return [_CRAWFORD_PRESUMED] if stakes.has_cube and rules.crawford and sum(is_one_away) == 1 else []


def _stakes(situation: Situation, rules: HouseRules) -> Stakes:
    """The situation's stakes, less any double in a game with no cube. Raises InputError if impossible."""
    owner = None if situation.cube_owner is None else Player(situation.cube_owner)
    stakes = Stakes(
        length=situation.match_length,
        score=situation.score,
        cube=Cube(situation.cube, owner),
        crawford=situation.crawford,
        rules=replace(rules, jacoby=rules.jacoby or situation.jacoby),
    )
    if 0 < stakes.length <= max(stakes.score):
        raise InputError(
            Message(
                "stakes.match_over",
                "at {score:-} a match to {length} is over",
                score=stakes.score,
                length=stakes.length,
            )
        )
    if (fault := stakes.cube_fault) and (stakes.has_cube or fault.code == "cube.no_such_value"):
        raise InputError(fault)
    return stakes if stakes.has_cube else replace(stakes, cube=Cube())
