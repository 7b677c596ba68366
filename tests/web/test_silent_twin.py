"""A silent match that is full of faults looks, to its players, just like one with none."""

import re
from datetime import UTC, datetime
from itertools import product

import pytest
from click.testing import CliRunner

from referee import Match, Player, Roll
from referee import events as ev
from referee.record.clock import wall
from referee.rules.notation import parse_play
from referee.rules.throws import Reason, Verdict
from referee.store import _rows
from tableside.cli import main
from tests.web.conftest import site_in

LIGHT, DARK = Player
# The same roll and play get the same ruling, so the last roll is 5-4 in one twin and 6-4 in the other.
LAST_ROLL = re.compile(r"\b[56](-|,\s*| )?4\b")
NOT_OF_THE_MATCH = re.compile(
    r'"version": ?"[^"]*"|<svg (xmlns=\S+ )?viewBox.*?</svg>|key=[\w-]+|<code>.*?</code>'
)


def twin(is_guilty, silent=True):
    cocked = (Verdict.INVALID, Reason.COCKED, Reason.COCKED.sentence)
    return Match(ev.Settings(length=5, silent=silent)).add(
        ev.Rolled(LIGHT, Roll(3, 1), t=1.0),
        ev.Played(LIGHT, parse_play("8/5 6/5"), t=2.0),
        ev.Thrown(DARK, (2, 2), *(cocked if is_guilty else (Verdict.VALID,)), t=3.0),
        ev.Warned(ev.WarningCode.GLARE, 1.5, t=0.5),
        ev.Rolled(DARK, Roll(5 if is_guilty else 6, 4), t=4.0),
        ev.Played(DARK, parse_play("24/18 13/9"), t=5.0),
        ev.Asked("Was that illegal?", (ev.Choice("Yes"),), about=5, t=6.0)
        if is_guilty
        else ev.Adjusted(t=6.0),
    )


def all_that_is_said(folder, match):
    with site_in(folder) as site:
        site.table.seat(site.matches.keep(match))
        keys = [entry["key"] for entry in site.entries] + ["result-1"]
        values = {"key": keys, "kind": ["mat", "csv", "json"]}
        urls, said = site.app.url_map.bind("localhost"), {}
        for rule in site.app.url_map.iter_rules():
            if "GET" not in rule.methods or rule.endpoint in ("static", "live.picture", "videos.sample"):
                continue
            options = [
                values.get(name) or sorted(getattr(rule._converters[name], "items", [1]))
                for name in rule.arguments
            ]
            for chosen, query in product(product(*options), ("", "?match=1&player=dark")):
                path = urls.build(rule.endpoint, dict(zip(rule.arguments, chosen, strict=True))) + query
                answer = site.get(path)
                said[path] = f"{answer.status_code} {answer.data.decode(errors='replace')}"
        said["import"] = site.post("/api/imports", data=site.get("/matches/1/export.mat").data).text
    for words in ("matches", "matches --json", "export", "export --format json", "export --format csv"):
        said[words] = CliRunner().invoke(main, [*words.split(), "--data", str(folder)]).output
    return {where: LAST_ROLL.sub("", NOT_OF_THE_MATCH.sub("", text)) for where, text in said.items()}


@pytest.fixture
def telling(tmp_path, monkeypatch):
    monkeypatch.setattr(_rows, "_now", lambda: datetime(2026, 1, 1, tzinfo=UTC).isoformat())
    monkeypatch.setattr(wall, "now_ms", lambda: 0)

    def differences(silent):
        guilty, innocent = (
            all_that_is_said(tmp_path / str(each), twin(each, silent)) for each in (True, False)
        )
        return {
            where: (text, innocent.get(where))
            for where, text in guilty.items()
            if text != innocent.get(where)
        }

    return differences


def test_no_page_export_or_command_tells_the_twins_apart(telling):
    assert telling(silent=True) == {}


def test_the_same_walk_tells_them_apart_when_they_are_not_silent(telling):
    assert {"/api/table", "/dice", "/matches", "matches", "export"} <= set(telling(silent=False))


def test_the_dice_page_has_nothing_of_a_silent_match_until_it_is_over(site):
    site.start(silent=True)
    site.play("31 8/5 6/5", "64")

    for page in (site.get("/dice").text, site.get("/dice?match=1").text):
        assert "silent" in page and "came up" not in page and "<h2>" not in page
    site.act("end")
    assert "came up" in site.get("/dice").text


def test_its_own_file_cannot_be_imported_under_any_names_until_it_is_over(site, tmp_path):
    site.start(names=["Ann", "Bob"], silent=True)
    site.play("31 8/5 6/4")
    early = site.get("/matches/1/export.mat").data
    site.play("64 24/18 13/9", "21 13/10", "65 24/13")
    renamed = site.get("/matches/1/export.mat").data.replace(b"Ann", b"Eve")
    site.start()

    for file in (early, renamed):
        assert site.post("/api/imports", data=file).json["code"] == "import.silent"
    done = CliRunner().invoke(main, ["import", "-", "--data", str(tmp_path)], input=early)
    assert (done.exit_code, "is silent" in done.stderr, "fault" in done.output) == (1, True, False)

    site.post("/api/matches/1/resume")
    site.act("end")
    assert site.post("/api/imports", data=early).status_code == 201


def lapses(site):
    return site.get("/api/director", query_string={"key": site.pairing.director_key}).json["match"]["lapses"]


def set_silent(site, silent):
    site.act("adjust", names=["", ""], mode="hands_free", silent=silent)


@pytest.mark.parametrize("ending", [{"action": "resign", "player": 0, "win": 1}, {"action": "end"}])
def test_ending_it_and_undoing_that_needs_the_silence_lifted_which_the_director_sees(site, ending):
    site.start(length=1, silent=True)
    site.play("31 8/5 6/4")
    site.act(**ending)
    assert lapses(site) == []

    assert site.attempt("undo").json["code"] == "silence.rulings_shown"

    set_silent(site, False), site.act("undo"), set_silent(site, True)
    assert ["had ended" in lapse for lapse in lapses(site)] == [True]


def test_the_director_sees_that_the_silence_was_lifted_for_a_moment(site):
    site.start(silent=True)
    site.play("31 8/5 6/4")

    set_silent(site, False), set_silent(site, True)

    assert re.fullmatch(r"Game 1, turn 1, at \d\d:\d\d: The silence was lifted.*", *lapses(site))


def test_the_director_sees_what_was_done_away_from_the_table(site):
    site.start(length=1, silent=True)
    site.play("31 8/5 6/4")
    site.start()
    for revision, action in ((2, "end"), (3, "undo")):
        site.post("/api/matches/1/actions", json={"revision": revision, "action": action})

    site.post("/api/matches/1/resume"), site.post("/api/matches/1/resume")

    reopened, away = lapses(site)
    assert "had ended" in reopened and "away from the table" in away
