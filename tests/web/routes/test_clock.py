import csv
import io
from dataclasses import replace

import pytest

from referee.record.clock import wall
from referee.sighting import Lie
from tests.clocked import NOON_MS, Wall
from tests.referee.formats.test_files_writing import through_gnubg
from tests.scripted import board, throw
from tests.web.conftest import site_in

SHORT = {"delay_s": 10, "reserve_s": 60}


@pytest.fixture(autouse=True)
def time(monkeypatch):
    monkeypatch.setattr(wall, "now_ms", standing := Wall())
    return standing


def reading(site):
    clock = site.get("/api/scoreboard").json["match"]["clock"]
    return *clock["left_s"], clock["delay_left_s"], clock["running"]


def send(site, **body):
    return site.post("/api/matches/1/actions", json=body)


def test_a_match_has_no_clock_unless_one_is_asked_for(site):
    site.start()
    match = site.get("/api/scoreboard").json["match"]
    assert (match["clock"], match["winner"], site.get("/api/clock").json["match"]) == (None, None, None)
    assert site.attempt("press", player=0).json["code"] == "clock.none"


def test_the_feed_gives_the_usual_time_as_of_its_answer(site, time):
    site.start(length=7, score=[2, 1], clock=True)
    site.act("press", player=0)
    time.wait(15.25)
    assert reading(site) == (660, 656.75, 0, 1)


@pytest.mark.parametrize(
    "terms",
    [
        {"clock": {"reserve_s": -5}},
        {"clock": {"delay_s": 1e9}},
        {"clock": "yes"},
        {"clock": True, "length": 0},
    ],
)
def test_an_impossible_time_starts_no_match(site, terms):
    response = site.post("/api/matches", json={"names": ["", ""], "length": 5, **terms})
    assert (response.status_code in (400, 422), site.matches.listing()) == (True, [])


@pytest.mark.parametrize(("rules", "stands"), [("usbgf", True), ("wbgf", False)])
def test_a_sure_win_stands_by_default_only_under_the_usbgf_s_book(site, rules, stands):
    site.start(rules=rules, clock=True)
    assert site.get("/matches/1/export.json").json["clock"]["sure_win_stands"] is stands


@pytest.mark.parametrize(
    "action",
    [
        {"action": "press", "player": 1},
        {"action": "press", "player": 0, "made_ms": NOON_MS + 60_000},
        {"action": "claim_time", "player": 1},
    ],
)
def test_a_refusal_is_a_sentence_and_changes_nothing(site, action):
    site.start(clock=SHORT)
    site.act("press", player=1)
    before, response = site.table.now, site.attempt(**action)
    assert (response.status_code, response.json["error"][-1], site.table.now) == (422, ".", before)


def test_presses_and_turns_do_not_make_each_other_stale(site):
    site.start(clock=SHORT)
    assert send(site, action="opening", dice=[3, 1], revision=0).status_code == 200
    assert send(site, action="press", player=1, revision=0).status_code == 200
    assert send(site, action="undo_clock").status_code == 200
    assert send(site, action="play", player=0, play="8/5 6/5", revision=1).status_code == 200


@pytest.mark.parametrize("action", [{"action": "press", "player": 1}, {"action": "undo"}])
def test_a_plain_press_or_undo_is_stale_once_the_clock_has_been_pressed(site, action):
    site.start(clock=SHORT)
    site.act("press", player=1)
    site.act("press", player=0)
    assert send(site, **action, revision=1).status_code == 409


def test_undo_takes_back_a_press(site, time):
    site.start(clock=SHORT)
    site.act("press", player=1)
    site.act("press", player=0)
    time.wait(12)
    site.act("undo")
    assert reading(site) == (58, 60, 0, 0)


def test_a_restart_costs_no_press_and_gives_nobody_time(tmp_path, time):
    late = {"action": "press", "player": 0, "made_ms": NOON_MS + 15_000, "key": "a"}
    with site_in(tmp_path) as site:
        site.start(clock=SHORT)
        site.act("press", player=1)
    time.wait(40)
    for _ in range(2):
        with site_in(tmp_path) as site:
            assert send(site, **late).status_code == 200
            assert reading(site) == (55, 45, 0, 1)


def test_a_match_that_leaves_the_table_is_paused(site, time):
    site.start(clock=SHORT)
    site.act("press", player=1)
    site.start()
    time.wait(1000)
    site.post("/api/matches/1/resume")
    site.act("resume")
    assert reading(site) == (60, 60, 10, 0)


def test_a_late_press_has_its_time_among_the_sightings(site, time):
    site.start(clock=SHORT)
    site.table.tell(source="0")
    time.wait(30)
    site.table.follow(replace(board(), t=100.0))
    send(site, action="press", player=1, made_ms=NOON_MS + 10_000)
    assert site.table.now.match.events[-1].t == 80


@pytest.mark.parametrize("turns", [(), ("31 8/5 6/5", "65")])
def test_a_loss_on_time_opens_in_gnu_backgammon_with_our_score(site, time, gnubg, tmp_path, turns):
    site.start(clock=SHORT, score=[1, 1])
    site.act("game_won", player=1, points=2)
    site.play(*turns)
    site.act("press", player=0)
    time.wait(70)
    site.act("claim_time", player=0)
    match = site.get("/api/scoreboard").json["match"]
    assert (match["winner"], match["score"]) == (0, [5, 3])
    assert through_gnubg(gnubg, tmp_path, site.table.now.match)[:2] == ([], (5, 3))


def test_each_decision_s_time_is_in_review_the_json_and_the_csv(site, time):
    site.start(clock=SHORT)
    site.act("press", player=1)
    site.play("31 8/5 6/5")
    for player, seconds in ((0, 12.5), (1, 3)):
        time.wait(seconds)
        site.act("press", player=player)
    (game,) = site.get("/api/matches/1").json["games"]
    assert (game["entries"][0]["clock_s"], game["times"]) == (12.5, [{"player": 1, "clock_s": 3}])
    record = site.get("/matches/1/export.json").json
    assert record["games"][0]["turns"][0]["clock_s"] == 12.5
    assert [each["clock_s"] for each in record["clock"]["times"]] == [12.5, 3]
    rows = csv.DictReader(io.StringIO(site.get("/matches/1/export.csv").data.decode("utf-8-sig")))
    assert [(row["action"], row["clock_s"], row["left_s"]) for row in rows] == [
        ("play", "12.5", "57.5"),
        ("press", "3.0", "60.0"),
    ]


def test_the_camera_s_call_stops_the_clock_and_its_next_roll_starts_it(site):
    site.start(clock=SHORT, mode="rolls_only")
    site.act("press", player=1)
    site.see(board(), throw(3, 1, lie=Lie.COCKED))
    assert site.get("/api/scoreboard").json["match"]["clock"]["stopped"] == ["invalid_throw"]
    site.see(board(), throw(4, 2))
    assert reading(site) == (60, 60, 10, 0)


@pytest.mark.parametrize("rules", ["wbgf", "tavla"])
def test_the_winner_of_an_opening_roll_that_was_entered_presses_out_of_turn(site, rules):
    site.start(clock=SHORT, rules=rules)
    site.play("31")
    assert site.attempt("press", player=0).json["code"] == "clock.out_of_turn"
    site.act("press", player=1)
    assert reading(site) == (60, 60, 10, 0)


@pytest.mark.parametrize(("after_s", "running"), [(2, None), (30, 1)])
def test_a_press_just_after_the_last_checker_starts_no_game(site, time, after_s, running):
    site.start(clock=SHORT)
    last_checkers = [[14, 1, *[0] * 24]] * 2
    site.act("position", checkers=last_checkers, player=0, length=5, score=[0, 0], cube=1)
    site.act("press", player=1)
    site.play("21 1/off")
    time.wait(after_s)
    site.act("press", player=0)
    assert reading(site) == (60, 60, 10, running)


def test_a_roll_after_a_press_asks_for_the_play_that_is_missing(site):
    site.start(clock=SHORT)
    site.play("31")
    site.act("press", player=1)
    site.act("press", player=0)
    assert site.attempt("roll", player=1, dice=[6, 5]).json["code"] == "entry.play_before_press"
    site.act("play", player=0, play="8/5 6/5")
    site.act("roll", player=1, dice=[6, 5])


@pytest.mark.parametrize("action", [{"action": "press", "player": 0}, {"action": "resume"}])
def test_a_clock_is_not_started_away_from_a_table(site, action):
    site.start(clock=SHORT)
    if action["action"] == "resume":
        site.act("press", player=1)
    site.start()
    assert send(site, **action).json["code"] == "clock.away"


def test_undoing_a_result_away_from_a_table_leaves_the_clock_paused(site):
    site.start(clock=SHORT)
    site.act("press", player=1)
    site.act("game_won", player=0, points=1)
    revision = site.match["revision"]
    site.start()
    assert send(site, action="undo", revision=revision).status_code == 200
    assert site.get("/api/matches/1").json["clock"]["stopped"] == ["pause"]


def test_a_second_summons_stops_the_clock_again_and_keeps_its_place(site):
    site.start(clock=SHORT)
    site.act("press", player=1)
    site.act("summon")
    first = site.match["summons"]
    site.act("resume")
    site.act("summon")
    assert (site.match["clock"]["stopped"], site.match["summons"]) == (["director"], first)


def test_undoing_a_long_pause_first_says_what_it_costs(site, time):
    site.start(clock=SHORT)
    site.act("press", player=1)
    site.act("pause")
    time.wait(40)
    assert site.attempt("undo", ask_first=True).json["reach"] == ["Light's time goes from 1:00 to 0:30."]


def test_another_length_first_says_what_becomes_of_the_usual_reserve(site):
    site.start(clock=True)
    reach = site.attempt("settings", length=3, ask_first=True).json["reach"]
    assert reach[-1] == "Dark's time goes from 10:00 to 6:00."
