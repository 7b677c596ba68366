"""Searching matches by player, and a player's record."""

import re
from datetime import UTC, date, datetime

from referee.store.store import Listing
from web.ports.analyst import Rating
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

    assert (record.matches, record.won, record.lost, record.money, record.pr) == (3, 1, 1, -4, 4.0)
    assert [(match.id, pr) for match, pr in record.rated] == [(2, 10.0), (1, 2.0)]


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
