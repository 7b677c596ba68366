"""A play as people type or paste it, with or without its dice."""

import re

from referee.messages import Message
from referee.rules.notation import NotationError, parse_play, parse_roll
from referee.rules.plays import Play
from referee.rules.position import Roll

# "6-5 24-18" could be two moves, so dice with a dash need their colon. A match file's row number may lead.
_DICE = re.compile(r"\s*+(?:[0-9]{1,4}\)\s*+)?([1-6]\s?[-\u2013,]?\s?[1-6]\s?:|[1-6]{2}(?=\s++[0-9A-Za-z]))")
_LINK = re.compile(r"(?i)\s*+to\b")  # As in "13 to 8".


def parse_turn(text: str, roll: Roll | None = None) -> tuple[Roll | None, Play]:
    """Read `8/5 6/5`, `31 8/5 6/5` or `31: 8/5 6/5`. Dice in the text must agree with a `roll` given."""
    found = _DICE.match(text)
    if not found or _LINK.match(text, found.end()):
        return roll, parse_play(text)
    written = parse_roll(found[1].replace(" ", ""))
    if roll and roll != written:
        raise NotationError(
            Message(
                "notation.other_dice",
                "the dice are given as {roll}, but the play is written with {written}",
                roll=str(roll),
                written=str(written),
            )
        )
    return written, parse_play(text[found.end() :])
