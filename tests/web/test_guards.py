import re
from urllib.parse import urlsplit

import pytest

from web.serving.pairing import Pairing

# The test client opens no socket: these are only the names that its requests claim to be for.
NETWORK = "https://192.168.1.20:8766"
ANOTHER_SITE = "https://another-site.example"


def routes(app):
    """Every route that there is, so that a new one cannot be left unguarded."""
    values = {"match_id": 1, "event_id": 0, "key": "play-0", "kind": "mat"}
    for rule in app.url_map.iter_rules():
        if rule.endpoint not in ("static", "phones.pair"):
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                yield (
                    method,
                    re.sub(r"<(?:[^>]*:)?(\w+)>", lambda found: str(values.get(found[1], 1)), rule.rule),
                )


def statuses(site, client, **request):
    return {
        route: client.open(route[1], method=route[0], **request).status_code for route in routes(site.app)
    }


def pair(site, client, role="table"):
    link = urlsplit(site.pairing.links("192.168.1.20")[role])
    return client.get(f"{link.path}?{link.query}", base_url=NETWORK)


def test_unpaired_device_gets_nothing(site):
    site.start()

    assert set(statuses(site, site.client, base_url=NETWORK).values()) == {401}


def test_spectators_key_opens_the_scoreboards_alone(site):
    site.start()

    answers = statuses(site, site.client, base_url=NETWORK, query_string={"key": site.pairing.spectator_key})

    assert {path for (_, path), status in answers.items() if status != 401} == {
        "/scoreboard",
        "/api/scoreboard",
        "/hall",
        "/api/hall",
    }
    assert answers["GET", "/api/scoreboard"] == 200


@pytest.mark.parametrize("key", ["", "wrong", "é", "spectator"])
def test_only_the_players_key_pairs(site, key):
    key = site.pairing.spectator_key if key == "spectator" else key

    response = site.get("/pair/table", query_string={"key": key}, base_url=NETWORK)

    assert (response.status_code, response.headers.get("Set-Cookie")) == (401, None)


def test_qr_code_pairs_a_phone_and_leaves_no_key_in_the_address(site):
    response = pair(site, site.client, "camera")

    assert response.location == "/camera"
    assert all(mark in response.headers["Set-Cookie"] for mark in ("Secure", "HttpOnly", "SameSite=Lax"))
    assert site.post("/api/camera", json={"source": "phone"}, base_url=NETWORK).status_code == 200


def test_unpairing_ends_phones_and_spectator_links(site):
    pair(site, site.client)
    spectator = {"key": site.pairing.spectator_key}

    site.post("/api/unpair", json={})

    assert site.get("/api/table", base_url=NETWORK).status_code == 401
    assert site.get("/api/scoreboard", query_string=spectator, base_url=NETWORK).status_code == 401


def test_key_and_certificate_are_made_once(tmp_path):
    first = Pairing(tmp_path)
    made = (first.player_key, first.fingerprint)

    second = Pairing(tmp_path)

    assert (second.player_key, second.fingerprint) == made


def test_plain_http_from_another_computer_is_refused(site):
    answers = statuses(site, site.client, environ_base={"REMOTE_ADDR": "192.168.1.30"})

    assert set(answers.values()) == {401}


def test_without_lan_nobody_can_pair(site):
    site.host.pairing, client = None, site.client

    assert pair(site, client).status_code == 404
    assert client.get("/api/table", base_url=NETWORK).status_code == 401


@pytest.mark.parametrize(
    "host", ["another-site.example", "localhost.another-site.example:8765", "192.168.1.20"]
)
def test_foreign_host_name_is_refused(site, host):
    assert set(statuses(site, site.client, headers={"Host": host}).values()) == {400}


@pytest.mark.parametrize("host", ["localhost:8765", "127.0.0.1:8765", "[::1]:8765"])
def test_own_host_names_are_served(site, host):
    assert site.get("/api/table", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": ANOTHER_SITE},
        {"Origin": "null"},
        {"Origin": "http://localhost:9999"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
    ],
)
def test_other_sites_pages_can_do_nothing(site, headers):
    site.start()

    assert set(statuses(site, site.client, headers=headers).values()) == {403}


def test_paired_phone_is_safe_from_other_sites_too(site):
    pair(site, site.client)

    answers = statuses(site, site.client, base_url=NETWORK, headers={"Origin": ANOTHER_SITE})

    assert set(answers.values()) == {403}


def test_link_from_another_site_opens_a_page_that_cannot_be_framed(site):
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}

    response = site.get("/setup", headers=followed)

    assert response.status_code == 200
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]
    assert site.post("/api/unpair", headers=followed).status_code == 403


@pytest.mark.parametrize(
    ("path", "size"), [("/api/matches", 16_001), ("/api/frames", 4_000_001), ("/api/imports", 20_000_001)]
)
def test_body_over_its_limit_is_refused_with_the_limit(site, path, size):
    response = site.post(path, data=b" " * size, content_type="application/json")

    assert (response.status_code, response.json["error"]) == (
        413,
        f"That is over the limit of {size - 1:,} bytes.",
    )


def test_names_stay_text_in_every_page(site):
    site.start(names=["<script>x</script>", "'\"><b id=x>"])
    site.play("31 8/5 6/5", "65")

    for path in ("/", "/setup", "/matches", "/matches/1", "/ruling", "/dice"):
        page = site.get(path)
        assert page.status_code == 200
        assert "<script>x" not in page.text
        assert "<b id=x" not in page.text
