"""The one rule for whether to call, ask, mark or keep quiet."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from referee.follow.model.history import Weakness

CALL = 0.97  # The chance of a fault from which it is called.
_UPHELD = 0.8  # Below this, a call that has been made is taken back.
_SUSPECTED = 0.02  # From this chance of an illegal play, it is asked about.
CLEARED = 0.004  # Below this, that question is withdrawn.
_CLEAR = 0.8  # Below this chance of the moves as written, they are asked about.
_SURE = 0.97  # Below this chance of the position, the turn is marked.
KNOWN = 0.9  # Below this chance of the roll, given the play, it is unknown.

# However likely the fault, nobody is accused on such evidence.
VETOES = {Weakness.OUT_OF_SIGHT, Weakness.AFTER_GAP, Weakness.OTHER_DICE, Weakness.BAD_POINTS}
VETOES |= {Weakness.BACKWARDS, Weakness.VANISHED}
# However likely the turn, it is marked on such evidence.
_MARKS = frozenset({Weakness.OUT_OF_SIGHT, Weakness.UNPROVEN})


class Response(Enum):
    CALL = auto()
    ASK = auto()
    MARK = auto()  # As worked out.
    QUIET = auto()


class Evidence(NamedTuple):
    """What is known of one throw or play of the likeliest history. Chances are summed over all histories."""

    is_play: bool
    is_fault: bool  # In the likeliest history.
    fault: float  # The chance that it is a fault.
    moves: float = 1.0  # That the checkers moved so.
    position: float = 1.0  # That they did, and from and to just this position.
    weaknesses: Collection[Weakness] = ()
    was_called: bool = False
    was_asked: bool = False


def decide(evidence: Evidence) -> Response:
    if evidence.is_fault:
        is_sure = evidence.fault >= (_UPHELD if evidence.was_called else CALL) and evidence.moves >= _CLEAR
        if is_sure and VETOES.isdisjoint(evidence.weaknesses):
            return Response.CALL
        # Players who see a bad throw make it again without being told, so nobody is asked about one.
        return Response.ASK if evidence.is_play else Response.QUIET
    # Just after a gap, a play that looks illegal only from another position tells against that position.
    least = CLEARED if evidence.was_asked else _SUSPECTED
    is_suspect = evidence.fault >= least and Weakness.AFTER_GAP not in evidence.weaknesses
    if is_suspect or evidence.moves < _CLEAR:
        return Response.ASK
    is_doubtful = evidence.position < _SURE or not _MARKS.isdisjoint(evidence.weaknesses)
    return Response.MARK if is_doubtful else Response.QUIET
