"""A match's games and turns, as the fold over its events leaves them. Treat them as read-only."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from zlib import crc32

from referee.events import Decision, Forfeited, Overruled, Penalised, Remarked, Thrown
from referee.messages import Message
from referee.record.refusals import NothingToChangeError
from referee.rules.cube import Player, Stakes, Win
from referee.rules.house_rules import HouseRules
from referee.rules.judge import AmbiguousPlayError, Ruling, judge, judge_result
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from referee.rules.throws import Verdict


class Phase(StrEnum):
    """Where the game stands by the rules, which decides what may be entered next."""

    OPENING = "opening"  # Waiting for a game's opening roll.
    TO_ROLL = "to_roll"
    TO_PLAY = "to_play"
    DOUBLED = "doubled"  # Waiting for a take or a pass.
    OVER = "over"  # The match is won, or the players have ended it.


class Stage(StrEnum):
    """What the table is waiting for, as the pages show it: the `Phase` of the same value, or a finer case."""

    OPENING = "opening"
    OPENING_WON = "opening_won"  # The winner of the opening throw is to throw both dice, as in tavla.
    TO_ROLL = "to_roll"
    TO_PLAY = "to_play"
    CALLED = "called"  # An illegal play is waiting to be replayed or let stand.
    DOUBLED = "doubled"
    OVER = "over"  # The match is won.
    ENDED = "ended"  # The players have agreed to stop.


class Origin(StrEnum):
    """How a turn came to be on record as it is."""

    SEEN = "seen"
    WORKED_OUT = "worked_out"
    ENTERED = "entered"  # Tapped in, or read from a file.
    EDITED = "edited"
    CONFIRMED = "confirmed"  # A person has vouched for it as it stands. Only `Trust.origin` gives this.


class TurnKind(StrEnum):
    PLAY = "play"
    CLOSED_OUT = "closed_out"  # No roll was made.
    GAP = "gap"
    SET_UP = "set_up"  # A position was set; `player` is to roll in `after`.
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"
    BEAVER = "beaver"


@dataclass(slots=True)
class Turn:
    """One entry on the score sheet. Both positions are seen from `player`."""

    id: int  # Of the event that began it.
    kind: TurnKind
    player: Player
    before: Position
    after: Position
    stakes: Stakes  # As the turn began.
    t: float | None = None
    roll: Roll | None = None
    inferred: bool = False
    play: Play | None = None  # None for a roll not yet played, or moves that the position does not tell.
    play_id: int | None = None  # Of the event that ended it; None for a roll not yet played.
    play_t: float | None = None
    illegal: bool = False  # An illegal play, standing unless it is replayed.
    misfit: bool = False  # Legal when it was made, but not since an earlier correction.
    cube_value: int | None = None  # What a double or beaver offers, or a take accepts.
    retracted: tuple["Turn", ...] = ()  # Illegal plays of this roll that were put right.
    part: int = 0  # Tells apart the turns that stand in the place of one event.
    due: Player | None = None  # Whose turn it was; None at the start of a game.
    edit: int | None = None  # The id of the last edit or answer that changed it.
    unknown_roll: bool = False  # `roll` only stands in for it.

    @property
    def name(self) -> str:
        """Unique in its match, and the same after edits to other turns."""
        return _name(self.kind, self.id, self.part)

    @property
    def known_roll(self) -> Roll | None:
        """The roll to show: None where `roll` only stands in."""
        return None if self.unknown_roll else self.roll

    @property
    def ids(self) -> tuple[int, ...]:
        """Of the events that began and ended it, and of the plays that were put right."""
        plays = (turn.play_id for turn in (*self.retracted, self))
        return (self.id, *(play_id for play_id in plays if play_id is not None))

    @property
    def outline(self) -> str:
        """What a person vouches for: the player, roll and moves, or the position where those do not tell."""
        moves = sorted((move.start, move.end) for move in self.play.moves) if self.play else None
        is_told = moves is not None or self.kind not in (TurnKind.PLAY, TurnKind.GAP, TurnKind.SET_UP)
        details = moves if is_told else (self.after.mover, self.after.opponent, self.play_id is None)
        return f"{crc32(f'{self.player:d} {self.roll and self.roll.dice} {details}'.encode()):08x}"

    @property
    def origin(self) -> Origin:
        if self.edit is not None:
            return Origin.EDITED
        if self.inferred or self.unknown_roll or self.kind is TurnKind.CLOSED_OUT:
            return Origin.WORKED_OUT
        if self.t is None or (self.play_id is not None and self.play_t is None):
            return Origin.ENTERED
        return Origin.WORKED_OUT if self.kind is TurnKind.GAP else Origin.SEEN

    @property
    def ruling(self) -> Ruling | None:
        """The ruling on the play, worked out on demand; None if there is no play."""
        if self.roll is None or self.play_id is None:
            return None
        if self.play is not None:
            written = rule_on(self.before, self.roll, self.play, self.stakes.rules)
            if written.position in (None, self.after):
                return written
        return judge_result(self.before, self.roll, self.after, self.stakes.rules)


def _name(kind: str, event_id: int, part: int) -> str:
    return f"{kind}-{event_id}.{part}" if part else f"{kind}-{event_id}"


def rule_on(position: Position, roll: Roll, play: Play, rules: HouseRules) -> Ruling:
    """As `judge`, but a play that could hit either of two blots gets one reading: a record has to go on."""
    try:
        return judge(position, roll, play, rules)
    except AmbiguousPlayError:
        mover = list(position.mover)
        for move in play.moves:
            mover[move.start] -= 1
            mover[move.end] += 1
        results = (*legal_plays(position, roll, rules), *legal_plays(position, roll))
        readings = (after for after in results if list(after.mover) == mover)
        return judge_result(position, roll, next(readings), rules)


class Ending(StrEnum):
    BORNE_OFF = "borne_off"
    PASSED = "passed"
    RESIGNED = "resigned"


@dataclass(frozen=True, slots=True)
class Result:
    winner: Player
    points: int
    win: Win
    ending: Ending


@dataclass(slots=True)
class Game:
    number: int  # From 1.
    stakes: Stakes  # With the cube as it stands, or stood at the end.
    turns: tuple[Turn, ...] = ()
    ties: int = 0  # Tied opening rolls.
    result: Result | None = None
    end_id: int | None = None  # Of the event that ended it, with or without a result.
    start_id: int = 0
    edit: int | None = None  # The id of the edit or answer that gave its result.
    ended_after: int | None = None  # How many turns it had when it ended.
    counts: bool = True  # False if the match was already won. Its result then adds nothing to the score.
    is_stopped: bool = False  # A decision ended the match during it, so it has no result.

    @property
    def counted_turns(self) -> tuple[Turn, ...]:
        """Its turns, less any that a correction has left beyond its end."""
        return self.turns[: self.ended_after]

    @property
    def name(self) -> str:
        return f"result-{self.number}"


def place_of(games: Sequence[Game], entry: Turn | Game) -> tuple[int, int]:
    """The indexes of a turn's game and of the turn in it. A game's place is after its last turn."""
    for number, game in enumerate(games):
        if isinstance(entry, Game):
            if game.number == entry.number:
                return number, len(game.turns)
            continue
        for index, turn in enumerate(game.turns):
            if (turn.id, turn.part, turn.kind) == (entry.id, entry.part, entry.kind):
                return number, index
    raise NothingToChangeError(Message("edit.turn_gone", "That turn is no longer in the record."))


class FlagKind(StrEnum):
    MISFIT = "misfit"
    ORDER = "order"  # Out of turn.
    CUBE = "cube"
    SCORE = "score"
    CONCESSION = "concession"  # A game that ends while the record has contact, where the rules bar that.


@dataclass(frozen=True, slots=True)
class Flag:
    """Something in the record that the rules do not allow. Illegal plays are marked on their turns."""

    id: int  # Of the event.
    kind: FlagKind
    game: int
    turn: int  # Counts the game's `turns`, from 1.
    message: Message
    is_stray: bool = False  # The event is part of no turn, so it can only be struck.

    @property
    def sentence(self) -> str:
        return str(self.message)


@dataclass(frozen=True, slots=True)
class LoggedThrow:
    """A throw that is no turn's roll."""

    id: int
    event: Thrown
    overruled: bool = False  # The players played it all the same.
    part: int = 0

    @property
    def name(self) -> str:
        return _name("throw", self.id, self.part)

    @property
    def is_opening(self) -> bool:
        """One die each, thrown only to see who starts."""
        return self.event.message.code in ("throw.starts", "throw.tied")

    @property
    def is_invalid(self) -> bool:
        return self.event.verdict is Verdict.INVALID and not self.overruled


@dataclass(frozen=True, slots=True)
class LoggedDecision:
    """A decision, with its place in the match."""

    id: int
    event: Decision
    game: int  # The number of the game in progress, or else of the next.
    turns: int  # How many of that game's had begun.
    score: tuple[int, int]  # After it.
    counts: bool = True  # False for a penalty or forfeit once the match was won.
    wins: bool = False  # It ended the match.

    @property
    def name(self) -> str:
        return _name("decision", self.id, 0)

    @property
    def is_scored(self) -> bool:
        return isinstance(self.event, Penalised | Forfeited)

    @property
    def is_claim(self) -> bool:
        """Whether it is a loss on time, which needs no director."""
        return isinstance(self.event, Forfeited) and self.event.on_time

    @property
    def is_told_in_silence(self) -> bool:
        """An overruling would give a call away, and so might a note."""
        return not isinstance(self.event, Overruled | Remarked)
