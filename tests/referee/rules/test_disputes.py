from dataclasses import replace

import pytest

from referee import PRESETS, Player, Position, Roll, Situation, game_worth, may_double, parse_situation, xgid
from referee.rules.cube import Cube, Stakes
from referee.rules.disputes import situation_of

RACE = Situation(Position.of({6: 15}, {5: 15}), turn=1)


@pytest.mark.parametrize(
    ("changes", "allowed", "words"),
    [
        ({}, True, "turned to 2"),
        ({"cube": 64, "cube_owner": 1}, True, "turned to 128"),
        ({"cube": 2, "cube_owner": 0}, False, "opponent owns the cube"),
        ({"match_length": 5, "score": (4, 0), "crawford": True}, False, "Crawford"),
        ({"match_length": 5, "score": (0, 3), "cube": 2, "cube_owner": 1}, False, "dead"),
        ({"roll": Roll(3, 1)}, False, "too late"),
        ({"doubled": True}, False, "take or pass"),
        ({"position": Position.start()}, False, "opening roll"),
        ({"position": Position.of({6: 1}, {})}, False, "over"),
    ],
)
def test_may_i_double_now(changes, allowed, words):
    ruling = may_double(replace(RACE, **changes))

    assert ruling.allowed is allowed
    assert words in ruling.sentence


def test_house_rules_apply_to_a_pasted_position():
    assert not may_double(RACE, PRESETS["tavla"]).allowed
    assert game_worth(RACE, PRESETS["tavla"]).points == (1, 2, 2)


def test_a_game_is_worth_the_cube_times_one_two_or_three():
    assert game_worth(replace(RACE, cube=4, cube_owner=0)).points == (4, 8, 12)
    assert game_worth(replace(RACE, jacoby=True)).points == (1, 1, 1)


@pytest.mark.parametrize(
    ("mover", "opponent", "words"),
    [
        ({6: 14}, {6: 15}, "The player on roll has borne off a checker"),
        ({6: 14}, {6: 14}, "no gammon"),
        ({20: 1, 6: 14}, {}, "A backgammon with the cube at 1 is worth 3 points"),
        ({}, {6: 15}, "A gammon with the cube at 1 is worth 2 points"),
    ],
)
def test_the_board_limits_what_a_game_can_be_worth(mover, opponent, words):
    assert words in game_worth(Situation(Position.of(mover, opponent))).sentence


def test_a_matchs_position_keeps_its_sides_in_an_id():
    stakes = Stakes(length=7, score=(1, 5), cube=Cube(2, Player.LIGHT))

    text = xgid(situation_of(Position.of({1: 1}, {2: 2}), Player.LIGHT, stakes, Roll(6, 5)))

    assert text == "XGID=--B---------------------a-:1:-1:-1:65:5:1:0:7:10"
    assert parse_situation(text).score == (1, 5)
