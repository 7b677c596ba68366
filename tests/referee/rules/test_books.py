import re
from dataclasses import fields, replace

import pytest

from referee import PRESETS, Fault, HouseRules, Player, Reason, RollHalf, Verdict
from referee.messages import InputError
from referee.rules.books import CHOICES, Topic, rule_behind
from referee.rules.house_rules import with_rule
from referee.rules.throws import half_for, judge_throw
from referee.sighting import DieSighting, Lie, Seat

BOOKS = ("wbgf", "usbgf", "ukbgf")


def all_that_is_cited(rules):
    return " ".join(str(rule_behind(rule, rules)) for rule in (*Topic, *Fault, *Reason))


@pytest.mark.parametrize("preset", PRESETS)
def test_only_the_matchs_own_book_is_cited_and_only_a_section_that_was_read(preset):
    cited = all_that_is_cited(PRESETS[preset])

    assert set(re.findall(r"\w+BGF", cited)) == {"wbgf": {"WBGF"}, "usbgf": {"USBGF"}}.get(preset, set())
    assert set(re.findall(r"§[\d.]+", cited)) == ({"§1.1"} if preset == "wbgf" else set())


def test_a_policy_that_departs_from_the_book_is_not_put_down_to_it():
    for change in ({"illegal_plays": "condone"}, {"call_window": "until_play"}):
        assert "organiser's choice" in str(
            rule_behind(Topic.ILLEGAL_PLAY, replace(PRESETS["usbgf"], **change))
        )


def test_responsible_moves_is_named():
    rules = replace(PRESETS["wbgf"], illegal_plays="condone")

    assert "Responsible Moves" in str(rule_behind(Topic.ILLEGAL_PLAY, rules))


@pytest.mark.parametrize("book", BOOKS)
def test_what_was_not_read_at_first_hand_is_the_organisers_choice(book):
    offered = [name for names in CHOICES[book].values() for name in names]

    assert len(offered) == len(set(offered))
    assert set(offered) <= {rule.name for rule in fields(HouseRules)}
    assert {"premature_rolls", "early_doubles_stand", "double_after_throw", "concede_in_contact"} <= set(
        offered
    )


def die(half, lie=Lie.FLAT):
    return DieSighting(
        faces=(1, 0, 0, 0, 0, 0), centre_px=(0, 0), edge_px=20, lies={lie: 1.0}, half=half, place=(0.5, 0.5)
    )


def test_a_baffle_box_frees_only_its_users_half():
    rules, dice = HouseRules(baffle_box="light"), [die(Seat.FAR)] * 2

    assert [half_for(player, rules) for player in Player] == [RollHalf.EITHER, RollHalf.RIGHT]
    assert judge_throw(dice, rules, roller=Seat.NEAR, light=Seat.NEAR).verdict is Verdict.VALID
    assert judge_throw(dice, rules, roller=Seat.NEAR, light=Seat.FAR).reason is Reason.WRONG_SIDE


def test_the_half_names_the_roller_only_where_one_player_alone_may_use_it():
    rules = HouseRules(baffle_box="light")

    assert [
        judge_throw([die(half)] * 2, rules, light=Seat.NEAR).roller for half in (Seat.NEAR, Seat.FAR)
    ] == [Seat.NEAR, None]


def test_a_baffle_box_changes_nothing_but_the_half():
    rules = HouseRules(baffle_box="both")

    assert judge_throw([die(Seat.FAR), die(Seat.NEAR)], rules).reason is Reason.SPLIT
    assert judge_throw([die(Seat.FAR), die(Seat.FAR, Lie.ON_CHECKER)], rules).reason is Reason.ON_CHECKER


@pytest.mark.parametrize(
    "choice", ["colour=red", "aids=maybe", "baffle_box=3", "automatic_doubles=x", "aids="]
)
def test_a_rule_given_as_text_is_checked(choice):
    with pytest.raises(InputError):
        with_rule(HouseRules(), *choice.split("="))
