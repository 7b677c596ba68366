"""Finding the way back after missed turns, restarts and taps."""

import pytest

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.follow import Follower
from referee.formats.transcript import transcript
from referee.record.games import Phase
from referee.record.match import Match
from referee.rules.notation import parse_play
from referee.rules.position import Position, Roll
from tests.following import DARK, LIGHT, at, is_quiet, land, move, opened, sheet, turn
from tools.sightings.table import SimulatedTable


def missed(table, *moves):
    """More moves than a turn each could make, with no picture."""
    table.blackout = True
    for player, play in moves:
        move(table, player, play)
    table.blackout = False


def test_a_turn_whose_dice_were_not_seen_is_inferred():
    table = opened()
    move(table, DARK, "24/18 13/9")
    table.wait()
    turn(table, LIGHT, "42", "8/4 6/4")
    assert sheet(table)[1:] == ["6-4 24/18 13/9", "4-2 8/4 6/4"]


def test_turns_with_no_dice_seen_are_told_apart_while_each_is_in_view():
    table = opened()
    for player, play in [(DARK, "24/13"), (LIGHT, "8/4 6/4")]:
        move(table, player, play)
        table.wait()
    turn(table, DARK, "21", "13/10")
    assert sheet(table)[1:] == ["6-5 24/13", "4-2 8/4 6/4", "2-1 13/10"]
    assert [each.inferred for each in table.match.game.turns[1:]] == [True, True, False]


def test_after_several_missed_turns_a_gap_is_marked_and_play_goes_on():
    table = opened()
    missed(table, (DARK, "24/13"), (LIGHT, "8/4 6/4"), (DARK, "13/9 13/10"))
    turn(table, LIGHT, "21", "13/11 6/5")
    assert (sheet(table)[1:], is_quiet(table)) == (["gap", "2-1 13/11 6/5"], True)
    assert table.match.seen_by(LIGHT) == table.board
    assert transcript(table.match)["games"][0]["turns"][1]["dice"] is None


@pytest.mark.parametrize("layout", LAYOUTS)
def test_footage_that_begins_in_mid_game_is_joined(layout):
    table = SimulatedTable(layout=layout)
    table.put(Position.of({13: 3, 8: 3, 6: 5, 5: 2, 3: 2}, {21: 2, 13: 2, 8: 3, 6: 4, 5: 2, 3: 2}))
    table.wait()
    turn(table, DARK, "21", "13/11 6/5")
    assert (sheet(table), table.match.seen_by(LIGHT)) == (["gap", "2-1 13/11 6/5"], table.board)


def test_a_board_that_goes_on_differing_from_the_record_is_taken_as_it_stands():
    table = SimulatedTable()
    table.put(Position.of({24: 2, 13: 5, 8: 3, 6: 5}, {24: 1, 23: 1, 13: 5, 8: 3, 6: 5}))
    table.wait()
    table.throw_opening(2, 1)
    move(table, LIGHT, "13/10")
    table.lift()
    for player in (DARK, LIGHT) * 3:
        turn(table, player, "21", "13/10")
    assert (sheet(table).count("gap"), table.match.seen_by(LIGHT), is_quiet(table)) == (1, table.board, True)


def test_checkers_that_the_record_has_lost_are_found_again():
    table = at({13: 5, 8: 3, 6: 5}, {13: 5, 8: 3, 6: 5})
    table.put(Position.of({24: 1, 18: 1, 13: 5, 8: 3, 6: 5}, {13: 5, 8: 3, 6: 5}))
    table.readings[table.layout.slot(LIGHT, 8)] = {3: 0.7, 2: 0.3}
    table.wait()
    for player in (LIGHT, DARK) * 4:
        turn(table, player, "21", "13/10")
    assert table.match.seen_by(LIGHT) == table.board


def test_a_camera_moved_to_the_other_side_is_noticed():
    table = opened()
    table.layout = LAYOUTS[2]
    table.put(table.board)
    table.wait(2)
    turn(table, DARK, "65", "24/13")
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13"], True)


@pytest.mark.parametrize("moved_first", ["", "24/18", "24/13"])
def test_a_new_follower_takes_over_in_mid_turn(moved_first):
    table = opened()
    table.throw(DARK, 6, 5)
    move(table, DARK, moved_first)
    table.follower, table.match = Follower(), Match(table.match.initial_settings, table.match.events)
    table.wait()
    table.rearrange(table.match.position, DARK)
    move(table, DARK, "24/13")
    table.lift()
    turn(table, LIGHT, "42", "8/4 6/4")
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13", "4-2 8/4 6/4"], True)


def test_a_roll_and_play_tapped_beside_the_camera_are_not_recorded_twice():
    table = opened()
    table.match = table.match.enter(ev.Rolled(DARK, Roll(6, 5)))
    table.throw(DARK, 6, 5)
    table.match = table.match.enter(ev.Played(DARK, parse_play("24/13")))
    move(table, DARK, "24/13")
    table.lift()
    turn(table, LIGHT, "42", "8/4 6/4")
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13", "4-2 8/4 6/4"], True)


def test_a_roll_corrected_by_hand_outranks_the_camera():
    table = opened()
    table.throw(DARK, 6, 5)
    table.match = table.match.correct(table.match.game.turns[-1], roll=Roll(6, 4))
    move(table, DARK, "24/18 13/9")
    table.lift()
    assert (sheet(table)[-1], is_quiet(table)) == ("6-4 24/18 13/9", True)


def test_an_undone_play_is_not_put_straight_back():
    table = opened()
    table.match = table.match.undo()
    table.wait(5)
    assert table.match.phase is Phase.TO_PLAY
    turn(table, DARK, "65", "24/13")
    assert sheet(table) == ["3-1 8/5 6/5", "6-5 24/13"]


def test_a_gap_does_not_take_in_a_doubtful_misreading():
    table = opened()
    missed(table, (DARK, "24/13 8/3 6/4"), (LIGHT, "8/4 6/4 24/21"))
    table.readings[table.layout.slot(LIGHT, 9)] = {1: 0.8, 0: 0.2}
    table.readings[table.layout.slot(LIGHT, 24)] = {2: 0.6, 1: 0.4}
    turn(table, DARK, "21", "13/10")
    turn(table, LIGHT, "21", "13/10")
    assert (sheet(table)[1], table.match.seen_by(LIGHT)) == ("gap", table.board)


def test_a_later_view_mends_a_gap():
    table = opened()
    missed(table, (DARK, "24/13 8/3 6/4"), (LIGHT, "13/9 13/10 24/23 6/2 8/4"))
    table.readings[table.layout.slot(LIGHT, 9)] = {0: 0.8, 1: 0.2}
    table.readings[table.layout.slot(LIGHT, 13)] = {4: 0.8, 3: 0.2}
    truth = table.board
    turn(table, DARK, "21", "13/10")
    assert table.match.game.turns[1].after != truth
    turn(table, LIGHT, "41", "13/9 10/9")
    assert (table.match.game.turns[1].after, table.match.seen_by(LIGHT)) == (truth, table.board)
    assert (sheet(table)[1:], is_quiet(table)) == (["gap", "2-1 13/10", "4-1 13/9 10/9"], True)


def test_one_lost_checker_is_found_again_as_it_moves_on():
    table = at({6: 7, 5: 7}, {6: 8, 5: 7})
    table.put(Position.of({18: 1, 6: 7, 5: 7}, {6: 8, 5: 7}))
    table.wait()
    for start in (18, 15, 12):
        turn(table, LIGHT, "21", f"{start}/{start - 3}")
        turn(table, DARK, "21", "6/3")
    assert table.match.seen_by(LIGHT) == table.board


def test_a_pile_that_is_always_read_one_short_is_not_taken_for_a_checker_borne_off():
    table = at({6: 7, 1: 8}, {6: 8, 5: 7})
    table.readings[table.layout.slot(LIGHT, 1)] = {7: 1.0}
    for player in (LIGHT, DARK) * 6:
        turn(table, player, "21", "6/3")
    assert ("gap" in sheet(table), table.match.seen_by(LIGHT)) == (False, table.board)
    assert transcript(table.match)["illegal_plays"] == []


def test_dice_first_seen_in_mid_play_make_no_gap():
    table = at({21: 2, 11: 2, 6: 11}, {7: 1, 10: 1, 6: 13})
    move(table, LIGHT, "21/18 18/15")
    land(table, LIGHT, 3, 3)
    table.wait()
    move(table, LIGHT, "11/8 8/5")
    table.lift()
    assert (sheet(table), is_quiet(table)) == (["3-3 21/18*/15* 11/5"], True)


def test_a_checker_entered_before_its_dice_were_seen_does_not_undo_the_hit():
    table = at({6: 15}, {22: 1, 6: 14})
    turn(table, LIGHT, "31", "6/3 3/2")
    move(table, DARK, "bar/22")
    land(table, DARK, 3, 1)
    table.wait()
    move(table, DARK, "22/21")
    table.lift()
    assert (sheet(table), is_quiet(table)) == (["3-1 6/3*/2", "3-1 bar/21"], True)


def test_an_illegal_play_made_before_its_dice_were_seen_makes_no_gap():
    table = opened()
    move(table, DARK, "24/15")
    land(table, DARK, 4, 3)
    table.wait()
    table.lift()
    turn(table, LIGHT, "21", "13/10")
    (question,) = table.match.questions
    assert "4-3: 24/15 (illegal)" in [choice.label for choice in question.event.choices]
    assert ("gap" in sheet(table), table.match.seen_by(LIGHT)) == (False, table.board)


def test_a_checker_lost_in_a_gap_is_found_again_as_its_point_is_cleared():
    table = at({6: 5, 3: 5}, {6: 8, 5: 7})
    table.match = table.match.add(ev.Gap(DARK, Position.of({6: 8, 5: 7}, {6: 5, 3: 4})))
    for _ in range(4):
        turn(table, LIGHT, "21", "3/off")
        turn(table, DARK, "21", "6/3")
    assert table.match.seen_by(LIGHT) == table.board


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_wrong_edit_that_is_undone_leaves_no_harm(plays_on):
    table = opened()
    turn(table, DARK, "65", "24/18 18/13")
    table.match = table.match.correct(table.match.game.turns[-1], play=parse_play("13/7 13/8"))
    table.wait()
    if plays_on:
        turn(table, LIGHT, "42", "8/4 6/4")

    table.match = table.match.undo(table.match.last_edit)
    if not plays_on:
        turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "65", "24/18 18/13")

    assert sheet(table) == ["3-1 8/5 6/5", "6-5 24/13", "4-2 8/4 6/4", "6-5 24/13"]
    assert is_quiet(table)


def test_no_throw_is_called_while_the_points_cannot_be_told_apart():
    table = opened()
    readings, table.readings = table.readings, [None] * 26
    table.wait(3)
    table.throw(LIGHT, 6, 5, half=table.layout.seat(LIGHT))
    table.lift()
    table.readings = readings
    turn(table, DARK, "21", "13/11 6/5")
    assert not transcript(table.match)["invalid_rolls"]
