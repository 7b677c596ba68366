"""Every route that the app has, walked during a silent match. A new route is walked as soon as it exists."""

import json
import re
from inspect import signature
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest

import web
from referee import Player, Roll, legal_plays
from referee import events as ev
from referee.rules.throws import Reason, Verdict
from web.ports.matches import Matches
from web.ports.table import Table
from web.silence import GatedMatches, GatedTable

LIGHT, DARK = 0, 1

# What the referee would have to say of the match below.
RULINGS = {
    # A match file can cross a gap only by that name, with 2-1 for its dice.
    "the call": r"(?<!21: )Illegal play(?! can)|\"illegal\": ?true|\"illegal\"[,\]]|\"called\"",
    "its reason": r"must be used|cannot be played|is blocked",
    "a legal play": r"is a legal play|\"legal\":",
    "a misfit": r"no longer fit|does not fit",
    "the replay": r"Replayed:|\"replayed\"",
    "the throw": r"cocked|\"invalid\"",
    "the question": r"Was it a six",
    "the pip count": r"\"pips\": ?\[",
    "the legal plays": r"\"(plays|fillings|likeliest)\": ?\[\s*[\"{]",
}


@pytest.fixture
def silent(site):
    site.start(silent=True, rules={"call_window": "until_play"})
    site.play("31 8/5")
    site.matches.change(1, 2, lambda match: match.add(ev.Replayed(t=1.0)))
    site.act("play", player=LIGHT, play="8/5 6/5")
    site.play("64 24/18 13/9", "21 5/3 5/4")
    site.act("correct", entry="play-0", play="24/20")
    after, *_ = legal_plays(site.table.now.match.position, Roll(2, 1))
    events = [
        ev.Thrown(Player.DARK, (6, 2), Verdict.INVALID, Reason.COCKED, Reason.COCKED.sentence, t=2.0),
        ev.Gap(Player.DARK, after, t=3.0),
        ev.Asked("Was it a six?", (ev.Choice("Yes"),), about=4, t=3.0),
    ]
    site.matches.change(1, site.match["revision"], lambda match: match.add(*events))
    site.play("43 13/9")
    return site


def walk(site):
    """All that the routes say, short of what changes the match."""
    keys = [entry["key"] for entry in site.entries] + ["result-1"]
    case = site.post("/api/position", json={"text": "start"}).json | {"dice": "31", "play": "8/5"}
    tap = {"revision": site.match["revision"], "ask_first": True}
    bodies = [
        case | {"text": "start"},
        tap | {"action": "correct", "entry": "play-4", "play": "13/12 13/4"},
        tap | {"action": "correct", "entry": "play-4", "player": LIGHT},
    ]
    values = {"match_id": [1], "key": keys, "kind": ["mat", "csv", "json"], "event_id": [0]}
    queries = ["", "?match=1", "?dice=21", "?insert&dice=21", *(f"?match=1&entry={key}" for key in keys)]
    urls, said = site.app.url_map.bind("localhost"), {}
    for rule in site.app.url_map.iter_rules():
        if rule.endpoint == "static":
            continue
        # A route with an argument that is not known here is walked with each of its choices, or else with 1.
        options = [
            values.get(name) or sorted(getattr(rule._converters[name], "items", [1]))
            for name in rule.arguments
        ]
        for chosen in product(*options):
            path = urls.build(rule.endpoint, dict(zip(rule.arguments, chosen, strict=True)), method=None)
            if "GET" in rule.methods and rule.endpoint != "live.picture":  # It waits for a frame.
                said |= {
                    path + query: site.get(path + query).data.decode(errors="replace") for query in queries
                }
            if "POST" in rule.methods:
                for index, body in enumerate(bodies):
                    said[f"POST {path} {index}"] = site.post(path, json=body).text
                    if site.match["revision"] != tap["revision"]:
                        site.act("undo")
                        for each in bodies:
                            each["revision"] = tap["revision"] = site.match["revision"]
    return said


def rulings_in(said):
    return {
        name: [where for where, text in said.items() if re.search(pattern, text)]
        for name, pattern in RULINGS.items()
    }


def test_no_route_gives_a_ruling_while_the_match_is_silent(silent):
    said = walk(silent)

    assert {name: places for name, places in rulings_in(said).items() if places} == {}
    assert "13/9" in said["/matches/1/export.mat"]
    assert said["/matches/1/export.mat"].count("Illegal play") == 1  # The gap.
    assert json.loads(said["/matches/1/export.json"])["games"][0]["turns"][-1]["play"] == "13/9"


def test_the_same_walk_finds_every_ruling_once_the_silence_is_lifted(silent):
    silent.act("adjust", names=["", ""], mode="hands_free", silent=False)

    assert [name for name, places in rulings_in(walk(silent)).items() if not places] == []


def test_a_refusal_does_not_say_which_rule_was_broken(site):
    site.start(silent=True)
    site.play("31")

    refused = site.attempt("play", player=LIGHT, play="13/10 13/12")

    assert (refused.status_code, "blocked" in refused.json["error"]) == (422, False)


@pytest.mark.parametrize("action", ["replay", "stand", "play"])
def test_trying_to_answer_a_call_does_not_show_whether_there_is_one(site, action):
    answers = []
    for play in ("8/5 6/5", "8/5 6/4"):
        site.start(silent=True)
        site.play(f"31 {play}")
        answers.append(site.attempt(action, player=LIGHT, play="24/20").json)

    assert answers[0] == answers[1]
    assert "error" in answers[0]


def test_a_stored_silent_match_stays_silent_away_from_the_table(silent):
    silent.start()

    assert silent.get("/ruling?match=1&entry=play-0").status_code == 422
    assert not re.search(RULINGS["the call"], silent.get("/matches/1/export.mat").text)


def test_only_the_gate_and_the_ruling_page_can_work_out_a_hint():
    hints = re.compile(
        r"\b(legal_plays|gap_fillings|likeliest_readings|judge\w*|check_match)\(|\.pips\b|\._table\b"
    )

    users = {path.name for path in Path(web.__file__).parent.rglob("*.py") if hints.search(path.read_text())}

    assert users == {"silence.py", "ruling.py"}


@pytest.mark.parametrize(("gate", "port"), [(GatedTable, Table), (GatedMatches, Matches)])
def test_a_gate_offers_exactly_the_methods_of_its_port_and_has_no_catch_all(gate, port):
    def public(kind):
        return {name for name in dir(kind) if not name.startswith("_")}

    assert public(gate) == public(port)
    assert not hasattr(
        gate(*[SimpleNamespace(whole_match=print)] * len(signature(gate).parameters)), "whole_match"
    )
