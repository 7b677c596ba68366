import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from referee.formats.ids import gnubg_id, parse_situation, position_id, xgid
from referee.rules.disputes import may_double
from referee.rules.notation import NotationError
from referee.rules.position import Position, Roll
from referee.rules.situation import Situation

START_XGID = "-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"


@pytest.mark.parametrize(
    "text",
    [
        "start",
        " 4HPwATDgc/ABMA\n",
        "GNUbg ID: 4HPwATDgc/ABMA:cAkAAAAAAAAE",
        "Position ID: 4HPwATDgc/ABMA Match ID: cAkAAAAAAAAE",
        START_XGID,
        f"XGID={START_XGID}",
        f"xgid={START_XGID.removesuffix(':10')}",
    ],
)
def test_ids_are_read_as_programs_show_them(text):
    assert parse_situation(text) == Situation(Position.start())


ROLLED = Situation(Position.start(), roll=Roll(3, 1), match_length=7)
ROLLED_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
DIAGRAM = " +13-14-15-16-17-18------19-20-21-22-23-24-+     O: Wilhelminastr\n | X           O    |   | O |\n"
GNUBG_HEAD = " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\r\n                 Match ID   : cInlAAAAAAAE\r\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{ROLLED_XGID}\n\nX:Ann   O:Bob\nScore is X:0 O:0 7 pt.(s) match.\n{DIAGRAM}X to play 31",
        f"{DIAGRAM}What would you play? [{ROLLED_XGID}].",
        f"{ROLLED_XGID}\n{GNUBG_HEAD}{ROLLED_XGID}",
        f"Move number 2:  Ann to play 31\n\n{GNUBG_HEAD}{DIAGRAM}",
        f"{DIAGRAM}GNUbg ID: 4HPwATDgc/ABMA:cInlAAAAAAAE",
    ],
)
def test_an_id_is_found_in_a_position_that_was_copied_whole(text):
    assert parse_situation(text) == ROLLED


@pytest.mark.parametrize(("cube", "allowed"), [(2, True), (3, False)])
def test_an_xgid_keeps_its_limit_for_the_cube(cube, allowed):
    text = f"XGID=-a--aBD-B-A-dD---c-db---B-:{cube}:1:1:00:0:0:0:0:3"

    assert (xgid(parse_situation(text)), may_double(parse_situation(text)).allowed) == (text, allowed)


def test_the_start_has_its_well_known_ids():
    assert position_id(Position.start()) == "4HPwATDgc/ABMA"
    assert xgid(Situation(Position.start())) == f"XGID={START_XGID}"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4HPwATDgc/ABM", "give an XGID"),
        ("//////////////", "more checkers"),
        (START_XGID.replace("E", "F"), "17 checkers"),
        ("A" + START_XGID[1:], "other side's bar"),
        ("4HPwATDgc/ABMA:cIkfAAAAAAAA", "dice show 1 to 6"),
        (f"{START_XGID}\n{ROLLED_XGID}", "several positions"),
        (f"{ROLLED_XGID}0", "give an XGID"),
        (GNUBG_HEAD.replace("AAAE", "") + DIAGRAM, "cannot read the Match ID"),
        ("11ccccchhhjjjjj:66666888dddddoo:N0N::W:IW:0:0:1:0", "is an OGID"),
    ],
)
def test_a_bad_id_names_its_cause(text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_situation(text)


def test_reference_ids_are_read_and_written_for_either_side(shared_data):
    for line in (shared_data / "plays/position-ids.jsonl").read_text().splitlines():
        case = json.loads(line)
        sides = [(side["off"], *side["points"], side["bar"]) for side in case["checkers"]]
        expected = Situation(
            Position(sides[case["turn"]], sides[1 - case["turn"]]),
            case["turn"],
            case["dice"] and Roll(*case["dice"]),
            case["cube_value"],
            case["cube_owner"],
            score=tuple(case["score"]),
            **{key: case[key] for key in ("match_length", "crawford", "jacoby", "beavers")},
        )

        assert parse_situation(case["xgid"]) == expected
        assert parse_situation(case["gnubg_id"]) == replace(expected, beavers=False)
        assert (xgid(expected), gnubg_id(expected)) == (case["xgid"], case["gnubg_id"])


def test_any_situation_survives_both_ids():
    rng = random.Random(3)
    for _ in range(300):
        points = rng.sample(range(1, 25), 24)
        mover = Counter(rng.choices([*points[: rng.randint(1, 12)], 25], k=rng.randint(0, 15)))
        opponent = Counter(rng.choices([25 - p for p in points[12:]] + [25], k=rng.randint(0, 15)))
        length, doubled = rng.choice([0, 1, 7, 25]), rng.random() < 0.2
        situation = Situation(
            Position.of(mover, opponent),
            turn=rng.randrange(2),
            roll=None if doubled else rng.choice([None, Roll(rng.randint(1, 6), rng.randint(1, 6))]),
            cube=2 ** rng.randrange(12),
            cube_owner=rng.choice([None, 0, 1]),
            doubled=doubled,
            score=(rng.randrange(length or 99), rng.randrange(length or 99)),
            match_length=length,
            crawford=bool(length) and rng.random() < 0.5,
            jacoby=not length and rng.random() < 0.5,
        )

        assert parse_situation(xgid(situation)) == situation
        assert parse_situation(gnubg_id(situation)) == situation
