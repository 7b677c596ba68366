"""What the engine is asked about each turn of a match, and what it answers."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import blake2b

from msgspec import Struct

from referee import Match, Position
from referee.record.games import Game, Turn, TurnKind

MOST_AWAY = 25  # The engine's match table ends here.

Board = tuple[int, ...]  # For the mover: the opponent's bar, the 24 points (theirs below 0), the own bar.


@dataclass(frozen=True)
class EngineQuestion:
    """Everything that an answer depends on, seen from the player on roll."""

    board: Board
    dice: tuple[int, ...] | None  # None for a double.
    after: Board | None  # None where there is no legal play on record.
    opening: bool
    may_double: bool
    cube: int  # 0 where the rules have none.
    owner: str
    away: tuple[int, int]  # 0 and 0 for money.
    crawford: bool
    jacoby: bool
    beavers: bool
    backgammon: int  # What one counts.
    resigned: bool = False  # The game was given up here.

    @cached_property
    def line(self) -> str:
        """Not by msgspec, which spaces it otherwise: stored answers are found by a hash of this text."""
        fields = asdict(self)
        if not self.resigned:
            del fields["resigned"]
        return json.dumps(fields)

    @cached_property
    def key(self) -> str:
        return blake2b(self.line.encode(), digest_size=12).hexdigest()


class PlayAnswer(Struct, frozen=True):
    best: Board
    loss: float
    spread: float  # From the best play to the tenth, or the last.


class CubeAnswer(Struct, frozen=True, rename={"no_double": "none", "passed": "pass", "taken": "take"}):
    """The doubler's equities."""

    no_double: float
    taken: float
    passed: float


class ResignationAnswer(Struct, frozen=True):
    """The equities of the player on roll."""

    played_on: float
    wins: list[float]  # With 1, 2 and 3 times the cube.
    losses: list[float]


class EngineAnswer(Struct, omit_defaults=True):
    game: float  # The chance of winning it before the roll, if it were played to the end.
    match: float | None = None  # None for money.
    luck: float = 0.0
    cube: CubeAnswer | None = None
    play: PlayAnswer | None = None
    resignation: ResignationAnswer | None = None


def engine_board(position: Position) -> Board:
    mover, opponent = position.mover, position.opponent
    return (opponent[25], *(mover[point] - opponent[25 - point] for point in range(1, 25)), mover[25])


def counted_games(match: Match) -> list[Game]:
    """All but those that were played after the match was won."""
    return [game for game in match.games if game.counts]


def counted_turns(match: Match) -> list[Turn]:
    return [turn for game in counted_games(match) for turn in game.counted_turns]


def asked(match: Match) -> Iterator[tuple[Game, int, EngineQuestion]]:
    """Each roll and double that can be rated: its game, its number there as `check` counts, its question."""
    for game in counted_games(match):
        for number, turn in enumerate(game.counted_turns, 1):
            if question := question_about(turn, opening=number == 1):
                yield game, number, question


def question_about(turn: Turn, opening: bool = False, resigned: bool = False) -> EngineQuestion | None:
    """None where there is nothing to rate."""
    stakes, player, rules = turn.stakes, turn.player, turn.stakes.rules
    away = (stakes.length - stakes.score[player], stakes.length - stakes.score[player.other])
    may_double = stakes.may_double(player).allowed and not opening
    is_over = turn.before.is_won or turn.before.swapped().is_won or (stakes.length and min(away) <= 0)
    if is_over or not (turn.roll or resigned or (turn.kind is TurnKind.DOUBLE and may_double)):
        return None
    is_played = turn.roll and turn.play_id is not None and not (turn.illegal or turn.misfit)
    owner = stakes.cube.owner
    return EngineQuestion(
        board=engine_board(turn.before),
        dice=turn.roll.dice[:2] if turn.roll else None,
        after=engine_board(turn.after) if is_played else None,
        opening=opening,
        may_double=may_double,
        cube=stakes.cube.value if rules.cube else 0,
        owner="centered" if owner is None else "player" if owner is player else "opponent",
        away=away if stakes.length and max(away) <= MOST_AWAY else (0, 0),
        crawford=stakes.crawford and max(away) <= MOST_AWAY,
        jacoby=rules.jacoby and not stakes.length,
        beavers=rules.beavers and not stakes.length,
        backgammon=3 if rules.triple_win else 2,
        resigned=resigned,
    )
