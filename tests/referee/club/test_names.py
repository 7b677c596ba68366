"""Known names, and near misses."""

import pytest

from referee.club.names import KnownNames
from referee.store.listing import Listing

PAIRS = [("John Smith", "Çağla Işık"), ("john smith", "Dark"), ("Annabel Lee", "Joan Baez")]
KNOWN = KnownNames(Listing(names=names) for names in PAIRS)


def test_each_player_is_known_once_by_their_latest_spelling():
    assert KNOWN.latest(10) == ["Annabel Lee", "Çağla Işık", "Joan Baez", "John Smith"]


@pytest.mark.parametrize("name", ["ÇAĞLA IŞIK", "cagla isik"])
def test_case_and_accents_make_no_other_player(name):
    assert name in KNOWN


@pytest.mark.parametrize("name", ["Jon Smith", "Smith, John", "J. Smith", "Smith", "John Smyth"])
def test_a_near_miss_is_offered_its_player(name):
    assert KNOWN.near(name) == ["John Smith"]


@pytest.mark.parametrize("name", ["Peter Jones", "J", "?"])
def test_another_name_is_offered_nobody(name):
    assert KNOWN.near(name) == []
