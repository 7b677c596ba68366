import json
import random
import re
from contextlib import suppress

import pytest

from referee import MatchFileError, Player, Position, check_match, export_match, read_match
from referee.formats import MAX_FILE_BYTES, parsed_file
from referee.rules.cube import Cube

MAT = """\
; [Event "Club night"]
; [Player 1 "Dark"]
; [Player 1 Elo "1500"]
; [Player 2 "Lümen"]

 3 point match

 Game 1
 Lümen : 0                       Dark : 0
  1)                             31: 8/5 6/5
  2) 65: 24/13                    Doubles => 2
  3)  Takes                      64: 24/14
  4) 33: 13/10(2) 6/3(2)         21: ????
      Wins 2 points

 Game 2
 Lümen : 2                       Dark : 0
  1) 42: 8/4 6/4                 61: 13/7 8/7
                                  Wins 1 point

 Game 3
 Lümen : 2                       Dark : 1
  1) 53: 8/3 6/3                  Doubles => 2
  2)  Drops                       Wins 1 point
"""
GAME_3_WITH_SIDES_CHANGED = """\
 Game 3
 Dark : 1                        Lümen : 2
  1)                             53: 8/3 6/3
  2)  Doubles => 2                Drops
      Wins 1 point
"""
SGF = """\
(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[Lümen]PB[Dark]EV[Club night]RU[Crawford]RE[W+2R]
;B[31qtst]C[A comment with \\] and ; in it]
;W[65xrrm];B[double];W[take];B[64aggk];W[33mjmjfcfc]
;PL[B]DI[21])
(;FF[4]GM[6]MI[length:3][game:1][ws:2][bs:0]RU[Crawford:CrawfordGame]RE[B+1R]
;W[42hdfd](;B[61lrqr])(;B[61agab]))
(;FF[4]GM[6]MI[length:3][game:2][ws:2][bs:1]RU[Crawford]RE[B+1]
;W[53hcfc];B[double];W[drop])
"""
BOARD = "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-4;-1;-1;0;0;2;0"


def read(text):
    return read_match(text.encode())


def problems(text):
    return [(problem.game, problem.turn, problem.kind) for problem in check_match(read(text))]


def story(match):
    turns = [(t.kind, t.player, t.roll, t.after) for game in match.games for t in game.turns]
    return (
        match.settings.names,
        match.settings.tags["Event"],
        turns,
        [game.result for game in match.games],
        match.flags,
    )


def test_a_mat_file_is_refereed_to_its_score():
    match = read(MAT)

    assert (match.settings.names, match.settings.length, match.score) == (("Lümen", "Dark"), 3, (2, 2))
    assert [game.stakes.crawford for game in match.games] == [False, True, False]
    assert match.settings.tags == {"Event": "Club night", "Player 2 Elo": "1500"}
    assert check_match(match) == []


def test_an_sgf_file_makes_the_same_match():
    assert story(read(SGF)) == story(read(MAT))


@pytest.mark.parametrize("text", [MAT, SGF])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(text, encoding, newline):
    assert story(read_match(text.replace("\n", newline).encode(encoding))) == story(read(text))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Here is our match:\n\n" + text + "\n\n\x1a",
        lambda text: "```\n" + text.replace(" Game 2", "------\n Game 2") + "```\nSent from my phone",
        lambda text: text + "\0" * 50,
        lambda text: text.replace("=>", "=&gt;").replace(" points\n", " point(s)\n"),
        lambda text: text.replace("=>", "\u21d2"),
        lambda text: re.sub(r"\b([1-6])([1-6]):", r"\1-\2:", text),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: re.sub(" {4,}", "\t\t\t", text).replace("\t\t\tWins 2", "\tWins 2"),
        lambda text: re.sub(" +", " ", text),
        lambda text: "".join(" " * 24 + line for line in text.splitlines(keepends=True)),
        lambda text: text.replace("Takes", "takes").replace("Drops", "PASSES").replace("Wins", "wins"),
        lambda text: text.replace("24/13 ", "24/18/13"),
        lambda text: text.replace("  3)", "; a comment\n  3)"),
        lambda text: text.replace("      Wins 2 points\n", ""),
        lambda text: text.replace("21: ????", "21:"),
        lambda text: text.replace("      Wins 2", f"  5){'Resigns':>40}\n      Wins 2"),
        lambda text: text[: text.index(" Game 3")] + GAME_3_WITH_SIDES_CHANGED,
    ],
)
def test_a_file_as_people_save_or_type_it_reads_the_same(change):
    assert change(MAT) != MAT
    assert story(read(change(MAT))) == story(read(MAT))


def test_an_illegal_play_is_kept_and_named_with_its_game_and_turn():
    (problem,) = check_match(read(MAT.replace("13/7 8/7", "13/7 8/6")))

    assert (problem.game, problem.turn, problem.player) == (2, 2, Player.DARK)
    assert (problem.play, problem.rule) == ("61: 13/7 8/6", "wrong_distance")


def test_an_illegal_play_given_as_a_position_is_followed():
    marked = f"Illegal play (3;0;1;0;1;Lümen;Dark;0;0;0;1;0;{BOARD};6;5;)"

    match = read(MAT.replace("8/5 6/5", marked))

    assert [problem.play for problem in check_match(match)] == ["31: 8/5 6/4"]
    assert match.games[0].turns[1].before.opponent[4] == 1


def test_a_roll_left_unplayed_in_mid_game_is_illegal():
    assert problems(MAT.replace("64: 24/14", "64:")) == [(1, 5, "illegal_play")]


def test_the_plays_after_an_unknown_one_are_not_accused():
    match = read(MAT.replace("65: 24/13 ", "65: ????  ").replace("13/10(2)", "18/15(2)"))

    assert [problem.kind for problem in check_match(match)] == ["note", "gap"]
    assert match.score == (2, 2)


def test_a_double_in_the_crawford_game_is_a_cube_error():
    assert problems(MAT.replace("8/7\n", "8/7\n  2)  Doubles => 2      Takes\n")) == [(2, 3, "cube")]


def test_a_double_to_the_wrong_value_is_pointed_out():
    assert problems(MAT.replace("=> 2", "=> 4", 1)) == [(1, 3, "note")]


def test_a_wrong_score_is_reported_once():
    assert problems(MAT.replace("Lümen : 2", "Lümen : 1")) == [(2, 1, "score")]


def test_a_result_that_the_cube_cannot_give_is_a_score_error():
    assert problems(MAT.replace("Drops                       Wins 1 point", "Drops   Wins 2 points")) == [
        (3, 3, "score")
    ]


@pytest.mark.parametrize(("written", "worth"), [(3, 4), (5, 6)])
def test_a_last_game_capped_by_its_writer_keeps_its_full_value(written, worth):
    capped = MAT[: MAT.index("\n Game 2")].replace("Wins 2", f"Wins {written}")

    match = read(capped.replace("3 point match", f"{written} point match"))

    assert (match.score, check_match(match)) == ((worth, 0), [])


def test_a_turn_after_the_games_end_starts_no_new_game():
    match = read(MAT.replace("Drops                       Wins 1 point", "Drops     31: 8/5 6/5"))

    assert (len(match.games), match.score) == (3, (2, 2))
    assert [problem.kind for problem in check_match(match)] == ["note"]


def test_a_record_may_start_in_mid_match_after_the_crawford_game():
    match = read(MAT[: MAT.index(" Game 1")] + MAT[MAT.index(" Game 3") :])

    assert (match.score, check_match(match)) == ((2, 2), [])


def test_the_running_score_shows_an_untagged_jacoby_rule():
    game = "Game {}\nA : {}                B : 0\n1) 31: 8/5 6/5\n   Wins 2 points\n"

    match = read("0 point match\n" + game.format(1, 0) + "Game 2\nA : 1                B : 0\n")

    assert (match.settings.rules.jacoby, match.score) == (True, (1, 0))
    assert read("0 point match\n" + game.format(1, 0) + game.format(2, 2)).score == (4, 0)


def test_an_sgf_game_may_start_from_a_position():
    match = read("(;GM[6]RE[B+2];PL[B]AE[a:y]AW[f][y]AB[x];CV[2];CP[w];B[21xz])")

    assert match.games[0].turns[0].after == Position.of({1: 1}, {6: 1, 25: 1})
    assert (match.games[0].stakes.cube, match.score) == (Cube(2, Player.LIGHT), (0, 2))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAT.replace("24/13", "24/"), "line 11: cannot read '24/'"),
        (MAT.replace("65:", "75:"), "line 11: cannot read '75' as dice"),
        (MAT.replace("Takes", "Tkes"), "line 12: cannot read 'Tkes'"),
        (MAT.replace("Dark : 1", "Dark"), "line 22: expected names and scores"),
        (MAT.replace(" Game 2\n", ""), "line 17: this comes after the game's result"),
        (MAT.replace(" Game 1\n", ""), "line 9: a line such as 'Game 1' must come"),
        (MAT.replace(" 3 point match", ""), "line 8: a line such as '7 point match'"),
        (
            MAT.replace("8/5 6/5", "Illegal play (3;0;1;)"),
            "line 10: the illegal play's position is incomplete",
        ),
        (MAT + MAT, "line 30: a second match"),
        (MAT[: MAT.index(" Lümen : 2")], "line 17: the file ends"),
        ('; [Variation "NackGammon"]\n' + MAT, "line 1: this is 'NackGammon'"),
        (SGF.replace("W[42hdfd]", "W[42hdf]"), "line 6: cannot read the move"),
        (SGF[: SGF.index("rrm")], "line 3: the file is damaged or cut short"),
        (SGF[: SGF.index(";PL")], "line 3: the file is cut short"),
        ("(;FF[4]GM[1];B[dd])", "line 1: this SGF file is not of backgammon"),
        ("", "not a match file: it is empty"),
        ("a shopping list", "not a match file: no line such as"),
    ],
)
def test_a_damaged_file_names_the_line(text, message):
    with pytest.raises(MatchFileError, match=f"^{re.escape(message)}"):
        read(text)


def test_a_file_over_a_limit_is_refused(monkeypatch):
    with pytest.raises(MatchFileError, match="limit of 20 MB"):
        read_match(bytes(MAX_FILE_BYTES + 1))
    monkeypatch.setattr(parsed_file, "MAX_TURNS", 5)
    with pytest.raises(MatchFileError, match="line 13: the file is over the limit of 5 turns"):
        read(MAT)


@pytest.mark.parametrize("text", [MAT, SGF])
def test_a_mangled_file_is_refereed_or_refused_but_never_crashes(text):
    rng, read_through = random.Random(4), 0
    for _ in range(300):
        pieces = re.split(r"(\W)", text)
        for _ in range(rng.randint(1, 3)):
            pieces[rng.randrange(len(pieces))] = rng.choice([*pieces, "", "0", "25", "999999999"])
        with suppress(MatchFileError):
            match = read("".join(pieces))
            check_match(match)
            read_through += all(export_match(match, kind) for kind in ("mat", "json", "csv"))
    assert read_through > 50


def test_the_reference_matches_give_their_known_results(shared_data):
    for line in (shared_data / "matches/expected.jsonl").read_text().splitlines():
        known = json.loads(line)
        match = read_match((shared_data / "matches" / known["file"]).read_bytes())
        results = [
            (game.result.winner, game.result.points) if game.result else (None, 0) for game in match.games
        ]

        assert results == [(game["winner"], game["points"]) for game in known["games"]], known["file"]
        assert (match.settings.length, list(match.score)) == (known["match_length"], known["final_score"])
        assert [problem.game for problem in check_match(match) if problem.play] == known["illegal_in_games"]
