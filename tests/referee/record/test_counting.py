"""What counts towards the score and the dice test, and what is recorded only once."""

from dataclasses import replace

import pytest

from referee import (
    PRESETS,
    Match,
    Mode,
    Player,
    RefusedError,
    Roll,
    Settings,
    TurnKind,
    dice_fairness,
    edit_reach,
    export_match,
    match_key,
    parse_play,
    read_match,
    trust_of,
)
from referee import events as ev
from referee.record import by_hand
from referee.record.event_json import event_from_json
from referee.record.reach import flagged_turns

LIGHT, DARK = Player
OPENING = ev.Rolled(LIGHT, Roll(3, 1)), ev.Played(LIGHT, parse_play("8/5 6/5"))
REPLY = ev.Rolled(DARK, Roll(6, 5)), ev.Played(DARK, parse_play("24/13"))
DOUBLED_GAME = (*OPENING, ev.Doubled(DARK), ev.Took(LIGHT), *REPLY, ev.Doubled(LIGHT), ev.Passed(DARK))


def three_games():
    return Match(Settings(length=7)).add(*DOUBLED_GAME, *DOUBLED_GAME, *OPENING, ev.Resigned(LIGHT))


def test_games_after_the_match_was_won_stay_with_one_notice_and_count_again_at_the_right_length():
    short = three_games().correct_settings(length=2)

    assert (short.score, [game.counts for game in short.games]) == ((2, 0), [True, False, False])
    assert [flag.game for flag in short.flags if flag.game > 1] == [2]
    assert "2 games come after the match was won, and do not count." in edit_reach(three_games(), short)
    assert "2 games come after" in str(trust_of(short).summary)
    assert short.correct_settings(length=7).games == three_games().games


def test_no_further_game_can_be_entered_once_the_match_is_won():
    with pytest.raises(RefusedError, match="already over"):
        three_games().correct_settings(length=2).enter(OPENING[0])


def test_turns_beyond_a_games_end_share_one_notice_and_one_doubt():
    match = three_games()
    match = match.correct(match.games[0].turns[2], action=TurnKind.PASS)

    assert (len(match.flags), len(trust_of(match).doubts), len(flagged_turns(match))) == (1, 1, 3)
    assert len(match.games[0].counted_turns) == 3


def test_a_match_with_no_cube_has_no_crawford_game():
    assert not Match(Settings(length=5, score=(4, 0), rules=PRESETS["tavla"])).stakes.crawford


@pytest.mark.parametrize(
    "edit",
    [
        lambda match, turn: match.correct(turn, play=parse_play("24/18 13/8")),
        lambda match, turn: match.correct(turn, roll=Roll(6, 4), play=parse_play("24/14")),
        lambda match, turn: match.correct(turn, player=LIGHT),
        lambda match, turn: by_hand.insert_double(match, turn, DARK, TurnKind.TAKE),
        lambda match, _: match.correct_result(match.games[0], DARK, 2),
        lambda match, _: match.correct_settings(length=9),
    ],
)
def test_the_same_correction_twice_is_recorded_once(edit):
    match = Match().add(*OPENING, *REPLY)
    once = edit(match, match.games[0].turns[1])

    assert len(once.events) == len(match.events) + 1
    assert edit(once, once.games[0].turns[-1]) is once


def test_where_no_plays_are_kept_a_result_is_a_whole_game():
    match = Match(Settings(length=7, mode=Mode.ROLLS_ONLY)).enter(ev.Ended(DARK, 4)).enter(ev.Resigned(DARK))

    assert (match.score, match.flags, match.undo().score) == ((1, 4), (), (0, 4))
    assert match.add(ev.Adjusted(mode=Mode.HANDS_FREE)).score == (1, 4)
    corrected = match.correct_result(match.games[0], LIGHT, 1)
    assert (corrected.score, corrected.flags) == ((2, 0), ())
    with pytest.raises(RefusedError, match="not 5"):
        match.enter(ev.Ended(LIGHT, 5))


def rolls(*matches):
    return {sample.name: sample.rolls for sample in dice_fairness(*matches).samples}


def test_tavlas_opening_throw_is_no_roll_as_entered_or_as_a_release_stored_it():
    tavla = Match(Settings(rules=PRESETS["tavla"]))
    stored = {"type": "Thrown", "player": 0, "values": [6, 1], "verdict": "valid"}
    stored["sentence"] = "Light starts, and throws both dice."

    for opened in (by_hand.enter_opening(tavla, 6, 1), tavla.add(event_from_json(stored))):
        match = opened.add(*OPENING)
        assert rolls(match) == rolls(read_match(export_match(match))) == {"Light": 1, "Dark": 0}


def test_the_dice_test_leaves_guessed_rolls_out_and_says_how_many():
    match = Match().add(*OPENING, replace(REPLY[0], inferred=True), REPLY[1])

    assert (rolls(match)["Dark"], dice_fairness(match).guessed) == (0, 1)
    assert dice_fairness(match).sentence.endswith("1 roll was not seen for certain, and is left out.")
    assert rolls(match.confirm(match.games[0].turns[1]))["Dark"] == 1


def test_a_player_is_the_same_whatever_the_case_and_accents():
    first, second = (Match(Settings(names=("Ann", name))).add(*OPENING, *REPLY) for name in ("José", "jose"))

    assert rolls(first, second) == {"Ann": 0, "José": 2}
    assert match_key(first) == match_key(second) != match_key(first.undo())
