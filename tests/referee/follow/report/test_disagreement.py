"""The warning that the board differs from the record."""

import pytest

from referee.events import WarningCode
from referee.rules.position import Position
from tests.following import DARK, LIGHT, move, opened, sheet, turn

_ELSEWHERE = Position.of({24: 2, 15: 3, 11: 4, 9: 3, 4: 3}, {24: 2, 13: 5, 8: 3, 6: 5})


def _warnings(table):
    return [each for each in table.match.warnings if each.code is WarningCode.BOARD_DIFFERS]


def test_a_board_that_differs_is_warned_of_within_seconds_and_the_warning_goes_once_it_is_put_back():
    table = opened()
    board = table.board
    table.rearrange(_ELSEWHERE)
    table.wait(5)
    assert [each.until for each in _warnings(table)] == [None]
    table.rearrange(board)
    table.wait(3)
    assert not _warnings(table)


def test_a_warning_under_which_play_went_on_stays_on_record():
    table = opened()
    readings = list(table.readings)
    slots = [table.layout.slot(player, point) for player, point in ((LIGHT, 24), (DARK, 24), (LIGHT, 5))]
    for slot in slots:
        table.readings[slot] = {0: 1.0}
        table.wait(1)
    for player, play in (
        (DARK, "13/11 6/5"),
        (LIGHT, "13/11 8/7"),
        (DARK, "13/11 6/5"),
        (LIGHT, "13/11 8/7"),
    ):
        turn(table, player, "21", play)
    for slot in slots:
        table.readings[slot] = readings[slot]
    table.wait(3)
    assert [each.until is not None for each in _warnings(table)] == [True]


@pytest.mark.parametrize(("player", "play"), [(DARK, "8/11"), (DARK, "13/off"), (LIGHT, "13/11")])
def test_one_checker_that_no_play_would_move_so_is_warned_of(player, play):
    table = opened()
    move(table, player, play, pause_s=5)
    assert len(_warnings(table)) == 1


def test_a_point_that_did_not_read_as_a_play_left_it_raises_no_warning():
    table = opened()
    table.stuck = {table.layout.slot(DARK, 8): -1}
    turn(table, DARK, "52", "13/8 13/11")
    table.wait(10)
    assert not _warnings(table)


def test_a_gap_in_plain_view_keeps_its_warning():
    table = opened()
    table.rearrange(_ELSEWHERE)
    table.wait(5)
    turn(table, DARK, "21", "13/11 6/5")
    turn(table, LIGHT, "21", "11/9 4/3")
    assert ("gap" in sheet(table), len(_warnings(table))) == (True, 1)


def test_points_whose_checkers_only_read_as_the_other_colour_raise_no_warning():
    table = opened()
    for slot in (table.layout.slot(LIGHT, 24), table.layout.slot(DARK, 8)):
        table.readings[slot] = {-count: chance for count, chance in table.readings[slot].items()}
        table.wait(5)
        assert not _warnings(table)
    turn(table, DARK, "21", "13/11 6/5")
    table.wait(5)
    assert not _warnings(table)
