from itertools import islice
from random import Random

from referee import Match, Roll, Settings, format_play, legal_plays
from referee import events as ev
from referee.record.likeliest import likeliest_readings
from tests.referee.record.test_edits import played
from tools.sightings.random_match import random_match


def readings(match, index):
    return [f"{r.roll} {format_play(r.play)}" for r in likeliest_readings(match, match.game.turns[index])]


def test_a_play_that_is_legal_with_another_die_is_offered_first():
    assert readings(played("L 31 8/5 6/4"), 0)[0] == "3-2 8/5 6/4"


def test_a_checker_seen_one_point_out_is_among_the_choices():
    assert "3-1 8/5 6/5" in readings(played("L 31 8/5 6/4"), 0)


def test_the_play_that_lets_a_later_turn_fit_comes_first():
    match = played("L 52 24/22 13/8", "D 64 24/18 13/9")
    match = match.add(*played("L 52 13/11 13/8", "D 64 24/18 13/9", "L 61 11/5 6/5").events[4:])

    assert readings(match, 0)[0] == "5-2 13/11 13/8"


def test_no_opening_roll_is_offered_as_a_double():
    assert not any(reading.startswith("2-2") for reading in readings(played("L 21 6/4(4)"), 0))


def test_a_roll_that_is_still_to_be_played_has_no_readings():
    assert readings(played("L 31"), 0) == []


def test_the_true_turn_is_offered_wherever_one_die_was_misread():
    random = Random(1)
    *_, match = islice(random_match(Settings(), random, cube_rate=0), 41)
    turns = [turn for turn in match.game.turns if turn.play_id is not None]
    for index, turn in enumerate(turns[1:], 1):
        misread = Roll(turn.roll.a, turn.roll.b % 6 + 1)
        events = (ev.Rolled(turn.player, misread), ev.Played(turn.player, after=turn.after))
        wrong = Match().add(*match.events[: turn.id], *events)

        offered = likeliest_readings(wrong, wrong.game.turns[index])

        assert (turn.roll, legal_plays(turn.before, turn.roll).get(turn.after, turn.play)) in [
            (reading.roll, reading.play) for reading in offered
        ]
