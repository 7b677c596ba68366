"""The scoreboard's feed: what it holds, and who may read it."""

import pytest

from referee import parse_situation
from tests.web.test_guards import ANOTHER_SITE, NETWORK, pair, statuses
from web.ports.camera import CameraState
from web.serving.allowed_origins import AllowedOrigins

LIGHT, DARK = 0, 1
FROM_ANOTHER_SITE = {"Origin": ANOTHER_SITE, "Sec-Fetch-Site": "cross-site"}


def feed(site):
    return site.get("/api/scoreboard").json["match"]


def allow(site, sites, **request):
    return site.post("/api/scoreboard/readers", json={"sites": sites}, **request)


def test_feed_has_the_cube_the_roll_the_last_play_and_an_id(site):
    site.start(length=7, score=[2, 1])
    site.play("31 8/5 6/5")
    site.act("double", player=DARK)
    assert parse_situation(feed(site)["xgid"]).doubled
    assert (feed(site)["cube"]["offered"], feed(site)["last_play"]["text"]) == (True, "8/5 6/5")
    site.act("take", player=LIGHT)
    site.play("64 24/18 13/9", "52")

    shown = feed(site)

    assert (shown["length"], shown["crawford"], shown["dice"]) == (7, False, [5, 2])
    assert shown["cube"] == {"value": 2, "owner": LIGHT, "offered": False}
    assert shown["last_play"] == {"key": "play-4", "player": DARK, "dice": [6, 4], "text": "24/18 13/9"}
    said = parse_situation(shown["xgid"])
    assert (said.position, str(said.roll), said.turn) == (site.table.now.match.position, "5-2", LIGHT)
    assert (said.score, said.match_length, said.cube, said.cube_owner) == ((2, 1), 7, 2, LIGHT)


def test_between_games_the_feed_has_the_result_and_the_next_games_cube(site):
    site.start()
    site.play("31 8/5 6/5")
    for action, player in (("double", DARK), ("take", LIGHT)):
        site.act(action, player=player)
    site.act("resign", player=DARK, win=1)

    shown = feed(site)

    assert [shown["last_result"][key] for key in ("game", "winner", "points")] == [1, LIGHT, 2]
    assert (shown["cube"]["value"], shown["board"]["cube"]["value"]) == (1, 2)
    site.play("31")
    assert feed(site)["last_result"] is None


def test_silent_match_has_no_id(site):
    site.start(silent=True)
    site.play("31")

    assert (feed(site)["xgid"], site.match["xgid"]) == (None, None)


def test_crawford_game_has_no_cube(site):
    site.start(score=[4, 1])

    assert (feed(site)["crawford"], feed(site)["cube"]) == (True, None)


def test_feed_is_stale_while_the_camera_gives_no_picture(site):
    site.start()
    assert site.get("/api/scoreboard").json["stale"] is False

    site.post("/api/camera", json={"source": "phone"})

    assert site.get("/api/scoreboard").json["stale"] is True


@pytest.mark.parametrize(("mode", "is_stale"), [("hands_free", True), ("rolls_only", False)])
def test_feed_is_stale_while_a_board_that_is_needed_is_out_of_view(site, mode, is_stale):
    site.start(mode=mode)

    site.table.show_camera(CameraState("0", "camera 0"))

    assert site.get("/api/scoreboard").json["stale"] is is_stale


@pytest.mark.parametrize("allowed", ["", "https://a-third-site.example", f"{ANOTHER_SITE}:8443"])
def test_another_site_cannot_read_the_feed_unless_it_is_named(site, allowed):
    allow(site, allowed)

    response = site.get("/api/scoreboard", headers=FROM_ANOTHER_SITE)

    assert (response.status_code, response.access_control_allow_origin) == (403, None)


@pytest.mark.parametrize("allowed", ["*", f"http://localhost:3000, {ANOTHER_SITE.upper()}:443/"])
def test_a_site_that_is_named_reads_the_feed_and_nothing_else(site, allowed):
    site.start()
    allow(site, allowed)

    answers = statuses(site, site.client, headers=FROM_ANOTHER_SITE)

    assert {route for route, status in answers.items() if status != 403} == {("GET", "/api/scoreboard")}
    assert site.get("/api/scoreboard", headers=FROM_ANOTHER_SITE).access_control_allow_origin == ANOTHER_SITE


def test_over_the_network_a_named_site_still_needs_the_key(site):
    allow(site, "*")

    assert site.get("/api/scoreboard", headers=FROM_ANOTHER_SITE, base_url=NETWORK).status_code == 401


def test_a_phone_cannot_name_sites(site):
    pair(site, site.client)

    assert allow(site, "*", base_url=NETWORK).status_code == 403


@pytest.mark.parametrize("text", ["example.org", "https://example.org/overlay.html", "null"])
def test_what_is_no_site_is_refused_and_the_list_stays(site, text):
    allow(site, ANOTHER_SITE)

    assert text in allow(site, text).json["error"]
    assert site.get("/api/scoreboard", headers=FROM_ANOTHER_SITE).status_code == 200


def test_named_sites_outlive_a_restart(tmp_path):
    AllowedOrigins(tmp_path).allow(ANOTHER_SITE)

    assert ANOTHER_SITE in AllowedOrigins(tmp_path)
