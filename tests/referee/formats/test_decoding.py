"""Encodings, and SGF among other text."""

from pathlib import Path

import pytest

from referee import MatchFileError, check_match, read_match
from referee.formats.decoding import ENCODING_ASSUMED

REPORTS = Path(__file__).with_name("reports")
MAT = " 3 point match\n Game 1\n {} : 0                Bob : 0\n  1) 31: 8/5 6/5\n"
GAME = "(;GM[6]MI[length:3][ws:{}]PW[Ann]PB[Bob]RE[W+1R];W[31hefe])"


def read(data, encoding=None):
    match = read_match(data, encoding)
    return match.settings.names[0], [problem.message for problem in check_match(match)]


def test_the_encoding_that_is_named_is_used():
    assert read(MAT.format("Пётр").encode("cp1251"), "Windows-1251") == ("Пётр", [])


def test_a_byte_order_mark_outranks_the_encoding_named():
    assert read(MAT.format("Пётр").encode("utf-8-sig"), "windows-1251") == ("Пётр", [])


def test_a_name_in_no_known_encoding_is_read_as_western_with_a_note():
    assert read(MAT.format("Søren").encode("cp1252")) == ("Søren", [ENCODING_ASSUMED])
    assert read(MAT.format("Пётр").encode("cp1251"))[1] == [ENCODING_ASSUMED]


def test_there_is_no_note_where_nothing_kept_can_be_garbled():
    assert read(("Viele Grüße\n" + MAT.format("Ann")).encode("cp1252")) == ("Ann", [])
    assert read("(;GM[6]CA[ISO-8859-1]PW[Søren];W[31hefe])".encode("cp1252")) == ("Søren", [])


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "line 3: the text is not in utf-8"),
        *((name, "no encoding") for name in ("x", "zip", "idna", "\0")),
    ],
)
def test_a_wrong_encoding_is_refused_with_its_cause(encoding, cause):
    with pytest.raises(MatchFileError, match=cause):
        read_match(MAT.format("Пётр").encode("cp1251"), encoding)


@pytest.mark.parametrize("name", ["mailed.sgf", "signed.sgf", "empty-move.sgf"])
def test_text_around_an_sgf_game_and_an_empty_move_are_passed_over(name):
    match = read_match((REPORTS / name).read_bytes())

    assert (match.score, len(match.games[0].turns), check_match(match)) == ((1, 0), 3, [])


def test_text_between_sgf_games_loses_none():
    assert read_match(
        f"Hi (;-)\n{GAME.format(0)}\nand then:\n{GAME.format(1)}\nBye (Ann)".encode()
    ).score == (2, 0)


@pytest.mark.parametrize("rest", [GAME.format(1)[3:], "(", "(;G"])
def test_a_damaged_sgf_game_is_not_passed_over_as_other_text(rest):
    with pytest.raises(MatchFileError, match=r"line 2: .*cut short"):
        read_match(f"{GAME.format(0)}\n{rest}".encode())
