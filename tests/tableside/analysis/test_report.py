"""What is left out of a report, with answers by which every decision is a blunder."""

from dataclasses import replace

import pytest

from referee import Match, Player, Roll, Settings, parse_play
from referee import events as ev
from referee.record.games import TurnKind
from tableside.analysis.questions import CubeAnswer, EngineAnswer, PlayAnswer, asked
from tableside.analysis.report import report

LIGHT, DARK = Player
TURNS = [(LIGHT, "31", "8/5 6/5"), (DARK, "42", "8/4 6/4"), (LIGHT, "61", "13/7 8/7"), (DARK, "65", "13/2")]
CUBE = CubeAnswer(no_double=0.5, taken=0.7, passed=1)


def filmed(worked_out=None):
    """Turn n, from 1, is rolled at 10 n seconds."""
    match = Match(Settings(length=5))
    for number, (player, dice, play) in enumerate(TURNS, 1):
        rolled = ev.Rolled(player, Roll(*map(int, dice)), t=10 * number)
        match = match.add(
            replace(rolled, inferred=number == worked_out),
            ev.Played(player, parse_play(play), t=10 * number + 5),
        )
    return match


def rated(match, cube=None):
    answers = {
        question.key: EngineAnswer(
            game=0.5,
            luck=1,
            cube=cube if question.may_double else None,
            play=question.after and PlayAnswer(question.after, loss=0.1, spread=1),
        )
        for _, _, question in asked(match)
    }
    return report(match, answers, "")


def blundered(found, kind="checkers"):
    return sorted(blunder.turn for blunder in found.blunders if blunder.kind == kind)


def words(found):
    return " ".join(map(str, found.notes))


def test_a_worked_out_roll_is_left_out_of_luck_pr_and_blunders_with_a_note():
    found = rated(filmed(worked_out=3))

    assert (blundered(found), found.luck, found.overall[0].decisions) == ([1, 2, 4], [1, 2], 1)
    assert "1 turn that is a guess (1 worked out and not seen)" in words(found)


def test_a_confirmed_turn_is_rated():
    match = filmed(worked_out=3)

    found = rated(match.confirm(match.games[0].turns[2]))

    assert (blundered(found), found.luck, found.not_rated) == ([1, 2, 3, 4], [2, 2], 0)


def test_turns_under_a_warning_are_left_out_and_the_warning_is_shown():
    found = rated(filmed().add(ev.Warned(ev.WarningCode.CUT_OFF, None, t=18)))

    assert (blundered(found), found.pr[1], found.checked) == ([1], None, False)
    assert [(each.code, each.t, each.until) for each in found.warnings] == [("cut_off", 18, None)]
    assert "cut off" in words(found)
    assert "3 under a warning" in words(found)


def test_a_pr_on_under_half_of_the_turns_is_partial():
    match = filmed().add(
        ev.Rolled(LIGHT, Roll(2, 1), t=50),
        ev.Played(LIGHT, parse_play("13/10"), t=55),
        ev.Warned(ev.WarningCode.GLARE, None, t=28),
    )

    found = rated(match)

    assert ([rating.text for rating in found.overall], found.notes[0].code) == (
        ["50.0*", "50.0"],
        "analysis.partial",
    )


def test_a_pr_is_partial_while_footage_is_unread():
    found = rated(filmed().add(ev.Warned(ev.WarningCode.NOT_READ, 900, t=50)))

    assert [rating.partial for rating in found.overall] == [True, True]


@pytest.mark.parametrize(("is_warned", "turns"), [(False, [2, 3, 4, 6]), (True, [2, 4])])
def test_a_guessed_double_leaves_the_doublers_cube_decisions_unrated(is_warned, turns):
    match = filmed().add(ev.Doubled(LIGHT, t=50), ev.Passed(DARK, t=60))
    if is_warned:
        match = match.add(ev.Warned(ev.WarningCode.GLARE, 52, t=49))

    assert blundered(rated(match, CUBE), "cube") == turns


def test_turns_beyond_the_end_of_their_game_are_not_rated():
    match = filmed().add(
        ev.Doubled(LIGHT), ev.Took(DARK), ev.Rolled(LIGHT, Roll(2, 1)), ev.Played(LIGHT, parse_play("13/10"))
    )
    passed = match.correct(match.games[0].turns[5], action=TurnKind.PASS)

    assert (blundered(rated(match)), blundered(rated(passed))) == ([1, 2, 3, 4, 7], [1, 2, 3, 4])
    assert "1 turn after the end of its game" in words(rated(passed))


def test_a_checked_record_says_so():
    found = rated(filmed().check((0, 0), {}))

    assert (found.checked, found.notes[0].code) == (True, "analysis.checked")


def test_a_turn_with_an_unknown_roll_is_not_rated_even_once_confirmed():
    events = [*filmed().events]
    events[4] = replace(events[4], unknown=True)
    match = Match(Settings(length=5), events)
    found = rated(match.confirm(match.games[0].turns[2]))

    assert (blundered(found), found.luck) == ([1, 2, 4], [1, 2])
    assert "1 turn whose roll is unknown" in words(found)
