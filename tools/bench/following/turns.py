"""A record's turns against the true ones."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from referee.events import WarningCode
from referee.record.games import Turn, TurnKind
from referee.record.match import Match
from referee.record.warnings import RecordWarning
from referee.record.words import roll_in_words
from referee.rules.cube import Player
from referee.rules.notation import format_play
from referee.rules.position import Position, Roll
from tools.bench.following.tally import ScoreTally

_MOST_UNMARKED = 5  # Wrong turns in a row.
# These say that some turns may be missing, not that those on record may be wrong.
_ABSENCES = (WarningCode.NO_PICTURE, WarningCode.OUT_OF_VIEW)


def recorded_turns(match: Match) -> list[Turn]:
    """The plays and gaps."""
    turns = (turn for game in match.games for turn in game.turns)
    return [turn for turn in turns if turn.kind is TurnKind.GAP or turn.play_id is not None]


def score_turns(tally: ScoreTally, match: Match, true: Sequence[tuple[Player, Roll, Position]]) -> None:
    """The lists are aligned by player and position. Where they differ, the longer side counts as wrong."""
    turns, counts = recorded_turns(match), tally.counts
    asked = {question.event.about for question in match.questions}
    warnings = [warning for warning in match.warnings if warning.code not in _ABSENCES]

    def is_marked(turn: Turn) -> bool:
        is_warned = _is_warned(warnings, turn.t, turn.play_t)
        return turn.inferred or turn.known_roll is None or not asked.isdisjoint(turn.ids) or is_warned

    counts.update(gaps=sum(turn.roll is None for turn in turns), marked=sum(map(is_marked, turns)))
    left = [(player, after) for player, _, after in true]
    right = [(turn.player, turn.roll and turn.after) for turn in turns]
    is_wrong = [True] * len(turns)
    for kind, a0, a1, b0, b1 in SequenceMatcher[object](None, left, right, autojunk=False).get_opcodes():
        counts["turns"] += max(a1 - a0, b1 - b0)
        if kind != "equal":
            _score_stretch(tally, match, [roll for _, roll, _ in true[a0:a1]], turns, slice(b0, b1))
            continue
        for index, (_, roll, _) in enumerate(true[a0:a1], b0):
            turn = turns[index]
            is_wrong[index] = turn.known_roll is not None and turn.known_roll.dice != roll.dice
            if is_wrong[index]:
                counts["lost under a warning"] += _is_warned(match.warnings, turn.t, turn.play_t)
                tally.miss("wrong roll", turn.t, f"{roll} is on record as {_words(turn)}")
            else:
                counts["unknown" if turn.unknown_roll else "right"] += 1
    pairs = zip(turns, is_wrong, strict=True)
    for is_unmarked, run in groupby(pairs, lambda pair: pair[1] and not is_marked(pair[0])):
        if is_unmarked and len(wrong := list(run)) > _MOST_UNMARKED:
            tally.miss("runs", wrong[0][0].t, f"{len(wrong)} wrong turns with no mark")


def _is_warned(warnings: Sequence[RecordWarning], t: float | None, until: float | None) -> bool:
    return any(warning.overlaps(t or 0, until or t or 0) for warning in warnings)


def _score_stretch(
    tally: ScoreTally, match: Match, rolls: list[Roll], record: list[Turn], span: slice
) -> None:
    """The true turns with these rolls are on record as `record[span]`."""
    turns, t = record[span], record[span.start - 1].play_t if span.start else 0.0
    until = next((turn.t for turn in record[span.stop :]), math.inf)
    tally.counts["lost under a warning"] += _is_warned(match.warnings, t, until)
    detail = f"[{' '.join(map(str, rolls[:6]))}] is on record as [{', '.join(map(_words, turns[:6]))}]"
    tally.miss("wrong turns", t, f"{len(rolls)} {detail}", max(len(rolls), len(turns)))
    if (surplus := sum(turn.roll is not None for turn in turns) - len(rolls)) > 0:
        tally.miss("invented", t, detail, surplus)


def _words(turn: Turn) -> str:
    if turn.roll is None:
        return "gap"
    play = format_play(turn.play) if turn.play else ""
    return f"{roll_in_words(turn)} {play or 'no move'}" + (" (worked out)" if turn.inferred else "")
