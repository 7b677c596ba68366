"""A turn whose play is known and whose roll is not, from the record to its exports."""

import csv
import io
import json

import pytest

from referee import (
    Doubt,
    Match,
    Origin,
    Player,
    Roll,
    Settings,
    export_match,
    parse_play,
    read_match,
    trust_of,
)
from referee import events as ev
from referee.formats.transcript import transcript
from referee.record.event_json import event_from_json, to_json
from referee.record.likeliest import likeliest_readings
from referee.record.reports.fairness import dice_fairness
from referee.record.rewind import take_back
from tests.referee.formats.test_files_writing import through_gnubg

LIGHT, DARK = Player
UNKNOWN = ev.Rolled(DARK, Roll(4, 2), unknown=True, t=10.0)
MATCH = Match(Settings(length=5)).add(
    ev.Rolled(LIGHT, Roll(3, 1), t=0.0),
    ev.Played(LIGHT, parse_play("8/5 6/5"), t=4.0),
    UNKNOWN,
    ev.Played(DARK, parse_play("13/7"), t=14.0),
    ev.Rolled(LIGHT, Roll(6, 5), t=20.0),
    ev.Played(LIGHT, parse_play("13/2"), t=24.0),
    ev.Resigned(LIGHT),
)


def second(match):
    return match.games[0].turns[1]


def test_an_unknown_roll_is_stored():
    assert event_from_json(to_json(UNKNOWN)).unknown


def test_a_turn_with_an_unknown_roll_is_not_seen():
    trust = trust_of(MATCH)

    assert (trust.doubts, trust.seen) == ({"play-2": Doubt.UNKNOWN_ROLL}, 2)
    assert (trust.origin(second(MATCH)), second(MATCH).known_roll) == (Origin.WORKED_OUT, None)


def test_every_roll_that_allows_the_play_is_offered():
    offered = {str(reading.roll) for reading in likeliest_readings(MATCH, second(MATCH), most=1)}

    assert offered == {"4-2", "5-1"}


@pytest.mark.parametrize("roll", [Roll(4, 2), Roll(5, 1)])
def test_giving_the_roll_makes_it_known_even_if_it_is_the_one_that_stood_in(roll):
    match = MATCH.correct(second(MATCH), roll=roll)

    assert (second(match).known_roll, trust_of(match).seen, match.flags) == (roll, 3, ())
    assert second(match.undo()).unknown_roll


def test_a_confirmed_unknown_roll_can_be_checked_and_is_still_no_roll_for_the_dice_test():
    match = MATCH.confirm(second(MATCH)).check((0, 1), {})

    assert (trust_of(match).checked, trust_of(match).seen, dice_fairness(match).guessed) == (True, 2, 1)


def test_a_turn_that_is_taken_back_does_not_leave_a_stand_in_to_be_played():
    match = take_back(MATCH, second(MATCH))

    assert (match.on_turn, match.roll) == (DARK, None)


def test_an_answer_about_the_play_leaves_the_roll_in_doubt():
    match = MATCH.add(ev.Asked("Which play?", (ev.Choice("13/7"),), 3, t=15.0), ev.Answered(7, 0))

    assert trust_of(match).doubts == {"play-2": Doubt.UNKNOWN_ROLL}


@pytest.mark.parametrize("record", [transcript, lambda match: json.loads(export_match(match, "json"))])
def test_json_keeps_the_dice_that_stand_in_and_marks_them(record):
    turn = record(MATCH)["games"][0]["turns"][1]

    assert [turn[key] for key in ("dice", "inferred", "unknown_roll")] == [[4, 2], True, True]


def test_csv_marks_an_unknown_roll():
    rows = csv.DictReader(io.StringIO(export_match(MATCH, "csv").decode("utf-8-sig")))

    assert [row["unknown_roll"] for row in rows] == ["false", "true", "false", ""]


@pytest.mark.parametrize("match", [MATCH, MATCH.confirm(second(MATCH))])
def test_an_unknown_roll_is_still_unknown_after_an_export_and_an_import(match):
    read = read_match(export_match(match))

    assert [turn.unknown_roll for turn in read.games[0].turns] == [False, True, False]
    assert list(trust_of(read).doubts.values()) == list(trust_of(match).doubts.values())


def test_gnubg_loads_a_record_with_an_unknown_roll_with_our_score(gnubg, tmp_path):
    assert through_gnubg(gnubg, tmp_path, MATCH)[:2] == ([], (0, 1))
