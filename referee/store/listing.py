"""What is known of a stored match without opening it, and how a match that was imported is recognised."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from datetime import UTC, datetime
from datetime import date as Day
from itertools import islice
from typing import Annotated, Any, Literal

import msgspec

from referee.events import Mode, Penalised, WarningCode
from referee.messages import Message
from referee.record.games import Game, TurnKind
from referee.record.match import Match
from referee.record.reports.fairness import Tally, counted_rolls, tallies
from referee.record.reports.identity import decided_scores, match_key, player_key
from referee.record.trust import trust_of

# Raise this when a summary gains a key or would come out differently: older ones are then made again.
_EDITION = 3
_TELLING_ROLLS = 10  # Two matches do not share this many rolls by chance.

Decider = Literal["forfeit", "time", "penalty"]
_Count = Annotated[int, msgspec.Meta(ge=0)]
# A name, rolls, doubles, a count for each face, and the guessed rolls that are left out.
_StoredTally = tuple[str, _Count, _Count, _Count, _Count, _Count, _Count, _Count, _Count, _Count]
_NEVER = datetime(2000, 1, 1, 12, tzinfo=UTC)


class Listing(msgspec.Struct, gc=False):
    """A match's row, and from `date` on its `summary` column. Listings are shared, and are not to be changed.

    An outdated one has only what its edition knew. A silent match that is still on has no counts.
    """

    id: int = 0
    created: datetime = _NEVER
    updated: datetime = _NEVER
    day: Day | None = msgspec.field(default=None, name="date")  # As the match's tags give it.
    names: tuple[str, str] = ("?", "?")
    length: int = 0
    mode: Mode = Mode.HANDS_FREE
    score: tuple[int, int] = (0, 0)
    games: int = 0
    finished: bool = False
    winner: int | None = None  # Of a match to a length, once it is won.
    event: str = ""  # This and the round are as its tags give them.
    round: str = ""
    decided_by: Decider | None = None
    penalties: tuple[int, int] = (0, 0)  # The points that each player's penalties gave away.
    revision: int = 0  # How many events it has, so it grows with every change.
    hushed: bool = False
    checked: bool = False
    partly_read: bool = False
    warnings: tuple[str, ...] = ()  # Their codes, each once.
    doubts: int = 0  # Turns that may not be what was played.
    presumed: int = 0  # Results that nobody saw or has stated.
    questions: int = 0  # Still open.
    gaps: int = 0  # Stretches of turns that the record does not hold.
    inferred: int = 0  # Rolls that were worked out from the play, and that nobody has vouched for.
    counts: tuple[_StoredTally, ...] = ()
    record_key: str | None = None  # Shared by records of the same play.
    is_telling: bool = False  # It has too many rolls to share that key by chance.
    edition: int = 1
    imported: bool = False
    damaged: bool = False  # It cannot be opened. The rest is as last known.

    def __post_init__(self) -> None:
        for tally in self.counts:
            if tally[2] > tally[1] or sum(tally[3:9]) != 2 * tally[1]:
                raise ValueError("the counts do not add up")

    @property
    def date(self) -> Day:
        """When it was played: as its file says, or else the local day of `created`."""
        return self.day or self.created.astimezone().date()

    @property
    def is_outdated(self) -> bool:
        return self.edition != _EDITION

    @property
    def marks(self) -> list[Message]:
        """What a list says of how far the record can be trusted. A clean one has none."""
        if self.checked:
            return [Message("listing.checked", "checked")]
        return [*self._warning_marks(), *self._doubt_marks()]

    def _warning_marks(self) -> Iterator[Message]:
        if self.partly_read:
            yield Message("listing.partly_read", "partly read")
        if count := sum(code != WarningCode.NOT_READ for code in self.warnings):
            yield Message.counted("listing.warnings", "{count} warning", "{count} warnings", count=count)
        if self.edition == 1:
            yield Message("listing.not_counted", "doubts not counted yet")

    def _doubt_marks(self) -> Iterator[Message]:
        if count := self.questions:
            yield Message.counted(
                "listing.questions", "{count} open question", "{count} open questions", count=count
            )
        if count := self.gaps:
            yield Message.counted("listing.gaps", "{count} gap", "{count} gaps", count=count)
        if count := self.doubts or self.inferred:
            yield Message.counted(
                "listing.doubts", "{count} turn in doubt", "{count} turns in doubt", count=count
            )
        if count := self.presumed:
            yield Message.counted(
                "listing.presumed", "{count} result presumed", "{count} results presumed", count=count
            )


class _Named(msgspec.Struct):
    """As much of the `settings` column as a damaged match's listing shows."""

    names: tuple[str, str]


def summary_of(match: Match) -> str:
    settings = match.settings
    summary = {
        "edition": _EDITION,
        "date": _event_date(settings.tags.get("EventDate", "")),
        "names": settings.names,
        "length": settings.length,
        "mode": settings.mode,
        "score": match.score,
        "games": len(match.games),
        "finished": match.is_over,
        "winner": match.winner,
        "revision": len(match.events),
        **_event_facts(match),
        **({"hushed": True} if match.is_hushed else _doubt_facts(match) | _dice_facts(match)),
    }
    # The json module writes and reads the text, since msgspec refuses a name with half a surrogate pair.
    return json.dumps(summary, separators=(",", ":"), default=Day.isoformat)


def decided_by(match: Match) -> Decider | None:
    """What won the match, if it was not won on the board."""
    if (decision := next((each for each in match.decisions if each.wins), None)) is None:
        return None
    if isinstance(decision.event, Penalised):
        return "penalty"
    return "time" if decision.is_claim else "forfeit"


def _event_facts(match: Match) -> dict[str, Any]:
    """Those that are not at their defaults."""
    penalties = [0, 0]
    for each in match.decisions:
        if isinstance(each.event, Penalised) and each.counts:
            penalties[each.event.player] += each.event.points
    facts = {
        "event": match.settings.tags.get("Event"),
        "round": match.settings.tags.get("Round"),
        "decided_by": decided_by(match),
        "penalties": any(penalties) and penalties,
    }
    return {name: value for name, value in facts.items() if value}


def _doubt_facts(match: Match) -> dict[str, Any]:
    """Those that are not at their defaults."""
    trust = trust_of(match)
    turns = (turn for game in match.games for turn in game.turns)
    facts = {
        "checked": trust.checked,
        "partly_read": trust.is_unread,
        "warnings": list(dict.fromkeys(warning.code for warning in trust.warnings)),
        "doubts": len(trust.doubts),
        "presumed": len(trust.presumed),
        "questions": trust.questions,
        "gaps": sum(map(_gaps, match.games)),
        "inferred": sum(turn.inferred and trust.is_guess(turn) for turn in turns),
    }
    return {name: value for name, value in facts.items() if value}


def _dice_facts(match: Match) -> dict[str, Any]:
    players = {name: player_key(name) for name in match.settings.names}
    rolls = [(players.get(name), sorted(dice)) for name, dice in counted_rolls(match)]
    is_telling = len(rolls) >= _TELLING_ROLLS
    return {
        "counts": [
            (each.name, each.rolls, each.doubles, *each.faces, each.guessed) for each in tallies(match)
        ],
        "record_key": _digest(rolls) if is_telling else match_key(match),
        "is_telling": is_telling,
    }


def read_listing(
    match_id: int, created: bytes, updated: bytes, summary: bytes, is_imported: int
) -> Listing | None:
    """The match's listing; None if the summary is damaged, or of a newer edition."""
    try:
        listed = msgspec.convert(json.loads(summary.decode()), Listing)
    except (ValueError, msgspec.ValidationError):
        return None
    if not 1 <= listed.edition <= _EDITION or (listed.edition == 1 and listed.names == ("?", "?")):
        return None
    if listed.edition == 1:  # It counted the questions of a silent match too.
        listed.questions = 0
    listed.id, listed.imported = match_id, bool(is_imported)
    listed.created, listed.updated = _moment(created), _moment(updated)
    return listed


def tallies_of(listing: Iterable[Listing]) -> list[Tally]:
    """The counts of dice in these matches, added up by name."""
    by_name: dict[str, list[_StoredTally]] = defaultdict(list)
    for listed in listing:
        for counts in listed.counts:
            by_name[counts[0]].append(counts)
    added = []
    for name, own in by_name.items():
        rolls, doubles, *faces, guessed = map(sum, islice(zip(*own, strict=True), 1, None))
        added.append(Tally(name, rolls, tuple(faces), doubles, guessed))
    return added


def without_repeats(listing: Iterable[Listing], preferred: Container[int] = ()) -> list[Listing]:
    """One record of each match that was played: not an import if there is another, and then a `preferred` id.

    Two short records may be alike by chance, so of those only an import is taken for a repeat.
    """
    kept, keys = [], set()
    for listed in sorted(listing, key=lambda each: (each.imported, each.id not in preferred)):
        if not (listed.record_key in keys and (listed.is_telling or listed.imported)):
            kept.append(listed)
        if listed.record_key:
            keys.add(listed.record_key)
    return sorted(kept, key=lambda each: -each.id)


def damaged_listing(match_id: int, created: bytes, updated: bytes, settings: bytes) -> Listing:
    """For a match with no summary and no way to make one: its names, if even those can be read."""
    return Listing(match_id, _moment(created), _moment(updated), names=names_in(settings), damaged=True)


def names_in(settings: bytes) -> tuple[str, str]:
    try:
        return msgspec.convert(json.loads(settings), _Named).names
    except (ValueError, msgspec.ValidationError):
        return ("?", "?")


def fingerprint(match: Match) -> str:
    """A digest that is the same for the same games between the same players, in any file."""
    settings = match.settings
    rolls = sum(turn.roll is not None for game in match.games for turn in game.turns)
    # Bare results may well repeat, and then only the date or the event tells two evenings apart.
    tags = sorted(settings.tags.items()) if rolls < _TELLING_ROLLS else None
    return _digest((settings.names, settings.length, _games(match), tags, *decided_scores(match)))


def _games(match: Match) -> list[Any]:
    return [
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


def _event_date(text: str) -> Day | None:
    """The date, if it has the year first as match files write it: 01/02/2024 could be either of two days."""
    found = re.match(r"\s*([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})", text)
    try:
        return Day(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def _moment(text: bytes) -> datetime:
    try:
        return datetime.fromisoformat(text.decode()).astimezone(UTC)
    except (ValueError, OverflowError):  # A damaged date is no reason to hide the match.
        return _NEVER
