"""The habits of those who write match files: one sample of each, and the other forms that it takes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from referee import MatchFileError, check_match, export_match, read_match
from referee.formats import mat_reader, replay, sgf_reader

REPORTS = Path(__file__).with_name("reports")
UNKNOWN = ["gap", "note"]
RIGHT = {
    "tight-names.mat": ((5, 1), []),
    "wide-names.txt": ((3, 10), []),
    "resigned.mat": ((6, 0), []),
    "wants-to-resign.mat": ((0, 1), []),
    "zero-dice.txt": ((3, 0), []),
    "one-die.txt": ((1, 2), UNKNOWN),
    "bare-illegal.mat": ((0, 3), sorted(UNKNOWN * 2)),
    "two-equals.txt": ((8, 2), []),
    "sentinel.txt": ((9, 1), ["note"]),
    "match-length.txt": ((4, 7), ["note"]),
    "excerpt.mat": ((3, 9), ["note"]),
    "half-play.mat": ((1, 4), []),
    "wins-beside-bearoff.mat": ((2, 3), []),
    "match-claimed.mat": ((9, 8), ["note"]),
}


def sample(name, *changes):
    text = (REPORTS / name).read_text("utf-8")
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def verdict(text):
    match = read_match(text.encode())
    return match.score, sorted(problem.kind for problem in check_match(match))


def game(number, score, *rows):
    lines = [f"{row:3}) {left:<30}{right}" for row, (left, right) in enumerate(rows, 1)]
    return "\n".join([f" Game {number}", f" {f'Ann : {score[0]}':<34}Bob : {score[1]}", *lines, ""])


OPENING = ("31: 8/5 6/5", "42: 8/4 6/4")


@pytest.mark.parametrize("name", RIGHT)
def test_each_sample_gives_its_result_and_keeps_it_through_an_export(name):
    assert verdict(sample(name)) == RIGHT[name]
    assert read_match(export_match(read_match(sample(name).encode()))).score == RIGHT[name][0]


@pytest.mark.parametrize("name", RIGHT)
@pytest.mark.parametrize("between", [" ", "  ", " " * 12, " " * 90])
def test_the_width_of_the_score_line_changes_nothing(name, between):
    text, count = re.subn(r"(?m)^( [A-Z]\w* ?: \d+) +(?=[A-Z]\w* ?: \d+$)", rf"\1{between}", sample(name))

    assert count and verdict(text) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
def test_columns_made_with_tabs_read_the_same(name):
    def tabbed(line):
        return re.sub(" {2,}$", "\t", line[:8]) + (tabbed(line[8:]) if line[8:] else "")

    assert verdict("\n".join(map(tabbed, sample(name).splitlines()))) == RIGHT[name]


@pytest.mark.parametrize("name", RIGHT)
def test_a_tab_for_each_run_of_spaces_never_gives_a_game_to_the_wrong_player(name):
    try:
        assert verdict(re.sub(" {3,}", "\t", sample(name))) == RIGHT[name]
    except MatchFileError as error:
        assert "cannot tell who won" in str(error)


@pytest.mark.parametrize(("last", "score"), [("\tWins 1 point", (1, 0)), ("\t\tWins 1 point", (0, 1))])
def test_columns_from_a_spreadsheet_are_told_by_their_tabs(last, score):
    rows = "1)\t\t42: 8/4 6/4\n2)\t11: 8/7(2) 6/5(2)\t65: 13/8 13/7\n"
    text = f"3 point match\nGame 1\n\tAnn : 0\tBob : 0\n{rows}{last}"

    assert verdict(text) == (score, [])


@pytest.mark.parametrize("between", [" ", " " * 90])
@pytest.mark.parametrize(("indent", "score"), [(6, (1, 0)), (34, (0, 1))])
def test_a_file_with_no_full_row_still_has_columns(between, indent, score):
    text = f" 3 point match\n Game 1\n A: 0{between}B: 0\n  1) 31: 8/5 6/5\n{' ' * indent}Wins 1 point\n"

    assert verdict(text) == (score, [])


def test_a_result_that_has_lost_its_indent_is_not_given_to_the_left():
    def stripped(text):
        return re.sub("(?m)^ +", "", text)

    with pytest.raises(MatchFileError, match="line 9: cannot tell who won"):
        verdict(stripped(sample("wide-names.txt", "11 point", "21 point")))
    assert verdict(stripped(sample("wide-names.txt", "4 points", "6 points and the match"))) == ((3, 12), [])


@pytest.mark.parametrize(
    "rows",
    [
        [("", "Resigned Game"), ("", "Wins 2 points")],
        [("21: 13/10", "Resigned Match"), ("", "Wins 2 points and the match")],
        [("21: 13/10", "Resigned Game  Wins 2 points")],
        [("wants to resign a gammon", "Accepts"), ("", "Wins 2 points")],
        [("wants to resign", "Rejects"), ("21: 13/10", "65: 24/13"), ("wants to resign", "Wins 2 points")],
        [("00:", "Wins 2 points")],
        [("00: ????", "00: ????"), ("", "Wins 2 points")],
        [("Doubles ==> 2", "Takes"), ("00: Cannot Move", "Wins 2 points")],
        [("Doubles -> 2", "Takes"), ("66: 24/18(2) 13/7", "00:"), ("", "Wins 2 points")],
        [("21: 6/5", "Wins 2 points")],
    ],
)
def test_ways_of_giving_up_are_no_faults(rows):
    assert verdict(" 2 point match\n" + game(1, (0, 0), OPENING, *rows)) == ((0, 2), [])


@pytest.mark.parametrize(
    "entry",
    ["05: ????", "50:", "5?: 13/8", "??: ????", "00: ????", "65: illegal play", "65: Illegal play ()"],
)
def test_an_unknown_turn_is_one_gap_and_the_later_cube_and_result_count(entry):
    rows = [
        OPENING,
        (entry, "65: 24/13"),
        ("63: 18/9", "Doubles => 2"),
        ("Takes", "21: 6/3"),
        ("", "Wins 4 points"),
    ]

    assert verdict(" 5 point match\n" + game(1, (0, 0), *rows)) == ((0, 4), UNKNOWN)


def test_a_game_may_open_with_an_unknown_roll():
    rows = [("", "60: ????"), ("31: 8/5 6/5", "Doubles => 2"), ("Drops", "Wins 1 point")]

    assert verdict(" 5 point match\n" + game(1, (0, 0), *rows)) == ((0, 1), UNKNOWN)


def test_blank_dice_for_a_player_who_is_closed_out_are_no_gap():
    rows = [("21: 13/10", "00:"), ("21: 13/10", "Wins 1 point")]
    text = game(1, (0, 0), *rows).replace("  1)", "; Set Pos=aBBBBBB------C-----n------/0\n  1)")

    assert verdict(" 5 point match\n" + text) == ((0, 1), [])


@pytest.mark.parametrize(
    "rows",
    [
        [("64: 13/7", "52: ????"), ("Wins 1 point", "")],  # The opponent rolled, so it was finished.
        [("64: 13/8", "Wins 1 point")],  # No part of the roll.
        [("64: 13/7", "")],  # Nobody gave up.
    ],
)
def test_a_short_play_is_still_illegal_unless_it_was_given_up(rows):
    assert verdict(" 5 point match\n" + game(1, (0, 0), OPENING, *rows))[1] == ["illegal_play"]


@pytest.mark.parametrize(
    ("length", "score", "written", "counted"),
    [(9, 8, 2008, 2), (9, 5, 9, 4), (9, 3, 2147483647, 6), (9, 0, 9, 6), (0, 0, 2008, 6), (4, 0, 4, 4)],
)
def test_a_resignation_for_too_much_counts_the_least_that_wins(length, score, written, counted):
    rows = [OPENING, ("Doubles => 2", "Takes"), ("21: ????", f"Wins {written} point")]

    assert verdict(f" {length} point match\n" + game(1, (0, score), *rows))[0] == (0, score + counted)


def test_a_result_that_the_next_score_bears_out_is_kept_and_flagged():
    text = " 9 point match\n" + game(1, (0, 0), OPENING, ("Wins 4 points", "")) + game(2, (4, 0), OPENING)

    assert verdict(text) == ((4, 0), ["score"])


@pytest.mark.parametrize(
    ("length", "number", "score", "right"),
    [
        (7, 2, (3, 4), ((3, 0), ["score"])),  # No game is left out, so the score is wrong.
        (7, 3, (3, 4), ((5, 4), ["note"])),
        (7, 9, (1, 1), ((3, 1), ["note"])),
        (7, 9, (6, 2), ((8, 2), ["note"])),  # The double shows that the Crawford game was among them.
        (7, 9, (0, 4), ((3, 0), ["score"])),  # No games take points away.
        (0, 30, (41, 17), ((43, 17), ["note"])),
    ],
)
def test_play_goes_on_from_the_score_after_games_that_are_left_out(length, number, score, right):
    first = game(1, (0, 0), OPENING, ("Wins 1 point", ""))
    later = game(number, score, OPENING, ("21: 13/10", "Doubles => 2"), ("Takes", ""), ("Wins 2 points", ""))

    assert verdict(f" {length} point match\n" + first + later) == right


def test_games_left_out_keep_the_later_ones_numbers_and_decide_no_earlier_result():
    match = read_match((" 7 point match\n" + game(1, (0, 0), OPENING) + game(5, (6, 0), OPENING)).encode())

    assert [g.result and g.result.points for g in match.games] == [None, 2, 2, 2, None]
    assert match.games[-1].stakes.crawford


def test_games_left_out_of_an_sgf_file():
    one = "(;GM[6]MI[length:7][game:{}][ws:{}][bs:{}]RU[Crawford]RE[W+1R];W[31hefe])"

    assert verdict(one.format(0, 0, 0) + one.format(4, 2, 5)) == ((3, 5), ["note"])


def test_wins_may_stand_to_the_left_of_the_last_bear_off():
    text = game(1, (0, 0), ("Wins 1 point", "21: 2/0 1/0"))
    text = text.replace("  1)", "; Set Pos=-AAAA------------------aa-/0\n  1)")

    assert verdict(" 5 point match\n" + text) == ((0, 1), [])


def test_wins_beside_a_bear_off_is_a_fault_if_the_next_score_disagrees():
    text = sample(
        "wins-beside-bearoff.mat", "2                             Leofric : 2", "1       Leofric : 3"
    )

    assert verdict(text) == ((2, 3), ["score"])


def test_wins_beside_a_bear_off_that_is_not_the_last_is_a_resignation():
    text = sample("wins-beside-bearoff.mat", "-AAAA-", "-BAAA-")

    assert verdict(text[: text.index(" Game 2")]) == ((1, 3), [])


def test_a_match_claimed_too_soon_is_one_fault_even_if_play_goes_on():
    first = game(1, (0, 0), OPENING, ("Wins 1 point and the match", ""))

    assert verdict(" 5 point match\n" + first + game(2, (1, 0), OPENING)) == ((1, 0), ["note"])
    assert verdict(" 0 point match\n" + first) == ((1, 0), [])


@pytest.mark.parametrize("remark", ["!", " (gammon)", ", well played", " ; 7-3 on the night"])
def test_a_remark_may_follow_a_result(remark):
    assert verdict("5 point match\n" + game(1, (0, 0), OPENING, ("", f"Wins 2 points{remark}"))) == (
        (0, 2),
        [],
    )


@pytest.mark.parametrize(
    ("name", "codec"),
    [("髙橋", "utf-8"), ("褚鑫淼", "utf-8"), ("Şükrü", "utf-8-sig"), ("髙橋", "utf-16"), ("Žofie", "cp1252")],
)
def test_a_rare_name_is_not_taken_for_garbled_text(name, codec):
    text = "5 point match\n" + game(1, (0, 0), OPENING).replace("Ann", name)

    assert read_match(text.encode(codec)).settings.names == (name, "Bob")


def test_an_sgf_file_is_decoded_as_it_says():
    match = read_match((REPORTS / "charset.sgf").read_bytes())

    assert (match.settings.names, match.score, check_match(match)) == (("白うさぎ", "赤ミソ"), (0, 2), [])


@pytest.mark.parametrize(
    ("named", "codec", "name"),
    [
        ("Big5", "big5", "許功"),
        ("GB2312", "gbk", "王誠"),
        ("SJIS", "cp932", "髙表"),
        ("EUC-KR", "euc_kr", "김민준"),
        ("ISO-2022-JP", "iso2022_jp", "表"),
        ("windows-1251", "cp1251", "Юлия"),
        ("ISO-8859-2", "iso8859_2", "Łucja"),
        ("ISO-8859-1", "utf-8", "Søren"),
        ("Shift_JIS", "utf-8-sig", "赤ミソ"),
        ("punycode", "utf-8", "Søren"),
        ("unheard of", "utf-8", "Søren"),
    ],
)
def test_other_charsets(named, codec, name):
    match = read_match(f"(;GM[6]PB[{name}]RE[B+2R]CA[{named}];W[31hefe])".encode(codec))

    assert (match.settings.names[1], match.score) == (name, (0, 2))


def test_a_charset_that_is_missing_or_untrue_is_named_rather_than_lose_the_result():
    data = (REPORTS / "charset.sgf").read_bytes()

    with pytest.raises(MatchFileError, match="line 1: the text is not in UTF-8"):
        read_match(data.replace(b"CA[Shift_JIS]", b""))
    with pytest.raises(MatchFileError, match=r"line 1: the text is not as CA\[\] says"):
        read_match(data.replace(b"Shift_JIS", b"EUC-JP"))


def test_extreme_gammons_binary_file_is_named():
    with pytest.raises(MatchFileError, match=r"eXtreme Gammon's own binary format.* as text"):
        read_match((REPORTS / "binary.xg").read_bytes())


@pytest.mark.parametrize(
    "text",
    [
        " 0 point match\n" + game(1, (0, 0)) + "; Set Pos=-b----E-C---eE---c-e----B-/99\n",
        '; [AutomaticDouble "game 1, cube 65536"]\n 0 point match\n' + game(1, (0, 0), OPENING),
        " 0 point match\n" + game(1, (0, 0), OPENING, *[("Doubles", "Takes"), ("21: ????", "")] * 16),
        "(;GM[6];CV[65536];W[31hefe])",
    ],
)
def test_a_cube_that_no_file_could_hold_is_refused(text):
    with pytest.raises(MatchFileError, match=r"^line \d+: .*limit of 32,768"):
        verdict(text)


def test_a_game_that_never_ends_is_refused():
    with pytest.raises(
        MatchFileError, match="line 504: the file is over the limit of 1,000 turns in one game"
    ):
        verdict(" 0 point match\n" + game(1, (0, 0), *[("21: ????", "21: ????")] * 600))


@pytest.mark.parametrize(
    ("module", "limit", "text", "unit"),
    [
        (mat_reader, "MAX_LINES", ";\n" * 9, "2 lines"),
        (mat_reader, "MAX_ROW_BYTES", "0 point match\n" + game(1, (0, 0), OPENING), "MB of rows"),
        (
            replay,
            "MAX_ILLEGAL_PLAYS",
            "0 point match\n" + game(1, (0, 0), *[("21: 6/1",) * 2] * 2),
            "2 illegal",
        ),
        (mat_reader, "MAX_MARKS", '; [Confirmed "game 1, entry 1"]\n' * 3, "2 marks"),
        (sgf_reader, "MAX_NODES", "(;GM[6];;;)", "2 nodes"),
        (sgf_reader, "MAX_TOKENS", "(;GM[6])", "2 brackets"),
    ],
)
def test_each_limit_is_named(monkeypatch, module, limit, text, unit):
    monkeypatch.setattr(module, limit, 2)

    with pytest.raises(MatchFileError, match=f"over the limit of .*{unit}"):
        verdict(text)


def test_a_jump_in_the_score_makes_no_endless_games():
    with pytest.raises(MatchFileError, match="2,000 games, with those that it leaves out"):
        verdict(" 0 point match\n" + game(1, (0, 0), OPENING) + game(3, (999_999_999, 0)))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits")
def test_no_mangled_input_crashes_a_parser_or_passes_its_caps():
    command = [sys.executable, "-m", "tools.bench.fuzz", "--rounds", "600", "--cap", "10"]

    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])

    assert done.returncode == 0, done.stderr
    files, texts = map(int, re.search(r"read (\d+) files and (\d+) texts", done.stdout).groups())
    assert files > 150 and texts > 30
