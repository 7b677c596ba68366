"""Settings and cases are checked where they are made."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from referee import (
    PRESETS,
    HouseRules,
    IllegalPlays,
    Match,
    Mode,
    Player,
    Roll,
    RollHalf,
    Settings,
    Stakes,
    Win,
    events,
    game_worth,
    may_double,
    parse_situation,
)
from tableside.commands.rule import command

CRAWFORD_AT_2 = "XGID=-b---BD-B---eE---c-e----B-:1:1:1:00:6:3:1:7:10"


def test_a_choice_given_as_text_is_that_choice():
    rules = HouseRules(roll_half="right", illegal_plays="replay")

    assert (rules.roll_half, rules.illegal_plays) == (RollHalf.RIGHT, IllegalPlays.REPLAY)
    assert rules.roll_half is RollHalf.RIGHT
    assert Settings(mode="rolls_only", score=[1, 2]).mode is Mode.ROLLS_ONLY


@pytest.mark.parametrize(
    ("kind", "given", "words"),
    [
        (HouseRules, {"roll_half": "banana"}, "right, left, either"),
        (HouseRules, {"cube": "no"}, "True or False"),
        (HouseRules, {"automatic_doubles": 1.5}, "whole number"),
        (Settings, {"length": "5"}, "whole number"),
        (Settings, {"names": "AB"}, "two pieces of text"),
        (Settings, {"score": (1,)}, "two whole numbers"),
        (Settings, {"rules": "tavla"}, "HouseRules"),
        (Settings, {"mode": "psychic"}, "hands_free"),
        (Stakes, {"crawford": True}, "one point short"),
        (Stakes, {"length": 7, "crawford": True}, "one point short"),
    ],
)
def test_a_mistyped_or_contradictory_value_is_refused_by_name(kind, given, words):
    with pytest.raises(ValueError, match=words):
        kind(**given)


def test_the_crawford_game_cannot_be_past_before_anybody_is_a_point_short():
    match = Match(Settings(length=3, post_crawford=True))

    match = match.add(events.Rolled(Player.LIGHT, Roll(3, 1)), events.Resigned(Player.DARK, Win.GAMMON))

    assert match.stakes.crawford


def test_a_turned_cube_counts_for_nothing_in_a_game_that_has_none():
    situation = parse_situation(CRAWFORD_AT_2)

    assert game_worth(situation).points == (1, 2, 3)
    assert "the cube at 2 counts for nothing" in game_worth(situation).sentence
    assert game_worth(replace(situation, crawford=False), PRESETS["tavla"]).points == (1, 2, 2)
    assert not may_double(situation).allowed


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--nonsense"], 2, "No such option"),
        (["start", "31", "8/5", "--jsn"], 2, "No such option"),
        ([CRAWFORD_AT_2.removeprefix("XGID=")], 0, "is worth 1 point."),
        ([CRAWFORD_AT_2.replace("6:3", "2:3")], 1, "one point short"),
        (["start", "31", "--"], 1, "give the play"),
        (["start", "31", "-"], 0, "Illegal"),
    ],
)
def test_the_rule_command_tells_a_wrong_option_from_a_wrong_case(arguments, status, words):
    result = CliRunner().invoke(command, arguments)

    assert (result.exit_code, words in result.output) == (status, True)
