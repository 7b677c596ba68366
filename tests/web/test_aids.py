"""Under a rule book every route calls faults and gives no aid. A new route is walked as soon as it exists."""

import re

import pytest

from referee import Player, Roll, legal_plays
from referee import events as ev
from referee.rules.throws import Reason, Verdict
from tests.web.test_roles import Phone, routes
from tests.web.test_silence import walk

AIDS = {
    "the pip count": r"\"pips\": ?\[|\d+ pips\b",
    "a list of plays": r"\"(plays|fillings|likeliest)\": ?\[\s*[\"{]",
    "a play of the roll in hand": r"13/9 13/10|13/10 13/9|13/9 6/3|13/6",
    "an example in a call": r"played in full with|can be played, with|as in \d",
    "the live position for an engine": r"(?s)\A(?=.*\"to_act\").*\"xgid\": ?\"",
    "a rating": r"\"state\": ?\"(ready|running|done|unavailable|outdated|failed)\"",
}


def aids_in(said):
    found = {name: [where for where in said if re.search(aid, said[where])] for name, aid in AIDS.items()}
    return {name: places for name, places in found.items() if places}


def called(site, rules):
    """A replay, a cocked throw, a gap, and a 4-3 that is played short and called."""
    site.start(rules=rules)
    site.play("31 8/5")
    site.act("play", player=0, play="8/5 6/5")
    after, *_ = legal_plays(site.table.now.match.position, Roll(2, 1))
    cocked = ev.Thrown(Player.DARK, (6, 2), Verdict.INVALID, Reason.COCKED, Reason.COCKED.sentence, t=2.0)
    site.matches.change(
        1, site.match["revision"], lambda match: match.add(cocked, ev.Gap(Player.DARK, after))
    )
    site.play("43 13/9")


def read_by_phone(site, link):
    phone, said = Phone(site, link), {}
    for route in routes(site.app):
        if route.startswith("GET") and not re.search("/api/picture$|/pair/|sample", route):
            with phone.ask(route) as response:
                said[f"{link} {route}"] = response.data.decode(errors="replace")
    return said


def test_no_route_gives_an_aid_to_the_computer_or_to_any_players_phone(site):
    called(site, "wbgf")
    said = {f"called {where}": text for where, text in walk(site).items()}
    site.act("replay")
    for link in set(site.pairing.links("")) - {"director"}:
        said |= read_by_phone(site, link)

    assert aids_in(said) == {}
    assert "as much as possible must be" in said["called /api/table"]
    assert "to_play" in said["table GET /api/table"]


def test_every_aid_is_found_where_they_are_allowed(site):
    called(site, {"preset": "wbgf", "aids": True})
    said = read_by_phone(site, "table") | {"entry": site.get("/api/matches/1/entries/play-6").text}
    site.start()
    said["analysis"] = site.get("/api/matches/1/analysis").text

    assert set(aids_in(said)) == set(AIDS)


def test_a_call_names_its_rule_at_the_table_in_review_and_on_the_saved_page(site):
    called(site, "wbgf")
    call = site.match["call"]
    throw = next(entry for entry in site.entries if entry["key"].startswith("throw"))

    assert "as much of a roll as possible" in call["rests_on"]
    assert "Legal Moves" in call["rests_on"] and "WBGF Tournament Rules 2.1, §1.1" in call["rests_on"]
    assert site.open({"key": call["entry"]})["rests_on"] == call["rests_on"]
    assert site.open({"key": "play-0"})["rests_on"] == call["rests_on"]  # It was replayed.
    assert site.open(throw)["rests_on"] == "Rule: both dice lie flat (rules of the game)."
    assert "§1.1" in site.get(f"/matches/1/entries/{call['entry']}/ruling.html").text


def ruling(site, **case):
    start = site.post("/api/position", json={"text": "start"}).json
    return site.post("/api/ruling", json=start | {"dice": "65", "play": "24/18"} | case).json


def test_the_ruling_page_rules_on_a_play_and_lists_none_whatever_rules_it_is_sent(site):
    site.start(rules="usbgf")

    answer = ruling(site, rules="traditional")

    assert ("plays" in answer, answer["ids"]) == (False, [])
    assert answer["play"]["sentence"] == "More of 6-5 can be played, and as much as possible must be."


def test_naming_another_table_gives_no_legal_plays(site):
    site.start(rules="wbgf")
    other = site.post("/api/tables", json={"name": "Two"}).json["id"]
    case = site.post("/api/position", json={"text": "start"}).json | {"dice": "65"}

    assert set(site.post(f"/api/ruling?table={other}", json=case).json) == {"double", "worth", "ids"}


def test_aids_come_back_once_the_match_is_over(site):
    site.start(rules="ukbgf")
    site.play("31 8/5 6/5")
    assert "plays" not in site.open({"key": "play-0"})

    site.act("end")

    assert site.open({"key": "play-0"})["plays"]
    assert ruling(site, rules="ukbgf")["plays"]


def test_an_unfinished_match_gives_no_aid_away_from_the_table(site):
    site.start(rules="wbgf")
    site.play("31 8/5 6/5", "43")
    site.start()

    assert site.get("/ruling?match=1").status_code == 422
    assert site.get("/api/matches/1/analysis").json["state"] == "playing"
    assert "plays" not in site.get("/api/matches/1/entries/play-2").json


def test_the_players_can_allow_aids_only_before_the_first_roll(site):
    site.start(rules="wbgf")
    site.act("settings", rules="traditional")
    site.act("undo")
    site.play("31 8/5 6/5")

    assert site.attempt("settings", rules="traditional").json["code"] == "silence.aids_stay_barred"
    assert site.match["pips"] is None


@pytest.mark.parametrize(
    ("actions", "lapse"),
    [
        ([{"action": "end"}, {"action": "undo"}], "showed aids"),
        ([{"action": "settings", "rules": "casual"}], "allow aids"),
    ],
)
def test_the_director_sees_how_the_players_came_by_aids(site, actions, lapse):
    site.start(rules="wbgf")
    site.play("31 8/5 6/5")
    site.start()
    for revision, action in enumerate(actions, 2):
        site.post("/api/matches/1/actions", json={"revision": revision, **action})
    site.post("/api/matches/1/resume")

    (seen,) = site.get("/api/director", query_string={"key": site.pairing.director_key}).json["match"][
        "lapses"
    ]

    assert lapse in seen


@pytest.mark.parametrize("rules", ["WBGF", {"preset": "wbgf"}, {"book": "wbgf"}])
def test_rules_may_be_the_name_of_a_preset(site, rules):
    site.start(rules=rules)

    assert (site.table.now.match.settings.rules.book, site.table.now.match.bars_aids) == ("wbgf", True)


def test_an_unknown_preset_is_refused_with_the_choices(site):
    refused = site.post("/api/matches", json={"names": ["", ""], "length": 5, "rules": "fide"})

    assert (refused.status_code, "wbgf, usbgf, ukbgf" in refused.json["error"]) == (400, True)


def test_a_double_after_a_throw_is_ruled_on_as_the_organiser_chose(site):
    case = {"checkers": [[0] * 6 + [15] + [0] * 19] * 2, "dice": "", "play": "", "thrown": True}

    barred = ruling(site, **case, rules="wbgf")["double"]

    assert (barred["allowed"], "the organiser's choice" in barred["rests_on"]) == (False, True)
    assert ruling(site, **case, rules={"preset": "wbgf", "double_after_throw": True})["double"]["allowed"]
