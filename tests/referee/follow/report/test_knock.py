"""A knocked board, with nobody to guide the players: as in footage."""

import pytest

from referee import events as ev
from referee.record.trust import trust_of
from referee.rules.position import Position
from tests.following import DARK, LIGHT, at, is_quiet, land, move, opened, sheet, turn

SIX = Position.of(
    {24: 1, 22: 1, 13: 4, 15: 1, 8: 2, 6: 3, 5: 2, 2: 1}, {24: 2, 13: 4, 14: 1, 8: 2, 7: 1, 6: 4}
)
NEARLY_ALL = Position.of({6: 1}, {13: 1})
BARE = Position.of({}, {})


def knock(table, position, dice=()):
    right = table.board
    table.reach(0.8, range(26))
    table.put(position)
    table.dice = []
    land(table, DARK, *dice)
    table.wait(5)
    return right


def answer(table, label):
    (question,) = table.match.questions
    labels = [choice.label for choice in question.event.choices]
    table.match = table.match.enter(ev.Answered(question.id, labels.index(label)))


@pytest.mark.parametrize("scattered", [SIX, NEARLY_ALL, BARE], ids=["six", "nearly all", "all"])
@pytest.mark.parametrize("dice", [(), (6, 1)], ids=["dice gone", "dice turned"])
def test_a_board_that_is_put_back_is_the_same_game_with_the_same_roll(scattered, dice):
    table = opened(fps=5)
    table.throw(DARK, 5, 4)
    right = knock(table, scattered, dice)
    assert (str(table.match.roll), table.match.call) == ("5-4", None)

    table.rearrange(right)
    table.wait(2)
    move(table, DARK, "13/9 13/8")
    table.lift()
    turn(table, LIGHT, "21", "13/10")

    assert (sheet(table)[1:], is_quiet(table)) == (["5-4 13/9 13/8", "2-1 13/10"], True)


@pytest.mark.parametrize("dice", [(), (6, 1)], ids=["dice gone", "dice turned"])
def test_a_knock_that_only_moves_checkers_forwards_leaves_the_right_turns_or_a_doubt(dice):
    table = opened(fps=5)
    table.throw(DARK, 5, 4)
    forwards = Position.of({24: 2, 13: 2, 11: 1, 10: 1, 9: 1, 8: 2, 6: 4, 5: 2}, {24: 2, 13: 5, 8: 3, 6: 5})
    table.rearrange(knock(table, forwards, dice))
    table.wait(2)
    move(table, DARK, "13/9 13/8")
    table.lift()
    turn(table, LIGHT, "21", "13/10")

    assert sheet(table)[-1] == "2-1 13/10"
    assert sheet(table)[1:-1] == ["5-4 13/9 13/8"] or trust_of(table.match).doubts


def test_dice_that_are_knocked_between_turns_are_no_roll():
    table = opened(fps=5)
    right = knock(table, SIX, (6, 1))
    table.rearrange(right)
    table.lift()
    turn(table, DARK, "54", "13/9 13/8")

    assert (sheet(table)[1:], is_quiet(table)) == (["5-4 13/9 13/8"], True)


def race_at_match_point():
    table = at({2: 3, 1: 3}, {6: 5, 5: 5}, length=1)
    turn(table, LIGHT, "21", "2/off 1/off")
    return table, knock(table, BARE)


def test_a_knock_in_a_race_at_match_point_wins_nothing():
    table, right = race_at_match_point()
    assert table.match.winner is None

    table.rearrange(right)
    table.wait()
    turn(table, DARK, "65", "6/off 5/off")

    assert (sheet(table)[1:], is_quiet(table)) == (["6-5 6/off 5/off"], True)


def test_a_match_that_was_given_up_and_packed_away_is_ended_by_one_answer():
    table, _ = race_at_match_point()

    answer(table, "Light won 1")
    table.wait(3)

    assert (table.match.winner, is_quiet(table)) == (LIGHT, True)


def test_a_passed_double_and_a_prompt_set_up_ask_nothing():
    table = opened(fps=5)
    table.move_cube((0.3, 0.5))
    table.rearrange(BARE)
    table.wait(2)
    table.set_up()

    assert table.match.score == (0, 1)
    assert not any(isinstance(event, ev.Asked) for event in table.match.events)


def test_footage_that_ends_on_a_swept_board_presumes_the_result_and_asks():
    match = race_at_match_point()[0].finish()

    assert (match.winner, [q.event.message.code for q in match.questions]) == (LIGHT, ["question.game_ended"])


def test_a_game_that_a_new_set_up_ended_goes_on_if_it_was_a_knock_after_all():
    table, right = race_at_match_point()
    table.set_up()
    assert table.match.winner is LIGHT

    answer(table, "It was knocked")
    table.rearrange(right)
    table.wait()
    turn(table, DARK, "65", "6/off 5/off")

    assert (table.match.winner, sheet(table)[-1]) == (None, "6-5 6/off 5/off")


def test_play_that_goes_on_from_another_position_is_followed_after_a_gap():
    table = opened(fps=5)
    knock(table, SIX)

    turn(table, DARK, "21", "13/11 6/5")
    turn(table, LIGHT, "21", "6/3")

    assert sheet(table)[1:] == ["gap", "2-1 13/11 6/5", "2-1 6/3"]
