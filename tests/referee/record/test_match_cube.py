"""The cube and the score."""

import pytest

from referee import events as ev
from referee.record.games import Ending, FlagKind, Phase
from referee.record.match import Match, RefusedError
from referee.rules.cube import Cube, Player, Stakes, Win
from referee.rules.house_rules import PRESETS, HouseRules
from referee.rules.notation import parse_play
from referee.rules.position import Position, Roll

LIGHT, DARK = Player
START = Position.start()


def under_way(cube=None, position=START, **settings):
    return Match(ev.Settings(**settings)).add(ev.PositionSet(LIGHT, position, cube))


def entered(match, *events):
    for event in events:
        match = match.enter(event)
    return match


def borne_off(opponent, **settings):
    match = under_way(position=Position.of({1: 1}, opponent), **settings)
    return entered(match, ev.Rolled(LIGHT, Roll(2, 1)), ev.Played(LIGHT, parse_play("1/off")))


@pytest.mark.parametrize(
    ("opponent", "points"), [({6: 14}, 2), ({6: 15}, 4), ({6: 14, 20: 1}, 6), ({20: 1}, 2)]
)
def test_a_game_is_worth_the_cube_times_one_two_or_three(opponent, points):
    assert borne_off(opponent, cube=Cube(2, DARK), length=11).score == (points, 0)


def test_tavla_has_no_cube_and_no_triple_win():
    assert borne_off({6: 14, 25: 1}, rules=PRESETS["tavla"]).score == (2, 0)
    assert "without the cube" in under_way(rules=PRESETS["tavla"]).may_double(LIGHT).sentence


def test_jacoby_counts_gammons_only_after_a_take_and_only_for_money():
    rules = HouseRules(jacoby=True)
    assert borne_off({6: 15}, rules=rules).score == (1, 0)
    assert borne_off({6: 15}, rules=rules, cube=Cube(2)).score == (2, 0)
    assert borne_off({6: 15}, rules=rules, cube=Cube(2, DARK)).score == (4, 0)
    assert borne_off({6: 15}, rules=rules, length=5).score == (2, 0)


def test_the_taker_owns_the_cube_and_the_doubler_rolls():
    match = entered(under_way(), ev.Doubled(LIGHT), ev.Took(DARK))
    assert (match.stakes.cube, match.on_turn, match.phase) == (Cube(2, DARK), LIGHT, Phase.TO_ROLL)
    assert "only its owner" in match.may_double(LIGHT).sentence


def test_the_cube_goes_past_64():
    assert entered(under_way(Cube(64, LIGHT)), ev.Doubled(LIGHT), ev.Took(DARK)).stakes.cube == Cube(
        128, DARK
    )


def test_a_pass_loses_the_value_before_the_double():
    match = entered(under_way(Cube(2, LIGHT)), ev.Doubled(LIGHT), ev.Passed(DARK))
    assert (match.score, match.games[0].result.ending, match.stakes.cube) == ((2, 0), Ending.PASSED, Cube())


def test_a_double_comes_on_ones_own_turn_before_the_roll():
    assert under_way().may_double(LIGHT).allowed
    assert not under_way().may_double(DARK).allowed
    assert not under_way().enter(ev.Rolled(LIGHT, Roll(2, 1))).may_double(LIGHT).allowed
    assert not Match().may_double(LIGHT).allowed


def test_the_crawford_game_is_played_once():
    match = under_way(length=5, score=(3, 0)).enter(ev.Resigned(DARK)).add(ev.PositionSet(DARK, START))
    assert "Crawford" in match.may_double(DARK).sentence
    assert match.enter(ev.Resigned(LIGHT)).add(ev.PositionSet(DARK, START)).may_double(DARK).allowed


def test_a_match_can_start_at_or_after_the_crawford_game_or_go_without():
    assert under_way(length=5, score=(0, 4)).stakes.crawford
    assert not under_way(length=5, score=(0, 4), post_crawford=True).stakes.crawford
    assert not under_way(length=5, score=(0, 4), rules=HouseRules(crawford=False)).stakes.crawford


def test_a_double_in_the_crawford_game_is_void():
    match = under_way(length=5, score=(0, 4)).add(ev.Doubled(LIGHT), ev.Took(DARK))
    assert (match.stakes.cube, match.flags[0].kind) == (Cube(), FlagKind.CUBE)


def test_the_cube_is_dead_once_its_value_wins_the_match():
    assert "dead" in Stakes(length=5, score=(3, 0), cube=Cube(2, LIGHT)).may_double(LIGHT).sentence
    assert Stakes(length=5, score=(2, 0), cube=Cube(2, LIGHT)).may_double(LIGHT).allowed


def test_a_beaver_keeps_the_cube_at_four_times_and_may_be_passed():
    match = entered(under_way(rules=PRESETS["money"]), ev.Doubled(LIGHT), ev.Beavered(DARK))
    assert match.enter(ev.Took(LIGHT)).stakes.cube == Cube(4, DARK)
    assert match.enter(ev.Rolled(LIGHT, Roll(2, 1))).stakes.cube == Cube(4, DARK)
    assert match.enter(ev.Passed(LIGHT)).score == (0, 2)


@pytest.mark.parametrize("settings", [{}, {"length": 7, "rules": PRESETS["money"]}])
def test_beavers_need_agreement_and_money_play(settings):
    with pytest.raises(RefusedError, match="Beavers"):
        entered(under_way(**settings), ev.Doubled(LIGHT), ev.Beavered(DARK))


@pytest.mark.parametrize(("length", "limit", "value"), [(0, 0, 1), (0, 1, 2), (0, 5, 4), (7, 1, 1)])
def test_tied_opening_rolls_double_a_money_game_up_to_the_limit(length, limit, value):
    match = Match(ev.Settings(length=length, rules=HouseRules(automatic_doubles=limit)))
    match = entered(match, ev.OpeningTied(3), ev.OpeningTied(5), ev.Rolled(DARK, Roll(2, 1)))
    assert (match.stakes.cube, len(match.games)) == (Cube(value), 1)


def test_a_resignation_gives_what_was_conceded_and_can_win_the_match():
    match = under_way(Cube(2, DARK), length=3).enter(ev.Resigned(LIGHT, Win.GAMMON))
    assert (match.score, match.winner, match.phase) == ((0, 4), DARK, Phase.OVER)
    with pytest.raises(RefusedError, match="match is over"):
        match.enter(ev.Rolled(LIGHT, Roll(2, 1)))


def test_the_board_outranks_a_wrong_result_in_a_file():
    match = borne_off({6: 15}).add(ev.Ended(LIGHT, 1), ev.GameStarted((1, 0)))
    assert (match.score, [flag.kind for flag in match.flags]) == ((2, 0), [FlagKind.SCORE] * 2)


def test_points_capped_at_the_match_length_are_no_error():
    match = borne_off({6: 15}, length=1).add(ev.Ended(LIGHT, 1))
    assert (match.score, match.flags) == ((2, 0), ())


def test_a_result_that_the_cube_cannot_give_is_flagged():
    assert "2 or 4 or 6" in under_way(Cube(2, DARK)).add(ev.Ended(LIGHT, 3)).flags[0].sentence


def test_an_unseen_result_can_be_set_while_the_next_game_goes_on():
    match = under_way(length=7).add(ev.Ended(None), ev.Rolled(DARK, Roll(2, 1)))
    match = match.correct_result(match.games[0], DARK, 2)
    assert (match.score, match.roll) == ((0, 2), Roll(2, 1))


def test_a_match_cannot_start_from_a_winning_score():
    with pytest.raises(ValueError, match="cannot start from 5-0"):
        ev.Settings(length=5, score=(5, 0))
