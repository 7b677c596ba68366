"""What the exports say of a record's doubts, and what an import makes of that."""

import csv
import io
import json
from random import Random

import pytest

from referee import (
    Match,
    Mode,
    Player,
    Roll,
    Settings,
    TurnKind,
    check_match,
    export_match,
    match_key,
    parse_play,
    read_match,
    trust_of,
)
from referee import events as ev
from referee.formats.transcript import transcript
from tests.referee.formats.test_files_writing import short_match, through_gnubg
from tools.laws.matches import doubtful_match

LIGHT, DARK = Player
TAGS = {"date": "2026-03-01", "event": "Club night", "round": "Final", "site": "Oslo", "transcriber": "Ann"}


def turn(player, roll, play, t, inferred=False):
    return ev.Rolled(player, Roll(*map(int, roll)), inferred, t=t), ev.Played(
        player, parse_play(play), t=t + 1
    )


def doubtful(**settings):
    """A turn seen, one only suspected, one worked out and one under a warning, then a presumed result."""
    return Match(Settings(length=5, **settings)).add(
        *turn(LIGHT, "31", "8/5 6/5", 0.1 + 0.2),
        *turn(DARK, "65", "24/18 13/9", 10.0),
        ev.Asked("Was it illegal?", (ev.Choice("Yes"),), 3, t=11.0),
        *turn(LIGHT, "42", "8/4 6/4", 20.0, inferred=True),
        ev.Warned(ev.WarningCode.GLARE, 40.0, t=29.0),
        *turn(DARK, "21", "9/7 8/7", 30.0),
        ev.Resigned(LIGHT, t=50.0),
    )


def checked():
    match = doubtful()
    for each in match.games[0].turns[1:]:
        match = match.confirm(each)
    return match.check((0, 1), TAGS)


def rows(match):
    return list(csv.DictReader(io.StringIO(export_match(match, "csv").decode("utf-8-sig"))))


@pytest.mark.parametrize("record", [transcript, lambda match: json.loads(export_match(match, "json"))])
def test_json_says_which_turns_and_results_were_not_seen(record):
    found = record(doubtful())
    (game,) = found["games"]

    assert [(each["inferred"], each["origin"]) for each in game["turns"]] == [
        (False, "seen"),
        *[(True, "worked_out")] * 3,
    ]
    assert found["warnings"] == [
        {"code": "glare", "t": 29.0, "until": 40.0, "text": "Glare hid part of the board."}
    ]
    assert (game["result"]["presumed"], found["checked"], record(checked())["checked"]) == (True, False, True)


def test_csv_has_the_doubts_after_its_old_columns():
    found = rows(doubtful())

    assert ",".join(found[0]).startswith(
        "game,turn,seconds,player,action,die_1,die_2,play,cube,points,note,xgid,"
    )
    assert [(row["action"], row["seconds"], row["inferred"], row["doubt"]) for row in found] == [
        ("play", "0.3", "false", ""),
        ("play", "10.0", "true", "asked"),
        ("question", "11.0", "", ""),
        ("play", "20.0", "true", "worked_out"),
        ("warning", "29.0", "", "glare"),
        ("play", "30.0", "true", "warned"),
        ("win", "", "true", "presumed"),
    ]
    assert {"checked": "true", "note": "Site: Oslo"}.items() <= rows(checked())[-2].items()


@pytest.mark.parametrize("name", ["007", "1-2", "1E5", "Mar-1", "$5", "12:30", "TRUE", "Oct 3"])
def test_csv_keeps_a_name_that_looks_like_a_value_as_text(name):
    assert {row["player"] for row in rows(short_match((name, "Mark 2")))} == {f"'{name}", "Mark 2"}


def test_a_suspected_play_is_called_illegal_nowhere_until_it_is_confirmed():
    def calls(match):
        return (
            b"Illegal" in export_match(match),
            json.loads(export_match(match, "json"))["games"][0]["turns"][1]["illegal"],
            "pips" in rows(match)[1]["note"],
            any(problem.kind == "illegal_play" for problem in check_match(match)),
            bool(transcript(match)["illegal_plays"]),
        )

    assert not any(
        calls(doubtful()) + calls(doubtful(silent=True)) + calls(read_match(export_match(doubtful())))
    )
    assert all(calls(checked()))


def test_a_play_put_right_while_its_question_is_open_is_not_listed_as_illegal():
    tried = Match().add(*turn(LIGHT, "31", "8/5 6/4", 1.0))
    again = ev.Replayed(t=3.0), ev.Played(LIGHT, parse_play("8/5 6/5"), t=4.0)

    assert len(transcript(tried.add(*again))["illegal_plays"]) == 1
    assert transcript(tried.add(ev.Asked("Illegal?", (), 1, t=2.0), *again))["illegal_plays"] == []


def doubts(match):
    trust = trust_of(match)
    warnings = [(each.code, each.t, each.until) for each in trust.warnings]
    return list(trust.doubts.values()), trust.questions, trust.presumed, warnings, trust.checked


@pytest.mark.parametrize("seed", range(20))
def test_an_import_of_an_export_is_the_same_match_with_the_same_doubts(seed):
    match = doubtful_match(Random(seed), 50)
    again = read_match(export_match(match))

    assert (match_key(again), again.score, doubts(again)) == (match_key(match), match.score, doubts(match))


def test_a_checked_record_comes_back_checked_with_its_tags_unless_the_file_was_changed():
    data = export_match(checked())

    assert trust_of(read_match(data)).checked
    assert read_match(data).settings.tags == checked().settings.tags
    assert not trust_of(read_match(data.replace(b"42: 8/4 6/4", b"42: 13/9 13/11"))).checked


def test_a_tag_that_only_shares_a_marks_name_is_an_ordinary_tag():
    tags = {"Checked": "by the director", "Warning": "late start"}

    assert read_match(export_match(Match(Settings(tags=tags)))).settings.tags == tags


def test_the_export_of_a_silent_match_that_is_still_on_is_read_as_silent():
    assert read_match(export_match(doubtful(silent=True))).is_hushed


def passed_too_soon():
    """A take that is corrected to a pass leaves turns beyond the game's end."""
    match = Match(Settings(length=5)).add(
        *turn(LIGHT, "31", "8/5 6/5", 1.0),
        *(ev.Doubled(DARK), ev.Took(LIGHT)),
        *turn(DARK, "65", "24/13", 5.0),
        *(ev.Doubled(LIGHT), ev.Passed(DARK)),
    )
    return match.correct(match.games[0].turns[2], action=TurnKind.PASS)


def test_turns_left_out_of_a_file_leave_a_question():
    again = read_match(export_match(passed_too_soon()))

    assert (again.score, len(again.games[0].turns), len(again.questions)) == ((0, 1), 3, 1)


def test_the_winners_column_is_found_when_an_illegal_play_fills_the_only_full_row():
    match = Match(Settings(length=5)).add(
        ev.Rolled(LIGHT, Roll(3, 1)),
        ev.Played(LIGHT, parse_play("8/5 6/4")),
        *turn(DARK, "65", "24/13", 1.0),
        ev.Resigned(LIGHT),
    )

    assert read_match(export_match(match)).score == (0, 1)


@pytest.mark.parametrize(
    "match",
    [
        doubtful(),
        doubtful(score=(4, 0)),  # In the Crawford game.
        checked(),
        passed_too_soon(),
        doubtful().add(*turn(LIGHT, "31", "8/4", 60.0), ev.Resigned(LIGHT)).correct_settings(length=1),
        doubtful().correct_result(doubtful().games[0], DARK, 4),  # A double was missed.
        Match(Settings(mode=Mode.ROLLS_ONLY)).add(ev.Ended(DARK, 4), ev.Ended(LIGHT, 1)),
    ],
)
def test_gnubg_loads_a_doubtful_or_corrected_record_with_no_warning_and_our_score(gnubg, tmp_path, match):
    assert through_gnubg(gnubg, tmp_path, match)[:2] == ([], match.score)
    assert read_match(export_match(match)).score == match.score
