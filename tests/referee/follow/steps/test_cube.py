"""The cube, followed by its place, and its number."""

import pytest

from referee import events as ev
from referee.record.games import Ending, Phase
from referee.record.match import Match
from referee.rules.cube import Cube
from referee.rules.house_rules import HouseRules
from referee.rules.position import Position
from tests.following import DARK, LIGHT, at, is_quiet, move, opened, sheet, turn
from tools.sightings.table import MIDDLE, SimulatedTable


def doubled():
    table = opened()
    table.move_cube((0.25, 0.5))
    return table


def test_the_cube_on_the_felt_is_a_double_and_at_the_takers_side_a_take():
    table = doubled()
    assert table.match.phase is Phase.DOUBLED
    table.move_cube(table.beside(LIGHT))
    turn(table, DARK, "65", "24/13")
    table.move_cube((0.75, 0.5))
    table.move_cube(table.beside(DARK))
    assert (table.match.stakes.cube, is_quiet(table)) == (Cube(4, DARK), True)


def test_a_double_followed_by_a_new_set_up_was_passed():
    table = doubled()
    table.set_up()
    assert (table.match.score, table.match.games[0].result.ending, is_quiet(table)) == (
        (0, 1),
        Ending.PASSED,
        True,
    )


def test_a_cube_put_back_where_it_was_is_no_double():
    table = doubled()
    table.move_cube(MIDDLE)
    turn(table, DARK, "65", "24/13")
    assert sheet(table) == ["3-1 8/5 6/5", "6-5 24/13"]


def test_a_cube_first_seen_at_the_takers_side_was_turned():
    table = opened()
    table.move_cube(table.beside(LIGHT))
    turn(table, DARK, "65", "24/13")
    assert table.match.stakes.cube == Cube(2, LIGHT)


def test_a_double_in_the_crawford_game_is_called_and_not_recorded():
    table = at({6: 5}, {6: 5}, length=3, score=(0, 2))
    table.move_cube((0.25, 0.5))
    assert ("Crawford" in table.match.call.sentence, table.match.offer) == (True, None)


def test_a_cube_that_goes_out_of_view_is_asked_about_once():
    table = opened()
    turn(table, DARK, "65", "24/13")
    table.move_cube(None)
    turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "21", "13/11 6/5")
    turn(table, LIGHT, "21", "13/11 6/5")
    (question,) = table.match.questions
    assert table.match.enter(ev.Answered(question.id, 1)).stakes.cube == Cube(2, DARK)


def test_a_game_played_out_with_the_cube_never_in_view_is_asked_about():
    table = SimulatedTable(
        Match().add(ev.Seated(12), ev.PositionSet(LIGHT, Position.of({2: 1}, {6: 9}))), cube=None
    )
    table.put(table.match.position)
    turn(table, LIGHT, "65", "2/off")
    assert table.match.enter(ev.Answered(table.match.questions[0].id, 1)).score == (2, 0)


def test_a_cube_that_seems_to_overhang_the_felt_is_not_yet_offered():
    table = opened(cube=(0.015, 0.5))
    table.move_cube((0.25, 0.5))
    assert table.match.phase is Phase.DOUBLED


def doubled_with_beavers(*numbers):
    """Dark doubles. The cube shows these numbers as it is put on the felt, and then at Light's side."""
    table = opened(HouseRules(beavers=True), length=0)
    table.move_cube((0.25, 0.5), numbers[0])
    for number in numbers[1:]:
        table.move_cube(table.beside(LIGHT), number)
    return table


@pytest.mark.parametrize(
    ("numbers", "stake", "is_asked"),
    [
        ((2, 2), 2, False),
        ((None, 2), 2, False),
        ((2, 4), 4, True),
        ((2, 2, 4), 4, True),
        ((4, 2), 2, False),
        ((2, None), 2, True),
        ((64, 64), 2, True),
    ],
)
def test_the_cubes_number_tells_a_take_from_a_beaver(numbers, stake, is_asked):
    table = doubled_with_beavers(*numbers)
    turn(table, DARK, "65", "24/13")
    assert table.match.stakes.cube == Cube(stake, LIGHT)
    assert ["beavered" in question.event.text for question in table.match.questions] == [True] * is_asked


@pytest.mark.parametrize(("number", "confidence", "stake"), [(4, 0.85, 4), (4, 0.6, 2), (2, 0.85, 2)])
def test_a_number_that_is_only_likely_is_recorded_and_asked_about(number, confidence, stake):
    table = doubled_with_beavers(2)
    table.move_cube(table.beside(LIGHT), number, confidence)
    turn(table, DARK, "65", "24/13")
    assert table.match.stakes.cube == Cube(stake, LIGHT)
    assert ["beavered" in question.event.text for question in table.match.questions] == [True]


def test_a_cube_that_is_turned_on_the_felt_with_no_hand_seen_is_a_beaver():
    table = doubled_with_beavers(2)
    table.cube_number = 4
    table.wait(2)
    table.move_cube(table.beside(LIGHT))
    turn(table, DARK, "65", "24/13")
    assert table.match.stakes.cube == Cube(4, LIGHT)


def test_an_answer_stands_whatever_the_cube_shows():
    table = doubled_with_beavers(2, 4)
    table.match = table.match.enter(ev.Answered(table.match.questions[0].id, 1))
    turn(table, DARK, "65", "24/13")
    turn(table, LIGHT, "21", "13/10")
    assert (table.match.stakes.cube, is_quiet(table)) == (Cube(2, LIGHT), True)


def test_a_beaver_that_is_passed_is_not_scored_as_a_pass_of_the_double():
    table = doubled_with_beavers(2)
    table.move_cube((0.25, 0.5), 4)
    table.reach(0.7, [3])
    table.rearrange(Position.start())
    table.set_up()
    assert table.match.score == (0, 0)
    assert any("Who won" in question.event.text for question in table.match.questions)


def test_the_number_changes_no_stake_where_there_are_no_beavers():
    table = doubled()
    table.move_cube(table.beside(LIGHT), 4)
    turn(table, DARK, "65", "24/13")
    assert (table.match.stakes.cube, is_quiet(table)) == (Cube(2, LIGHT), True)


def test_a_cube_that_stays_on_the_felt_while_play_goes_on_is_asked_about():
    table = doubled()
    turn(table, DARK, "65", "24/13")
    turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "21", "13/11 6/5")
    question = next(each for each in table.match.questions if "turned" in each.event.text)
    assert table.match.stakes.cube == Cube(2, LIGHT)
    assert table.match.enter(ev.Answered(question.id, 1)).stakes.cube == Cube()


def seemingly_doubled():
    """Something on the felt passes for the cube until Dark has thrown."""
    table = doubled()
    table.throw(DARK, 6, 5)
    table.cube = MIDDLE
    move(table, DARK, "24/13")
    table.lift()
    return table


def test_two_things_taken_for_the_cube_do_not_add_up_to_a_redouble():
    table = seemingly_doubled()
    table.move_cube((0.75, 0.5))
    table.move_cube(MIDDLE)
    turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "21", "13/11 6/5")
    assert table.match.stakes.cube == Cube()


def test_a_doubt_about_a_double_goes_when_the_cube_stays_in_the_middle():
    table = seemingly_doubled()
    for start in (13, 10):
        for player in (LIGHT, DARK):
            turn(table, player, "21", f"{start}/{start - 3}")
    assert (table.match.stakes.cube, is_quiet(table)) == (Cube(), True)


def doubled_and_then_out_of_sight(play="13/4"):
    table = opened()
    turn(table, DARK, "54", play)
    for _ in range(3):  # The board comes to rest again and again.
        table.tidy()
        table.wait()
    table.move_cube((0.25, 0.5))
    table.blackout = True
    return table


def passed_out_of_sight_and_set_up_badly(play):
    table = doubled_and_then_out_of_sight(play)
    table.set_up()
    for player in (LIGHT, DARK):
        slot = table.layout.slot(player, 8)
        (count,) = [count for count, chance in table.readings[slot].items() if chance > 0.5]
        table.readings[slot] = {count - 1: 0.7, count: 0.3}
    table.blackout = False
    table.wait(2.0)
    table.throw_opening(2, 1)
    move(table, LIGHT, "13/10")
    table.lift()
    turn(table, DARK, "21", "13/10")
    return table


def test_an_early_pass_out_of_sight_is_known_by_a_set_up_that_reads_badly():
    match = passed_out_of_sight_and_set_up_badly("13/4").match
    assert (match.score, len(match.games), match.questions) == ((1, 0), 2, ())


def test_a_pass_just_after_a_gap_is_asked_about_as_either_player_may_have_doubled():
    table = passed_out_of_sight_and_set_up_badly("24/20(2) 13/8")  # Hitting two at once makes a gap.
    assert sheet(table)[-5:-2] == ["gap", "double", "pass"]
    assert ["Who won" in question.event.text for question in table.match.questions] == [True]


def test_a_take_out_of_sight_is_asked_about_if_the_cube_is_back_in_the_middle():
    table = doubled_and_then_out_of_sight()
    table.move_cube(MIDDLE)
    for player, roll, play in [
        (LIGHT, "61", "13/7 8/7"),
        (DARK, "42", "13/9 6/4"),
        (LIGHT, "53", "13/8 6/3"),
    ]:
        turn(table, player, roll, play)
    table.blackout = False
    table.wait(2.0)
    for player in (DARK, LIGHT, DARK):
        turn(table, player, "21", "6/3")
    is_asked = any("cube" in question.event.text for question in table.match.questions)
    assert table.match.stakes.cube.value == 1 or is_asked


def test_a_cube_that_is_cleared_away_with_the_checkers_is_never_shown_as_taken():
    table = opened()
    table.move_cube((0.25, 0.5))
    table.move_cube(None)
    table.sweep()
    table.set_up()
    assert not any(isinstance(event, ev.Took) for event in table.match.events)
    assert sheet(table)[1:] == ["double", "pass"]
