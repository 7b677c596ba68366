"""How the body of a request is read."""

from dataclasses import fields

import pytest

from referee.rules.house_rules import TRADITIONAL, HouseRules
from web.api.requests import HouseRulesRequest


def start(site, **given):
    return site.post("/api/matches", json={"names": ["", ""], "length": 5, **given})


def test_every_house_rule_can_be_asked_for():
    assert set(HouseRulesRequest.__struct_fields__) == {"preset", *(rule.name for rule in fields(HouseRules))}


def test_null_counts_as_left_out_and_unknown_keys_are_ignored(site):
    site.start(score=None, mode=None, rules={"cube": None, "colour": "red"}, venue="home")

    settings = site.table.now.match.settings
    assert (settings.score, settings.mode, settings.rules) == ((0, 0), "hands_free", TRADITIONAL)


def test_text_is_made_one_line(site):
    site.start(names=[" Ann \n Lee ", " "])

    assert site.match["names"] == ["Ann Lee", "Dark"]


@pytest.mark.parametrize(
    ("given", "field", "cause"),
    [
        ({"length": None}, "length", "got `null`"),
        ({"length": True}, "length", "got `bool`"),
        ({"length": -1}, "length", ">= 0"),
        ({"rules": {"roll_half": "top"}}, "rules.roll_half", "'top'"),
        ({"names": ["a" * 2001, ""]}, "names[0]", "<= 2000"),
        ({"names": ["a\x00", ""]}, "Names", "cannot be shown"),
        ({"names": ["\ud800", ""]}, "Names", "cannot be shown"),
    ],
)
def test_a_malformed_request_is_told_the_field_and_the_cause(site, given, field, cause):
    response = start(site, **given)

    assert response.status_code == 400
    assert field in response.json["error"]
    assert cause in response.json["error"]


def test_a_lone_surrogate_for_a_choice_is_malformed(site):
    assert start(site, mode="\ud800").status_code == 400


def test_a_well_formed_value_that_the_referee_refuses_is_a_422(site):
    assert start(site, rules={"automatic_doubles": 11}).status_code == 422


def test_a_body_over_its_limit_is_a_413(site):
    response = start(site, padding="x" * 16_000)

    assert (response.status_code, response.json["error"]) == (413, "That is over the limit of 16,000 bytes.")


def test_an_action_that_names_an_entry_is_never_entered_as_a_new_turn(site):
    site.start()
    site.play("31 8/5 6/5")

    assert site.attempt("roll", entry="play-0", player=1, dice=[6, 5]).status_code == 400
