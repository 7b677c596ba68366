"""A match under a rule book, from the organiser's form to a call, at phone size."""

from dataclasses import replace

from playwright.sync_api import expect

from referee import PRESETS, Match, Settings
from referee.record.by_hand import enter_opening
from tableside.app import running
from tests.browser.test_by_hand import PHONE, press, seat, tap
from tests.scripted import ScriptedWatcher


def test_the_organiser_chooses_and_the_players_get_calls_and_no_aid(tmp_path, launch):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        page = launch()(dashboard.url + "setup", **PHONE)
        preset, choices = page.get_by_label("House rules"), page.locator(".choices:visible")
        expect(page.get_by_label("Points (0 for money)")).to_have_value("5")
        expect(choices).to_have_count(0)

        preset.select_option("tavla")
        choices.get_by_label("No hit-and-run").check()
        expect(preset).to_have_value("tavla")
        preset.select_option("wbgf")
        expect(choices.last).to_contain_text("Not checked against the rule book")
        choices.get_by_label("A baffle box").select_option("dark")
        choices.get_by_label("An illegal play").select_option("condone")
        press(page, "Play")
        expect(page.locator("#banner")).to_contain_text("One die each")
        chosen = replace(PRESETS["wbgf"], baffle_box="dark", illegal_plays="condone")
        assert dashboard.table.now.match.settings.rules == chosen

        page.keyboard.type("31")
        page.get_by_label("The play").fill("8/5")
        press(page, "Enter")
        expect(page.locator("#banner")).to_contain_text("Responsible Moves")
        expect(page.locator("body")).not_to_contain_text("pips")

        page.goto(dashboard.url + "ruling")
        expect(page.locator("#answers")).to_contain_text("WBGF Tournament Rules")
        expect(page.locator("#answers")).not_to_contain_text("Legal plays")
        page.get_by_text("Score and cube").click()
        preset.select_option("tavla")
        expect(page.locator("#answers")).to_contain_text("without the cube")


def test_an_early_roll_or_double_is_entered_by_hand(tmp_path, launch):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        seat(dashboard, enter_opening(Match(Settings(length=5, rules=PRESETS["wbgf"])), 3, 1))
        page = launch()(dashboard.url, **PHONE)

        page.get_by_text("Dark was too early").click()
        press(page, "Die 6", "Die 5")
        expect(page.locator("#questions")).to_contain_text("Dark rolled 6-5 too early")
        page.locator("#undoing button").click()
        page.get_by_text("Dark was too early").click()
        press(page, "Double to 2")
        expect(page.locator("#banner")).to_contain_text("Dark doubled too early")

        tap(page, 8, 5, 6, 5)
        press(page, "Enter")
        expect(page.locator("#banner")).to_contain_text("Dark doubles to 2")
