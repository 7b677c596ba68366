"""The record follows a hypothesis that changes its mind."""

import pytest

from referee import events as ev
from referee.board.counts import board_of
from referee.follow.model.history import step
from referee.follow.report.reconcile import Reconciler
from referee.follow.report.writer import MatchWriter
from referee.record.match import Match
from referee.rules.notation import parse_play
from referee.rules.position import Position, Roll
from tests.following import DARK, LIGHT

BEARING_OFF = ev.PositionSet(LIGHT, Position.of({4: 3, 2: 1}, {6: 5}))
WINS = [(LIGHT, 5, 2, "4/off 2/off"), (DARK, 2, 1, "6/3"), (LIGHT, 6, 4, "4/off(2)")]
LEAVES_ONE = [(LIGHT, 2, 1, "4/3 2/off"), *WINS[1:]]


def history(turns):
    match, steps = Match().add(BEARING_OFF), []
    for t, (player, a, b, play) in enumerate(turns):
        rolled, played = ev.Rolled(player, Roll(a, b), t=t), ev.Played(player, parse_play(play), t=t)
        before, match = board_of(match.seen_by(LIGHT)), match.add(rolled, played)
        steps += [
            step(rolled, before, roll=rolled.roll),
            step(played, before, board_of(match.seen_by(LIGHT))),
        ]
    return tuple(steps)


@pytest.mark.parametrize(("first", "then", "score"), [(WINS, LEAVES_ONE, (0, 0)), (LEAVES_ONE, WINS, (1, 0))])
def test_mending_an_earlier_turn_decides_whether_the_same_last_play_wins(first, then, score):
    writer = MatchWriter(Match().add(BEARING_OFF))
    reconciler = Reconciler(writer)

    reconciler.write(history(first))
    reconciler.write(history(then))

    assert (writer.match.score, writer.match.flags) == (score, ())
