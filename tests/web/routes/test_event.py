"""The event's name, its results, and the hall's scoreboard."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.record.clock import wall
from tests.web.routes.test_rounds import THREE, set_round
from tests.web.test_roles import Phone
from web.views.event import hall


def decide(site, action, **details):
    match = site.match
    request = {"revision": match["revision"], "action": action, **details}
    response = Phone(site, "director").ask("POST /api/matches/<match_id>/actions", match["id"], json=request)
    assert response.status_code == 200, response.json


def rows(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def results(site, *columns, query=""):
    return [tuple(row[each] for each in columns) for row in rows(site.get(f"/event/results.csv{query}"))]


def test_the_events_name_goes_into_a_match_and_each_of_its_exports(site):
    site.post("/api/event", json={"name": "=Cup", "round": "2"})
    site.start(), site.play("31 8/5 6/5")

    assert '; [Event "=Cup"]\n; [Round "2"]' in site.get("/matches/1/export.mat").text.replace("\r", "")
    assert site.get("/matches/1/export.json").json["tags"]["Event"] == "=Cup"
    assert [(row["event"], row["round"]) for row in rows(site.get("/matches/1/export.csv"))] == [
        ("'=Cup", "2")
    ]


def test_a_scoreboard_has_the_event_in_its_own_matchs_round(site):
    set_round(site, THREE)
    version = site.at(2).get("/api/scoreboard").json["version"]

    site.post("/api/event", json={"name": "Spring Open", "round": "Final"})

    assert (
        site.at(2).get(f"/api/scoreboard?after={version}").json["event"]["title"] == "Spring Open · Round 1"
    )
    assert site.get("/api/hall").json["event"]["title"] == "Spring Open · Final"


def test_an_event_that_is_over_leaves_no_trace_in_the_next_match(site):
    site.post("/api/event", json={"name": "Cup", "round": "2"}), site.post("/api/event", json={})

    site.start()

    assert list(site.table.now.match.settings.tags) == ["EventDate"]
    assert site.get("/api/scoreboard").json["event"] is None


def test_results_say_how_each_match_stands(site):
    set_round(site, f"{THREE}\nGus v Hal\nIda v Jo\nKim v Lee\nMax bye", length=1)
    site.play("31 8/5 6/5"), site.act("resign", player=0, win=1)
    decide(site.at(2), "forfeit", player=1)
    decide(site.at(3), "penalty", player=1, points=1)
    site.at(4).play("31 8/5 6/5")
    (
        site.at(6).play("31 8/5 6/5"),
        site.at(6).act("resign", player=1, win=1),
        site.at(6).act("check", score=[1, 0]),
    )

    assert results(site, "player_1", "score_1", "winner", "status", "penalty_points_2", "checked") == [
        ("Ann", "0", "Bob", "played", "0", "false"),
        ("Cem", "1", "Cem", "forfeit", "0", "false"),
        ("Eve", "1", "Eve", "penalty", "1", "false"),
        ("Gus", "0", "", "unfinished", "0", "false"),
        ("Ida", "0", "", "not_started", "0", "false"),
        ("Kim", "1", "Kim", "played", "0", "true"),
        ("Max", "", "", "bye", "", ""),
    ]


def test_a_loss_on_time_is_shown_as_such(site, monkeypatch):
    set_round(site, "Ann v Bob", clock={"reserve_s": 60})
    site.act("press", player=0)
    later = wall.now_ms() + 100_000
    monkeypatch.setattr(wall, "now_ms", lambda: later)

    site.act("claim_time", player=0)

    assert results(site, "winner", "status") == [("Ann", "time")]
    assert site.get("/api/hall").json["tables"][0]["match"]["ending"] == "Won on time"


def test_results_keep_names_as_text(site):
    set_round(site, '"=SUM(A)"\t"Mar-1"\n"@cmd" bye', event={"name": "+Cup", "round": "1-2"})

    assert results(site, "event", "round", "player_1", "player_2") == [
        ("'+Cup", "'1-2", "'=SUM(A)", "'Mar-1"),
        ("'+Cup", "'1-2", "'@cmd", ""),
    ]


def test_results_are_those_of_one_event(site):
    site.start(names=["Friend", "Other"]), site.act("end")
    set_round(site, "Ann v Bob")

    assert results(site, "player_1") == [("Ann",)]
    assert results(site, "player_1", "status", query="?event=") == [("Friend", "stopped")]


def test_a_player_who_is_paired_after_all_has_no_bye(site):
    set_round(site, "Ann v Bob\nCem bye"), set_round(site, "Ann v Bob\nCem v Dua")

    assert results(site, "player_1", "status") == [("Ann", "not_started"), ("Cem", "not_started")]


def test_the_hall_has_every_tables_score_clock_and_winner(site):
    set_round(site, THREE, clock=True), site.add_table()
    decide(site.at(2), "forfeit", player=0)
    site.act("press", player=0)

    first, second, _, empty = (
        each["match"] for each in Phone(site, "scoreboard").ask("GET /api/hall").json["tables"]
    )

    assert (first["names"], first["clock"]["running"], first["winner"]) == (["Ann", "Bob"], 1, None)
    assert (second["score"], second["winner"], second["ending"], empty) == ([0, 5], 1, "Won by forfeit", None)


def test_the_hall_is_not_woken_by_what_it_does_not_show(site):
    site.start(), site.play("31 8/5 6/5")
    version = site.get("/api/hall").json["version"]

    site.play("65 24/18")

    assert site.get("/api/hall").json["version"] == version


def test_the_hall_is_made_once_for_all_who_wait(site, monkeypatch):
    site.start()
    version, made, real = site.get("/api/hall").json["version"], [], hall._match_json
    monkeypatch.setattr(hall, "_TICK_S", 0.01)
    monkeypatch.setattr(hall, "_match_json", lambda match: made.append(match) or real(match))

    with ThreadPoolExecutor(5) as pages:
        answers = pages.map(lambda _: site.app.test_client().get(f"/api/hall?after={version}").json, range(5))
        decide(site, "forfeit", player=0)

    assert ([each["tables"][0]["match"]["winner"] for each in answers], len(made)) == ([1] * 5, 1)


@pytest.mark.parametrize("link", ["table", "camera"])
@pytest.mark.parametrize("route", ["GET /hall", "GET /api/hall", "GET /event", "GET /event/results.csv"])
def test_a_tables_phone_has_nothing_of_the_whole_hall(site, link, route):
    assert not Phone(site, link).reaches(route)
