"""Reading pasted pairings."""

import pytest

from referee.club.pairings import read_pairings
from referee.messages import InputError

KNOWN = ("Ann Lee", "Player 7")


def read(text):
    """Each line as its names with any table and length, its problem's code, or "title"."""

    def shown(line):
        if (pairing := line.pairing) is None:
            return line.problem.code.removeprefix("pairings.") if line.problem else "title"
        numbers = (pairing.table, pairing.length)
        return (*pairing.names, *numbers) if any(each is not None for each in numbers) else pairing.names

    return list(map(shown, read_pairings(text, KNOWN, {"window": 2})))


@pytest.mark.parametrize(
    "line",
    [
        *("Ann\tBob", "Ann,Bob", "Ann, Bob,,", "Ann; Bob", "| Ann | Bob |", "Ann\tv\tBob", "\tAnn\t-\tBob\t"),
        *(
            "Ann v Bob",
            "Ann v. Bob",
            "Ann VS Bob",
            "Ann vs. Bob",
            "Ann vs.Bob",
            "Ann versus Bob",
            "Ann V Bob",
        ),
        *(
            "Ann - Bob",
            "Ann\u2013Bob",
            "Ann — Bob",
            "Ann -Bob",
            "Ann -- Bob",
            "Ann x Bob",
            "Ann / Bob",
            "Ann    Bob",
        ),
        *("- Ann v Bob", "• Ann - Bob", "* Ann, Bob", "🎲 Ann v Bob", "> *Ann* v *Bob*", "Ann, v, Bob"),
        *('"Ann","Bob"', "“Ann” v “Bob”", "'Ann' v 'Bob'", '"Ann v Bob"', "Ann v Bob\t\t", "Ann v Bob,"),
        *("\ufeff Ann\u00a0v\u2003Bob\u200b ", "\u200eAnn  v  Bob\r\n\r\n---\n"),
    ],
)
def test_two_names_are_found_however_they_are_parted(line):
    assert read(line) == [("Ann", "Bob")]


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("Anne-Marie O'Neil v Jean-Luc d'Arc", ("Anne-Marie O'Neil", "Jean-Luc d'Arc")),
        ("Anne-Marie - Jean-Luc", ("Anne-Marie", "Jean-Luc")),
        ("Smith, John v Doe, Jane", ("Smith, John", "Doe, Jane")),
        ("Smith, John - Doe, Jane", ("Smith, John", "Doe, Jane")),
        ("Smith, John\tDoe, Jane", ("Smith, John", "Doe, Jane")),
        ('"Smith, John","Doe, ""JJ"" Jane"', ("Smith, John", 'Doe, "JJ" Jane')),
        ('John "Ace" Smith v John V. Doe', ('John "Ace" Smith', "John V. Doe")),
        ("İlker Işık - Çag\u0306la Öztürk", ("İlker Işık", "Çağla Öztürk")),
        ("Bay Ali v Ann Bye", ("Bay Ali", "Ann Bye")),
        ("Tom Cup v Val Table", ("Tom Cup", "Val Table")),
        ('Player 7 v "Agent 9"', ("Player 7", "Agent 9")),
    ],
)
def test_a_name_stays_whole(line, names):
    assert read(line) == [names]


@pytest.mark.parametrize(
    "line",
    [
        *("2. Ann v Bob", "2) Ann - Bob", "2 Ann v Bob", "#2 Ann v Bob", "(2) Ann v Bob", "2 - Ann - Bob"),
        *(
            "Table 2: Ann v Bob",
            "Table 2 - Ann, Bob",
            "T2 Ann v Bob",
            "Masa 2: Ann - Bob",
            "2. masa Ann v Bob",
        ),
        *(
            "2\tAnn\tBob",
            "2.0,Ann,Bob",
            '"2";"Ann";"Bob"',
            "2\tAnn v Bob",
            "Ann\tBob\tTable 2",
            "2️⃣ Ann v Bob",
        ),
        *("Ann v Bob (table 2)", "Ann v Bob on table 2", "Window: Ann v Bob", "Window\tAnn\tBob"),
        *("*Table 2:* Ann v Bob", "• 2. Ann v Bob"),
    ],
)
def test_a_line_may_give_its_table(line):
    assert read(line) == [("Ann", "Bob", 2, None)]


@pytest.mark.parametrize(
    "ending",
    [" (7 points)", " to 7", ", 7pt", " - match to 7", " 7 puan", " (7)", ", 7", "\t7", " 7-point match"],
)
def test_a_line_may_give_its_length(ending):
    assert read(f"2. Ann v Bob{ending}") == [("Ann", "Bob", 2, 7)]


def test_a_last_number_is_the_length_only_where_it_cannot_be_the_table():
    assert read("Ann,Bob,7\nCem,Dua,7") == [("Ann", "Bob", None, 7), ("Cem", "Dua", None, 7)]
    assert read("Ann,Bob,1\nCem,Dua,2") == ["which_number"] * 2


@pytest.mark.parametrize(
    "line",
    [
        *(
            "Ann bye",
            "Ann - BYE",
            "Ann (bye)",
            "Bye: Ann",
            "bye v Ann",
            "Ann has a bye",
            "Ann\tbye",
            "Ann,bye",
        ),
        *("Ann - bay", "Ann bay", "Ann bay geçer", "Ann (bye)\t", "Ann: bye"),
    ],
)
def test_a_bye_has_one_player(line):
    (only,) = read_pairings(line)
    assert (only.pairing.names, only.pairing.is_bye) == (("Ann",), True)


@pytest.mark.parametrize(
    "top",
    [
        *(
            "Round 2",
            "Spring Open - Round 2",
            "Club night",
            "2. Tur Eşleşmeleri",
            "Tonight's games:",
            "Cup, 12/03/2027",
        ),
        *(
            "Player 1\tPlayer 2",
            "White v Black",
            "Oyuncu 1;Oyuncu 2",
            "Anything\nName,Opponent",
            "Pairings,,",
        ),
    ],
)
def test_a_title_or_header_is_left_out(top):
    assert read(f"{top}\nAnn v Bob") == [*["title"] * len(top.splitlines()), ("Ann", "Bob")]


def test_a_header_says_what_the_columns_are():
    text = "Player A\tRating\tPlayer B\tRating\tLength\tTable\nAnn\t1500\tBob\t1612\t7\t3\nCem\t1400\tBYE"
    assert read(text) == ["title", ("Ann", "Bob", 3, 7), ("Cem",)]


def test_a_header_says_who_has_the_lighter_checkers():
    assert read("Player 2,Player 1\nAnn,Bob") == ["title", ("Bob", "Ann")]


def test_a_garbled_name_is_refused_under_a_header_too():
    assert read("Player 1,Player 2\nAnn\0,Bob") == ["title", "garbled"]


def test_a_hyphen_parts_two_players_only_where_the_whole_list_is_written_so():
    assert read("Ali-Veli\nAyşe-Can") == [("Ali", "Veli"), ("Ayşe", "Can")]
    assert read("Ali v Veli\nAnne-Marie\nJean-Luc") == [("Ali", "Veli"), "hyphen", "hyphen"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Cem Dua", "one_name"),
        ("Cem v", "one_name"),
        ("3\tCem\t", "one_name"),
        ('"Doe, Jane"', "one_name"),
        ("Cem v Dua v Eve", "too_many"),
        ("Smith, John, Doe, Jane", "too_many"),
        ("Peter v. Houten - Cem", "two_ways"),
        ("John V Smith, Cem", "two_ways"),
        ("Cem v Dua - starts late", "two_ways"),
        ("Cem 5 - 3 Dua", "more_than_a_name"),
        ("Cem (1500) v Dua", "more_than_a_name"),
        ("Cem v Dua 7", "more_than_a_name"),
        ("Cem v Dua 7pm", "more_than_a_name"),
        ("19:30 Cem v Dua", "more_than_a_name"),
        ("Cem v Dua (7)", "which_number"),
        ("3\tCem\t1500\tDua\t1600", "two_numbers"),
        ("3\tCem\tDua\t1500", "which_number"),
        ("Cem v ?", "not_a_name"),
        ("Cem v TBD", "not_a_name"),
        ('"Cem v Dua', "open_quote"),
        ("C\0em v Dua", "garbled"),
        ("Cem v " + "D" * 101, "long_name"),
        ("Round 3", "title"),
        ("Spring Open - Round 3", "title"),
    ],
)
def test_an_unclear_line_is_given_with_its_cause(line, cause):
    first, second = read_pairings(f"Ann v Bob\n\n{line}")
    assert (first.problem, second.number, second.pairing) == (None, 3, None)
    assert second.problem.code == f"pairings.{cause}"


@pytest.mark.parametrize("line", ["Cem Dua", "Final: Cem - Dua", "Cem - Dua (round 2)", "Cem - Tom Cup"])
def test_a_first_line_that_may_be_a_pairing_is_not_left_out(line):
    first, _ = read_pairings(f"{line}\nAnn v Bob")
    assert first.problem is not None


def test_each_players_points_are_no_length():
    assert read("White,Pts,Black,Pts\nAnn,2,Bob,3") == ["title", ("Ann", "Bob")]


def test_one_player_with_the_surname_first_is_not_taken_for_two():
    assert read("Smith, John v Doe, Jane\nRay, Bob")[1] == "comma"
    assert read("Lee, Ann") == ["comma"]


@pytest.mark.parametrize("text", ["Ann v Bob\n" * 201, "x" * 501])
def test_too_much_text_is_refused(text):
    with pytest.raises(InputError, match="at most 200 lines"):
        read_pairings(text)
