"""Scripted play before the follower, with no noise but what a test puts in."""

from dataclasses import replace

import pytest

from referee import events as ev
from referee.cube import Cube, Player
from referee.follow import Follower
from referee.follow.layout import LAYOUTS
from referee.games import Ending, Phase, TurnKind
from referee.house_rules import PRESETS, HouseRules, PrematureRolls, RollHalf
from referee.match import Match
from referee.notation import format_play, parse_play
from referee.position import Position, Roll
from referee.rolls import Reason
from referee.sighting import Lie, Seat
from referee.transcript import transcript
from tools.sightings.table import MIDDLE, Table

LIGHT, DARK = Player


def move(table, player, play, **more):
    table.move(player, *parse_play(play).moves, **more)


def turn(table, player, roll, play, **more):
    table.throw(player, *map(int, roll), **more)
    move(table, player, play)
    table.lift()


def seated(rules=None, **table):
    table = Table(Match(ev.Settings(length=7, rules=rules or HouseRules())), **table)
    table.wait()
    return table


def opened(rules=None, **table):
    table = seated(rules, **table)
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()
    return table


def at(mover, opponent, **settings):
    """A table on which Light is to roll in this position."""
    position = Position.of(mover, opponent)
    table = Table(Match(ev.Settings(**settings)).add(ev.Seated(12), ev.PositionSet(LIGHT, position)))
    table.put(position)
    table.wait()
    return table


def sheet(table):
    turns = [t for game in table.match.games for t in game.turns if t.kind is not TurnKind.SET_UP]
    return [f"{t.roll} {format_play(t.play)}".strip() if t.play else t.kind.value for t in turns]


def is_quiet(table):
    record = transcript(table.match)
    return not (
        record["invalid_rolls"] or record["illegal_plays"] or record["questions"] or table.match.flags
    )


def misread(table, chances, index=-1):
    table.dice[index] = replace(
        table.dice[index], faces=tuple(chances.get(face, 0.0) for face in range(1, 7))
    )


def land(table, player, *values):
    """Dice that are at rest from the next frame on."""
    for value in values:
        table.dice.append(table.die(value, table.layout.seat(player)))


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
    table = Table()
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


def test_a_play_settles_a_doubtful_die_but_never_a_sure_one():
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
    assert (last.roll, last.illegal, match.call) == (Roll(4, 2), True, None)
    answered = match.enter(ev.Answered(match.questions[0].id, 1)).game.turns[-1]
    assert (answered.roll, answered.illegal) == (Roll(4, 3), False)


def test_a_question_never_stops_the_following():
    table = at({25: 1, 6: 14}, {6: 2, 5: 2, 4: 2, 13: 9})
    land(table, LIGHT, 6, 5)
    misread(table, {5: 0.6, 4: 0.4})
    table.wait()
    table.lift()
    turn(table, DARK, "21", "13/10")
    (question,) = table.match.questions
    assert [choice.label for choice in question.event.choices] == ["6-5: no move", "6-4: no move"]
    table.match = table.match.enter(ev.Answered(question.id, 1))
    turn(table, LIGHT, "21", "bar/23 6/5")
    assert (sheet(table), is_quiet(table)) == (["6-4", "2-1 13/10", "2-1 bar/23 6/5"], True)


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
    table.readings[table.layout.slot(LIGHT, 24)] = {3: 1.0}
    turn(table, LIGHT, "42", "8/4 6/4")
    turn(table, DARK, "21", "13/11 6/5")
    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 24/13", "4-2 8/4 6/4", "2-1 13/11 6/5"], True)


def test_a_turn_whose_dice_were_not_seen_is_inferred():
    table = opened()
    move(table, DARK, "24/18 13/9")
    table.wait()
    turn(table, LIGHT, "42", "8/4 6/4")
    assert sheet(table)[1:] == ["6-4 24/18 13/9", "4-2 8/4 6/4"]


def test_after_several_missed_turns_a_gap_is_marked_and_play_goes_on():
    table = opened()
    for player, play in [(DARK, "24/13"), (LIGHT, "8/4 6/4"), (DARK, "13/9 13/10")]:
        move(table, player, play)
    turn(table, LIGHT, "21", "13/11 6/5")
    assert (sheet(table)[1:], is_quiet(table)) == (["gap", "2-1 13/11 6/5"], True)
    assert table.match.seen_by(LIGHT) == table.board
    assert transcript(table.match)["games"][0]["turns"][1]["dice"] is None


@pytest.mark.parametrize("layout", LAYOUTS)
def test_footage_that_begins_in_mid_game_is_joined(layout):
    table = Table(layout=layout)
    table.put(Position.of({13: 3, 8: 3, 6: 5, 5: 2, 3: 2}, {21: 2, 13: 2, 8: 3, 6: 4, 5: 2, 3: 2}))
    table.wait()
    turn(table, DARK, "21", "13/11 6/5")
    assert (sheet(table), table.match.seen_by(LIGHT)) == (["gap", "2-1 13/11 6/5"], table.board)


def test_a_board_that_goes_on_differing_from_the_record_is_taken_as_it_stands():
    table = Table()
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
    assert (table.match.score, len(table.match.questions)) == ((1, 0), 1)


def test_a_hand_resting_over_the_last_checkers_does_not_end_the_game():
    table = at({1: 3}, {1: 3})
    table.reach(10, [table.layout.slot(player, 1) for player in Player])
    table.wait()
    assert (table.match.phase, is_quiet(table)) == (Phase.TO_ROLL, True)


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
    table = Table(Match().add(ev.Seated(12), ev.PositionSet(LIGHT, Position.of({2: 1}, {6: 9}))), cube=None)
    table.put(table.match.position)
    turn(table, LIGHT, "65", "2/off")
    assert table.match.enter(ev.Answered(table.match.questions[0].id, 1)).score == (2, 0)
