"""Check this match in Chromium, from a doubtful record to a checked export."""

import json

from playwright.sync_api import expect

from referee import Match, Player, Settings
from referee import events as ev
from tableside.app import running
from tests.browser.test_repairs import press
from tests.scripted import ScriptedWatcher
from tests.web.routes.test_checking import CLEAN, CUT_OFF, WHICH_PLAY

DOUBTFUL = Match(Settings(names=("Ann", "Bob"), length=3)).add(
    *CLEAN, CUT_OFF, WHICH_PLAY, ev.Resigned(Player.DARK, t=40.0)
)


def compare(page, *score):
    for name, points in zip(("Ann", "Bob"), score, strict=True):
        page.get_by_role("spinbutton", name=name).fill(str(points))
    page.keyboard.press("Enter")


def test_doubtful_record_is_walked_through_to_a_checked_export(launch, tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        dashboard.matches.keep(DOUBTFUL)
        page = launch()(f"{dashboard.url}matches/1")
        title, progress = page.locator("#turn-title"), page.locator("#progress")
        expect(page.locator(".trust")).to_contain_text("0:08 to 0:30 Part of the board was cut off.")
        page.get_by_role("link", name="Check this match").click()

        expect(title).to_have_text("Bob · 4-2 · 8/2")
        page.keyboard.press("ArrowRight")
        expect(title).to_contain_text("24/13")
        page.reload()
        expect(title).to_contain_text("24/13")
        press(page, "Back")
        expect(title).to_contain_text("8/2")

        page.keyboard.press("1")
        expect(title).to_contain_text("24/13")
        expect(progress).to_have_text("1 of 2 settled")
        page.get_by_role("button", name="It is right").dblclick()
        compare(page, 2, 0)
        expect(page.locator("#difference")).to_contain_text("The players have 2-0, but the record has 1-0.")
        press(page, "Make it: Ann wins 2")
        page.get_by_label("Event").fill("Club night")
        page.get_by_label("Date").fill("2026-03-01")
        press(page, "Mark as checked")
        with page.expect_download() as download:
            page.get_by_role("link", name="Everything (.json)").click()

        exported = json.loads(download.value.path().read_text("utf-8"))
        assert exported["checked"] is True
        assert exported["tags"] == {"Event": "Club night", "EventDate": "2026.03.01"}
        assert exported["games"][0]["turns"][1]["play"] == "8/4 6/4"
        assert len(dashboard.matches.match(1).events) == len(DOUBTFUL.events) + 4
