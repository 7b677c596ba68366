"""What is known of a stored match without opening it, and how a match that was imported is recognised."""

import hashlib
import json
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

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


def summary_of(match: Match) -> str:
    settings, rolls = match.settings, [(name, sorted(dice)) for name, dice in counted_rolls(match)]
    facts = {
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
        "questions": len(as_shown(match).questions),
        "gaps": sum(map(_gaps, match.games)),
        "inferred": sum(turn.inferred for game in match.games for turn in game.turns),
        "dice": [(tally.name, tally.rolls, tally.doubles, *tally.faces) for tally in tallies(match)],
        "dice_key": _digest(rolls) if len(rolls) >= _TELLING_ROLLS else None,
    }
    return json.dumps(facts, separators=(",", ":"))


def read_listing(match_id: int, created: bytes, updated: bytes, summary: bytes) -> Listing | None:
    """None if the summary is damaged, or of another edition."""
    try:
        facts = json.loads(summary)
        if facts["edition"] != _EDITION:
            return None
        began, (left, right), (light, dark) = _moment(created), facts["names"], facts["score"]
        return Listing(
            match_id,
            began,
            _moment(updated),
            date.fromisoformat(facts["date"]) if facts["date"] else began.astimezone().date(),
            names=(str(left), str(right)),
            length=int(facts["length"]),
            mode=Mode(facts["mode"]),
            score=(int(light), int(dark)),
            games=int(facts["games"]),
            finished=bool(facts["finished"]),
            winner=None if facts["winner"] is None else int(facts["winner"]),
            revision=int(facts["revision"]),
            questions=int(facts["questions"]),
            gaps=int(facts["gaps"]),
            inferred=int(facts["inferred"]),
            dice=tuple(_tally(*counts) for counts in facts["dice"]),
            dice_key=facts["dice_key"] and str(facts["dice_key"]),
        )
    except (ValueError, LookupError, TypeError):
        return None


def damaged_listing(match_id: int, created: bytes, updated: bytes, settings: bytes) -> Listing:
    """For a match with no summary and no way to make one: its names, if even those can be read."""
    began = _moment(created)
    try:
        left, right = map(str, json.loads(settings)["names"])
    except (ValueError, LookupError, TypeError):
        left = right = "?"
    return Listing(match_id, began, _moment(updated), began.astimezone().date(), (left, right), damaged=True)


def fingerprint(match: Match) -> str:
    """The same for the same games between the same players, however their file is spelt or saved."""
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
    """As `check` counts them: rolls and cube actions between unknown plays do not part one gap in two."""
    count, in_gap = 0, False
    for turn in game.turns:
        count += turn.kind is TurnKind.GAP and not in_gap
        in_gap = turn.kind is TurnKind.GAP or (in_gap and turn.play_id is None)
    return count


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def _tally(name: str, rolls: int, doubles: int, *faces: int) -> Tally:
    if len(faces) != 6 or min(faces) < 0 or not 0 <= doubles <= rolls or sum(faces) != 2 * rolls:
        raise ValueError("the counts do not add up")
    return Tally(str(name), int(rolls), faces, int(doubles))


def _event_date(text: str) -> str | None:
    """Only with the year first, as match files write it: 01/02/2024 could be either of two days."""
    found = re.match(r"\s*([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})", text)
    try:
        return date(*map(int, found.groups())).isoformat() if found else None
    except ValueError:
        return None


def _moment(text: bytes) -> datetime:
    try:
        return datetime.fromisoformat(text.decode()).astimezone(UTC)
    except (ValueError, OverflowError):  # A damaged date is no reason to hide the match.
        return datetime(2000, 1, 1, 12, tzinfo=UTC)
