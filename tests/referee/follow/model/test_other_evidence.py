"""What else the table tells: presses of the clock, and checkers that have been borne off."""

from dataclasses import replace

import pytest

from referee import events as ev
from referee.follow import Follower
from referee.formats.transcript import transcript
from referee.record.games import Phase
from referee.record.match import Match
from referee.rules.position import Position
from referee.rules.time_control import TimeControl
from tests.following import DARK, LIGHT, at, move, sheet, turn
from tools.sightings.table import SimulatedTable


@pytest.fixture
def clocked():
    """Dark is to throw, in a match with a clock."""
    table = SimulatedTable(Match(ev.Settings(length=7, clock=TimeControl())))
    table.wait()
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()
    return table


def _press(table, player, t):
    table.match = table.match.add(ev.Pressed(player, t=t, ms=round(1000 * t)))
    table.wait(0.2)


def test_a_press_ends_the_turn_with_the_dice_still_down(clocked):
    clocked.throw(DARK, 6, 5)
    move(clocked, DARK, "24/18 18/13", pause_s=1)
    assert clocked.match.phase is Phase.TO_PLAY
    _press(clocked, DARK, clocked.t)
    assert (sheet(clocked)[-1], clocked.match.on_turn) == ("6-5 24/13", LIGHT)


def test_an_illegal_play_is_called_at_the_press(clocked):
    clocked.throw(DARK, 4, 3)
    move(clocked, DARK, "13/9 13/11", pause_s=1)
    _press(clocked, DARK, clocked.t)
    assert len(transcript(clocked.match)["illegal_plays"]) == 1


def test_a_play_that_a_hand_hid_at_the_press_is_judged_as_it_shows_afterwards(clocked):
    clocked.throw(DARK, 4, 3)
    move(clocked, DARK, "13/9 13/10", pause_s=1)
    clocked.put(Position.of({24: 2, 13: 3, 11: 1, 9: 1, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}), DARK)
    slots = [clocked.layout.slot(DARK, point) for point in (11, 10)]
    clocked.reach(0.7, slots)
    clocked.match = clocked.match.add(ev.Pressed(DARK, t=clocked.t, ms=round(1000 * clocked.t)))
    clocked.reach(0.5, slots)
    clocked.wait(2)
    clocked.dice = []
    turn(clocked, LIGHT, "65", "24/13")
    assert sheet(clocked)[1:] == ["4-3 13/11 13/9", "6-5 24/13"]


def test_a_press_that_arrives_a_turn_late_ends_nothing(clocked):
    clocked.throw(DARK, 6, 5)
    move(clocked, DARK, "24/18", pause_s=1)
    _press(clocked, DARK, 0.5)
    assert (clocked.match.phase, clocked.match.on_turn) == (Phase.TO_PLAY, DARK)


class _WithTray(Follower):
    off = 0  # How many of Light's checkers show beside the board.

    def see(self, sighting, match):
        checkers = replace(
            sighting.checkers, off_light={self.off: 0.6, self.off + 1: 0.4} if self.off else None
        )
        return super().see(replace(sighting, checkers=checkers), match)


@pytest.mark.parametrize(("off", "play"), [(0, "2-1 2/1 2/off"), (8, "2-1 2/off 1/off")])
def test_checkers_that_show_beside_the_board_settle_how_many_were_borne_off(off, play):
    table = at({2: 5, 1: 4}, {6: 15})
    table.follower = tray = _WithTray()
    tray.off = off and 6
    table.wait()
    table.throw(LIGHT, 2, 1)
    table.put(Position.of({2: 4, 1: 3}, {6: 15}))
    two, one = (table.layout.slot(LIGHT, point) for point in (2, 1))
    table.readings[two], table.readings[one], tray.off = {3: 0.55, 4: 0.45}, {5: 0.55, 3: 0.45}, off
    table.lift()
    assert sheet(table) == [play]
