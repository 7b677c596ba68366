"""Questions about the cube and the score, in a match's position, a pasted ID or one set up by hand."""

from dataclasses import dataclass, replace

from referee.rules.cube import Cube, CubeRuling, Player, Stakes, Win
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.position import Position, Roll
from referee.rules.situation import Situation


@dataclass(frozen=True, slots=True)
class GameWorth:
    points: tuple[int, int, int]  # For a single game, a gammon and a backgammon.
    sentence: str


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
        return CubeRuling(False, "The game is over.")
    ruling = _stakes(situation, rules).may_double(Player(situation.turn))
    if not ruling.allowed:
        return ruling
    if situation.cube_limit and situation.cube >= situation.cube_limit:
        return CubeRuling(False, f"The cube is at its limit of {situation.cube_limit}.")
    if situation.doubled:
        return CubeRuling(False, "A double has been offered, and the opponent must first take or pass.")
    if situation.roll:
        return CubeRuling(
            False, f"It is too late: a double comes before the roll, and {situation.roll} is rolled."
        )
    if situation.position == Position.start():
        return CubeRuling(False, "There is no doubling before the opening roll.")
    return ruling


def game_worth(situation: Situation, rules: HouseRules = TRADITIONAL) -> GameWorth:
    """What each kind of win scores with the cube as it stands, and which of them the board still allows."""
    stakes, position = _stakes(situation, rules), situation.position
    single, gammon, backgammon = map(stakes.worth, Win)
    points = (single.points, gammon.points, backgammon.points)
    is_void = stakes.cube.value != situation.cube
    void = f"This game has no cube, so the cube at {situation.cube} counts for nothing. " * is_void
    for view in (position, position.swapped()):
        if view.is_won:
            win = Win(view.win_level)
            return GameWorth(points, f"{void}{_WHY[win]} {stakes.worth(win).sentence}")
    saved = [
        name
        for name, side in (("player on roll", position.mover), ("opponent", position.opponent))
        if side[0]
    ]
    if len(saved) == 2:
        return GameWorth(
            points, f"{void}{single.sentence} Both sides have borne off, so there can be no gammon."
        )
    sentences = [single.sentence, gammon.sentence, backgammon.sentence]
    sentences += [f"The {name} has borne off a checker, and can lose only a single game." for name in saved]
    return GameWorth(points, void + " ".join(sentences))


_WHY = {
    Win.SINGLE: "The loser has borne off a checker.",
    Win.GAMMON: "The loser has borne off no checker.",
    Win.BACKGAMMON: "The loser has none off, and a checker on the bar or in the winner's home board.",
}


def _stakes(situation: Situation, rules: HouseRules) -> Stakes:
    """Raises ValueError for a case that contradicts itself. A double in a game with no cube is void."""
    if situation.cube < 1 or situation.cube.bit_count() != 1:
        raise ValueError(f"the cube shows 1, 2, 4, 8 and so on, not {situation.cube}")
    owner = None if situation.cube_owner is None else Player(situation.cube_owner)
    has_cube = rules.cube and not situation.crawford
    return Stakes(
        length=situation.match_length,
        score=situation.score,
        cube=Cube(situation.cube, owner) if has_cube else Cube(),
        crawford=situation.crawford,
        rules=replace(rules, jacoby=rules.jacoby or situation.jacoby),
    )
