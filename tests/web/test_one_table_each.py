"""A phone that is paired to one table can see and change no other."""

import pytest

from referee.events import Settings
from referee.record.match import Match
from tableside.videos.folder import MatchesMade
from tests.web.test_roles import Phone, routes

PHONES = [(link, table) for link in ("camera", "table") for table in (1, 2)]
SECRET = "Zebedee"
BODY = {"revision": 0, "action": "end", "names": ["A", "B"], "length": 1, "source": "", "corners": None}


@pytest.fixture
def club(site, monkeypatch):
    """Tables 1 and 2 have matches 1 and 2. Table 3 had match 3 and has 4, and all of it is secret."""
    monkeypatch.setattr("web.routes.live._PICTURE_WAIT_S", 0)
    second, secret = site.add_table(), site.add_table(SECRET)
    site.start(), second.start()
    for _ in range(2):
        secret.start(names=[SECRET, "Other"])
        secret.play("31 8/5 6/5")
    secret.post("/api/camera", json={"source": "phone", "phone": "theirs"})
    return site


def answer(phone, route, match_id, query=None):
    with phone.ask(route, match_id, query, **({} if route.startswith("GET") else {"json": BODY})) as response:
        return response.status_code, response.data + str(response.headers).encode()


def closed_routes(site):
    return sorted(routes(site.app) - {"GET /static/<filename>", "GET /pair/<role>"})


@pytest.mark.parametrize(("link", "table"), PHONES)
def test_every_route_refuses_another_table_and_its_matches(club, link, table):
    phone = Phone(club, link, table)

    for route in closed_routes(club):
        attempts = [(table, {"table": 3}), (table, {"table": 3 - table}), (table, {"match": 4})]
        attempts += [(other, None) for other in (3 - table, 3, 4) if "<match_id>" in route]
        for match_id, query in attempts:
            status, said = answer(phone, route, match_id, query)
            assert status in (401, 403), (route, match_id, query)
            assert SECRET.encode() not in said


@pytest.mark.parametrize(("link", "table"), PHONES)
def test_no_route_of_its_own_table_shows_or_changes_another(club, link, table):
    phone, keys = Phone(club, link, table), club.pairing.table_keys(3).values()

    def others():
        return [
            (each.table.now.match, each.table.now.camera.source)
            for each in club.tables.all()
            if each.id != table
        ]

    before = others()
    for route in sorted(routes(club.app) - {"GET /api/cameras"}):  # That one would open the webcams.
        said = answer(phone, route, table)[1]
        assert not any(secret.encode() in said for secret in (SECRET, *keys)), route

    assert others() == before
    assert len(club.matches.listing()) == 5, "the same requests did start a match at its own table"


def test_a_stranger_is_told_no_tables_name(club):
    stranger = Phone(club, "table")
    stranger.client = club.app.test_client()

    assert not any(
        SECRET.encode() in answer(stranger, route, 4, {"table": 3})[1] for route in routes(club.app)
    )


def test_a_phone_has_the_matches_that_were_last_at_its_table(club):
    first, third = Phone(club, "table", 1), Phone(club, "table", 3)
    imported = club.matches.keep(Match(Settings(names=("From", "A file"))))

    def reach():
        return [
            [n for n in (3, 4, imported) if phone.reaches("GET /matches/<match_id>", n)]
            for phone in (first, third)
        ]

    assert reach() == [[imported], [3, 4]]
    assert "A file" not in third.ask("GET /matches").text
    assert third.ask("GET /matches").text.count('id="match-') == 2

    club.post("/api/matches/3/resume"), club.start()
    assert reach() == [[3, imported], [4]]


def test_a_video_whose_match_is_at_another_table_is_hidden(club):
    video = club.post("/api/videos", json={"files": [{"name": "a.mp4", "size": 9}]}).json["id"]
    first, second = Phone(club, "table", 1), Phone(club, "table", 2)
    assert [phone.reaches(f"GET /api/videos/{video}") for phone in (first, second)] == [True, False]
    assert 'href="/videos"' not in second.ask("GET /camera").text

    club.videos._job(video).folder.write(MatchesMade({"4": []}))

    assert first.ask("GET /api/videos").json["videos"] == []
    for route in (route for route in routes(club.app) if "<video>" in route):
        assert not first.reaches(route.replace("<video>", video)), route


def test_a_players_phone_that_scans_another_tables_camera_code_is_only_that_camera(club):
    phone = Phone(club, "table", 1)

    phone.scan(club, "camera", 2)

    assert (phone.ask("GET /api/table").json["match"]["id"], phone.reaches("GET /matches")) == (2, False)


def test_the_spectators_link_shows_any_tables_scoreboard(club):
    assert SECRET in Phone(club, "scoreboard", 3).ask("GET /api/scoreboard").text


def test_unpairing_ends_the_keys_of_every_table(club):
    phone = Phone(club, "camera", 2)

    club.post("/api/unpair")

    assert phone.ask("GET /api/table").status_code == 401
