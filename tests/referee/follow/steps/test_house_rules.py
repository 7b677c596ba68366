"""The rules of the books and of tavla, as the camera meets them."""

import pytest

from referee.formats.transcript import transcript
from referee.rules.house_rules import PRESETS, BaffleBox, HouseRules
from referee.rules.throws import Reason
from tests.following import DARK, LIGHT, at, move, opened, sheet, turn


@pytest.mark.parametrize(("box", "calls"), [(BaffleBox.DARK, []), (BaffleBox.LIGHT, [Reason.WRONG_SIDE])])
def test_only_the_user_of_a_baffle_box_may_throw_into_the_other_half(box, calls):
    table = opened(HouseRules(baffle_box=box))
    table.throw(DARK, 6, 5, half=table.layout.seat(LIGHT))
    assert [throw.event.reason for throw in table.match.throws] == calls


@pytest.mark.parametrize(("is_banned", "calls"), [(True, 1), (False, 0)])
def test_a_play_that_tavla_bans_is_called(is_banned, calls):
    rules = HouseRules(no_hit_and_run=is_banned)
    table = at({13: 5, 8: 4, 6: 6}, {20: 1, 13: 7, 6: 7}, rules=rules)
    turn(table, LIGHT, "31", "8/5 5/4")
    assert len(transcript(table.match)["illegal_plays"]) == calls


def test_under_a_book_a_player_whose_dice_are_snatched_and_thrown_is_not_accused():
    table = opened(PRESETS["wbgf"])
    table.throw(DARK, 6, 5)
    move(table, DARK, "24/18")
    table.dice = []
    table.throw(LIGHT, 4, 2)
    move(table, DARK, "18/13", pause_s=2)
    move(table, LIGHT, "8/4 6/4")
    table.lift()
    assert (sheet(table)[1:], transcript(table.match)["illegal_plays"]) == (["6-5 24/13", "4-2 8/4 6/4"], [])


def test_an_early_double_waits_for_the_play_where_the_rules_let_it_stand():
    table = opened(HouseRules(early_doubles_stand=True))
    table.throw(DARK, 6, 5)
    table.move_cube((0.25, 0.5))
    move(table, DARK, "24/18 18/13")
    table.lift()
    table.move_cube(table.beside(DARK))
    assert (sheet(table)[1:], table.match.stakes.cube.owner) == (["6-5 24/13", "double", "take"], DARK)
