"""Dice that are misread, missed or imagined."""

from dataclasses import replace

import pytest

from referee import events as ev
from referee.formats.transcript import transcript
from referee.rules.position import Position, Roll
from referee.sighting import Lie, Seat
from tests.following import (
    DARK,
    LIGHT,
    asked_and_not_called,
    at,
    is_quiet,
    land,
    misread,
    move,
    opened,
    seated,
    sheet,
    turn,
)


def test_a_play_settles_a_doubtful_die_but_only_questions_a_sure_one():
    def played_as_43(chances):
        table = opened()
        land(table, DARK, 4, 2)
        misread(table, chances)
        table.wait()
        move(table, DARK, "13/9 13/10")
        table.lift()
        return table.match.game.turns[-1], table.match

    last, match = played_as_43({2: 0.7, 3: 0.3})
    assert (last.roll, last.inferred, last.illegal, match.questions) == (Roll(4, 3), True, False, ())
    last, match = played_as_43({2: 0.95, 3: 0.05})
    (question,) = match.questions
    labels = [choice.label for choice in question.event.choices]
    assert (set(labels), match.call) == ({"4-3: 13/10 13/9", "4-2: 13/10 13/9 (illegal)"}, None)
    answered = match.enter(ev.Answered(question.id, labels.index("4-2: 13/10 13/9 (illegal)"))).game.turns[-1]
    assert (answered.roll, answered.illegal) == (Roll(4, 2), True)
    last, match = played_as_43({2: 0.9999, 3: 0.0001})
    assert (last.roll, match.illegal_play is not None, match.questions) == (Roll(4, 2), True, ())


def test_a_doubtful_roll_that_moves_nothing_is_marked_and_not_asked_about():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 13: 9})
    land(table, LIGHT, 6, 5)
    misread(table, {5: 0.6, 4: 0.4})
    table.wait()
    table.lift()
    turn(table, DARK, "21", "13/10")
    assert (sheet(table), is_quiet(table)) == (["6-5", "2-1 13/10"], True)
    assert [each.inferred for each in table.match.game.turns[-2:]] == [True, False]


def test_a_closed_out_player_who_rolls_anyway_is_asked_nothing():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2, 13: 3})
    table.stuck = {table.layout.slot(DARK, 10): 1}
    for dance in ("43", "62", "51"):
        turn(table, LIGHT, dance, "none")
        turn(table, DARK, "21", "13/10")
    assert not [q for q in table.match.questions if "no move" in q.event.choices[0].label]


def test_a_question_never_stops_the_following():
    table = opened()
    land(table, DARK, 4, 2)
    misread(table, {2: 0.95, 3: 0.05})
    table.wait()
    move(table, DARK, "13/9 13/10")
    table.lift()
    turn(table, LIGHT, "21", "13/10")
    (question,) = table.match.questions
    labels = [choice.label for choice in question.event.choices]
    table.match = table.match.enter(ev.Answered(question.id, labels.index("4-3: 13/10 13/9")))
    turn(table, DARK, "21", "10/8 9/8")
    assert (sheet(table)[-3:], is_quiet(table)) == (["4-3 13/10 13/9", "2-1 13/10", "2-1 10/8 9/8"], True)


def test_a_die_that_was_never_seen_is_inferred_from_the_play():
    table = opened()
    land(table, DARK, 6)
    table.wait(2)
    move(table, DARK, "24/18 13/9")
    table.lift()
    assert (sheet(table)[-1], table.match.game.turns[-1].inferred, is_quiet(table)) == (
        "6-4 24/18 13/9",
        True,
        True,
    )


def test_dice_overlooked_in_mid_play_leave_no_call_behind():
    table = opened()
    table.throw(DARK, 6, 5)
    lying, table.dice = table.dice, []
    move(table, DARK, "24/18", pause_s=4)
    table.dice = lying
    move(table, DARK, "13/8", pause_s=1)
    table.lift()
    assert (sheet(table)[-1], is_quiet(table)) == ("6-5 24/18 13/8", True)


def test_a_phantom_die_between_turns_leaves_no_call_behind():
    table = opened()
    land(table, LIGHT, 1)
    table.wait(3)
    turn(table, DARK, "65", "24/13")
    assert (sheet(table)[-1], is_quiet(table)) == ("6-5 24/13", True)


@pytest.mark.parametrize(
    ("chances", "is_asked"), [({3: 0.36, 1: 0.32, 2: 0.32}, False), ({3: 0.98, 6: 0.02}, True)]
)
def test_a_play_that_needs_a_face_nobody_saw_is_marked_and_accuses_nobody(chances, is_asked):
    table = at({8: 2, 6: 13}, {6: 15})
    land(table, LIGHT, 6, 3)
    misread(table, chances)
    table.wait()
    move(table, LIGHT, "8/2 8/2 6/off 6/off")
    table.lift()
    last = table.match.game.turns[-1]
    assert (last.roll, last.inferred, table.match.call) == (Roll(6, 6), True, None)
    labels = {choice.label for question in table.match.questions for choice in question.event.choices}
    assert ("6-3: 8/2(2) 6/off(2) (illegal)" in labels) == is_asked


def test_glints_that_pass_for_faint_dice_are_not_called():
    table = seated()
    glints = [table.die(3, Seat.NEAR, Lie.COCKED), table.die(4, Seat.NEAR, Lie.OFF_BOARD)]
    table.dice = [replace(die, presence=0.75) for die in glints]
    table.wait(3)
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    assert (table.match.roll, is_quiet(table)) == (Roll(3, 1), True)


def test_an_illegal_play_stays_called_when_putting_it_right_shows_that_a_die_was_misread():
    table = opened()
    land(table, DARK, 4, 3)
    misread(table, {5: 0.7, 3: 0.3})
    table.wait()
    move(table, DARK, "13/9 13/11")
    table.lift(3)
    move(table, DARK, "11/10")
    table.wait(2)
    turn(table, LIGHT, "21", "13/10")
    assert sheet(table)[1:] == ["4-3 13/10 13/9", "2-1 13/10"]
    assert [call["play"] for call in transcript(table.match)["illegal_plays"]] == ["13/11 13/9"]


def test_a_play_that_fits_neither_reading_of_a_doubtful_die_is_asked_about():
    table = opened()
    land(table, DARK, 4, 3)
    misread(table, {3: 0.7, 2: 0.3})
    table.wait()
    move(table, DARK, "13/9 13/8")
    table.lift()
    turn(table, LIGHT, "21", "13/10")
    assert (len(table.match.questions), transcript(table.match)["illegal_plays"]) == (1, [])


def test_a_play_remade_to_suit_the_other_reading_of_a_die_accuses_nobody():
    table = opened()
    land(table, DARK, 4, 3)
    misread(table, {2: 0.7, 3: 0.3})
    table.wait()
    move(table, DARK, "13/9 13/11")
    table.lift()
    move(table, DARK, "11/10")
    table.wait(2)
    turn(table, LIGHT, "21", "13/10")
    turn(table, DARK, "21", "10/7")
    turn(table, LIGHT, "21", "10/7")
    assert (table.match.seen_by(LIGHT), transcript(table.match)["illegal_plays"]) == (table.board, [])


def test_an_opening_roll_that_is_thrown_again_was_a_misread_tie():
    table = seated()
    land(table, LIGHT, 5)
    land(table, DARK, 5)
    misread(table, {4: 0.7, 5: 0.3})
    table.wait()
    table.lift()
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()
    assert (sheet(table), is_quiet(table)) == (["3-1 8/5 6/5"], True)
    assert transcript(table.match)["void_rolls"] == []


def test_dice_that_show_only_after_the_board_has_come_to_rest_accuse_nobody():
    table = opened()
    move(table, DARK, "24/13")
    table.wait(3)
    table.throw(DARK, 3, 2)  # Light's turn was missed altogether.
    move(table, DARK, "13/10 13/11")
    table.lift(3)

    assert table.match.call is None
    assert not transcript(table.match)["illegal_plays"]


def test_a_play_that_needs_a_face_which_the_reader_never_thought_of_is_asked_about():
    table = opened()
    land(table, DARK, 4, 2)
    misread(table, {2: 0.6, 6: 0.4})
    table.wait()
    move(table, DARK, "13/9 13/10")
    table.lift()
    assert asked_and_not_called(table)


def test_dice_that_were_lifted_unplayed_accuse_nobody():
    table = opened()
    table.throw(DARK, 5, 2)
    table.lift(3)
    move(table, DARK, "13/8 24/23")
    table.wait(3)
    turn(table, LIGHT, "42", "8/4 6/4")
    assert not transcript(table.match)["illegal_plays"]
    assert table.match.seen_by(LIGHT) == table.board


def test_the_last_players_numbers_may_be_the_same_dice_and_accuse_nobody():
    table = opened()
    turn(table, DARK, "31", "13/7 8/4 6/4")
    turn(table, LIGHT, "42", "8/4 6/4")
    assert asked_and_not_called(table)


def test_a_dance_with_a_misread_die_is_no_throw_in_the_wrong_half():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 3: 2, 13: 7})
    land(table, LIGHT, 6, 2)
    misread(table, {2: 0.995, 6: 0.005})
    table.wait()
    table.lift(3)
    turn(table, DARK, "21", "13/10")
    assert (sheet(table), transcript(table.match)["invalid_rolls"]) == (["6-6", "2-1 13/10"], [])


def test_a_last_checker_that_goes_with_no_throw_seen_makes_no_turn_and_the_result_is_asked():
    table = at({2: 1}, {1: 6, 2: 3})
    move(table, LIGHT, "2/off")
    table.reach(3, [table.layout.slot(LIGHT, 12)])

    match = table.finish()

    (question,) = match.questions
    assert [turn.roll for turn in match.games[0].turns] == [None]
    labels = [choice.label for choice in question.event.choices]
    assert match.enter(ev.Answered(question.id, labels.index("Light won 1"))).score == (1, 0)


def test_a_double_that_is_played_as_another_roll_is_asked_about():
    table = opened()
    land(table, DARK, 6, 6)
    misread(table, {6: 0.99, 5: 0.01})
    table.wait()
    move(table, DARK, "13/7 8/3")
    table.lift()
    (question,) = table.match.questions
    assert "6-6: 13/7 8/3 (illegal)" in [choice.label for choice in question.event.choices]


def test_a_dance_that_was_missed_has_a_time_and_an_unknown_roll():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 13: 5})
    turn(table, DARK, "21", "13/10")
    turn(table, LIGHT, "65", "none")
    dance = table.match.game.turns[1]
    assert (dance.after, dance.unknown_roll, dance.t) == (dance.before, True, pytest.approx(2, abs=1))


@pytest.mark.parametrize(("chance", "calls", "questions"), [(0.985, 0, 1), (0.9999, 1, 0)])
def test_a_die_is_doubted_also_when_the_play_that_belies_it_is_soon_covered(chance, calls, questions):
    table = opened()
    land(table, DARK, 3, 2)
    misread(table, {2: chance})
    table.wait()
    table.put(Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}))
    table.reach(0.4)
    covered = [table.layout.slot(DARK, point) for point in (6, 5, 4, 3)]
    table.dice = []
    table.reach(3.0, covered)
    land(table, LIGHT, 6, 4)
    table.reach(1.0, covered)
    table.wait()
    move(table, LIGHT, "13/3")
    table.lift()
    turn(table, DARK, "21", "13/10")
    record = transcript(table.match)
    assert (len(record["illegal_plays"]), len(record["questions"])) == (calls, questions)


def test_a_play_that_is_put_right_is_no_longer_asked_about():
    table = opened()
    land(table, DARK, 4, 2)
    misread(table, {2: 0.99, 3: 0.01})
    table.wait()
    move(table, DARK, "13/9 13/10")
    table.lift()
    assert len(table.match.questions) == 1
    move(table, DARK, "10/11")
    table.wait(2.0)
    turn(table, LIGHT, "21", "13/10")
    assert (sheet(table)[1], table.match.questions) == ("4-2 13/11 13/9", ())


def test_a_play_that_may_be_illegal_is_asked_about_before_the_opponent_throws():
    table = opened()
    land(table, DARK, 6, 5)
    misread(table, {5: 0.9, 4: 0.03})
    table.wait()
    move(table, DARK, "13/7 13/9")
    table.lift()
    assert asked_and_not_called(table)


def test_a_roll_that_neither_the_dice_nor_the_play_tell_is_marked_unknown():
    table = opened()
    move(table, DARK, "13/8")  # With 4-1 or 3-2.
    table.wait(3)
    turn(table, LIGHT, "42", "8/4 6/4")
    assert [event.unknown for event in _rolls(table)] == [False, True, False]


def _rolls(table):
    match = table.match
    return [e for turn in match.game.turns for e in match.standing(turn.id) if isinstance(e, ev.Rolled)]


def test_two_dice_that_both_look_a_little_cocked_are_not_called_at_sight():
    table = opened()
    land(table, DARK, 4, 2)
    table.dice = [replace(die, lies={Lie.COCKED: 0.95, Lie.FLAT: 0.05}) for die in table.dice]
    table.wait()
    assert table.match.call is None


def test_a_doubtful_throw_that_reads_as_the_one_before_is_not_taken_for_those_dice():
    table = opened()
    table.throw(DARK, 6, 1, Lie.COCKED)
    table.dice = []
    table.reach(2)
    land(table, DARK, 1, 6)
    misread(table, {6: 0.6, 2: 0.4})
    table.wait()
    move(table, DARK, "13/11 6/5")
    table.lift()
    assert (sheet(table)[-1], transcript(table.match)["illegal_plays"]) == ("2-1 13/11 6/5", [])
