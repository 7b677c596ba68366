"""Illegal plays that could pass for a misreading, or for a move made under a hand."""

from referee.formats.transcript import transcript
from tests.following import DARK, LIGHT, asked_and_not_called, at, move, opened, sheet, turn


def _called(table):
    return len(transcript(table.match)["illegal_plays"])


def test_a_checker_left_one_short_of_a_pile_and_then_put_on_it_was_an_illegal_play():
    table = opened()
    turn(table, DARK, "43", "13/7")
    move(table, DARK, "7/6")
    table.wait(2)
    assert (_called(table), sheet(table)[-1]) == (1, "4-3 13/6")


def test_points_that_were_in_view_as_the_dice_were_lifted_took_no_checker_under_a_later_hand():
    table = opened()
    table.throw(DARK, 4, 3)
    move(table, DARK, "13/9", pause_s=1)
    table.dice = []
    table.reach(3, [table.layout.slot(DARK, point) for point in (13, 10, 8, 5)])
    assert _called(table) == 1


def test_a_die_left_unplayed_is_called_where_the_last_player_threw_the_same_numbers():
    table = opened()
    turn(table, DARK, "42", "8/4 6/4")
    turn(table, LIGHT, "42", "13/9")
    turn(table, DARK, "65", "24/13")
    assert _called(table) == 1


def test_a_player_is_not_accused_while_a_checker_of_that_colour_stands_unaccounted_for():
    table = opened()
    table.readings[table.layout.slot(DARK, 16)] = {-1: 1.0}
    table.wait(2)
    turn(table, DARK, "42", "8/4 6/4")
    turn(table, LIGHT, "65", "24/13")
    turn(table, DARK, "43", "13/9 13/11")
    assert asked_and_not_called(table)


def test_a_dance_that_may_have_been_either_of_two_throws_has_an_unknown_roll():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 13: 5})
    for dice in ((6, 4), (5, 3)):  # The second may as well be Dark's, in the wrong half.
        table.throw(LIGHT, *dice)
        table.lift()
    turn(table, DARK, "21", "13/10")
    assert [each.unknown_roll for each in table.match.game.turns if each.roll] == [True, False]


def test_a_foul_beside_a_misread_colour_is_not_put_down_to_a_plain_die():
    table = opened()
    turn(table, DARK, "51", "24/23 13/8")
    table.throw(LIGHT, 3, 2)
    table.readings[table.layout.slot(DARK, 23)] = {1: 0.9, -1: 0.1}
    move(table, LIGHT, "24/22 13/8")
    table.lift()
    assert (sheet(table)[-1], table.match.game.turns[-1].illegal) == ("3-2 24/22 13/8", True)
