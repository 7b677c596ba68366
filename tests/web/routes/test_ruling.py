import json
import re

import pytest


def case_on(site, address):
    return json.loads(re.search(r"data-case='([^']*)'", site.get(address).text)[1])


def test_earlier_turn_gets_its_ruling(site):
    site.start()
    site.play("65 24/18", "21 13/10")

    case = case_on(site, f"/ruling?match=1&entry={site.entries[0]['key']}")
    ruling = site.post("/api/ruling", json=case).json

    assert (case["dice"], case["play"], ruling["play"]["legal"]) == ("6-5", "24/18", False)
    assert "both dice" in ruling["play"]["sentence"]
    assert "24/13" in ruling["plays"]


def test_during_a_call_the_case_is_the_play_that_was_called(site):
    site.start()
    site.play("31 8/5 6/4")

    case = case_on(site, "/ruling")

    assert (case["player"], case["dice"], case["play"]) == (0, "3-1", "8/5 6/4")


def test_present_turn_says_whether_one_may_double_and_what_the_game_is_worth(site):
    site.start(score=[4, 0])
    site.play("31 8/5 6/5")

    ruling = site.post("/api/ruling", json=case_on(site, "/ruling")).json

    assert not ruling["double"]["allowed"]
    assert "Crawford" in ruling["double"]["sentence"]
    assert "gammon is worth 2 points" in ruling["worth"]


def test_pasted_id_comes_back_the_same(site):
    pasted = "XGID=-b----E-C---eE---c-e----B-:1:-1:-1:65:2:3:0:7:10"

    case = site.post("/api/position", json={"text": pasted}).json

    assert site.post("/api/ruling", json=case).json["ids"][0] == pasted


def test_play_goes_on_from_a_position_set_up_by_hand(site):
    site.start()
    case = case_on(site, "/ruling") | {"player": 1, "cube": 2, "owner": 0}
    case["checkers"] = [[13, 2] + [0] * 24, [14, 1] + [0] * 24]

    site.act("position", **case)
    site.play("21 1/off")

    assert site.match["score"] == [0, 2]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cube": 3}, "1, 2, 4, 8"),
        ({"length": 3, "score": [3, 0]}, "is over"),
        ({"dice": "71"}, "as dice"),
        ({"play": "8/5"}, "Give the dice"),
        ({"checkers": [[0, 16] + [0] * 24, [0] * 26]}, "the most is 15"),
        ({"checkers": [[1], [1]]}, "length >= 26 - at `$.checkers[0]`"),
    ],
)
def test_impossible_case_is_refused_with_the_cause(site, change, words):
    response = site.post("/api/ruling", json=case_on(site, "/ruling") | change)

    assert words in response.json["error"]


def test_double_that_awaits_its_answer_is_part_of_the_case(site):
    site.start()
    site.play("31 8/5 6/5")
    site.act("double", player=1)
    pasted = site.post("/api/position", json={"text": "XGID=-b---BD-B---eE---c-e----B-:0:0:-1:D:0:0:0:7:10"})

    for case in (case_on(site, "/ruling"), pasted.json):
        assert "first take or pass" in site.post("/api/ruling", json=case).json["double"]["sentence"]


def test_crawford_game_is_worth_one_whatever_the_cube_shows(site):
    case = site.post(
        "/api/position", json={"text": "XGID=-b---BD-B---eE---c-e----B-:1:1:1:00:6:3:1:7:10"}
    ).json

    assert "A single game is worth 1 point." in site.post("/api/ruling", json=case).json["worth"]


def test_turned_cube_cannot_be_brought_into_a_game_without_one(site):
    site.start(rules={"cube": False})

    refused = site.attempt("position", **case_on(site, "/ruling") | {"cube": 2, "owner": 0})

    assert "without the cube" in refused.json["error"]
