import hmac
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from web.roles import ROLES_BY_ROUTE, route_name
from web.serving.pairing import Pairing

NETWORK = "https://192.168.1.20:8766"  # Only the name that the test client's requests claim to be for.


def routes(app):
    return {
        route_name(method, rule.rule)
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }


class Phone:
    """A device that has opened one of Set-up's links."""

    def __init__(self, site, link, table=None):
        self.client, self.query = site.app.test_client(), {}
        self.scan(site, link, table)

    def scan(self, site, link, table=None):
        address = urlsplit(site.pairing.links("192.168.1.20", table)[link])
        self.query = {} if address.path.startswith("/pair/") else parse_qs(address.query)
        self.client.get(f"{address.path}?{address.query}", base_url=NETWORK)

    def ask(self, route, match_id=1, query=None, **request):
        method, rule = route.split()
        values = {"match_id": match_id, "key": "play-0", "kind": "mat", "role": "table"}
        path = re.sub(r"<(\w+)>", lambda found: str(values.get(found[1], 1)), rule)
        query = self.query | (query or {})
        return self.client.open(path, method=method, base_url=NETWORK, query_string=query, **request)

    def reaches(self, route, match_id=1):
        with self.ask(route, match_id) as response:
            return response.status_code not in (401, 403)


def test_the_table_lists_every_route_and_no_other(site):
    assert set(ROLES_BY_ROUTE) == routes(site.app)


def test_a_new_route_is_for_the_computer_alone(site):
    site.app.add_url_rule("/new", view_func=lambda: "")

    assert site.get("/new").status_code == 200
    assert not any(Phone(site, link).reaches("GET /new") for link in site.pairing.links(""))


@pytest.mark.parametrize("link", ["camera", "table", "scoreboard", "director"])
def test_no_phone_destroys_anything_or_decides_who_gets_in(site, link):
    site.start()
    harmless = {"DELETE /api/put-back", "DELETE /api/matches/<match_id>/analysis"}
    deletions = {route for route in routes(site.app) if route.startswith("DELETE")} - harmless
    switches = {f"POST /api/{name}" for name in ("unpair", "phones", "quit", "scoreboard/readers")}

    assert [route for route in deletions | switches if Phone(site, link).reaches(route)] == []


@pytest.mark.parametrize("link", ["camera", "table", "scoreboard", "director"])
def test_no_page_gives_a_phone_the_key_of_another_role(site, link):
    site.start()
    phone, links = Phone(site, link), site.pairing.links("")
    others = [address.partition("key=")[2] for name, address in links.items() if name != link]

    for route in routes(site.app) - {"GET /api/picture"}:  # That one waits for a frame.
        if route.startswith("GET"):
            with phone.ask(route) as response:
                said = response.data + str(response.headers).encode()
            assert not any(key.encode() in said for key in others), route
            assert b"QR code</title>" not in said
    assert site.get("/setup").text.count("QR code</title>") == 5


def test_the_directors_link_opens_the_directors_routes_the_event_and_the_actions_alone(site):
    site.start()
    director, own = Phone(site, "director"), "/director|/static|/actions|/event|/players"

    reached = {route for route in routes(site.app) if director.reaches(route)}

    assert reached == {route for route in routes(site.app) if re.search(own, route)}


def test_the_camera_has_the_match_at_the_table_and_no_other(site):
    site.start(), site.start()
    camera = Phone(site, "camera")
    tap = {"revision": 0, "action": "opening", "dice": [3, 1]}

    assert camera.ask("POST /api/matches/<match_id>/actions", 2, json=tap).status_code == 200
    assert all(map(camera.reaches, ("GET /", "POST /api/photo", "POST /api/videos", "POST /api/frames")))
    assert [route for route in routes(site.app) if "<match_id>" in route and camera.reaches(route)] == []
    assert not any(map(camera.reaches, ("GET /matches", "GET /dice", "POST /api/imports")))
    assert camera.ask("GET /ruling", query={"match": 1}).status_code == 403


def test_the_menu_offers_only_the_pages_of_the_role(site):
    def menu(link):
        return re.findall(r'href="(.*?)"', Phone(site, link).ask("GET /camera").text.split("nav")[1])

    assert set(menu("table")) - set(menu("camera")) == {"/matches", "/dice"}


@pytest.mark.parametrize("link", ["camera", "table"])
@pytest.mark.parametrize(("source", "status"), [("phone", 200), ("", 200), ("0", 403)])
def test_a_phone_cannot_turn_on_the_computers_camera(site, link, source, status):
    assert Phone(site, link).ask("POST /api/camera", json={"source": source}).status_code == status


def test_the_cameras_key_gains_nothing_at_the_players_address(site):
    camera = Phone(site, "camera")

    camera.client.get("/pair/table", query_string={"key": site.pairing.camera_key}, base_url=NETWORK)

    assert not camera.reaches("GET /matches")


def test_a_players_phone_stays_one_when_it_becomes_the_camera(site):
    phone = Phone(site, "table")

    phone.scan(site, "camera")

    assert phone.reaches("GET /matches")


def test_the_keys_of_the_release_hold_until_unpairing_and_then_none_is_derived(tmp_path):
    def derived(key):
        return hmac.digest(key.encode(), b"spectator", "sha256")[:12].hex()

    (tmp_path / "pairing-key").write_text("players")
    (tmp_path / "director-key").write_text("director")

    old = Pairing(tmp_path)
    assert (old.player_key, old.spectator_key, old.director_key) == (
        "players",
        derived("players"),
        "director",
    )

    old.renew()
    new = Pairing(tmp_path)
    assert new.links("") == old.links("")
    assert new.spectator_key != derived(new.player_key)
