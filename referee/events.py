"""What can happen in a match. A tap, the camera and a file all make these same events.

An event's *id* is its place in the match's log, from 0. Class and field names are the stored format.
A field of words holds `Message.text`, and the event's `message` gives its code and values.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum

from referee.messages import InputError, Message, message_of
from referee.rules import checks
from referee.rules.cube import Cube, Player, Win
from referee.rules.house_rules import TRADITIONAL, HouseRules
from referee.rules.plays import Play
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict
from referee.rules.time_control import TimeControl
from referee.sighting import Colours

MAX_LENGTH = 999
MAX_NAME = 100
MAX_NOTE = 1000
MAX_DECISIONS = 500  # In one match.


class Mode(StrEnum):
    """How much the camera does."""

    HANDS_FREE = "hands_free"
    TAPPED_PLAYS = "tapped_plays"  # The camera gives the rolls; plays are tapped or typed.
    ROLLS_ONLY = "rolls_only"  # Every throw is judged and logged; there are no plays.


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What is chosen before a match."""

    names: tuple[str, str] = ("Light", "Dark")
    length: int = 0  # 0 is a money session.
    rules: HouseRules = TRADITIONAL
    score: tuple[int, int] = (0, 0)  # To start from.
    post_crawford: bool = False  # Starting from a score at which the Crawford game is already over.
    mode: Mode = Mode.HANDS_FREE
    silent: bool = False  # Record only: no calls, counts or hints are shown.
    clock: TimeControl | None = None  # With one, the players share one pair of dice.
    tags: Mapping[str, str] = field(default_factory=dict)  # Event, site, date and so on, as in match files.

    def __post_init__(self) -> None:
        names = self.names
        if (
            not isinstance(names, tuple | list)
            or len(names) != 2
            or not all(isinstance(n, str) for n in names)
        ):
            raise InputError(
                Message("settings.names", "names are two pieces of text, not {given}", given=repr(names))
            )
        if not isinstance(self.rules, HouseRules):
            raise InputError(
                Message(
                    "settings.rules",
                    "rules are HouseRules, such as PRESETS['tavla'], not {given}",
                    given=repr(self.rules),
                )
            )
        length, score = checks.whole("length", self.length), checks.score(self.score)
        # Until a player is one point short, the Crawford game is still to come.
        is_past = checks.flag("post_crawford", self.post_crawford) and length - 1 in score
        checked = {"names": tuple(names), "length": length, "score": score, "post_crawford": is_past}
        checked |= {
            "mode": checks.choice("mode", self.mode, Mode),
            "silent": checks.flag("silent", self.silent),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if not 0 <= self.length <= MAX_LENGTH:
            raise InputError(
                Message(
                    "settings.length",
                    "a match is to 1-{most} points, or 0 for money, not {length}",
                    most=MAX_LENGTH,
                    length=length,
                )
            )
        if min(self.score) < 0 or (self.length and max(self.score) >= self.length):
            raise InputError(
                Message(
                    "settings.starting_score",
                    "cannot start from {light}-{dark} in a match to {length}",
                    light=score[0],
                    dark=score[1],
                    length=length,
                )
            )
        if max(map(len, self.names)) > MAX_NAME:
            raise InputError(
                Message("settings.long_name", "a name has at most {most} characters", most=MAX_NAME)
            )
        if self.clock is not None:
            self._check_clock()

    def _check_clock(self) -> None:
        if not isinstance(self.clock, TimeControl):
            raise InputError(
                Message("settings.clock", "a clock is a TimeControl, not {given}", given=repr(self.clock))
            )
        self.clock.reserve_for(self.length, self.score)
        object.__setattr__(self, "rules", replace(self.rules, shared_dice=True))


@dataclass(frozen=True, slots=True)
class Event:
    _: KW_ONLY
    t: float | None = None  # Seconds on the camera's clock; None for a tap or file.
    at: int | None = field(default=None, compare=False)  # When it was tapped, in seconds since 1970.
    # Edits fill in the rest.
    edit: int | None = None  # The id of the edit that wrote it.
    kept: bool = False  # It stays part of its turn, marked if need be, whatever now comes before it.
    part: int = 0  # If kept, the `part` of the turn that it begins.
    stray: str = ""  # Why it was part of no turn. It then stays so, whatever now comes before it.


@dataclass(frozen=True, slots=True)
class Adjusted(Event):
    """A change to those settings that no ruling depends on; None keeps a setting."""

    names: tuple[str, str] | None = None
    mode: Mode | None = None
    silent: bool | None = None


@dataclass(frozen=True, slots=True)
class Seated(Event):
    """How the board lies, as learnt from the checkers."""

    light_ace_slot: int  # The slot of Light's 1 point: 0, 11, 12 or 23.
    colours: Colours | None = None


@dataclass(frozen=True, slots=True)
class GameStarted(Event):
    """Optional, since an opening roll starts a game too. `score` is as a file claims it, to be checked."""

    score: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class PositionSet(Event):
    """Play goes on from here, with `player` to roll. `position` is seen from that player."""

    player: Player
    position: Position
    cube: Cube | None = None  # None leaves the cube as it is.


@dataclass(frozen=True, slots=True)
class OpeningTied(Event):
    value: int


@dataclass(frozen=True, slots=True)
class Thrown(Event):
    """A throw that is no turn's roll: an invalid or void one, or any throw in rolls-only mode."""

    player: Player | None
    values: tuple[int, ...]
    verdict: Verdict | None
    reason: Reason | None = None
    sentence: str = ""

    @property
    def message(self) -> Message:
        return message_of(self.sentence)


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """A roll that counts. The opening roll belongs to the player who won it."""

    player: Player
    roll: Roll
    inferred: bool = False  # A doubtful die was settled by the play.
    overrules: int | None = None  # The id of the call that the players overruled by playing these dice.
    opening: bool = False  # Filled in by `Match.add`, so that no correction can merge two games.
    early: bool = False  # Filled in by an edit: it came before the end of the last turn, and stood.
    unknown: bool = False  # The dice could not be known. `roll` is only the likeliest that allows the play.


@dataclass(frozen=True, slots=True)
class Played(Event):
    """The end of a turn, legal or not. Give the moves, or the position they left, or both.

    `after` is seen from the mover. `Match.add` fills in the rest: `basis` is a checksum of the position
    and roll that `illegal` was judged on, so a match opens without judging every play again.
    """

    player: Player
    play: Play | None = None
    after: Position | None = None
    late: bool = False  # The call came after the opponent's throw, so that throw does not make it too late.
    illegal: bool = False
    basis: int | None = None
    written: Play | None = None  # The moves as given, where `play` has them by another way.


@dataclass(frozen=True, slots=True)
class Replayed(Event):
    """The illegal play that was called is taken back; the same roll is played again."""


@dataclass(frozen=True, slots=True)
class LetStand(Event):
    """The illegal play that was called is condoned."""


@dataclass(frozen=True, slots=True)
class Gap(Event):
    """One or more turns were missed. `player` moved last and left `after`, seen from that player."""

    player: Player
    after: Position


@dataclass(frozen=True, slots=True)
class Doubled(Event):
    player: Player
    early: bool = False  # As for `Rolled`.


@dataclass(frozen=True, slots=True)
class Took(Event):
    player: Player


@dataclass(frozen=True, slots=True)
class Passed(Event):
    player: Player


@dataclass(frozen=True, slots=True)
class Beavered(Event):
    """The player doubled redoubles at once and keeps the cube. The doubler's roll counts as a take."""

    player: Player


@dataclass(frozen=True, slots=True)
class Resigned(Event):
    """A resignation that the opponent accepted."""

    player: Player
    win: Win = Win.SINGLE
    bare: bool = False  # Filled in where no plays are kept: it is a whole game, with no turns.


@dataclass(frozen=True, slots=True)
class Ended(Event):
    """A result as a file or a person states it; checked against the game where that is already decided.

    With no winner, the game stopped and nobody knows, or has yet said, how.
    """

    winner: Player | None
    points: int = 0
    bare: bool = False  # As for `Resigned`.


@dataclass(frozen=True, slots=True)
class SessionEnded(Event):
    """The players agree to stop. A game in progress is left with no result."""


@dataclass(frozen=True, slots=True)
class Noted(Event):
    """Something to point out that changes nothing, such as a wrong set-up."""

    sentence: str

    @property
    def message(self) -> Message:
        return message_of(self.sentence)


@dataclass(frozen=True, slots=True)
class Decision(Event):
    """Something that the director decides, `by` whom and, in `note`, why. No edit can change one."""

    _: KW_ONLY
    by: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Penalised(Decision):
    """`player` is at fault, and the opponent gets the points at once."""

    player: Player
    points: int
    mid_game: bool = False  # Filled in where no plays are kept: a game has begun, and its result is to come.


@dataclass(frozen=True, slots=True)
class Forfeited(Decision):
    """`player` loses the match. A loss `on_time` is the opponent's claim, which the players may undo."""

    player: Player
    on_time: bool = False


@dataclass(frozen=True, slots=True)
class Cautioned(Decision):
    """A warning to a player."""

    player: Player


@dataclass(frozen=True, slots=True)
class BreakGiven(Decision):
    player: Player | None  # Whose break it is; None for one that counts against neither.
    minutes: int


@dataclass(frozen=True, slots=True)
class TimeAdded(Decision):
    """An addition to a reserve. `ms` is as a `ClockEvent`'s."""

    player: Player
    seconds: int
    ms: int = 0


@dataclass(frozen=True, slots=True)
class ClockImposed(Decision):
    """The games from here on are played with a clock. `control` has the reserve that was given."""

    control: TimeControl


@dataclass(frozen=True, slots=True)
class Remarked(Decision):
    """A note and nothing more."""


@dataclass(frozen=True, slots=True)
class Overruled(Decision):
    """The call on the turn or throw named `subject` is set aside. `about` names that in words."""

    subject: str
    about: str
    ids: tuple[int, ...] = ()  # Of its events, which the camera now leaves alone.
    made: tuple[int, ...] = ()  # The ids of what was entered with it: the roll that counts, or the true play.


@dataclass(frozen=True, slots=True)
class Attended(Decision):
    """The director closes the players' summons."""


@dataclass(frozen=True, slots=True)
class Summoned(Event):
    """The players call the director. `about` is the name of the turn or throw in dispute, if there is one."""

    player: Player | None = None
    about: str = ""


@dataclass(frozen=True, slots=True)
class SummonsWithdrawn(Event):
    pass


class ClockStop(StrEnum):
    """Why the clock is not running."""

    BETWEEN_GAMES = "between_games"  # Also before the first.
    PAUSE = "pause"
    BREAK = "break"
    DIRECTOR = "director"
    INVALID_THROW = "invalid_throw"
    ILLEGAL_PLAY = "illegal_play"
    MATCH_OVER = "match_over"


@dataclass(frozen=True, slots=True)
class ClockEvent(Event):
    """Something done to the clock. Only an undo changes one."""

    _: KW_ONLY
    ms: int  # When, in milliseconds since 1970. One that was sent late is earlier than those before it.
    key: str = ""  # Its device's name for it, so that it counts once however often it is sent.
    cause: int | None = None  # The id of the event that brought it about, if nobody touched the clock.


@dataclass(frozen=True, slots=True)
class Pressed(ClockEvent):
    """The player ends a turn, a double or a take. `t` is that moment on the camera's clock, if one is on."""

    player: Player
    opening: bool = False  # It is a game's first, by the loser of the opening roll.


@dataclass(frozen=True, slots=True)
class ClockStopped(ClockEvent):
    why: ClockStop
    player: Player | None = None  # Who made the illegal play.


@dataclass(frozen=True, slots=True)
class ClockResumed(ClockEvent):
    why: ClockStop | None = None  # The stop that is over. None ends all but a game's end and the match's.


@dataclass(frozen=True, slots=True)
class TurnReturned(ClockEvent):
    """The player's time runs again, with no delay, for an illegal play to be made again."""

    player: Player


@dataclass(frozen=True, slots=True)
class DelayRestarted(ClockEvent):
    """The delay starts again, after an invalid throw."""


@dataclass(frozen=True, slots=True)
class DelayForfeited(ClockEvent):
    """The player lifted the dice before the opponent's press, and has no delay in the turn after it."""

    player: Player


class WarningCode(StrEnum):
    """Why a span of the match's time may not be on record as it was played."""

    NOT_READ = "not_read"  # The footage has not been read, or not yet.
    DAMAGED = "damaged"  # A file could not be read, or breaks off.
    NO_PICTURE = "no_picture"  # The camera gave none, or Tableside was not running.
    OUT_OF_VIEW = "out_of_view"
    CUT_OFF = "cut_off"
    CAMERA_MOVED = "camera_moved"
    GLARE = "glare"
    TOO_DARK = "too_dark"
    TOO_SMALL = "too_small"
    POINTS_UNCLEAR = "points_unclear"
    TIME_LAPSE = "time_lapse"
    OTHER_GAME = "other_game"  # The set-up is not backgammon's.
    AFTER_THE_MATCH = "after_the_match"  # Play went on once the match was won.
    FELL_BEHIND = "fell_behind"  # The computer was too busy with its tables to look often enough.
    BOARD_DIFFERS = "board_differs"  # The checkers kept standing otherwise than the record has them.


@dataclass(frozen=True, slots=True)
class Warned(Event):
    """A warning about the time from `t` to `until`. A later one may change its span, by `replaces`."""

    code: WarningCode
    until: float | None = None  # None while it lasts. With `replaces`, `t` itself withdraws the warning.
    about: str = ""  # The name of the file or of the other game, where there is one.
    replaces: int | None = None  # The id of the warning's first event.


class Doubt(StrEnum):
    """Why a turn may not be what was played. Of several, the first listed here is given."""

    GAP = "gap"
    UNKNOWN_ROLL = "unknown_roll"
    ASKED = "asked"  # A question about it is open.
    PLACED = "placed"  # A double given in answer to a question, and put before the doubler's latest roll.
    UNANSWERED = "unanswered"  # A question about it was closed with no answer.
    WORKED_OUT = "worked_out"
    WARNED = "warned"  # It lies under a warning.
    MISFIT = "misfit"  # It does not fit what comes before it.


@dataclass(frozen=True, slots=True)
class Doubted(Event):
    """A match file marks the turn or result of the event whose id is `about` as a guess."""

    about: int
    doubt: Doubt


Replacements = Mapping[int, tuple[Event, ...]]  # What now stands in place of each event, by its id.


@dataclass(frozen=True, slots=True)
class Choice:
    """One answer to a question. With no replacements it confirms the record."""

    label: str
    replacements: Replacements = field(default_factory=dict)

    @property
    def message(self) -> Message:
        return message_of(self.label)


@dataclass(frozen=True, slots=True)
class Asked(Event):
    """A doubt about the event whose id is `about`. The record holds the best guess meanwhile."""

    text: str
    choices: tuple[Choice, ...]
    about: int

    @property
    def message(self) -> Message:
        return message_of(self.text)

    @property
    def is_about_the_cube(self) -> bool:
        return any(
            isinstance(event, Doubled | Took | Beavered)
            for choice in self.choices
            for events in choice.replacements.values()
            for event in events
        )


@dataclass(frozen=True, slots=True)
class Rewrite(Event):
    """Changes what stands for earlier events. With a `t` it is the camera's, and without one a player's."""

    # Filled in for a player's: the game's other events as they were then understood, so that they stay so.
    settled: Replacements | None = field(default=None, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Answered(Rewrite):
    question: int  # The id of the `Asked`.
    choice: int | None  # None dismisses the question.


@dataclass(frozen=True, slots=True)
class Corrected(Rewrite):
    """An edit says `what` it did, and may put events under its own id, where they follow all others."""

    replacements: Replacements
    what: str = ""
    subject: str = ""  # The name of the turn, throw or result that it is about.
    settings: Settings | None = None  # As they should have been from the start.

    @property
    def message(self) -> Message:
        return message_of(self.what)


@dataclass(frozen=True, slots=True)
class Confirmed(Rewrite):
    """A person vouches for the turn named `subject`, for as long as it stays as it `stood`."""

    subject: str
    ids: tuple[int, ...]  # Of its events, which the camera now leaves alone.
    stood: str  # Its `Turn.outline`.
    unfit: bool = False  # It was marked as not fitting, and is vouched for all the same.
    what: str = ""

    @property
    def message(self) -> Message:
        return message_of(self.what)


@dataclass(frozen=True, slots=True)
class Checked(Rewrite):
    """A person has settled every doubt, and `score` is the players' own. An empty tag removes that tag."""

    score: tuple[int, int]
    tags: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Undone(Rewrite):
    targets: tuple[int, ...]  # Ids.
