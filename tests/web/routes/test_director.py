import time

from referee import Player
from referee import events as ev
from tests.web.routes.test_decisions import PENALTY, decide
from tests.web.test_roles import Phone
from web.ports.camera import CameraState
from web.serving.presence import DirectorPresence


def overview(site, **query):
    return Phone(site, "director").ask("GET /api/director", query=query).json


def test_every_table_shows_its_score_clock_and_camera(site):
    site.start(clock=True)
    decide(site, **PENALTY)
    site.add_table("Window").table.show_camera(CameraState("phone", board_found=False))

    first, second = overview(site)["tables"]

    assert (first["match"]["score"], first["match"]["clock"]["left_s"]) == ([0, 2], [600, 600])
    assert (first["camera"]["state"], second["camera"]["state"]) == ("none", "trouble")
    assert (second["name"], second["match"]) == ("Window", None)


def test_the_queue_has_every_tables_calls_and_summonses_oldest_first(site, monkeypatch):
    tables = [site, site.add_table("Two"), site.add_table("Three")]
    for table in tables:
        table.start(silent=table is tables[2])
    steps = [
        lambda: tables[2].play("31 8/5"),
        lambda: tables[0].act("summon", player=1),
        lambda: tables[1].play("31 8/5"),
        lambda: tables[1].act("summon"),
    ]
    for second, step in enumerate(steps):
        monkeypatch.setattr(time, "time", lambda second=second: 1000.0 + second)
        step()

    queue = overview(site)["queue"]

    assert [(each["table"], each["kind"], each["at"]) for each in queue] == [
        (3, "call", 1000),
        (1, "summons", 1001),
        (2, "summons", 1002),
    ]
    assert (queue[1]["title"], queue[2]["entry"]["may_overrule"]) == ("Dark calls for you", True)


def test_the_match_in_full_is_that_of_the_table_asked_for(site):
    ids = [site.start(), site.add_table("Two").start()]

    assert [overview(site)["match"]["id"], overview(site, table=2)["match"]["id"]] == ids


def test_a_summons_and_a_break_stop_the_clock(site):
    site.start(clock=True)
    site.act("press", player=0)

    site.act("summon")
    assert site.match["clock"]["running"] is None
    decide(site, "attend")
    site.act("resume")
    assert site.match["clock"]["running"] == 1
    decide(site, "break", player=0)
    assert site.match["clock"]["running"] is None


def test_added_time_is_a_decision_that_only_the_director_takes_back(site):
    site.start(clock=True)
    assert site.attempt("add_time", player=0, seconds=30).status_code == 403

    decide(site, "add_time", player=0, seconds=30, note="Spilt tea")
    site.attempt("undo"), site.attempt("undo_clock")

    assert (site.match["clock"]["left_s"], site.match["decisions"][0]["action"]) == ([630, 600], "add_time")
    decide(site, "undo")
    assert site.match["clock"]["left_s"] == [600, 600]


def test_two_friends_are_offered_no_summons_until_a_director_is_about(site):
    site.start()
    assert not site.match["has_director"]

    overview(site)

    assert site.match["has_director"]


def test_the_computer_does_not_show_the_code_while_a_directed_match_is_on(site):
    def is_shown():
        return site.pairing.director_key in site.get("/setup").text

    match_id = site.start(rules="wbgf")
    assert is_shown()
    site.play("31")
    assert not is_shown()
    site.matches.change(match_id, None, lambda match: match.add(ev.Forfeited(Player.DARK)))
    assert is_shown()
    site.start()
    site.play("31")
    assert is_shown()
    overview(site)
    assert not is_shown()


def test_nor_once_only_a_press_or_a_throw_shows_that_it_has_begun(site):
    site.start(rules="wbgf", clock=True)
    site.act("press", player=0)
    assert site.pairing.director_key not in site.get("/setup").text
    site.start(rules="wbgf", mode="rolls_only")
    site.act("roll", player=0, dice=[3, 1])
    assert site.pairing.director_key not in site.get("/setup").text


def test_a_director_who_has_been_away_for_three_hours_has_left():
    presence = DirectorPresence(iter((0, 3 * 3600 - 1, 3 * 3600)).__next__)

    presence.note()

    assert [presence.is_present, presence.is_present] == [True, False]
