"""When two names are the same player's, and two records the same match."""

import hashlib
import json
import unicodedata

from referee.record.games import Game
from referee.record.match_state import MatchState
from referee.record.vouching import CHECK_TAGS

_TELLING_PLAYS = 10  # Two matches do not share this many plays by chance.
_DOTLESS_I = "\u0131"  # Its capital is a plain I, so "IŞIK" and "Işık" would differ.


def player_key(name: str) -> str:
    """The name without its case, accents and spacing, which match files seldom agree on."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).casefold().replace(_DOTLESS_I, "i"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def match_key(match: MatchState) -> str:
    """A digest of the players, length, plays and results. A match and an import of its export share it."""
    settings = match.settings
    games = [(_plays(game), game.result) for game in match.games if game.counts]
    told = [(plays, result and (result.winner, result.points)) for plays, result in games if plays or result]
    # Short records may well repeat, and then only the date or the event tells two evenings apart.
    is_short = sum(len(plays) for plays, _ in games) < _TELLING_PLAYS
    tags = [player_key(settings.tags.get(tag, "")) for tag in CHECK_TAGS.values()] if is_short else None
    facts: tuple[object, ...] = (
        list(map(player_key, settings.names)),
        settings.length,
        settings.score,
        told,
        tags,
    )
    if scores := decided_scores(match):
        facts += (scores,)
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def decided_scores(match: MatchState) -> list[tuple[int, int]]:
    """The score after each penalty and forfeit."""
    return [each.score for each in match.decisions if each.is_scored and each.counts]


def _plays(game: Game) -> list[object]:
    played = (turn for turn in game.counted_turns if turn.play_id is not None)
    return [(turn.player, turn.roll and sorted(turn.roll.dice), turn.after.mover) for turn in played]
