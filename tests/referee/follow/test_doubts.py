"""Dice and checkers that are misread, missed or imagined."""

from dataclasses import replace

import pytest

from referee import events as ev
from referee.formats.transcript import transcript
from referee.rules.plays import legal_plays
from referee.rules.position import Position, Roll
from referee.sighting import Lie, Seat
from tests.following import DARK, LIGHT, at, is_quiet, land, misread, move, opened, seated, sheet, turn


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


def test_checkers_go_on_landing_on_a_pile_that_reads_far_short():
    table = at({13: 5, 8: 5, 6: 5}, {5: 3, 2: 6, 1: 6})
    slot, read = table.layout.slot(DARK, 1), table._read_point
    table._read_point = lambda index, count: {-4: 1.0} if index == slot else read(index, count)
    table.throw(LIGHT, 2, 1)
    table.readings[slot] = {-4: 1.0}
    move(table, LIGHT, "13/10")
    table.lift()
    turn(table, DARK, "44", "5/1(3) 2/off")
    turn(table, LIGHT, "21", "13/10")
    assert (sheet(table)[-2], table.match.call) == ("4-4 5/1(3) 2/off", None)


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


def test_a_confident_lasting_misreading_accuses_nobody():
    table = opened()
    table.readings[table.layout.slot(LIGHT, 13)] = {4: 1.0}
    turn(table, DARK, "65", "24/13")
    table.readings[table.layout.slot(LIGHT, 24)] = {1: 1.0}
    turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "21", "13/11 6/5")
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13", "4-2 8/4 6/4", "2-1 13/11 6/5"], True)


@pytest.mark.parametrize(("chances", "is_asked"), [({3: 0.66, 1: 0.34}, False), ({3: 0.98, 6: 0.02}, True)])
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


def test_a_pile_that_hides_its_new_checkers_accuses_nobody():
    table = at({13: 1, 3: 7, 1: 7}, {6: 8, 5: 7})
    for play in ("13/12 3/1", "12/11 3/1", "11/10 3/1"):
        table.throw(LIGHT, 2, 1)
        move(table, LIGHT, play)
        table.readings[table.layout.slot(LIGHT, 1)] = {7: 1.0}
        table.lift()
        turn(table, DARK, "21", "6/3")
    assert (table.match.seen_by(LIGHT), is_quiet(table)) == (table.board, True)


def test_a_play_put_right_under_a_hand_that_never_left_accuses_nobody():
    table = opened()
    table.throw(DARK, 6, 5)
    move(table, DARK, "24/18 13/9")
    table.reach(0.2)
    table.dice = []
    move(table, DARK, "9/8")
    table.wait(2)
    assert (sheet(table)[-1], is_quiet(table)) == ("6-5 24/18 13/8", True)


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


def test_a_checker_borne_off_too_soon_is_asked_about_and_then_borne_out():
    table = at({6: 5, 5: 5, 3: 3}, {6: 8, 5: 7})
    turn(table, LIGHT, "52", "5/off 3/off")
    assert (len(table.match.questions), transcript(table.match)["illegal_plays"]) == (1, [])
    for player in (DARK, LIGHT) * 4:
        turn(table, player, "21", "6/4 6/5" if table.seen_by(player).mover[6] > 1 else "5/2")
    assert (table.match.seen_by(LIGHT), table.match.questions) == (table.board, ())
    assert [call["play"] for call in transcript(table.match)["illegal_plays"]] == ["5/off 3/off"]


def test_a_point_that_always_reads_short_is_never_made_into_an_illegal_play():
    table = at({13: 9, 8: 1, 6: 5}, {6: 8, 5: 7})
    table.stuck = {table.layout.slot(LIGHT, 8): -1}
    for roll, play in (("53", "13/8 13/10"), ("21", "10/8 13/12"), *[("41", "12/8 13/12")] * 4):
        turn(table, LIGHT, roll, play)
        turn(table, DARK, "21", "6/3")

    assert table.match.seen_by(LIGHT) == table.seen_by(LIGHT)
    assert not transcript(table.match)["illegal_plays"]


def test_dice_that_show_only_after_the_board_has_come_to_rest_accuse_nobody():
    table = opened()
    move(table, DARK, "24/13")
    table.wait(3)
    table.throw(DARK, 3, 2)  # Light's turn was missed altogether.
    move(table, DARK, "13/10 13/11")
    table.lift(3)

    assert table.match.call is None
    assert not transcript(table.match)["illegal_plays"]


def asked_and_not_called(table):
    (question,) = table.match.questions
    return "illegal" in question.event.text and not transcript(table.match)["illegal_plays"]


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


def test_a_checker_that_is_never_seen_on_its_point_does_not_turn_into_an_illegal_play():
    table = at({7: 2, 6: 4, 5: 4, 4: 5}, {24: 1, 13: 14})
    table.stuck = {table.layout.slot(LIGHT, 2): -1}
    turn(table, LIGHT, "51", "7/2 6/5")
    for _ in range(2):
        turn(table, DARK, "21", "13/10")
        turn(table, LIGHT, "21", "6/4 5/4")
        turn(table, DARK, "41", "13/8")
        turn(table, LIGHT, "21", "5/3 4/3")
    assert table.match.seen_by(LIGHT) == table.board


def test_the_last_checker_comes_off_with_dice_that_were_never_seen():
    table = at({2: 1}, {1: 6, 2: 3})
    move(table, LIGHT, "2/off")
    table.reach(3, [table.layout.slot(LIGHT, 12)])
    assert table.finish().games[0].result.winner is LIGHT


def test_checkers_that_vanish_with_others_still_to_come_home_accuse_nobody():
    table = at({8: 1, 6: 5, 5: 5, 3: 4}, {13: 15})
    turn(table, LIGHT, "21", "3/off 3/off 5/off")
    turn(table, DARK, "21", "13/10")
    assert not transcript(table.match)["illegal_plays"]
    assert table.match.seen_by(LIGHT) == table.board


def test_checkers_that_vanish_may_only_be_hidden_so_the_rest_of_the_game_is_marked():
    table = at({8: 1, 6: 5, 5: 5, 3: 4}, {13: 15})
    turn(table, LIGHT, "21", "3/off 3/off 5/off")
    for _ in range(4):
        turn(table, DARK, "21", "13/10")
        turn(table, LIGHT, "21", "6/3")
    assert [each.inferred for each in table.match.game.turns[-8:]] == [True] * 8


def test_nobody_is_accused_while_many_points_read_wrongly():
    table = opened()
    for point in (2, 3, 22):
        table.readings[table.layout.slot(LIGHT, point)] = {1: 0.9, 0: 0.1}
    table.wait()
    turn(table, DARK, "42", "13/7 13/8 13/10")
    turn(table, LIGHT, "42", "8/4 6/4")
    assert asked_and_not_called(table)


def test_turns_are_marked_for_as_long_as_a_pile_leaves_their_position_in_doubt():
    table = at({13: 2, 10: 1, 7: 6, 6: 6}, {24: 0, 13: 5, 9: 5, 4: 5})
    piles = [table.layout.slot(LIGHT, point) for point in (7, 6)]
    land(table, LIGHT, 5, 4)
    misread(table, {4: 0.55, 3: 0.45})
    table.wait()
    table.stuck = dict.fromkeys(piles, -1)
    move(table, LIGHT, "13/8 10/6")
    table.lift()
    for light, dark in (("13/10", "13/10"), ("10/8 8/7", "13/10"), ("8/5", "13/10")):
        turn(table, DARK, "21", dark)
        turn(table, LIGHT, "21", light)
    assert [each.inferred for each in table.match.game.turns[3:6]] == [True] * 3


def test_turns_are_marked_until_a_checker_that_was_not_seen_to_arrive_has_moved_on():
    table = at({13: 5, 6: 10}, {13: 5, 6: 10})
    table.stuck = {table.layout.slot(LIGHT, 10): -1}
    for light in ("13/10", "6/3", "6/3", "10/7", "6/3"):
        turn(table, LIGHT, "21", light)
        turn(table, DARK, "21", "6/3")
    assert [each.inferred for each in table.match.game.turns[2:]] == [True] * 5 + [False] * 4
    assert table.match.seen_by(LIGHT) == table.board


def test_a_point_that_flickers_and_is_then_covered_in_mid_play_costs_nobody_the_turn():
    table = opened()
    table.restless = True
    turn(table, DARK, "65", "24/13")
    turn(table, LIGHT, "21", "13/10")
    table.throw(DARK, 6, 6)
    move(table, DARK, "13/7")
    slot, beside = (table.layout.slot(DARK, point) for point in (13, 14))
    table.readings[slot] = {5: 0.9, -5: 0.1}
    table.reach(0.3, [beside])
    table.reach(2.2, [slot])
    move(table, DARK, "13/7 13/7 13/7")
    table.restless = False
    table.lift()
    turn(table, LIGHT, "21", "13/10")
    assert (sheet(table)[-2:], is_quiet(table)) == (["6-6 13/7(4)", "2-1 13/10"], True)


def test_a_double_that_is_played_as_another_roll_is_asked_about():
    table = opened()
    land(table, DARK, 6, 6)
    misread(table, {6: 0.99, 5: 0.01})
    table.wait()
    move(table, DARK, "13/7 8/3")
    table.lift()
    (question,) = table.match.questions
    assert "6-6: 13/7 8/3 (illegal)" in [choice.label for choice in question.event.choices]


@pytest.mark.parametrize(("count", "chances"), [(6, {5: 0.95, 6: 0.05}), (4, {3: 0.6, 4: 0.4})])
def test_a_pile_or_a_near_miss_does_not_excuse_its_point_for_the_rest_of_the_game(count, chances):
    table = at({13: 5, 8: count - 1, 6: 5}, {6: 8, 5: 7})
    table.throw(LIGHT, 3, 2)
    move(table, LIGHT, "13/8")
    table.readings[table.layout.slot(LIGHT, 8)] = chances
    table.lift()
    turn(table, DARK, "21", "6/3")
    turn(table, LIGHT, "43", "8/4 8/5")
    turn(table, DARK, "21", "6/3")
    turn(table, LIGHT, "42", "8/4 8/6 8/7" if count == 6 else "13/9 13/11 8/7")
    turn(table, DARK, "21", "6/3")
    assert len(transcript(table.match)["illegal_plays"]) == 1


def test_turns_are_marked_while_a_point_goes_on_reading_as_if_a_checker_had_not_been_borne_off():
    table = at({6: 5, 5: 5, 3: 1, 2: 4}, {6: 8, 5: 7})
    table.throw(LIGHT, 6, 3)
    move(table, LIGHT, "6/off")
    table.readings[table.layout.slot(LIGHT, 3)] = {1: 0.96, 0: 0.04}
    table.lift()
    for _ in range(3):
        turn(table, DARK, "21", "6/3")
        turn(table, LIGHT, "65", "6/off 5/off")
    assert all(each.inferred for each in table.match.game.turns[-4:])


def test_a_dance_that_was_missed_has_a_time():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 13: 5})
    turn(table, DARK, "21", "13/10")
    turn(table, LIGHT, "65", "none")
    assert (sheet(table)[0], table.match.game.turns[1].t) == ("gap", pytest.approx(2, abs=1))


def test_a_checker_that_may_be_in_either_of_two_piles_leaves_every_later_turn_marked():
    table = at({24: 4, 16: 1, 13: 5, 11: 5}, {24: 5, 20: 5, 19: 5})
    land(table, LIGHT, 6, 5)
    misread(table, {5: 0.55, 3: 0.45})
    table.wait()
    move(table, LIGHT, "24/18 16/11")
    table.readings[table.layout.slot(LIGHT, 11)] = {5: 1.0}
    table.lift()
    for _ in range(15):
        for player in (DARK, LIGHT):
            before = table.seen_by(player)
            after = next(
                after
                for after in legal_plays(before, Roll(2, 1))
                if after.opponent == before.opponent and after.mover[11:14:2] == before.mover[11:14:2]
            )
            table.throw(player, 2, 1)
            table.rearrange(after, player)
            table.lift()
    assert [each.inferred for each in table.match.game.turns[-25:]] == [True] * 25


def test_a_cleared_point_that_misreads_does_not_make_late_dice_the_opponents():
    table = at({3: 2, 1: 9}, {13: 5, 8: 5, 6: 5})
    table.hidden_dice = True
    table.throw(LIGHT, 5, 3)
    move(table, LIGHT, "3/off 3/off")
    table.wait()
    table.hidden_dice = False
    table.readings[table.layout.slot(LIGHT, 3)] = {-1: 0.7, 0: 0.3}
    table.wait()
    table.lift()
    turn(table, DARK, "64", "13/7 13/9")
    assert (sheet(table), is_quiet(table)) == (["5-3 3/off(2)", "6-4 13/9 13/7"], True)


def test_a_flicker_as_the_picture_comes_back_in_mid_turn_does_not_end_the_turn():
    table = at({24: 3, 13: 6, 7: 1, 6: 5}, {13: 9, 6: 5, 4: 1})
    table.throw(LIGHT, 3, 1)
    table.blackout = True
    table.wait(2)
    table.blackout = False
    table.put(Position.of({24: 2, 21: 1, 13: 6, 7: 1, 6: 5}, {25: 1, 13: 9, 6: 5}))
    slot = table.layout.slot(LIGHT, 24)
    true, table.readings[slot] = table.readings[slot], {-2: 0.9, 2: 0.1}
    table.reach(0.4, [25])
    table.readings[slot] = true
    table.reach(0.4, [0])
    move(table, LIGHT, "7/6")
    table.lift()
    turn(table, DARK, "21", "bar/22")
    assert (sheet(table), is_quiet(table)) == (["3-1 24/21* 7/6", "2-1 bar/22"], True)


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
