"""`transcribe` on footage that holds several matches, or that is not read in one go."""

import pytest

from referee.store.store import Store
from tableside.commands import transcribe
from tableside.videos.read import reading
from tableside.videos.record import splitting
from tests.tableside.commands.test_watching_commands import lines, run
from tests.tableside.videos.footage import GAME, PLAYS, GreyWatcher, film


@pytest.fixture(autouse=True)
def grey(monkeypatch):
    monkeypatch.setattr(transcribe, "Watcher", GreyWatcher)


def plays(record):
    return [[turn["play"] for turn in game["turns"]] for game in record["games"]]


def test_each_match_has_a_line_and_a_file_and_no_other_file_is_written_over(tmp_path, monkeypatch):
    monkeypatch.setattr(splitting, "LONG_BREAK_S", 5)
    video, other = film(tmp_path / "a.avi", GAME * 2), tmp_path / "club-2.mat"
    other.write_text("last week's")

    records = lines(run("transcribe", video, "-o", tmp_path / "club.mat", "--json"))

    assert [(r["match"], plays(r), r["warnings"], r["checked"]) for r in records] == [
        (n, [PLAYS], [], False) for n in (1, 2)
    ]
    assert [record["output"] for record in records] == [
        str(tmp_path / name) for name in ("club.mat", "club-3.mat")
    ]
    assert (other.read_text(), "8/4 6/4" in (tmp_path / "club-3.mat").read_text()) == ("last week's", True)
    assert [*map(plays, lines(run("transcribe", video, "--one-match", "--json")))] == [[PLAYS, PLAYS]]


def test_an_interrupted_command_stores_nothing_and_the_same_one_goes_on(tmp_path, monkeypatch):
    video, look, seen = film(tmp_path / "a.avi", GAME), GreyWatcher.look, []

    def stopping(watcher, image, t):
        seen.append(t)
        if len(seen) == 125:
            raise KeyboardInterrupt
        return look(watcher, image, t)

    monkeypatch.setattr(reading, "_CHECKPOINT_EVERY_S", 0)
    monkeypatch.setattr(GreyWatcher, "look", stopping)
    assert "same command again" in run("transcribe", video).stderr
    with Store(tmp_path / "data") as store:
        assert store.listing() == []

    (record,) = lines(run("transcribe", video, "--json"))

    assert (plays(record), seen[125]) == ([PLAYS], 20)
    assert not [path for path in (tmp_path / "data" / "readings").iterdir() if path.is_dir()]


def test_a_file_that_cannot_be_read_is_a_warning_in_the_match(tmp_path):
    (tmp_path / "2.avi").write_text("minutes")
    parts = film(tmp_path / "1.avi", GAME[:5]), tmp_path / "2.avi", film(tmp_path / "3.avi", GAME[5:])

    result = run("transcribe", *parts)

    assert f"Warning, from 0:15: {parts[1]} is cut short or damaged." in result.stdout
    with Store(tmp_path / "data") as store:
        assert [(each.code, each.t) for each in store.load(1).warnings] == [("damaged", 15)]


def test_files_given_out_of_order_are_pointed_out_and_can_be_sorted(tmp_path):
    parts = film(tmp_path / "final (2).avi", GAME[5:]), film(tmp_path / "final.avi", GAME[:5])

    assert "give --sort" in run("transcribe", *parts).stderr
    assert [*map(plays, lines(run("transcribe", *parts, "--sort", "--json")))] == [[PLAYS]]


def test_a_time_lapse_is_said_and_the_user_has_the_last_word(tmp_path):
    video = film(tmp_path / "a.avi", GAME[:5])

    assert "--no-time-lapse" in run("transcribe", video, "--time-lapse").stdout
    assert "time-lapse" not in run("transcribe", video, "--no-time-lapse").stdout
