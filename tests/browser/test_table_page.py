"""The table and Set-up by pointer and keys, and at a phone's sizes."""

import pytest
from playwright.sync_api import expect

from referee import events as ev
from referee.record.by_hand import enter_opening
from referee.record.match import Match
from referee.rules.notation import parse_play
from referee.rules.position import Position, Roll
from tableside.app import running
from tests.browser.test_by_hand import press, seat
from tests.following import DARK, LIGHT
from tests.scripted import ScriptedWatcher, board, eventually

SETTINGS = ev.Settings(names=("Ann", "Bob"), length=5)


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        yield dashboard


def test_entry_by_hand_bears_a_double_click_a_dance_and_a_phone_held_sideways(dashboard, launch):
    seat(dashboard, enter_opening(Match(SETTINGS), 3, 1).enter(ev.Played(LIGHT, parse_play("8/5 6/5"))))
    page = launch()(dashboard.url, viewport={"width": 844, "height": 390})
    banner = page.locator("#banner")
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_label("Die 6")).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_role("button", name="Double to 2").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(banner).to_contain_text("Bob doubles")
    press(page, "Take")
    expect(banner).to_contain_text("Bob to roll")

    shut_out = ev.PositionSet(DARK, Position.of({25: 1, 6: 14}, {6: 2, 5: 2, 13: 11}))
    for keys, then in (["Enter"], "Ann to roll"), (["4", "2"], "Ann to play 4-2"):
        seat(dashboard, Match(SETTINGS).add(shut_out, ev.Rolled(DARK, Roll(6, 5))))
        expect(banner).to_contain_text("Bob to play 6-5")
        expect(banner).to_contain_text("cannot be played")
        for key in keys:
            page.keyboard.press(key)
        expect(banner).to_contain_text(then)


def test_another_game_is_kept_as_dice_and_score(dashboard, launch):
    seat(dashboard, Match(SETTINGS))
    device = launch()
    page, scoreboard = device(dashboard.url), device(f"{dashboard.url}scoreboard")
    dashboard.table.watcher.show(dashboard.table, *[board(position=Position.of({24: 15}, {13: 15}))] * 2)
    expect(page.locator("#trouble")).to_contain_text("long nardi")

    press(page, "Record only dice and score", "Game over")
    page.locator('#results [data-key="player-1"]').get_by_role("button", name="2 points", exact=True).click()

    expect(page.locator("#trouble")).to_be_empty()
    for each in (page, scoreboard):
        expect(each.locator("#score .points")).to_have_text(["0", "2"])


def test_what_was_typed_in_set_up_outlasts_a_reload(dashboard, launch):
    page = launch()(f"{dashboard.url}setup")
    expect(page.get_by_role("button", name="No camera")).to_be_visible()
    page.get_by_label("Lighter checkers").fill("Ann")

    page.reload()

    expect(page.get_by_label("Lighter checkers")).to_have_value("Ann")


def test_the_silence_is_lifted_only_once_that_is_confirmed(dashboard, launch):
    seat(dashboard, enter_opening(Match(ev.Settings(silent=True)), 3, 1))
    page = launch()(dashboard.url)
    press(page, "Options")
    page.get_by_label("Silent, for tournaments").uncheck()

    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Save")
    expect(page.locator("#options")).to_be_visible()
    assert dashboard.table.now.match.settings.silent

    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Save")
    eventually(lambda: not dashboard.table.now.match.settings.silent)
