"""The stored matches: files imported twice, marks of doubt, and damage."""

import json
import re
from collections import deque
from random import Random

import pytest
from click.testing import CliRunner

from referee import events as ev
from referee import export_match
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.notation import parse_play
from referee.rules.position import Position, Roll
from referee.rules.throws import Verdict
from referee.store.store import Store, StoreError
from tableside.app import running
from tableside.cli import main
from tests.released import IMPORTED_FILE, put_released_store, run_sql
from tests.scripted import ScriptedWatcher
from tests.web.conftest import site_in
from tools.sightings.random_match import random_match

FILE = IMPORTED_FILE.read_bytes()


def run(folder, *words):
    return CliRunner().invoke(main, [*map(str, words), "--data", str(folder)], catch_exceptions=False)


def imported(site, data):
    answer = site.post("/api/imports", data=data).json
    return answer["id"], answer["new"]


@pytest.mark.parametrize(
    "again",
    [
        FILE,
        FILE.decode().replace("\n", "\r\n").encode("utf-16"),
        b"; A comment\n" + FILE.replace(b"61: 13/7 8/7", b"16: 8/7 13/7"),
    ],
    ids=["the same", "saved by Notepad", "spelt otherwise"],
)
def test_file_imported_twice_is_one_match(site, again):
    assert (imported(site, FILE), imported(site, again)) == ((1, True), (1, False))
    assert len(site.matches.listing()) == 1


@pytest.mark.parametrize(
    "change", [(b"Perrin", b"Pierre"), (b"13/11 6/5", b"13/10"), (b"11 point", b"13 point")]
)
def test_file_that_differs_is_another_match(site, change):
    assert (imported(site, FILE), imported(site, FILE.replace(*change))) == ((1, True), (2, True))


def test_bare_results_of_two_evenings_are_two_matches(site):
    result = b'; [EventDate "2024.02.0%d"]\n 1 point match\n Game 1\n Ann : 0      Bob : 0\n Wins 1 point\n'

    assert [imported(site, result % day)[0] for day in (1, 8, 1)] == [1, 2, 1]


def test_second_import_keeps_corrections_but_follows_a_deletion(site):
    imported(site, FILE)
    revision = len(site.matches.match(1).events)
    site.matches.change(1, revision, lambda match: match.add(ev.Adjusted(names=("Ann", "Bob"))))

    assert (imported(site, FILE), site.matches.listing()[0].names) == ((1, False), ("Ann", "Bob"))
    site.client.delete("/api/matches/1")
    assert imported(site, FILE) == (2, True)


def test_import_takes_an_encoding_and_says_when_it_had_to_assume_one(site):
    cyrillic = FILE.decode().replace("Perrin", "Пётр").encode("cp1251")

    assert site.post("/api/imports?encoding=nonsense", data=cyrillic).status_code == 422
    assert site.post("/api/imports?ask_first", data=cyrillic).json["code"] == "import.which_encoding"
    assert site.post("/api/imports?encoding=windows-1251", data=cyrillic).json["notes"] == []
    assert [listed.names[1] for listed in site.matches.listing()] == ["Пётр"]
    assert "Western European" in site.post("/api/imports", data=cyrillic).json["notes"][0]


def test_import_command_says_that_the_match_is_there_already(tmp_path):
    first, second = run(tmp_path, "import", IMPORTED_FILE, IMPORTED_FILE, "--json").stdout.splitlines()

    assert [(line["id"], line["new"]) for line in map(json.loads, (first, second))] == [(1, True), (1, False)]
    assert "is already match 1." in run(tmp_path, "import", IMPORTED_FILE).stdout


def test_dice_count_once_when_a_match_is_here_with_its_own_export(site):
    (match,) = deque(random_match(ev.Settings(length=1), Random(1), cube_rate=0), maxlen=1)
    site.matches.keep(match)
    charts = site.get("/dice").text.partition('class="columns"')[2]

    imported(site, export_match(match))

    page = site.get("/dice").text
    assert "1 match repeats the rolls of another" in page
    assert "came up" in charts and page.endswith(charts)
    assert site.get("/dice?match=1").text.endswith(charts)


def test_dice_of_many_players_show_the_one_whom_the_finding_names(site):
    for number in range(30):
        dice = [(6, 6)] * 30 if number == 7 else [(a, b) for a in range(1, 7) for b in range(1, 7)]
        throws = [ev.Thrown(Player.LIGHT, roll, Verdict.VALID) for roll in dice]
        site.matches.keep(rolls_only(f"Player {number}", throws))

    page = site.get("/dice").text
    assert "These rolls are unusual. Player 7 threw" in page and "<h2>Player 7</h2>" in page
    assert (page.count("<h2>"), "All 30 players were tested" in page) == (24, True)


def rolls_only(name, events):
    return Match(ev.Settings(names=(name, "Dark"), mode=ev.Mode.ROLLS_ONLY), events)


def test_gaps_and_worked_out_rolls_are_marked(site, tmp_path):
    site.start()
    assert "gap" not in site.get("/matches").text
    missed = [ev.Gap(player, Position.start()) for player in Player]
    site.matches.change(
        1, 0, lambda match: match.add(*missed, ev.Rolled(Player.LIGHT, Roll(3, 1), inferred=True))
    )

    page = site.get("/matches").text
    assert ">1 gap<" in page and ">3 turns in doubt<" in page
    assert "1 gap, 3 turns in doubt" in run(tmp_path, "matches").stdout


def test_the_list_and_the_export_say_how_far_a_record_can_be_trusted(site, tmp_path):
    def said():
        (facts,) = map(json.loads, run(tmp_path, "matches", "--json").stdout.splitlines())
        tags = re.findall(r'class="tag[^"]*">(.*?)<', site.get("/matches").text)
        assert ", ".join(["money session", *tags]) + ")" in run(tmp_path, "matches").stdout
        keys = [facts[key] for key in ("checked", "partly_read", "warnings", "doubts")]
        return tags, keys, run(tmp_path, "export").stderr

    def change(how):
        site.matches.change(1, len(site.matches.match(1).events), how)

    turn = (ev.Rolled(Player.LIGHT, Roll(3, 1), t=1.0), ev.Played(Player.LIGHT, parse_play("8/5 6/5"), t=2.0))
    site.matches.keep(Match().add(*turn))
    assert said() == ([], [False, False, [], 0], "")

    unread = ev.WarningCode.NOT_READ
    change(
        lambda match: match.add(ev.Warned(ev.WarningCode.GLARE, 3.0, t=0.0), ev.Warned(unread, 9.0, t=5.0))
    )
    tags, keys, warning = said()
    assert (tags, keys) == (
        ["partly read", "1 warning", "1 turn in doubt"],
        [False, True, ["glare", "not_read"], 1],
    )
    assert "match 1: 1 turn of 1 is in doubt" in warning

    change(lambda match: match.add(ev.Warned(unread, 5.0, replaces=3, t=5.0)))
    change(lambda match: match.confirm(match.games[0].turns[0]).check((0, 0), {}))
    assert said() == (["checked"], [True, False, ["glare"], 0], "")


def test_the_dice_page_says_how_many_guessed_rolls_it_leaves_out(site):
    site.start()
    site.play("31 8/5 6/5")
    site.matches.change(
        1, 2, lambda match: match.add(ev.Rolled(Player.DARK, Roll(6, 6), inferred=True, t=1.0))
    )

    for page in (site.get("/dice").text, site.get("/dice?match=1").text):
        assert "1 roll was not seen" in page and "came up" not in page


DAMAGE = [
    "UPDATE events SET body = substr(body, 2) WHERE match = 2 AND id = 5",
    "UPDATE events SET body = CAST(x'ff00fe' AS TEXT) WHERE match = 2 AND id = 5",
    "DELETE FROM events WHERE match = 2 AND id = 5",
    "UPDATE matches SET settings = '', summary = '', created = 'x' WHERE id = 2",
    "UPDATE events SET body = '5' WHERE match = 2 AND id = 5",
    """UPDATE events SET body = '{"type":"Rolled","player":0,"roll":"91"}' WHERE match = 2 AND id = 5""",
]


@pytest.fixture
def folder(tmp_path):
    put_released_store(tmp_path)
    Store(tmp_path).close()
    (tmp_path / "table.json").write_text('{"match": 2}')
    return tmp_path


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_match_takes_no_other_with_it(folder, damage, caplog):
    run_sql(folder / "tableside.db", damage)

    assert run(folder, "matches").stdout.count("\n") == 4
    assert "match 2 is damaged" in run(folder, "export", 2).stderr
    with site_in(folder) as site:
        assert site.match is None and "match 2 is damaged" in caplog.text
        assert [listed.id for listed in site.matches.listing() if listed.damaged] == [2]
        assert 'data-delete="2"' in site.get("/matches").text
        assert "1 damaged match is left out" in site.get("/dice").text
        assert [site.get(f"/api/matches/{number}").status_code for number in (1, 2, 3, 9)] == [
            200,
            503,
            200,
            404,
        ]
        assert site.client.delete("/api/matches/2").status_code == 200
        assert [listed.id for listed in site.matches.listing()] == [4, 3, 1]


def test_listing_finds_damage_in_a_match_that_nobody_has_opened(folder):
    run_sql(folder / "tableside.db", DAMAGE[0])

    assert "Ludmila, Perrin (damaged" in run(folder, "matches").stdout


def test_file_can_be_imported_in_place_of_its_damaged_match(site, tmp_path):
    imported(site, FILE)
    run_sql(tmp_path / "tableside.db", DAMAGE[0].replace("match = 2", "match = 1"))

    assert imported(site, FILE) == (2, True)


@pytest.mark.parametrize(
    "summary",
    [
        "substr(summary, 2)",
        "'[]'",
        "json_set(summary, '$.counts[0][1]', -1)",
        "json_set(summary, '$.edition', 0)",
    ],
)
def test_damaged_or_outdated_summary_is_made_again(folder, summary):
    database, query = folder / "tableside.db", "SELECT summary FROM matches"
    before = (run(folder, "matches", "--json").stdout, run_sql(database, query))
    run_sql(database, f"UPDATE matches SET summary = {summary} WHERE id = 2")

    assert (run(folder, "matches", "--json").stdout, run_sql(database, query)) == before


@pytest.mark.parametrize(
    "text",
    [
        '{"match": "1"}',
        '{"match": true}',
        '{"source": 5}',
        '{"corners": [1]}',
        '{"corners": [1, 2, 3, 4]}',
        "[]",
    ],
)
def test_table_json_of_the_wrong_shape_is_named(folder, text):
    (folder / "table.json").write_text(text)

    with pytest.raises(StoreError, match=r"table\.json: delete it"), running(folder, ScriptedWatcher(), 0):
        pass
    assert run(folder, "matches").exit_code == 0


def test_store_that_was_cut_to_nothing_is_warned_of(folder, caplog):
    assert run(folder, "matches").stderr == ""
    (folder / "tableside.db").write_bytes(b"")

    assert "Warning: match 2 was at the table" in run(folder, "matches").stderr
    with running(folder, ScriptedWatcher(), 0):
        assert "Warning: match 2 was at the table" in caplog.text
    assert run(folder, "matches").stderr == ""


def test_export_command_gives_no_ruling_on_a_silent_match_until_it_is_over(site, tmp_path):
    site.start(length=1, silent=True)
    site.play("31 8/5 6/4")
    assert "Illegal" not in run(tmp_path, "export").stdout

    site.act("resign", player=1, win=1)

    assert "Illegal play" in run(tmp_path, "export").stdout
