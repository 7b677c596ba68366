import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tableside.cli import main

ROLLED_65 = "-b----E-C---eE---c-e----B-:0:0:-1:65:0:0:0:7:10"
MAT = """\
 3 point match

 Game 1
 Light : 0                       Dark : 0
  1) 31: 8/5 6/4                  Doubles => 2
  2)  Drops                       Wins 2 points
"""


@pytest.fixture(autouse=True)
def _match_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("m.mat").write_text(MAT)


def run(*words, stdin=None):
    return CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)


def objects(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_plays_lists_each_distinct_result():
    (answer,) = objects(run("plays", "4HPwATDgc/ABMA", "31", "--json"))

    assert len(answer["plays"]) == 16
    assert {"play": "8/5 6/5", "position_id": "4HPwATCwZ/ABMA"} in answer["plays"]


def test_plays_answers_every_line_in_order_even_after_a_bad_one():
    result = run("plays", "-", "--json", stdin=f"start 55\r\n\nnonsense 31\n{ROLLED_65}\n")
    first, bad, last = objects(result)

    assert (len(first["plays"]), len(last["plays"]), result.exit_code) == (4, 7, 1)
    assert bad["error"].startswith("line 3: cannot read 'nonsense'")


def test_rule_gives_the_verdict_the_rule_and_the_legal_plays():
    verdict, plays, rule = run("rule", "start", "65", "24/18").stdout.splitlines()

    assert rule.startswith("Rule: as much of a roll as possible is played")

    assert verdict == "Illegal. 6-5 can be played in full with 24/13, so both dice must be used."
    assert plays.startswith("Legal plays (7): 24/13, ")


@pytest.mark.parametrize("words", [["24/18", "13/8"], ["6-5", "24-18, 13-8"], ["24-18", "13-8"]])
def test_rule_takes_the_dice_from_the_id_unless_they_are_given(words):
    (answer,) = objects(run("rule", ROLLED_65, *words, "--json"))

    assert (answer["legal"], answer["play"]) == (True, "24/18 13/8")


@pytest.mark.parametrize("words", [["31: 8/5 6/5"], ["13", "3-1: 8/5 6/5"], ["12) 31 8/5", "6/5"]])
@pytest.mark.parametrize("position", ["start", ROLLED_65])
def test_rule_takes_a_play_written_with_its_dice(position, words):
    assert run("rule", position, *words).stdout.startswith("Legal. 8/5 6/5 is a legal play of 3-1.")


def test_rule_does_not_take_a_point_for_dice():
    assert run("rule", ROLLED_65, "24 to 13").stdout.startswith("Legal. 24/13")


def test_rule_answers_on_the_cube_and_the_games_worth():
    (answer,) = objects(run("rule", ROLLED_65, "--json"))

    assert (answer["double"]["allowed"], answer["worth"]["gammon"]) == (False, 2)
    assert "without the cube" in run("rule", "start", "--double", "--rules", "tavla").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["rule", "start", "71", "8/5"], "from 1 to 6"),
        (["rule", "start", "31"], "give the play"),
        (["rule", "start", "31", "8/"], "write a play like"),
        (["rule", "start", "42", "31: 8/5 6/5"], "given as 4-2, but the play is written with 3-1"),
        (["rule", "start", "8/5 6/5"], "holds no dice"),
        (["plays", "start"], "holds no dice"),
        (["check", "none.mat"], "none.mat: No such file"),
        (["export"], "no matches yet"),
        (["export", "9"], "no match 9"),
        (["export", "-o", "m.sgf"], "cannot write .sgf"),
    ],
)
def test_bad_input_gets_one_line(words, cause):
    result = run(*words)

    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


def test_check_names_each_fault_with_its_game_and_turn():
    headline, play, score = run("check", "m.mat").stdout.splitlines()

    assert headline == "m.mat: Light 0, Dark 1 (match to 3, 1 game)"
    assert play.startswith("  Game 1, turn 1, Light: illegal play 31: 8/5 6/4. 6/4 moves 2 pips")
    assert score.startswith("  Game 1, turn 3: The game is scored as 2 to Dark, but it was worth 1")


def test_check_goes_on_after_a_file_that_it_cannot_read():
    Path("bad.mat").write_text(MAT.replace("8/5", "8/"))

    result = run("check", "bad.mat", "m.mat", "--json")
    bad, good = objects(result)

    assert (bad["file"], bad["error"][:7], result.exit_code) == ("bad.mat", "line 5:", 1)
    assert (good["games"], good["final_score"]) == ([{"winner": 1, "points": 1}], [0, 1])
    assert [(play["turn"], play["rule"]) for play in good["illegal_plays"]] == [(1, "wrong_distance")]


def test_an_imported_match_is_listed_and_exported():
    assert "No matches yet" in run("matches").stdout
    assert "is now match 1" in run("import", "m.mat").stdout

    assert run("matches").stdout.endswith("Light 0, Dark 1 (match to 3, unfinished)\n")
    assert objects(run("matches", "--json"))[0]["score"] == [0, 1]
    assert "Illegal play" in run("export").stdout
    run("export", "1", "-o", "out.JSON")
    assert json.loads(Path("out.JSON").read_text())["final_score"] == [0, 1]
    assert "cannot write" in run("export", "-o", "none/out.mat").stderr


def test_a_file_in_another_encoding_says_how_to_name_it_and_then_has_its_names():
    Path("r.mat").write_bytes(Path("m.mat").read_text().replace("Light", "Пётр").encode("cp1251"))

    assert "--encoding" in run("import", "r.mat").stdout
    for command in ("import", "check"):
        printed = run(command, "r.mat", "--encoding", "windows-1251").stdout
        assert ("Пётр 0" in printed, "--encoding" in printed) == (True, False)
    assert run("check", "r.mat", "--encoding", "banana").exit_code == 2


def test_an_unknown_option_is_a_mistake_in_the_command_line_and_no_position():
    assert run("rule", "--nonsense").exit_code == 2


@pytest.mark.parametrize(
    ("stakes", "words"), [("1:0:1:00:0:0:0:7", "say who owns it"), ("0:1:1:00:0:0:0:7", "nobody owns it")]
)
def test_impossible_stakes_get_no_ruling(stakes, words):
    result = CliRunner().invoke(main, ["rule", f"XGID=-b---BD-B---eE---c-e----B-:{stakes}:10", "--double"])

    assert (result.exit_code, words in result.stderr, result.stdout) == (1, True, "")


def test_choose_changes_one_rule_of_a_preset():
    bear_off = "XGID=-----AA-----------------b-:0:0:1:62:0:0:0:0:10"
    banned = ("--rules", "tavla", "--choose", "no_wasted_pips=on")

    assert "2 legal plays" in run("plays", bear_off, "--rules", "tavla").stdout
    assert "1 legal play" in run("plays", bear_off, *banned).stdout
    assert "wastes pips" in run("rule", bear_off, "6/4 5/off", *banned).stdout
    assert "no house rule 'pips'" in run("rule", bear_off, "--choose", "pips=on").stderr
