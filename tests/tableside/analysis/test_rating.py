import json
import threading
from contextlib import closing
from pathlib import Path

import pytest

from referee import Match, Player, Roll, Settings, parse_play, read_match
from referee import events as ev
from referee.store.store import Store
from tableside.analysis import BackgroundAnalyst, engine, kept_analysis
from tableside.analysis.questions import EngineAnswer
from tests.scripted import eventually
from web.ports.analyst import Rating

WRITTEN_BY_0_1 = Path(__file__).parents[1] / "written_by_0_1"
MATCH = Match(Settings(length=5)).add(
    ev.Rolled(Player.LIGHT, Roll(3, 1)),
    ev.Played(Player.LIGHT, parse_play("8/5 6/5")),
    ev.Rolled(Player.DARK, Roll(4, 2)),
    ev.Played(Player.DARK, parse_play("24/18")),
)
PR = [0.0, 88.02]  # As release 0.1 gave it.


def written_by_0_1(prefix=""):
    return {name: (WRITTEN_BY_0_1 / f"{prefix}{name}.json").read_bytes() for name in ("analysis", "ratings")}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        store.create(MATCH)
        yield store


def test_answers_kept_by_release_0_1_give_its_analysis_with_no_engine(store):
    store.attach(1, "analysis", (WRITTEN_BY_0_1 / "analysis.json").read_bytes())

    assert kept_analysis(store, 1, MATCH).pr == PR


def test_ratings_kept_by_release_0_1_are_listed(store):
    store.attach_all(1, written_by_0_1())

    with closing(BackgroundAnalyst(store, lambda _: False)) as analyst:
        assert [rating.pr for rating in analyst.ratings(store.listing())[1]] == PR


def test_a_blunder_that_release_0_1_dropped_is_in_its_kept_analysis_and_ratings(store):
    match = read_match((Path(__file__).with_name("reports") / "stays-home.mat").read_bytes())
    kept = written_by_0_1("stays-home.")
    revision = json.loads(kept["ratings"])[0]
    store.attach_all(match_id := store.create(match), kept)

    with closing(BackgroundAnalyst(store, lambda _: False)) as analyst:
        listed = analyst.ratings(store.listing())[match_id]
        assert (len(analyst.status(match_id).analysis.blunders), listed[0].pr) == (1, 500)
    assert len(match.events) == revision


def test_several_matches_are_rated_in_turn(store, monkeypatch):
    started, go_on = threading.Event(), threading.Event()

    def answers(questions, *_):
        started.set()
        go_on.wait(10)
        return [(question, EngineAnswer(0.5)) for question in questions]

    monkeypatch.setattr(engine, "version", lambda name: "1")
    monkeypatch.setattr(engine, "answers", answers)
    with closing(BackgroundAnalyst(store, lambda _: False)) as analyst:
        analyst.start(1)
        started.wait(10)
        waiting = analyst.start(store.create(MATCH))
        go_on.set()

        assert (waiting.state, waiting.message.code) == ("running", "analysis.queued")
        eventually(lambda: [analyst.status(match_id).state for match_id in (1, 2)] == ["done", "done"])


def test_with_no_engine_starting_an_analysis_only_says_so(store, monkeypatch):
    def missing(name):
        raise engine.PackageNotFoundError(name)

    monkeypatch.setattr(engine, "version", missing)

    with closing(BackgroundAnalyst(store, lambda _: False)) as analyst:
        assert analyst.start(1).state == "unavailable"


@pytest.mark.parametrize(
    ("loss", "text"), [(0.0185, "9.3"), (0.0003, "0.2"), (0.018496, "9.3"), (0.0184, "9.2")]
)
def test_a_pr_is_rounded_alike_alone_and_over_all_matches(loss, text):
    rating = Rating.of(loss, 1)

    assert (rating.text, Rating.combined([rating]).text) == (text, text)


def test_a_partial_pr_is_starred_and_left_out_over_all_matches():
    whole, partial = Rating.of(1, 100), Rating.of(1, 5, partial=True)

    assert (partial.text, Rating.combined([whole, partial])) == ("100.0*", whole)


@pytest.mark.parametrize("damaged", [b"{", b"[]", b'{"method": 1, "answers": 3}', b'"\xff"'])
def test_damaged_answers_and_ratings_count_as_none(store, damaged):
    store.attach_all(1, {"analysis": damaged, "ratings": damaged})

    with closing(BackgroundAnalyst(store, lambda _: False)) as analyst:
        assert (kept_analysis(store, 1, MATCH), analyst.ratings(store.listing())) == (None, {})
