"""Pictures, a turn's page, the director's view and a misreading's report, by their routes."""

import json
from base64 import b64decode
from dataclasses import replace
from datetime import datetime, timedelta
from io import BytesIO
from random import Random
from zipfile import ZipFile

import cv2
import numpy as np
import pytest

from referee import Match, Position
from referee import events as ev
from referee.follow import Follower
from referee.formats.sightings import read_sightings
from referee.sighting import Lie
from tableside.pictures import frame_buffer as reel
from tests.following import DARK, LIGHT, move, turn
from tests.scripted import CORNERS, board, throw
from tests.seated import seat_players
from vision.draw.marks import Ink
from vision.sources import Frame
from web.routes import proof

NETWORK = "https://192.0.2.1:8766"


def open_the_game(site, **settings):
    site.start(**settings)
    players = seat_players(site.table)
    players.wait()
    players.throw_opening(3, 1)
    move(players, LIGHT, "8/5 6/5")
    players.lift()
    return players


def play_illegally(site, **settings):
    """Gives the turn's key."""
    players = open_the_game(site, **settings)
    turn(players, DARK, "42", "8/4 6/3")
    players.wait(2)
    return site.table.now.match.called_play.name


def inks(shot):
    image = cv2.imdecode(np.frombuffer(b64decode(shot["jpeg"]), np.uint8), 1).astype(int)
    return {ink for ink in Ink if (np.abs(image - ink.value).max(2) < 60).sum() > 30}


def pictures(site, key, part="pictures"):
    return site.get(f"/api/matches/1/entries/{key}/{part}").json["pictures"]


def test_marks_follow_the_record_through_a_correction(site):
    key = play_illegally(site)
    called = site.get("/api/matches/1/call/pictures").json["pictures"]
    assert [(shot["caption"], inks(shot)) for shot in called] == [
        ("Before", set(Ink)),
        ("After the illegal play", set(Ink)),
    ]

    site.act("correct", entry=key, dice=[4, 3])

    assert [inks(shot) for shot in pictures(site, key)] == [{Ink.PLAIN}] * 2


def test_a_wrong_set_up_and_a_throw_in_the_wrong_half_are_marked(site):
    site.start()
    players = seat_players(site.table)
    players.put(Position.of({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 7: 3, 6: 5}))
    players.wait(5)
    assert [*map(inks, site.get("/api/matches/1/call/pictures").json["pictures"])] == [{Ink.FAULT}]

    players.rearrange(Position.start())
    players.throw_opening(3, 1)
    move(players, LIGHT, "8/5 6/5")
    players.lift()
    players.throw(DARK, 6, 2, Lie.OFF_BOARD, then_s=3)

    assert [*map(inks, site.get("/api/matches/1/call/pictures").json["pictures"])] == [{Ink.FAULT}]


def test_a_turns_picture_never_shows_the_throw_before_it(site):
    site.start()
    players = seat_players(site.table)
    players.throw_opening(5, 5)
    players.lift(0)
    players.restless = True  # So the tie has the only clear view of the board.
    players.throw_opening(3, 1)
    move(players, LIGHT, "8/5 6/5")
    players.restless = False
    players.lift()
    played = site.table.now.match.game.turns[0]

    before, _ = pictures(site, played.name)

    assert abs(before["t"] - played.t) < 1.5


def test_a_turn_plays_back_from_the_throw_to_the_lifting(site):
    key = play_illegally(site)
    played = site.table.now.match.called_play

    times = [shot["t"] for shot in pictures(site, key, "film")]

    assert times == sorted(times)
    assert times[0] < played.t < played.play_t <= times[-1]
    assert max(np.diff(times)) < 1.5


def test_saved_page_holds_the_pictures_the_rule_and_each_edit_and_names_stay_text(site):
    key = play_illegally(site, names=["<b>Ann", "Bob"])
    site.act("correct", entry=key, play="8/4 6/4")
    site.act("undo")

    page = site.get(f"/matches/1/entries/{key}/ruling.html")

    assert page.headers["Content-Disposition"].startswith("attachment")
    for words in ("6/3 moves 3 pips", "House rule", "Seen: Bob", "by hand.", "undone", "&lt;b&gt;Ann"):
        assert words in page.text
    assert page.text.count('src="data:image/jpeg') == page.text.count("src=") > 4
    assert "href" not in page.text


def test_only_the_director_sees_the_calls_of_a_silent_match(site):
    key = play_illegally(site, silent=True)
    paths = ["/director", "/api/director", f"/api/director/1/entries/{key}/pictures"]
    paths += [f"/api/director/1/entries/{key}/film", f"/director/1/entries/{key}/ruling.html"]

    def ask(path, key):
        return site.get(path, query_string={"key": key}, base_url=NETWORK)

    (call,) = ask(paths[1], site.pairing.director_key).json["match"]["calls"]
    assert "6/3 moves 3 pips" in call["sentences"][0]
    assert Ink.FAULT in inks(ask(paths[2], site.pairing.director_key).json["pictures"][1])
    assert "Illegal" in ask(paths[4], site.pairing.director_key).text

    assert [inks(shot) for shot in pictures(site, key)] == [{Ink.PLAIN}] * 2
    assert [shot["caption"] for shot in pictures(site, key)] == ["Before", "After"]
    assert site.get("/api/matches/1/call/pictures").json["pictures"] == []
    assert site.pairing.director_key not in site.get("/setup").text
    for path in paths:
        others = ("", site.pairing.player_key, site.pairing.spectator_key)
        assert {site.get(path).status_code, *(ask(path, other).status_code for other in others)} == {401}


def test_pictures_stay_behind_the_players_key(site):
    key = play_illegally(site)
    paths = [f"/api/matches/1/entries/{key}/{part}" for part in ("pictures", "film")]
    paths += ["/api/matches/1/call/pictures", f"/matches/1/entries/{key}/ruling.html"]
    paths += ["/matches/1/report.zip", f"/matches/1/photos/{min(site.matches.photographed(1))}.jpg"]

    for path in paths:
        assert site.get(path).status_code == 200
        for other in ("", site.pairing.spectator_key, site.pairing.director_key):
            assert site.get(path, query_string={"key": other}, base_url=NETWORK).status_code == 401


def test_old_pictures_are_cleared_and_the_record_stays(site, monkeypatch):
    key = play_illegally(site)
    record = site.get("/matches/1/export.json").text
    open_the_game(site)
    assert site.client.delete("/api/pictures", json={"days": 30}).json == {"bytes": 0}
    size = site.get("/api/matches/1/pictures").json["bytes"]

    class Later(datetime):
        @classmethod
        def now(cls):
            return datetime.now() + timedelta(31)

    monkeypatch.setattr(proof, "datetime", Later)

    assert site.client.delete("/api/pictures", json={"days": 30}).json["bytes"] == size > 0
    assert (pictures(site, key), pictures(site, key, "film")) == ([], [])
    assert site.get("/matches/1/export.json").text == record
    assert site.get("/api/matches/2/pictures").json["bytes"] > 0  # It is at the table.
    site.client.delete("/api/matches/2/pictures", json={})
    assert site.get("/api/matches/2/pictures").json["bytes"] == 0


@pytest.mark.parametrize("query", ["", "&photos=on"])
def test_report_replays_to_the_same_record_and_has_photos_only_if_asked(site, query):
    play_illegally(site)

    with ZipFile(BytesIO(site.get(f"/matches/1/report.zip?note=Turn 2, würfel{query}").data)) as report:
        files = {name: report.read(name) for name in report.namelist()}

    follower, replayed = Follower(), Match(ev.Settings(length=5))
    for sighting in read_sightings(BytesIO(files["match.sightings"])):
        replayed = follower.see(sighting, replayed)
    assert [t.after for t in replayed.game.turns] == [t.after for t in site.table.now.match.game.turns]
    assert len(json.loads(files["match.json"])["games"][0]["turns"]) == 2
    assert "Turn 2, würfel" in files["note.txt"].decode()
    assert any(content.startswith(b"\xff\xd8") for content in files.values()) == bool(query)


def test_the_busiest_picture_keeps_within_the_allowance(site, monkeypatch):
    monkeypatch.setattr(reel, "_SAVED_UP", saved_up := 100_000)
    site.start(mode="rolls_only")
    noise, random, seconds = np.random.default_rng(0).integers(0, 256, (360, 640, 3), np.uint8), Random(0), 90
    corners = tuple((4 * x, 4 * y) for x, y in CORNERS)

    for tick in range(2 * seconds):
        if tick % 3 == 0:
            shown = board() if tick % 2 else throw(random.randint(1, 6), random.randint(1, 6))
        site.watcher.sighting = replace(shown, corners=corners, size_px=(640, 360), hand=tick % 6 == 3)
        site.table.see(Frame(tick / 2, noise))

    assert len(site.table.now.match.throws) > 10
    assert site.get("/api/matches/1/pictures").json["bytes"] - 3 * saved_up < seconds * 150e6 / 3600
