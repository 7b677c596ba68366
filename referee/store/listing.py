"""What is known of a stored match without opening it, and how a match that was imported is recognised."""

import hashlib
import json
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated, Any

import msgspec

from referee.events import Mode
from referee.record.fairness import Tally, counted_rolls, tallies
from referee.record.games import Game, TurnKind
from referee.record.match import Match
from referee.record.silence import as_shown

# Raise this when a summary gains a key or would come out differently: older ones are then made again.
_EDITION = 2
_TELLING_ROLLS = 10  # Two matches do not share this many rolls by chance.


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    created: datetime
    updated: datetime
    date: date  # When it was played: as its file says, or else the local day of `created`.
    names: tuple[str, str] = ("?", "?")
    length: int = 0
    mode: str = Mode.HANDS_FREE
    score: tuple[int, int] = (0, 0)
    games: int = 0
    finished: bool = False
    winner: int | None = None  # Of a match to a length, once it is won.
    revision: int = 0  # How many events it has, so it grows with every change.
    questions: int = 0  # Still open.
    gaps: int = 0  # Stretches of turns that the record does not hold.
    inferred: int = 0  # Rolls that were worked out from the play.
    damaged: bool = False  # It cannot be opened. The rest is as last known.
    dice: tuple[Tally, ...] = ()
    dice_key: str | None = None  # Shared by records of the same rolls, which must count only once.


_Count = Annotated[int, msgspec.Meta(ge=0)]
_StoredTally = tuple[str, _Count, _Count, _Count, _Count, _Count, _Count, _Count, _Count]


class _Summary(msgspec.Struct):
    """The `summary` column. Its fields are those of `Listing`."""

    edition: int
    date: date | None
    names: tuple[str, str]
    length: int
    mode: Mode
    score: tuple[int, int]
    games: int
    finished: bool
    winner: int | None
    revision: int
    questions: int
    gaps: int
    inferred: int
    dice: list[_StoredTally]  # Each is a name, rolls, doubles, and a count for each face.
    dice_key: str | None


class _Named(msgspec.Struct):
    """As much of the `settings` column as a damaged match's listing shows."""

    names: tuple[str, str]


def summary_of(match: Match) -> str:
    settings, rolls = match.settings, [(name, sorted(dice)) for name, dice in counted_rolls(match)]
    dice: list[Any] = [(tally.name, tally.rolls, tally.doubles, *tally.faces) for tally in tallies(match)]
    summary = _Summary(
        edition=_EDITION,
        date=_event_date(settings.tags.get("EventDate", "")),
        names=settings.names,
        length=settings.length,
        mode=settings.mode,
        score=match.score,
        games=len(match.games),
        finished=match.is_over,
        winner=match.winner,
        revision=len(match.events),
        questions=len(as_shown(match).questions),
        gaps=sum(map(_gaps, match.games)),
        inferred=sum(turn.inferred for game in match.games for turn in game.turns),
        dice=dice,
        dice_key=_digest(rolls) if len(rolls) >= _TELLING_ROLLS else None,
    )
    # The json module writes and reads the text, since msgspec refuses a name with half a surrogate pair.
    return json.dumps(msgspec.to_builtins(summary), separators=(",", ":"))


def read_listing(match_id: int, created: bytes, updated: bytes, summary: bytes) -> Listing | None:
    """The match's listing; None if the summary is damaged, or of another edition."""
    try:
        facts = msgspec.structs.asdict(msgspec.convert(json.loads(summary), _Summary))
        facts["dice"] = tuple(_tally(*counts) for counts in facts["dice"])
    except (ValueError, msgspec.ValidationError):
        return None
    if facts.pop("edition") != _EDITION:
        return None
    began = _moment(created)
    facts["date"] = facts["date"] or began.astimezone().date()
    return Listing(match_id, began, _moment(updated), **facts)


def damaged_listing(match_id: int, created: bytes, updated: bytes, settings: bytes) -> Listing:
    """For a match with no summary and no way to make one: its names, if even those can be read."""
    began = _moment(created)
    try:
        names = msgspec.convert(json.loads(settings), _Named).names
    except (ValueError, msgspec.ValidationError):
        names = ("?", "?")
    return Listing(match_id, began, _moment(updated), began.astimezone().date(), names, damaged=True)


def fingerprint(match: Match) -> str:
    """A digest that is the same for the same games between the same players, in any file."""
    settings = match.settings
    games = [
        (
            game.stakes.score,
            [
                (turn.kind, turn.player, turn.roll and sorted((turn.roll.a, turn.roll.b)), turn.after.mover)
                for turn in game.turns
            ],
            game.result and (game.result.winner, game.result.points),
        )
        for game in match.games
    ]
    rolls = sum(turn.roll is not None for game in match.games for turn in game.turns)
    # Bare results may well repeat, and then only the date or the event tells two evenings apart.
    tags = sorted(settings.tags.items()) if rolls < _TELLING_ROLLS else None
    return _digest((settings.names, settings.length, games, tags))


def _gaps(game: Game) -> int:
    """The number of gaps, as `check` counts them: rolls and cube actions between unknown plays part none."""
    count, in_gap = 0, False
    for turn in game.turns:
        if turn.kind is TurnKind.GAP and not in_gap:
            count += 1
        in_gap = turn.kind is TurnKind.GAP or (in_gap and turn.play_id is None)
    return count


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _tally(name: str, rolls: int, doubles: int, *faces: int) -> Tally:
    if doubles > rolls or sum(faces) != 2 * rolls:
        raise ValueError("the counts do not add up")
    return Tally(name, rolls, faces, doubles)


def _event_date(text: str) -> date | None:
    """The date, if it has the year first as match files write it: 01/02/2024 could be either of two days."""
    found = re.match(r"\s*([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})", text)
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def _moment(text: bytes) -> datetime:
    try:
        return datetime.fromisoformat(text.decode()).astimezone(UTC)
    except (ValueError, OverflowError):  # A damaged date is no reason to hide the match.
        return datetime(2000, 1, 1, 12, tzinfo=UTC)
