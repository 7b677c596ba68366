"""Rating matches, with the real engine."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from referee import PRESETS, Match, Player, Position, Roll, Settings, export_match, parse_play, read_match
from referee import events as ev
from referee.store.store import Store
from tableside.analysis import AnalysisError, BackgroundAnalyst, analyse, engine
from tableside.cli import main
from tableside.live.saved_state import SavedState
from tests.scripted import eventually
from tools.bench.analysis import compare

bgsage = pytest.importorskip("bgsage", reason="needs the analysis extra")

REPORTS = Path(__file__).with_name("reports")
LIGHT, DARK = Player


def played(*steps, rules="traditional", **settings):
    """A step is an event, or a turn like "L 31 8/5 6/5"."""
    match = Match(Settings(**{"length": 5, "rules": PRESETS[rules], **settings}))
    for step in steps:
        if isinstance(step, str):
            side, dice, play = step.split(maxsplit=2)
            player = LIGHT if side == "L" else DARK
            match = match.add(ev.Rolled(player, Roll(*map(int, dice))), ev.Played(player, parse_play(play)))
        else:
            match = match.add(step)
    return match


BLUNDERING = ("L 31 24/20", "D 31 8/5 6/5", ev.Doubled(LIGHT), ev.Passed(DARK))


def run(*arguments):
    return CliRunner().invoke(main, ["analyse", *map(str, arguments)], catch_exceptions=False)


def test_the_command_gives_pr_and_the_blunders_by_cost(tmp_path):
    text = export_match(played(*BLUNDERING, names=("Иван", "Пётр"))).decode("utf-8-sig")
    (path := tmp_path / "match.mat").write_bytes(text.encode("windows-1251"))

    result = run(path, tmp_path / "missing.mat", "--json", "--encoding", "windows-1251")

    found, missing = map(json.loads, result.stdout.splitlines())
    places = [(each["game"], each["turn"], each["player"], each["best"]) for each in found["blunders"]]
    assert places == [(1, 4, 1, "take"), (1, 3, 0, "no double"), (1, 1, 0, "8/5 6/5")]
    assert (found["names"], found["warnings"], found["checked"]) == (["Иван", "Пётр"], [], False)
    losses = [each["loss"] for each in found["blunders"]]
    assert losses[2] == pytest.approx(0.23, abs=0.04)
    assert found["pr"] == pytest.approx([500 * sum(losses[1:]) / 2, 500 * losses[0] / 2], abs=0.1)
    assert found["checkers"][1] == {"pr": 0, "decisions": 1, "loss": 0, "partial": False}
    assert (min(found["luck"]) > 0, found["chances"][0]["win_match"]) == (True, 0.5)
    assert (result.exit_code, "error" in missing) == (1, True)


def reported(name):
    return analyse(read_match((REPORTS / name).read_bytes()))


def test_a_blunder_counts_when_the_ten_best_plays_are_equal():
    found = reported("stays-home.mat")

    assert ([(each.player, each.loss) for each in found.blunders], found.pr) == ([(0, 1)], [500, None])


def test_errors_in_a_one_point_match_count_half_as_much_again():
    found = reported("one-point.mat")

    assert found.pr == pytest.approx([47.7, 93.6], abs=0.2)
    assert "analysis.one_point" in [note.code for note in found.notes]


def test_a_costly_resignation_is_told_and_stays_out_of_pr():
    found = reported("early-resignation.mat")

    [note] = found.notes
    assert (note.code, note.values["player"], found.pr) == ("analysis.resigned_too_much", "Ansa", [0, 0])
    assert note.values["loss"] == pytest.approx(3.39, abs=0.1)


def test_accepting_a_single_game_for_a_sure_backgammon_is_told():
    text = (REPORTS / "stays-home.mat").read_text().replace("21: 1/0", "").replace("3 points", "1 point")

    [note] = analyse(read_match(text.encode())).notes

    assert (note.code, note.values["player"], note.values["loss"]) == (
        "analysis.accepted_too_little",
        "Bertil",
        pytest.approx(2),
    )


def test_the_engine_is_given_only_ascii_paths(tmp_path, monkeypatch):
    """On Windows it can open no others."""
    folder = tmp_path / "Søren"
    shutil.copytree(Path(bgsage.__file__).parent, folder / "bgsage")
    (worker := tmp_path / "worker.py").write_text(
        f"""
import runpy, sys
sys.path.insert(0, {str(folder)!a})
import bgsage
real = bgsage.BgBotAnalyzer
def narrow(weights, bearoff_db, **options):
    assert not bgsage.__file__.isascii() and "".join([*weights.paths, bearoff_db]).isascii()
    open(bearoff_db).close()
    return real(weights, bearoff_db=bearoff_db, **options)
bgsage.BgBotAnalyzer = narrow
runpy.run_path({str(engine._WORKER)!a}, run_name="__main__")
"""
    )
    monkeypatch.setattr(engine, "_WORKER", worker)

    assert reported("stays-home.mat").pr == [500, None]


def test_each_loss_agrees_with_gnu_backgammon(gnubg):
    turns = ("D 64 8/2 6/2", "L 52 24/22 13/8", "D 33 24/21(2) 13/10(2)", "L 61 13/7 8/7")
    match = played(*turns, ev.Doubled(DARK), ev.Took(LIGHT), "D 43 13/9 13/10", score=(1, 2))

    losses = compare(match, gnubg).losses

    assert sum(theirs > 0.08 for _, theirs in losses.values()) >= 2
    assert {place: pair for place, pair in losses.items() if abs(pair[0] - pair[1]) > 0.06} == {}


def test_gaps_illegal_plays_and_a_missing_cube_are_left_out_and_said():
    gap = ev.Gap(LIGHT, Position.start())
    match = played("L 31 24/20", "D 65 24/18", gap, "D 42 8/4 6/4", rules="tavla")

    found = analyse(match)

    assert [rating.decisions for rating in found.checkers] == [1, 1]
    assert ([rating.pr for rating in found.cube], found.blunders[0].best) == (
        [None] * 2,
        "8/5 6/5",
    )
    assert all(words in " ".join(map(str, found.notes)) for words in ("1 gap", "1 illegal play", "no cube"))


def test_it_is_kept_and_after_an_edit_only_what_changed_is_asked_again(tmp_path, monkeypatch):
    asked, answers = [], engine.answers
    monkeypatch.setattr(
        engine, "answers", lambda some, *rest: asked.append(len(some)) or answers(some, *rest)
    )

    def rated(analyst):
        analyst.start(1)
        return eventually(lambda: analyst.status(1).analysis).overall

    with Store(tmp_path) as store:
        store.create(match := played("L 31 8/5 6/5", "D 42 24/18"))
        with closing(BackgroundAnalyst(store, lambda _: False)) as analyst:
            first = rated(analyst)
        with closing(BackgroundAnalyst(store, lambda _: False)) as analyst:
            assert (analyst.status(1).state, analyst.ratings(store.listing())) == ("done", {1: first})
            store.save(1, match.correct(match.games[0].turns[1], play=parse_play("8/4 6/4")))
            assert (analyst.status(1).state, analyst.ratings(store.listing())) == ("outdated", {})
            second = rated(analyst)
            assert analyst.ratings(store.listing()) == {1: second}

    assert (first[1].pr > 50, second[1].pr, asked) == (True, 0, [2, 1])


@pytest.mark.parametrize(
    ("settings", "at_table", "words"),
    [({}, 1, "during play"), ({"length": 0}, 1, "during play"), ({"silent": True}, None, "silent match")],
)
def test_a_match_that_is_being_played_or_is_silent_gets_none(tmp_path, settings, at_table, words):
    with (
        Store(tmp_path / "data") as store,
        closing(BackgroundAnalyst(store, lambda each: each == at_table)) as analyst,
    ):
        store.create(played(*BLUNDERING, **settings))
        SavedState(tmp_path / "data").update(match=at_table)
        status = analyst.start(1)

    result = run(1)

    assert (status.state, status.analysis, words in str(status.message)) == ("playing", None, True)
    assert (result.exit_code, words in result.stderr) == (1, True)


def test_with_no_engine_it_says_how_to_get_one(monkeypatch):
    def missing(name):
        raise engine.PackageNotFoundError(name)

    monkeypatch.setattr(engine, "version", missing)

    with pytest.raises(AnalysisError, match=r'pip install "\.\[analysis\]"'):
        analyse(played(*BLUNDERING))


def test_an_engine_that_crashes_gives_one_line(tmp_path, monkeypatch):
    (worker := tmp_path / "worker.py").write_text("import os; os._exit(132)")
    monkeypatch.setattr(engine, "_WORKER", worker)

    with pytest.raises(AnalysisError, match=r"the engine stopped: exit status 132.*AVX2"):
        analyse(played(*BLUNDERING))
