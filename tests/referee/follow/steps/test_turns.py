"""Ordinary turns, invalid throws and illegal plays."""

import pytest

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.formats.transcript import transcript
from referee.record.games import Phase
from referee.rules.house_rules import PRESETS, HouseRules, PrematureRolls, RollHalf
from referee.rules.plays import Play, legal_plays
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason
from referee.sighting import Lie, Seat
from tests.following import DARK, LIGHT, at, is_quiet, land, misread, move, opened, seated, sheet, turn
from tools.sightings.table import SimulatedTable


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("fps", [2, 10, 30])
def test_seats_and_direction_are_learnt_and_ordinary_turns_need_no_tap(layout, fps):
    table = opened(layout=layout, fps=fps)
    turn(table, DARK, "62", "24/18 13/11")
    turn(table, LIGHT, "64", "13/7 24/20")
    turn(table, DARK, "21", "bar/23 6/5")
    assert sheet(table) == ["3-1 8/5 6/5", "6-2 24/18 13/11", "6-4 24/20 13/7*", "2-1 bar/23 6/5*"]
    assert (table.match.seated.light_ace_slot, is_quiet(table)) == (layout.light_ace_slot, True)


def test_a_frame_with_nothing_new_gives_the_same_match_back():
    table = opened()
    before = table.match
    table.wait(30)
    assert table.match is before


def test_a_wrong_set_up_is_pointed_out_until_it_is_put_right():
    table = SimulatedTable()
    table.put(Position.of({24: 2, 13: 5, 7: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}))
    table.wait(4)
    assert "Light's 7 point has 3 and should have none" in table.match.call.sentence
    table.rearrange(Position.start())
    table.wait(4)
    assert "right now" in table.match.call.sentence


def test_a_tied_opening_roll_is_thrown_again():
    table = seated()
    table.throw_opening(4, 4)
    table.lift()
    table.throw_opening(2, 6)
    assert (table.match.game.ties, table.match.on_turn, table.match.roll) == (1, DARK, Roll(6, 2))


def test_in_tavla_the_winner_of_the_opening_roll_throws_again():
    table = seated(PRESETS["tavla"])
    table.throw_opening(2, 6)
    table.lift()
    table.throw(DARK, 3, 3, half=Seat.NEAR)
    assert table.match.on_turn is DARK
    move(table, DARK, "8/5(2) 6/3(2)")
    table.lift()
    assert (sheet(table), table.match.on_turn, is_quiet(table)) == (["3-3 8/5(2) 6/3(2)"], LIGHT, True)


def test_a_play_is_judged_only_when_the_dice_are_lifted():
    table = opened()
    table.throw(DARK, 6, 5)
    move(table, DARK, "13/7 13/9", pause_s=5)
    assert table.match.phase is Phase.TO_PLAY
    table.rearrange(table.match.position, DARK)
    move(table, DARK, "24/18 18/13", pause_s=5)
    table.lift()
    assert (sheet(table)[-1], is_quiet(table)) == ("6-5 24/13", True)


def test_no_clear_view_is_needed_between_the_last_move_and_the_next_roll():
    table = opened()
    table.throw(DARK, 6, 5)
    move(table, DARK, "24/18 18/13")
    table.dice = []
    turn(table, LIGHT, "42", "8/4 6/4")
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13", "4-2 8/4 6/4"], True)


def test_dice_left_lying_after_a_finished_play_make_no_roll_premature():
    table = opened()
    table.throw(DARK, 6, 5)
    move(table, DARK, "24/18 18/13")
    turn(table, LIGHT, "42", "8/4 6/4")
    assert (len(sheet(table)), is_quiet(table)) == (3, True)


@pytest.mark.parametrize(("rule", "calls"), [(PrematureRolls.VOID, 1), (PrematureRolls.STAND, 0)])
def test_a_premature_roll_is_called_or_stands_and_either_way_counts_once_played(rule, calls):
    table = opened(HouseRules(premature_rolls=rule))
    table.throw(DARK, 6, 5)
    table.throw(LIGHT, 4, 2)
    assert [throw.event.reason for throw in table.match.throws] == [Reason.PREMATURE] * calls
    move(table, DARK, "24/18 18/13")
    del table.dice[:2]
    table.wait(2)
    move(table, LIGHT, "8/4 6/4")
    table.lift()
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13", "4-2 8/4 6/4"], True)


def test_dancing_and_closed_out_turns_pass_with_no_move():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 7: 2, 13: 3})
    turn(table, LIGHT, "65", "")
    turn(table, DARK, "66", "7/1(2) 13/7(2)")
    turn(table, DARK, "21", "13/10")
    turn(table, LIGHT, "43", "")
    assert sheet(table) == ["6-5", "6-6 13/1(2)", "closed_out", "2-1 13/10", "4-3"]
    assert is_quiet(table)


@pytest.mark.parametrize("lie", [Lie.COCKED, Lie.ON_CHECKER, Lie.OFF_BOARD])
def test_an_invalid_roll_is_called_and_thrown_again(lie):
    table = opened()
    table.throw(DARK, 6, 5, lie)
    assert table.match.call.event.reason == lie.value
    table.lift()
    turn(table, DARK, "21", "13/11 6/5")
    assert [call["reason"] for call in transcript(table.match)["invalid_rolls"]] == [lie.value]
    assert sheet(table)[1:] == ["2-1 13/11 6/5"]


@pytest.mark.parametrize("fault", [{"lie": Lie.COCKED}, {"half": Seat.NEAR}])
def test_players_overrule_a_call_by_playing_on(fault):
    table = opened()
    turn(table, DARK, "65", "24/13", **fault)
    assert (sheet(table)[-1], table.match.throws[0].overruled, is_quiet(table)) == ("6-5 24/13", True, True)


@pytest.mark.parametrize("rethrows", [0, 1, 2])
def test_overruled_calls_stay_so_when_their_turns_are_long_past(rethrows):
    table = opened()
    for n in range(rethrows):  # Each shifts where the settled part of the record ends.
        table.throw(DARK, 4 + n, 4 + n, Lie.COCKED)
        table.lift()
    for index in range(20):
        player, roll = (DARK, LIGHT)[index % 2], Roll(2 + index % 3, 1)
        play = next(iter(legal_plays(table.seen_by(player), roll).values()), Play())
        table.throw(player, roll.a, roll.b, Lie.COCKED)
        table.move(player, *play.moves)
        table.lift()
    assert [throw.overruled for throw in table.match.throws] == [False] * rethrows + [True] * 20


def test_a_cocked_throw_that_may_show_the_last_numbers_is_not_the_last_dice_put_down_again():
    table = opened()
    turn(table, DARK, "65", "24/13")
    table.stir(1)
    land(table, LIGHT, 6)
    table.dice.append(table.die(2, table.layout.seat(LIGHT), Lie.COCKED))
    misread(table, {2: 0.8, 5: 0.2})
    table.wait()
    assert table.match.call.event.reason is Reason.COCKED


def test_a_roll_lifted_unplayed_and_thrown_again_is_void():
    table = opened()
    turn(table, DARK, "65", "")
    turn(table, DARK, "21", "13/11 6/5")
    assert (sheet(table)[1:], len(transcript(table.match)["void_rolls"])) == (["2-1 13/11 6/5"], 1)


def test_where_either_half_will_do_the_turn_names_the_roller():
    table = opened(HouseRules(roll_half=RollHalf.EITHER))
    turn(table, DARK, "65", "24/13", half=Seat.NEAR)
    turn(table, LIGHT, "42", "8/4 6/4", half=Seat.NEAR)
    assert (len(sheet(table)), is_quiet(table)) == (3, True)


def test_an_illegal_play_is_called_and_then_put_right():
    table = opened()
    turn(table, DARK, "43", "13/9 13/11")
    assert "13/11" in table.match.call.sentence
    move(table, DARK, "11/10")
    table.wait(2)
    assert (sheet(table)[-1], table.match.call) == ("4-3 13/10 13/9", None)
    assert [call["play"] for call in transcript(table.match)["illegal_plays"]] == ["13/11 13/9"]


def test_an_illegal_play_is_called_once_the_hand_that_rested_on_it_is_gone():
    table = opened()
    table.throw(DARK, 4, 3)
    move(table, DARK, "13/9 13/11")
    table.lift(0)
    table.reach(3, [table.layout.slot(DARK, point) for point in (11, 10)])
    assert table.match.call is None
    table.wait(1)
    assert ("13/11" in table.match.call.sentence, table.match.questions) == (True, ())


def test_a_doubt_that_was_always_there_does_not_hide_an_illegal_play():
    table = seated()
    table.readings[table.layout.slot(DARK, 10)] = {0: 0.8, -1: 0.2}
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()
    turn(table, DARK, "43", "13/9 13/11")
    assert (table.match.call.event.illegal, table.match.questions) == (True, ())


def test_an_illegal_play_left_standing_is_recorded_as_it_happened():
    table = opened()
    turn(table, DARK, "43", "13/9 13/11")
    turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "21", "11/9 6/5")
    assert [t.illegal for t in table.match.game.turns] == [False, True, False, False]


def test_a_late_call_can_still_be_replayed():
    table = opened()
    table.throw(DARK, 4, 3)
    move(table, DARK, "13/9 13/11")
    table.dice = []
    land(table, LIGHT, 4, 2)
    table.wait()
    assert (table.match.roll, table.match.illegal_play.player) == (Roll(4, 2), DARK)
    move(table, DARK, "11/10")
    move(table, LIGHT, "8/4 6/4")
    table.lift()
    assert sheet(table)[1:] == ["4-3 13/10 13/9", "4-2 8/4 6/4"]
    assert len(table.match.game.turns[1].retracted) == 1


def test_a_tap_on_replay_waits_for_the_checkers_to_be_put_right():
    table = opened()
    turn(table, DARK, "43", "13/9 13/11")
    table.match = table.match.enter(ev.Replayed())
    table.wait(5)
    assert table.match.phase is Phase.TO_PLAY
    move(table, DARK, "11/10")
    table.wait(3)
    assert sheet(table)[-1] == "4-3 13/10 13/9"


def test_opening_dice_thrown_one_by_one_beside_an_idle_pair_are_followed():
    table = seated()
    land(table, DARK, 6, 6)
    table.wait(5)
    table.land(3, table.layout.seat(LIGHT))
    table.wait(2)
    table.land(1, table.layout.seat(DARK))
    table.wait()
    move(table, LIGHT, "8/5 6/5")
    table.dice = table.dice[:2]
    table.wait(2)
    assert (sheet(table), is_quiet(table)) == (["3-1 8/5 6/5"], True)


@pytest.mark.parametrize("pause_s", [0, 1.5])
def test_players_who_always_throw_in_the_other_half_are_followed_and_soon_left_in_peace(pause_s):
    table = opened()
    plays, highs = ["13/10", "13/9", "24/21", "24/20", "10/7", "13/9"], (2, 3) * 3
    for player, high, play in zip((DARK, LIGHT) * 3, highs, plays, strict=True):
        table.throw(player, high, 1, half=table.layout.seat(player).opposite)
        move(table, player, play)
        table.lift(pause_s)
    table.wait()
    assert sheet(table)[1:] == [f"{high}-1 {play}" for high, play in zip(highs, plays, strict=True)]
    assert is_quiet(table)
    assert len(table.match.throws) == 3


def test_an_illegal_play_put_right_between_two_frames_of_time_lapse_stays_on_record():
    table = opened(fps=2)
    land(table, DARK, 6, 5)
    for index, face in enumerate((6, 5)):
        misread(table, {face: 1.0}, index)
    table.wait()
    move(table, DARK, "24/18 13/9")
    table.lift()
    table.wait(1)
    table.put(Position.of({24: 1, 18: 1, 13: 4, 8: 4, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}), DARK)
    table.stir(0.5)
    table.wait(2)
    assert (sheet(table)[-1], table.match.questions) == ("6-5 24/18 13/8", ())
    assert [call["play"] for call in transcript(table.match)["illegal_plays"]] == ["24/18 13/9"]


@pytest.mark.parametrize("lie", [Lie.COCKED, Lie.ON_CHECKER])
def test_the_half_names_who_threw_badly_when_a_dance_may_or_may_not_have_been_thrown(lie):
    table = at({13: 5, 6: 2, 5: 2, 4: 2, 3: 4}, {25: 1, 6: 14})
    table.throw(LIGHT, 5, 4)
    move(table, LIGHT, "13/4")
    table.slide(table.layout.seat(DARK))
    table.wait()
    table.lift()
    table.throw(DARK, 5, 2, lie)
    assert table.match.call.event.player is DARK
    table.lift()
    turn(table, DARK, "64", "none")
    turn(table, LIGHT, "21", "13/10")
    calls = transcript(table.match)["invalid_rolls"]
    assert [(call["player"], call["reason"]) for call in calls] == [("dark", lie.value)]
    assert sheet(table) == ["5-4 13/4", "6-4", "2-1 13/10"]


def test_dice_first_seen_in_the_other_half_after_the_play_are_not_called():
    table = opened()
    table.hidden_dice = True
    table.throw(DARK, 6, 4)
    move(table, DARK, "24/18 13/9")
    table.slide(table.layout.seat(LIGHT))
    table.hidden_dice = False
    table.wait()
    table.lift()
    turn(table, LIGHT, "21", "13/10")
    turn(table, DARK, "21", "9/6")
    assert sheet(table)[1:] == ["6-4 24/18 13/9", "2-1 13/10", "2-1 9/6"]
    assert [throw.event.reason for throw in table.match.throws] == []


def test_a_cocked_throw_that_repeats_the_roll_which_was_lifted_is_called():
    table = opened()
    turn(table, DARK, "61", "13/7 8/7")
    table.throw(LIGHT, 6, 1, Lie.COCKED)
    assert [throw.event.reason for throw in table.match.throws] == [Reason.COCKED]


def test_a_cocked_die_that_lies_through_an_interruption_is_called_once():
    table = opened()
    table.throw(DARK, 6, 2, Lie.COCKED)
    table.follower.interrupt()
    table.wait()
    assert [throw.event.reason for throw in table.match.throws] == [Reason.COCKED]


def test_a_thing_beside_the_board_is_not_taken_for_the_second_opening_die():
    table = seated()
    table.land(6, table.layout.seat(LIGHT))
    table.land(4, table.layout.seat(LIGHT), Lie.OFF_BOARD, after_s=0)
    table.wait(2)
    assert table.match.call is None
    table.land(2, table.layout.seat(DARK))
    table.wait()
    assert (table.match.roll, table.match.throws) == (Roll(6, 2), ())


def test_a_thing_that_comes_and_goes_beside_the_board_is_not_taken_for_a_missing_die():
    table = opened()
    thing = table.die(4, table.layout.seat(DARK), Lie.OFF_BOARD)
    for dice in ([thing], []):
        table.dice = dice
        table.wait(3)
    table.land(6, table.layout.seat(DARK))
    table.dice.append(thing)
    table.wait(1)
    assert Reason.OFF_BOARD not in [throw.event.reason for throw in table.match.throws]
