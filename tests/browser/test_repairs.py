"""Putting a record right in Chromium, and taps that are tied to what the screen showed."""

import subprocess
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from playwright.sync_api import expect

from referee import (
    PRESETS,
    HouseRules,
    Match,
    Player,
    Roll,
    Settings,
    Win,
    export_match,
    format_play,
    parse_play,
)
from referee import events as ev
from tableside.app import running
from tests.scripted import ScriptedWatcher
from tools.sightings.random_match import random_match

LIGHT, DARK = Player


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        yield dashboard


def seat(dashboard, *events, **settings):
    dashboard.table.seat(dashboard.matches.keep(Match(Settings(length=5, **settings)).add(*events)))


def turn(player, dice, play):
    return ev.Rolled(player, Roll(*map(int, dice))), ev.Played(player, parse_play(play))


def press(place, *names):
    for name in names:
        place.get_by_role("button", name=name, exact=True).click()


def short_game(seed):
    *_, match = islice(random_match(Settings(), Random(seed), cube_rate=0), 16)
    return [turn for turn in match.game.turns if turn.play_id is not None]


def as_seen(turns):
    """The events that the camera writes for these turns."""
    return [
        event
        for t, turn in enumerate(turns, 1)
        for event in (
            ev.Rolled(turn.player, turn.roll, t=10.0 * t),
            ev.Played(turn.player, turn.play, t=10.0 * t + 5),
        )
    ]


def test_transcribed_match_is_repaired_and_opens_in_gnubg(dashboard, launch, gnubg, tmp_path):
    first, second = short_game(1), short_game(2)
    results = (ev.Resigned(DARK, Win.GAMMON), ev.Resigned(LIGHT))
    truth = Match(Settings(length=5)).add(*as_seen(first), results[0], *as_seen(second), results[1])
    seen = as_seen(first)
    seen[12] = replace(seen[12], roll=Roll(6, 6))
    seen[4:8] = [ev.Gap(first[3].player, first[3].after, t=45.0)]
    seat(dashboard, *seen, ev.Ended(None, t=90.0), *as_seen(second))
    page = launch()(f"{dashboard.url}matches/1")
    sheet, corrections = page.locator("#sheet"), page.locator("#turn-corrections")

    sheet.locator(".entry.gap").click()
    page.get_by_text("Correct this").click()
    expect(corrections).to_contain_text("2 turns lead to this position")
    press(corrections, *(f"{missed.roll}: {format_play(missed.play)}" for missed in first[2:4]))
    expect(sheet.locator(".entry.gap")).to_have_count(0)
    sheet.locator(".entry", has_text="illegal").click()
    expect(page.locator("#turn-title")).to_contain_text("6-6")
    corrections.locator(".plays button").first.click()  # The likeliest: the same board, by another roll.
    expect(sheet.locator(".tag")).to_have_count(0)
    for line, result in (("result unknown", "Light wins 2"), ("not finished", "Dark wins 1")):
        sheet.get_by_text(line).click()
        press(corrections, result)
        expect(sheet).to_contain_text(result)
    expect(sheet.locator(".origin.edited")).to_have_count(5)
    page.reload()
    expect(page.locator("#last-edit")).to_contain_text("the result of game 2")
    press(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name="Match file").click()
    download.value.save_as(tmp_path / "match.mat")

    (tmp_path / "commands").write_text('import mat "match.mat"\nshow score\n')
    opened = subprocess.run(
        [gnubg, "-t", "-q", "-r", "-c", "commands"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "Light 2, Dark 1" in opened.stdout
    assert "warning" not in (opened.stdout + opened.stderr).lower()
    repaired = dashboard.table.now.match
    assert [(t.roll, t.after) for t in repaired.games[0].turns] == [(t.roll, t.after) for t in first]
    assert len((tmp_path / "match.mat").read_bytes()) == len(export_match(truth))


def test_edits_ask_first_and_taps_stay_with_what_was_drawn(dashboard, launch):
    seat(
        dashboard, *turn(LIGHT, "31", "8/5 6/5"), *turn(DARK, "64", "24/18 13/9"), *turn(LIGHT, "52", "13/6")
    )
    page = launch()(dashboard.url)
    plays, dialog, asked = page.locator("#sheet .what"), page.locator("#turn"), page.locator("#reach")

    plays.get_by_text("24/18 13/9").click()
    press(dialog, "This never happened")
    expect(asked).to_contain_text("Light's 5-2 will no longer fit")
    press(asked, "Cancel")
    assert len(dashboard.table.now.match.events) == 6
    press(page, "This never happened", "Go ahead")
    expect(page.locator("#undoing")).to_contain_text("striking Dark's 6-4 from game 1")
    plays.get_by_text("13/6").click()
    press(dialog, "Add a turn before this")
    expect(page.locator("#turn-title")).to_contain_text("A turn before")
    press(dialog, "Die 6", "Die 4")
    expect(dialog).to_contain_text("Legal plays of 6-4")
    for point in (24, 14):
        dialog.locator(f'[data-point="{point}"]').click()
    press(dialog, "Enter")
    expect(plays).to_have_text(["13/6", "24/14", "8/5 6/5"])

    # Another screen starts a match while a turn is open here.
    plays.get_by_text("8/5 6/5").click()
    expect(dialog).to_be_visible()
    seat(dashboard, *turn(LIGHT, "65", "24/13"), names=("First", "Second"))
    expect(dialog).to_be_hidden()

    page.goto(f"{dashboard.url}ruling")
    page.get_by_label("XGID").fill("XGID=-BBBDbB----a-------b-beba-:1:1:1:00:5:3:0:7:10")
    press(page, "Load")
    expect(page.locator("#answers")).to_contain_text("The cube is dead")
    press(page, "Play on from this position at the table")
    expect(asked).to_contain_text("the match of First and Second")
    assert len(dashboard.table.now.match.events) == 2


def test_review_undoes_its_edit_and_takes_one_answer_for_a_double_tap(dashboard, launch):
    (rolled, played), (early, reply), (again, _) = (
        turn(LIGHT, "31", "8/5 6/5"),
        turn(DARK, "64", "24/18 13/9"),
        turn(LIGHT, "52", ""),
    )
    seat(dashboard, rolled, early, played, again, reply, rules=HouseRules(premature_rolls="opponent_chooses"))
    page = launch()(f"{dashboard.url}matches/1")
    questions = page.locator(".question")
    expect(questions).to_have_count(2)
    box = page.get_by_role("button", name="It stands").first.bounding_box()

    # The second tap comes in the instant that the next question takes the place of the first.
    page.evaluate(
        """([x, y]) => new MutationObserver((_, watching) => {
          watching.disconnect();
          document.elementFromPoint(x, y).click();
        }).observe(document.querySelector("#questions"), { childList: true })""",
        [box["x"] + 9, box["y"] + 9],
    )
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    expect(questions).to_have_count(1)
    expect(page.get_by_role("button", name="It stands")).to_be_enabled()
    assert len(dashboard.table.now.match.questions) == 1

    table = dashboard.table
    table.matches.change(
        1, len(table.now.match.events), lambda match: match.add(ev.Played(LIGHT, parse_play("13/6")))
    )
    undo = page.locator("#last-edit button")
    undo.click()
    expect(page.locator("#sheet")).to_contain_text("13/6")
    undo.click()
    expect(questions).to_have_count(2)
    expect(page.locator("#sheet")).to_contain_text("13/6")

    press(page, "Settings")
    page.get_by_label("Points (0 for money)").fill("7")
    press(page, "Save")
    expect(page.locator("#score")).to_contain_text("Match to 7")


def test_forms_and_keys_mean_what_they_show(dashboard, launch):
    page = launch()(f"{dashboard.url}setup")
    banner, length = page.locator("#banner"), page.get_by_label("Points (0 for money)")
    length.fill("3")
    page.get_by_label("House rules").select_option("money")
    expect(length).to_have_value("0")
    page.get_by_label("House rules").select_option("tavla")
    expect(length).to_have_value("3")
    expect(page.get_by_label("The Crawford game has been played")).to_be_disabled()
    press(page, "Play", "Die 2", "Die 5")
    assert dashboard.table.now.match.settings.rules == PRESETS["tavla"]
    expect(banner).to_contain_text("Dark starts, and throws both dice")
    page.keyboard.type("31")
    expect(banner).to_contain_text("Dark to play 3-1")
    page.keyboard.type("8/5 6/4\n")
    expect(banner).to_contain_text("Illegal play by Dark")
    page.keyboard.type("8/5 6/5\n")
    expect(banner).to_contain_text("8/5 6/5 is a legal play of 3-1.")

    page.goto(f"{dashboard.url}ruling?match=1&entry=play-1")
    expect(page.locator("#answers")).to_contain_text("played without the cube")
    page.get_by_label("XGID").fill("XGID=-b---BD-B---eE---c-e----B-:1:1:1:00:0:0:0:7:10")
    press(page, "Load")
    expect(page.locator("#answers")).to_contain_text("it may be turned to 4")
    expect(page.get_by_label("Play", exact=True)).to_have_value("")

    dashboard.table.seat(
        dashboard.matches.keep(Match().add(*turn(LIGHT, "31", "8/5 6/5"), ev.Resigned(DARK)))
    )
    page.goto(dashboard.url)
    press(page.locator("#entry"), "End the session")
    expect(banner).to_contain_text("The session is over: Light is 1 up")
