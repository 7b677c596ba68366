"""Searching matches by player, and a player's record."""

import re
from datetime import UTC, date, datetime
from html import unescape

from referee.store.store import Listing
from web.ports.analyst import Rating
from web.views import players
from web.views.players import record_of


def listed(number, names, day, **facts):
    now = datetime.now(UTC)
    return Listing(number, now, now, date(2026, 1, day), names, **{"length": 5, "games": 1, **facts})


def test_a_record_has_the_players_own_side_of_each_match_and_weighs_pr_by_decisions():
    matches = [
        listed(1, ("Søren", "Çağla"), 9, winner=1),
        listed(2, ("cagla", "Ann"), 2, winner=1),
        listed(3, ("Ann", "Çağla"), 5, length=0, score=(6, 2)),
        listed(4, ("Ann", "Søren"), 5, winner=0),
    ]
    sharp, loose = Rating(pr=2.0, decisions=300, loss=1.2), Rating(pr=10.0, decisions=100, loss=2.0)

    record = record_of("Çağla", matches, {1: [loose, sharp], 2: [loose, sharp], 4: [sharp, sharp]})

    assert (record.matches, record.won, record.lost, record.money, record.overall.pr) == (3, 1, 1, -4, 4.0)
    assert [(match.id, rating.pr) for match, rating in record.charted] == [(2, 10.0), (1, 2.0)]


def test_a_search_overlooks_case_and_accents_and_keeps_names_as_text(site):
    for names in (["Çağla", "Ann"], ["Anna", "<b>Bo</b>"], ["Dara", "çağla"]):
        site.start(names=names)

    def found(search):
        page = site.get("/matches", query_string={"player": search}).text
        assert "<b>Bo" not in page
        return re.findall(r'id="match-(\d)"', page), "0 won, 0 lost" in page

    assert found(" CAGLA ") == (["3", "1"], True)
    assert found("ann") == (["1"], True)
    assert found("an") == (["2", "1"], False)
    assert found("<b>Bo") == (["2"], True)
    assert (found("zed"), found("")) == (([], False), (["3", "2", "1"], False))


def test_an_imported_export_is_not_a_second_win(site):
    site.start(names=["Ann", "Bob"], length=1)
    site.play("31 8/5 6/5")
    site.act("resign", player=1, win=1)

    assert site.post("/api/imports", data=site.get("/matches/1/export.mat").data).json["new"]

    assert "1 match: 1 won" in site.get("/matches?player=ann").text


def test_two_short_matches_that_happen_to_be_alike_are_two_wins(site):
    for _ in range(2):
        site.start(names=["Ann", "Bob"], length=1)
        site.play("31 8/5 6/5")
        site.act("resign", player=1, win=1)

    assert "2 matches: 2 won" in site.get("/matches?player=ann").text


def test_pages_hold_every_match_once_and_keep_the_search(site, monkeypatch):
    monkeypatch.setattr(players, "PAGE_SIZE", 2)
    for name in ("Ann & Co", "Bob", "Ann & Co", "Ann & Co"):
        site.start(names=[name, "Dara"])

    def pages(path, pattern):
        page = site.get(path).text
        older = re.search(r'rel="next" href="(.*?)"', page)
        return [re.findall(pattern, page), *(pages(unescape(older[1]), pattern) if older else [])]

    assert pages("/matches", r'id="match-(\d)"') == [["4", "3"], ["2", "1"]]
    assert pages("/matches?player=ann+%26+co", r'id="match-(\d)"') == [["4", "3"], ["1"]]
    assert pages("/dice?player=ann", r'option value="(\d)"') == [["4", "3"], ["1"]]
    assert "3 matches: 0 won" in site.get("/matches?player=ann&page=2").text
    for query in ("page=99", "again=1"):
        assert pages(f"/matches?{query}", r'id="match-(\d)"') == [["2", "1"]]


def test_the_dice_page_tells_an_evenings_matches_apart_and_knows_one_player_by_two_spellings(site):
    for name in ("José", "jose", "jose"):
        site.start(names=[name, "Bob"])
        site.play("13 8/5 6/5", "64")

    page = site.get("/dice").text

    assert len(set(re.findall(r'<option value="\d" *>(.*?)</option>', page))) == 3
    assert re.findall(r"<h2>(.*?)</h2>.*?(\d+) roll", page) == [("jose", "3")]
