"""Offering known names, and merging two spellings of a player."""

import re

import pytest

from tests.web.conftest import site_in
from tests.web.routes.test_event import results
from tests.web.routes.test_rounds import preview
from tests.web.test_roles import Phone


def win(site, winner, loser):
    site.start(names=[winner, loser], length=1)
    site.play("31 8/5 6/5", "65 24/13", "42 8/4 6/4")
    site.act("resign", player=1, win=1)


def merge(site, spelling, name):
    return site.post("/api/players/merge", json={"spelling": spelling, "name": name})


def listed(site):
    return [each.names[0] for each in reversed(site.matches.listing())]


@pytest.fixture
def club(site):
    win(site, "Bob", "Ann"), win(site, "Robert", "Cem"), win(site, "Rob", "Dua")
    return site


def test_merged_spellings_are_one_player_in_lists_records_dice_results_and_pairings(club):
    merge(club, "bob", "Robert")

    assert "2 matches: 2 won, 0 lost" in club.get("/matches?player=Bob").text
    assert re.search(r"<h2>Robert</h2><span[^>]*>2 rolls", club.get("/dice").text)
    assert results(club, "winner") == [("Robert",), ("Robert",), ("Rob",)]
    assert "Bob" not in club.get("/api/players").json["names"]
    assert "on line 1" in preview(club, "Bob v Ann\nRobert v Cem")["problems"][0]["problem"]


def test_a_merge_changes_no_match_and_can_be_undone(club):
    def everything():
        return club.get("/matches").text, club.get("/dice").text, results(club, "winner")

    before, file = everything(), club.get("/matches/1/export.mat").data
    merge(club, "Bob", "Robert")
    assert club.get("/matches/1/export.mat").data == file

    club.post("/api/players/unmerge", json={"spelling": "Bob"})
    assert everything() == before


def test_undoing_one_merge_of_a_chain_keeps_the_other(club):
    merge(club, "Bob", "Rob"), merge(club, "Rob", "Robert")
    assert listed(club) == ["Robert"] * 3

    club.post("/api/players/unmerge", json={"spelling": "Rob"})
    assert listed(club) == ["Rob", "Robert", "Rob"]


@pytest.mark.parametrize(
    ("spelling", "name", "code"),
    [("Robert", "Bob", "already_one"), ("Ann", "Robert", "opponents"), ("Rob", "Nobody", "unknown")],
)
def test_a_merge_that_cannot_be_right_is_refused(club, spelling, name, code):
    merge(club, "Bob", "Robert")

    assert merge(club, spelling, name).json["code"] == f"players.{code}"


def test_a_merge_is_there_after_a_restart(tmp_path):
    with site_in(tmp_path) as site:
        win(site, "Bob", "Ann"), win(site, "Robert", "Cem"), merge(site, "Bob", "Robert")
    with site_in(tmp_path) as site:
        assert listed(site) == ["Robert"] * 2


@pytest.mark.parametrize("name", ["players.json", "event.json"])
def test_a_damaged_file_is_named_and_left_alone(tmp_path, name):
    (tmp_path / name).write_text("{")

    with site_in(tmp_path) as site:
        assert f"{name}: restore it or delete it" in site.get("/event").text
    assert (tmp_path / name).read_text() == "{"


def test_a_phone_is_offered_only_its_own_tables_names(site):
    site.start(names=["Ann", "Bob"]), site.add_table().start(names=["Cem", ""])

    assert site.get("/api/players").json["names"] == ["Ann", "Bob", "Cem"]
    assert Phone(site, "table", 2).ask("GET /api/players").json["names"] == ["Cem"]
    assert not Phone(site, "camera", 2).reaches("GET /api/players")
