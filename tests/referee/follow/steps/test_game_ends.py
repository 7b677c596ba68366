"""How games end."""

import pytest

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.record.games import Phase
from referee.rules.cube import Player
from referee.rules.position import Position, Roll
from tests.following import DARK, LIGHT, at, is_quiet, move, opened, sheet, turn


@pytest.mark.parametrize("lifted", [True, False])
def test_the_last_checker_ends_the_game_and_the_next_one_is_followed(lifted):
    table = at({2: 1, 1: 1}, {6: 15}, length=7)
    table.throw(LIGHT, 6, 5)
    move(table, LIGHT, "2/off 1/off")
    table.lift() if lifted else table.wait(3)
    assert table.match.score == (2, 0)
    table.layout = LAYOUTS[1]
    table.set_up()
    table.throw_opening(1, 2)
    assert (len(table.match.games), table.match.on_turn, is_quiet(table)) == (2, DARK, True)


def test_a_roll_that_has_to_win_needs_no_view_of_the_last_checker():
    table = at({2: 1, 1: 1}, {6: 10})
    table.throw(LIGHT, 6, 5)
    table.set_up()
    assert (table.match.score, is_quiet(table)) == ((1, 0), True)


def test_checkers_swept_up_in_mid_game_raise_a_question_while_the_next_game_goes_on():
    table = opened()
    turn(table, DARK, "65", "24/13")
    table.set_up()
    table.throw_opening(1, 2)
    (question,) = table.match.questions
    labels = [choice.label for choice in question.event.choices]
    match = table.match.enter(ev.Answered(question.id, labels.index("Dark won 2 (gammon)")))
    assert (table.match.score, match.score, match.roll) == ((0, 0), (0, 2), Roll(2, 1))


def test_a_lost_race_is_taken_as_resigned_until_someone_says_otherwise():
    table = at({2: 3, 1: 3}, {6: 5, 5: 5})
    turn(table, LIGHT, "21", "2/off 1/off")
    table.rearrange(Position.of({}, {}))
    table.wait(4)
    table.set_up()
    assert (table.match.score, len(table.match.questions)) == ((1, 0), 1)


def test_last_checkers_that_are_picked_up_with_no_throw_make_no_turn():
    table = at({1: 2}, {6: 5, 5: 5})
    move(table, LIGHT, "1/off(2)")
    table.wait(3)
    table.set_up()
    assert (sheet(table), table.match.score, len(table.match.questions)) == ([], (1, 0), 1)


def test_a_hand_resting_over_the_last_checkers_does_not_end_the_game():
    table = at({1: 3}, {1: 3})
    table.reach(10, [table.layout.slot(player, 1) for player in Player])
    table.wait()
    assert (table.match.phase, is_quiet(table)) == (Phase.TO_ROLL, True)


def test_a_dance_just_before_a_resignation_is_recorded():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 13: 11})
    table.throw(LIGHT, 6, 5)
    table.lift(0)
    table.set_up()
    assert sheet(table)[0] == "6-5"


def test_a_last_play_glimpsed_just_before_a_resignation_is_recorded():
    table = opened()
    turn(table, DARK, "21", "13/10")
    table.throw(LIGHT, 6, 5)
    move(table, LIGHT, "24/18 18/13")
    table.reach(0.2)
    table.set_up()
    assert sheet(table)[2] == "6-5 24/13"


def test_a_last_play_is_kept_when_the_game_is_given_up_with_the_dice_down():
    table = at({6: 2, 5: 2, 4: 2}, {6: 5, 5: 5, 4: 5})
    turn(table, LIGHT, "21", "6/4 5/4")
    turn(table, DARK, "65", "6/off 5/off")
    table.throw(LIGHT, 3, 1)
    move(table, LIGHT, "6/3 5/4", pause_s=0.3)
    table.readings[table.layout.slot(LIGHT, 3)] = {0: 1.0}  # As a hand comes to sweep up.
    table.reach(0.3)
    table.set_up()
    assert sheet(table)[2] == "3-1 6/3 5/4"


def test_a_last_checker_that_leaves_a_doubtful_reading_behind_still_wins():
    table = at({5: 1, 1: 1}, {6: 9})
    table.throw(LIGHT, 5, 4)
    table.put(Position.of({}, {6: 9}))
    table.readings[table.layout.slot(LIGHT, 5)] = {-1: 0.7, 0: 0.3}
    table.readings[table.layout.slot(LIGHT, 1)] = {0: 0.8, 1: 0.2}
    table.lift()
    table.hover(1, 24)
    assert (table.match.score, sheet(table)) == ((1, 0), ["5-4 5/off 1/off"])
