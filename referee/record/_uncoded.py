"""Codes for the events of formats 1 and 2, which were stored as words alone.

This is the only code that looks at a sentence. Its tables hold the words as those releases wrote them, so
they never change, however today's messages are worded. Only the messages that logic looks for are here.
"""

import re

from referee import events as ev
from referee.messages import Message, Value

_FAULTS = {
    "a die is off the playing surface": "throw.off_board",
    "only one die is on the board": "throw.one_die",
    "more than two dice are on the board": "throw.extra_dice",
    "a die is cocked": "throw.cocked",
    "a die is lying on a checker": "throw.on_checker",
    "the dice are in different halves": "throw.split",
    "the dice are in the wrong half": "throw.wrong_side",
    "the opponent's turn had not ended": "throw.premature",
}
# By class and field: each code with the pattern of its whole text. A named group is a value.
_PATTERNS: dict[tuple[type, str], dict[str, str]] = {
    (ev.Thrown, "sentence"): {
        "throw.plain": r"(?P<dice>\d(?:-\d)*)\.",
        "throw.invalid": rf"(?P<fault>{'|'.join(map(str.capitalize, _FAULTS))}): throw again\.",
        "throw.starts": r"(?P<player>.*) starts, and throws both dice\.",
        "throw.cancelled": r"The roll is cancelled, as the play before it is made again\.",
    },
    (ev.Noted, "sentence"): {
        "set_up.stored_note": r"Check the set-up: .*|The set-up is right now\.",
        "cube.stored_note": r".* may not double\. .*",
    },
    (ev.Asked, "text"): {"question.footage_ended": r"The footage ends before the game does\..*"},
}


def with_code(kind: type, field: str, words: str) -> str:
    """The same words, as the text of a message with a code if the tables know them."""
    for code, pattern in _PATTERNS.get((kind, field), {}).items():
        if found := re.fullmatch(pattern, words, re.DOTALL):
            values: dict[str, Value] = {**found.groupdict()}
            if "fault" in values:
                fault = found["fault"].lower()
                values["fault"] = Message.restored(_FAULTS[fault], {}, fault)
            return Message.restored(code, values, words).text
    return words
