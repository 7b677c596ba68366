"""What the simulated camera showed of an illegal play. Nothing here looks at what the follower did."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from referee.board.slots import likeliest_count
from referee.rules.cube import Player
from referee.rules.plays import legal_plays
from referee.rules.position import Position, Roll
from referee.sighting import Sighting
from tools.sightings.runs import LabelledRun
from tools.sightings.table import counts_of
from tools.sightings.truth import ActedTurn, readings_of, tableau_at

_LONGEST_FRAME_S = 0.6  # A longer wait between sightings is a dropped view.


def leaves_a_trace(run: LabelledRun, turn: ActedTurn) -> bool:
    """Whether the dice and the board, each at its likeliest reading, show that the play was not legal.

    Both dice must have been shown. Each legal play of those dice must be belied by some point that was
    shown: for a play that is put right, between the lifting of its dice and that; otherwise at any time.
    """
    assert turn.illegal
    if (roll := _roll_shown(run, turn)) is None:
        return False
    until_t = turn.put_right_t or run.sightings[-1].t
    frames = _between(run.sightings, turn.closed_t if turn.put_right_t else turn.made_t, until_t)
    made, read = _counts(run, turn, turn.illegal), _first_readings(frames)
    for legal in legal_plays(turn.before, roll) or [turn.before]:
        counts = _counts(run, turn, legal)
        if all(read[place] == counts[place] for place in read if made[place] != counts[place]):
            return False
    return True


def seconds_in_view(run: LabelledRun, turn: ActedTurn, until_t: float) -> float:
    """For how long before `until_t` all that an illegal play changed was shown, with its turn over."""
    assert turn.illegal
    before, made = _counts(run, turn, turn.before), _counts(run, turn, turn.illegal)
    changed = [place for place, count in enumerate(made) if count != before[place]]
    frames = _between(run.sightings, turn.closed_t, min(turn.put_right_t or until_t, until_t))
    return sum(
        later.t - frame.t
        for frame, later in pairwise(frames)
        if later.t - frame.t < _LONGEST_FRAME_S and _readings(frame).keys() >= {*changed}
    )


def _roll_shown(run: LabelledRun, turn: ActedTurn) -> Roll | None:
    """As the last frame that has both of its dice reads them."""
    for frame in reversed(_between(run.sightings, turn.thrown_t, turn.closed_t)):
        own = {
            die.place for die in tableau_at(run.tableaux, frame.t).dice[-2:]
        }  # Another pair may lie there.
        if len(dice := [die.value for die in frame.dice if die.place in own]) == 2:
            return Roll(*dice)
    return None


def _between(sightings: Sequence[Sighting], t: float, until_t: float) -> Sequence[Sighting]:
    first, last = (bisect_left(sightings, each, key=lambda sighting: sighting.t) for each in (t, until_t))
    return sightings[first:last]


def _counts(run: LabelledRun, turn: ActedTurn, position: Position) -> list[int]:
    return counts_of(position if turn.player is Player.LIGHT else position.swapped(), run.layout)


def _first_readings(frames: Sequence[Sighting]) -> dict[int, int]:
    read: dict[int, int] = {}
    for frame in frames:
        if len(read := _readings(frame) | read) == 26:
            break
    return read


def _readings(frame: Sighting) -> dict[int, int]:
    """The likeliest count of each slot and bar that is in view."""
    return {place: likeliest_count(counts) for place, counts in enumerate(readings_of(frame)) if counts}
