from contextlib import closing
from pathlib import Path

import pytest

from referee import Match, Player, Roll, Settings, parse_play
from referee import events as ev
from referee.store.store import Store
from tableside.analysis import BackgroundAnalyst, kept_analysis

WRITTEN_BY_0_1 = Path(__file__).parents[1] / "written_by_0_1"
MATCH = Match(Settings(length=5)).add(
    ev.Rolled(Player.LIGHT, Roll(3, 1)),
    ev.Played(Player.LIGHT, parse_play("8/5 6/5")),
    ev.Rolled(Player.DARK, Roll(4, 2)),
    ev.Played(Player.DARK, parse_play("24/18")),
)
PR = [0.0, 88.02]  # As release 0.1 gave it.


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        store.create(MATCH)
        yield store


def test_answers_kept_by_release_0_1_give_its_analysis_with_no_engine(store):
    store.attach(1, "analysis", (WRITTEN_BY_0_1 / "analysis.json").read_bytes())

    assert kept_analysis(store, 1, MATCH).pr == PR


def test_ratings_kept_by_release_0_1_are_listed(store):
    store.attach(1, "ratings", (WRITTEN_BY_0_1 / "ratings.json").read_bytes())

    with closing(BackgroundAnalyst(store, lambda: None)) as analyst:
        assert [rating.pr for rating in analyst.ratings(store.listing())[1]] == PR


@pytest.mark.parametrize("damaged", [b"{", b"[]", b'{"method": 1, "answers": 3}', b'"\xff"'])
def test_damaged_answers_and_ratings_count_as_none(store, damaged):
    store.attach_all(1, {"analysis": damaged, "ratings": damaged})

    with closing(BackgroundAnalyst(store, lambda: None)) as analyst:
        assert (kept_analysis(store, 1, MATCH), analyst.ratings(store.listing())) == (None, {})
