"""Recognising a match file as one that is in the store already."""

import sqlite3
from itertools import takewhile

from referee import events as ev
from referee.messages import InputError, Message
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.store.listing import fingerprint, names_in

_TELLING_ROLLS = 4  # With other names, this many must agree.


def maybe_imported_in_format_1(db: sqlite3.Connection, match: Match) -> list[int]:
    """The matches between the same players whose fingerprint has yet to be worked out."""
    rows = db.execute("SELECT id, CAST(settings AS BLOB) FROM matches WHERE fingerprint = ''").fetchall()
    return [match_id for match_id, settings in rows if names_in(settings) == match.settings.names]


def format_1_fingerprint(match: Match) -> str | None:
    """That of the match as its file gave it, or None if it was not imported.

    Format 1 did not mark imports, but only they begin with a game that the camera did not start.
    """
    if match.events[:1] != (ev.GameStarted(),):
        return None
    later = (ev.Corrected, ev.Undone, ev.Adjusted)
    events = tuple(takewhile(lambda event: event.t is None and not isinstance(event, later), match.events))
    return fingerprint(match if len(events) == len(match.events) else Match(match.initial_settings, events))


def refuse_export_of(silent_id: int, silent: Match, file: Match) -> None:
    """Raise InputError if the file is of this silent match, as it stands or stood: it would be ruled on."""
    rolls = _rolls(file)
    is_telling = len(rolls) >= _TELLING_ROLLS or (rolls and file.settings.names == silent.settings.names)
    if is_telling and rolls == _rolls(silent)[: len(rolls)]:
        raise InputError(
            Message(
                "import.silent",
                "that file is of match {id}, which is silent and still on: import it once that is over",
                id=silent_id,
            )
        )


def _rolls(match: Match) -> list[set[int]]:
    turns = (turn for game in match.games for turn in game.turns if turn.kind is not TurnKind.GAP)
    return [{turn.roll.a, turn.roll.b} for turn in turns if turn.roll]
