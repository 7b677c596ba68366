"""A match file as parsed, whatever its format, with the limits on one and the errors in reading it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from referee import events as ev
from referee.messages import InputError, Message
from referee.rules.cube import Player
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.notation import quoted

MAX_TURNS = 20_000
MAX_GAME_TURNS = 1_000  # People seldom take 150.
MAX_ILLEGAL_PLAYS = 1_000  # Each costs a search of every legal play.
MAX_GAMES = 2_000
MAX_CUBE = 2**15  # The most that a GNU Backgammon ID can hold.


class MatchFileError(InputError):
    """A match file that cannot be read. The message is one line, and names the line at fault."""


@dataclass(frozen=True, slots=True)
class UnknownTurn:
    """A turn whose dice the file does not give."""

    player: Player
    is_blank: bool  # No die and no move: there may have been no turn at all.


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing a player did. A roll's `outcome` is None where the file does not say what was played."""

    line: int
    event: ev.Event | UnknownTurn
    outcome: ev.Played | None = None
    cube_value: int | None = None  # What a double claims to offer.
    called_illegal: bool = False  # The file says that the play was illegal, and does not give it.
    is_unplayed: bool = False  # The record had this roll with no play, and went on from the same board.
    is_restated: bool = False  # A set-up that only tells other programs where the play before it ended.


Place = tuple[int, int]  # A game and an entry in it, each counted from 1.


@dataclass(frozen=True, slots=True)
class Mark:
    """A tag in which Tableside has written a doubt, or that one was settled."""

    tag: str
    place: Place | None
    text: str


@dataclass(frozen=True, slots=True)
class PlacedDecision:
    """A decision that came in this game, or before it, when so many entries had begun."""

    game: int
    entry: int
    event: ev.Decision
    wins: bool  # It ended the match.


@dataclass(frozen=True, slots=True)
class Claim:
    """A game's result as the file states it. `winner` is None where the layout does not tell."""

    line: int
    winner: Player | None
    points: int
    takes_match: bool = False
    beside_bear_off: bool = False  # Some writers then use the free column, whoever won.


@dataclass(slots=True)
class ParsedGame:
    line: int
    number: int  # As the file gives it; only a jump matters.
    score: tuple[int, int]
    post_crawford: bool | None = None  # None if not stated.
    cube: int = 1  # At the start, after automatic doubles.
    entries: list[Entry] = field(default_factory=list)
    claim: Claim | None = None
    penalties: tuple[int, int] = (0, 0)  # Points given since the game before. `score` is without them.


@dataclass(slots=True)
class ParsedMatchFile:
    length: int = 0
    names: tuple[str, str] = ("", "")
    tags: dict[str, str] = field(default_factory=dict)
    rules: HouseRules = TRADITIONAL
    jacoby_stated: bool = False
    games: list[ParsedGame] = field(default_factory=list)
    turns: int = 0
    marks: list[Mark] = field(default_factory=list)
    decisions: list[PlacedDecision] = field(default_factory=list)
    silent: bool = False

    def enter(self, entry: Entry) -> None:
        entries = self.games[-1].entries
        self.turns += 1
        if self.turns > MAX_TURNS:
            raise too_many_turns(entry.line)
        if len(entries) >= MAX_GAME_TURNS:
            raise over_limit(
                entry.line, Message("limit.game_turns", "{most:,} turns in one game", most=MAX_GAME_TURNS)
            )
        entries.append(entry)

    def begin_game(self, game: ParsedGame) -> None:
        if len(self.games) >= MAX_GAMES:
            raise too_many_games(game.line)
        self.games.append(game)


def line_error(line: int, problem: Message) -> MatchFileError:
    return MatchFileError(Message("match_file.at_line", "line {line}: {problem}", line=line, problem=problem))


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Turns an InputError into a MatchFileError that names the line."""
    try:
        yield
    except MatchFileError:
        raise
    except InputError as error:
        raise line_error(line, error.message) from None


def over_limit(line: int, limit: Message) -> MatchFileError:
    return line_error(
        line, Message("match_file.over_limit", "the file is over the limit of {limit}", limit=limit)
    )


def too_many_turns(line: int) -> MatchFileError:
    return over_limit(line, Message("limit.turns", "{most:,} turns", most=MAX_TURNS))


def too_many_games(line: int) -> MatchFileError:
    return over_limit(line, Message("limit.games", "{most:,} games", most=MAX_GAMES))


def variant_error(variant: str) -> InputError:
    return InputError(
        Message(
            "match_file.variant",
            "this is {variant}; only standard backgammon can be refereed",
            variant=quoted(variant),
        )
    )


def cube_value(value: int) -> int:
    """`value`, if a cube can show it. Raises InputError."""
    if value > MAX_CUBE:
        raise InputError(Message("cube.over_limit", "the cube is over the limit of {most:,}", most=MAX_CUBE))
    if value.bit_count() != 1:
        raise InputError(Message("cube.cannot_show", "a cube cannot show {value}", value=value))
    return value
