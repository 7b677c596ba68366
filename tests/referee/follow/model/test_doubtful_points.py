"""Points that are misread or hidden, and piles."""

import pytest

from referee import events as ev
from referee.formats.transcript import transcript
from referee.rules.plays import legal_plays
from referee.rules.position import Position, Roll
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
    sheet,
    turn,
)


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


def test_a_confident_lasting_misreading_accuses_nobody():
    table = opened()
    table.readings[table.layout.slot(LIGHT, 13)] = {4: 1.0}
    turn(table, DARK, "65", "24/13")
    table.readings[table.layout.slot(LIGHT, 24)] = {1: 1.0}
    turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "21", "13/11 6/5")
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13", "4-2 8/4 6/4", "2-1 13/11 6/5"], True)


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


def test_a_checker_borne_off_too_soon_is_asked_about_and_stays_suspected_until_confirmed():
    table = at({6: 5, 5: 5, 3: 3}, {6: 8, 5: 7})
    turn(table, LIGHT, "52", "5/off 3/off")
    assert (len(table.match.questions), transcript(table.match)["illegal_plays"]) == (1, [])
    for player in (DARK, LIGHT) * 4:
        turn(table, player, "21", "6/4 6/5" if table.seen_by(player).mover[6] > 1 else "5/2")
    (question,) = table.match.questions
    assert table.match.seen_by(LIGHT) == table.board
    assert [call["play"] for call in transcript(table.match)["suspected_plays"]] == ["5/off 3/off"]
    confirmed = table.match.enter(ev.Answered(question.id, 0))
    assert [call["play"] for call in transcript(confirmed)["illegal_plays"]] == ["5/off 3/off"]


def test_a_point_that_always_reads_short_is_never_made_into_an_illegal_play():
    table = at({13: 9, 8: 1, 6: 5}, {6: 8, 5: 7})
    table.stuck = {table.layout.slot(LIGHT, 8): -1}
    for roll, play in (("53", "13/8 13/10"), ("21", "10/8 13/12"), *[("41", "12/8 13/12")] * 4):
        turn(table, LIGHT, roll, play)
        turn(table, DARK, "21", "6/3")

    assert table.match.seen_by(LIGHT) == table.seen_by(LIGHT)
    assert not transcript(table.match)["illegal_plays"]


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


def test_checkers_that_vanish_with_others_still_to_come_home_accuse_nobody():
    table = at({8: 1, 6: 5, 5: 5, 3: 4}, {13: 15})
    turn(table, LIGHT, "21", "3/off 3/off 5/off")
    turn(table, DARK, "21", "13/10")
    assert asked_and_not_called(table)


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
