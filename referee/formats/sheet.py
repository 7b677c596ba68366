"""A score sheet as a file gives it, whatever its format, and the limits on one."""

from dataclasses import dataclass, field

from referee import events as ev
from referee.messages import InputError
from referee.rules.cube import Player
from referee.rules.house_rules import TRADITIONAL, HouseRules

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
    called_illegal: bool = False  # The file says so, and no more.


@dataclass(frozen=True, slots=True)
class Claim:
    """A game's result as the file states it. `winner` is None where the layout does not tell."""

    line: int
    winner: Player | None
    points: int
    takes_match: bool = False
    beside_bear_off: bool = False  # Some writers then use the free column, whoever won.


@dataclass(slots=True)
class SheetGame:
    line: int
    number: int  # As the file gives it; only a jump matters.
    score: tuple[int, int]
    post_crawford: bool | None = None  # None if not stated.
    cube: int = 1  # At the start, after automatic doubles.
    entries: list[Entry] = field(default_factory=list)
    claim: Claim | None = None


@dataclass(slots=True)
class ParsedMatchFile:
    length: int = 0
    names: tuple[str, str] = ("", "")
    tags: dict[str, str] = field(default_factory=dict)
    rules: HouseRules = TRADITIONAL
    jacoby_stated: bool = False
    games: list[SheetGame] = field(default_factory=list)
    turns: int = 0

    def enter(self, entry: Entry) -> None:
        entries = self.games[-1].entries
        self.turns += 1
        if self.turns > MAX_TURNS:
            raise over_limit(entry.line, f"{MAX_TURNS:,} turns")
        if len(entries) >= MAX_GAME_TURNS:
            raise over_limit(entry.line, f"{MAX_GAME_TURNS:,} turns in one game")
        entries.append(entry)

    def begin_game(self, game: SheetGame) -> None:
        if len(self.games) >= MAX_GAMES:
            raise over_limit(game.line, f"{MAX_GAMES:,} games")
        self.games.append(game)


def over_limit(line: int, limit: str) -> MatchFileError:
    return MatchFileError(f"line {line}: the file is over the limit of {limit}")


def cube_value(value: int) -> int:
    """Raises ValueError unless a cube can show it."""
    if value > MAX_CUBE:
        raise ValueError(f"the cube is over the limit of {MAX_CUBE:,}")
    if value.bit_count() != 1:
        raise ValueError(f"a cube cannot show {value}")
    return value
