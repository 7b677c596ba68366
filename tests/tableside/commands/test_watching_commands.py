import csv
import json
from dataclasses import replace
from zipfile import ZipFile

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from referee.events import Answered
from referee.rules.position import Position
from referee.sighting import Advice, Lie, Seat, Sighting
from referee.store.store import Store
from tableside.cli import main
from tableside.commands import rolls, transcribe
from tests.scripted import ScriptedWatcher, board, die, throw

AFTER_31 = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 2, 13: 5, 8: 3, 6: 5})
AFTER_65 = Position.of({24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 1, 13: 6, 8: 3, 6: 5})
OPENING = (die(3, Seat.NEAR, 0.5), die(1, Seat.FAR, 0.5))
REPLY = (die(6, Seat.FAR, 0.4), die(5, Seat.FAR, 0.6))
TWO_TURNS = [
    board(),
    board(*OPENING),
    board(*OPENING, position=AFTER_31),
    board(position=AFTER_31),
    board(*REPLY, position=AFTER_31),
    board(*REPLY, position=AFTER_65),
    board(position=AFTER_65),
]
SCENE_S = 3


def video(path, scenes):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (160, 90))
    noise = np.random.default_rng(0).integers(0, 255, (90, 160, 3), np.uint8)
    for _ in range(scenes * SCENE_S * 10):
        writer.write(noise)
    writer.release()
    return str(path)


class Timetable(ScriptedWatcher):
    def __init__(self, scenes):
        super().__init__()
        self.scenes = scenes

    def look(self, image, t):
        return replace(self.scenes[min(int(t / SCENE_S), len(self.scenes) - 1)], t=t)


@pytest.fixture
def script(monkeypatch):
    """The commands' watcher reports these scenes in turn, whatever the video shows."""
    scenes = []
    for command in (rolls, transcribe):
        monkeypatch.setattr(command, "Watcher", lambda corners: Timetable(scenes))
    return scenes


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_rolls_prints_each_throw_once_with_its_verdict(script, tmp_path):
    script += [board(), throw(5, 6), throw(5, 6), board(), throw(2, 2, Seat.FAR, lie=Lie.COCKED)]

    first, second = lines(run("rolls", video(tmp_path / "a.avi", 5), "--json"))

    assert (first["values"], first["verdict"], first["reason"]) == ([6, 5], "valid", None)
    assert (second["verdict"], second["reason"], second["player"]) == ("invalid", "cocked", "dark")
    assert 3 <= first["t"] < 4


def test_rolls_as_csv_cannot_be_taken_for_dates(script, tmp_path):
    script += [board(), throw(5, 6)]

    (row,) = csv.DictReader(run("rolls", video(tmp_path / "a.avi", 2), "--csv").stdout.splitlines())

    assert (row["values"], row["verdict"], row["reason"], row["player"]) == ("6 5", "valid", "", "light")


def test_several_files_are_one_match_in_the_store_and_the_file(script, tmp_path):
    script += TWO_TURNS
    parts = video(tmp_path / "a.avi", 3), video(tmp_path / "b.avi", 4)

    (record,) = lines(
        run("transcribe", *parts, "-o", tmp_path / "match.mat", "--json", "--light", "Player 1")
    )

    turns = record["games"][0]["turns"]
    assert [(turn["player"], turn["play"]) for turn in turns] == [("light", "8/5 6/5"), ("dark", "24/13")]
    assert 12 <= turns[1]["t"] < 13
    assert "Player 1" in (tmp_path / "match.mat").read_text()
    with Store(tmp_path / "data") as store:
        assert store.photo(record["match"], store.load(record["match"]).games[0].turns[0].id)


def test_unreadable_file_is_reported_and_the_others_still_run(script, tmp_path):
    script += TWO_TURNS

    result = run("transcribe", tmp_path / "missing.mp4", video(tmp_path / "a.avi", 7), "--json")

    error, record = lines(result)
    assert (result.exit_code, error["file"]) == (1, str(tmp_path / "missing.mp4"))
    assert len(record["games"][0]["turns"]) == 2


def test_truncated_video_gives_one_line_and_keeps_what_came_before(script, tmp_path):
    script += TWO_TURNS
    path = tmp_path / "a.avi"
    video(path, 7)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])

    result = run("transcribe", path)

    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "cut short" in result.stderr
    assert "1 game, 1 turn," in result.stdout


@pytest.mark.parametrize("command", ["rolls", "transcribe"])
@pytest.mark.parametrize("content", [b"", b"not a video"])
def test_unreadable_video_gives_one_line(command, content, tmp_path):
    path = tmp_path / "a.mp4"
    path.write_bytes(content)

    plain, as_json = run(command, path), run(command, path, "--json")

    assert (plain.exit_code, plain.stdout, plain.stderr.count("\n")) == (1, "", 1)
    assert [line["file"] for line in lines(as_json)] == [str(path)]


def test_mistyped_stream_address_does_not_show_its_password():
    for flags in ([], ["--json"]):
        result = run("rolls", "rtps://viewer:opensesame@127.0.0.1/video", *flags)

        assert result.exit_code == 1
        assert "opensesame" not in result.output


def test_footage_with_no_game_says_why_and_stores_nothing(script, tmp_path):
    script.append(Sighting(0, advice=(Advice.TOO_DARK,)))

    result = run("transcribe", video(tmp_path / "a.avi", 1))

    assert result.stderr == "Error: no game was seen. The picture is too dark: add light over the board.\n"
    with Store(tmp_path / "data") as store:
        assert store.listing() == []


@pytest.mark.parametrize("output", ["a.avi", "nowhere/match.mat"])
def test_output_that_cannot_be_a_match_file_is_refused_at_once(output, tmp_path):
    path = video(tmp_path / "a.avi", 1)
    before = (tmp_path / "a.avi").read_bytes()

    result = run("transcribe", path, "-o", tmp_path / output)

    assert "cannot write" in result.stderr
    assert (tmp_path / "a.avi").read_bytes() == before


def test_saved_sightings_give_the_same_match_as_the_video_also_from_a_report(script, tmp_path):
    script += TWO_TURNS
    saved, report = tmp_path / "a.sightings", tmp_path / "report.zip"
    saved.write_bytes(b"from an earlier run")

    (filmed,) = lines(run("transcribe", video(tmp_path / "a.avi", 7), "--sightings", saved, "--json"))
    with ZipFile(report, "w") as file:
        file.write(saved, "match.sightings")

    assert len(filmed["games"][0]["turns"]) == 2
    for path in (saved, report):
        assert lines(run("transcribe", path, "--json"))[0]["games"] == filmed["games"]


@pytest.mark.parametrize(
    ("name", "cause"), [("a.sightings", "not a file of sightings"), ("a.zip", "not a report")]
)
def test_a_file_with_no_sightings_in_it_gives_one_line(name, cause, tmp_path):
    (tmp_path / name).write_bytes(b"something else")

    result = run("transcribe", tmp_path / name)

    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


def test_sightings_are_never_written_over_the_video(tmp_path):
    path = video(tmp_path / "a.avi", 1)

    assert "end its name in .sightings" in run("transcribe", path, "--sightings", path).stderr


@pytest.mark.parametrize("typed", ["3-1", " 3 \u2013 1", "3:1"])
def test_a_match_may_be_joined_at_a_score(script, tmp_path, typed):
    script += TWO_TURNS

    (record,) = lines(
        run("transcribe", video(tmp_path / "a.avi", 7), "--length=7", "--score", typed, "--json")
    )

    assert record["score"] == {"light": 3, "dark": 1}


@pytest.mark.parametrize(("typed", "cause"), [("three", "such as 3-1"), ("7-0", "cannot start from 7-0")])
def test_a_score_that_cannot_be_is_refused(typed, cause):
    assert cause in run("transcribe", "a.mp4", "--length=7", "--score", typed).stderr


def test_footage_that_ends_in_mid_game_asks_for_the_result(script, tmp_path):
    script += TWO_TURNS

    (record,) = lines(run("transcribe", video(tmp_path / "a.avi", 7), "--json"))

    with Store(tmp_path / "data") as store:
        match = store.load(record["match"])
    (question,) = match.questions
    assert (record["questions"], record["unfinished"]["text"]) == ([], question.event.text)
    assert match.enter(Answered(question.id, record["unfinished"]["choices"].index("Dark won 2"))).score == (
        0,
        2,
    )
