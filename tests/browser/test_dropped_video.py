"""From a video to a rated match, with nothing but the dashboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.served import Served

pytest.importorskip("bgsage", reason="needs the analysis extra")

DROP = """async () => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([await (await fetch("/videos/sample.mp4")).blob()], "<i>club</i>.mp4"));
  document.querySelector("#drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop_and_rate(page):
    page.get_by_role("link", name="Video", exact=True).click()
    page.wait_for_load_state()
    page.evaluate(DROP)
    expect(page.locator("#view")).to_contain_text("The board is found")
    expect(page.locator("#name")).to_have_text("<i>club</i>.mp4")
    expect(page.locator("#first polygon")).to_be_visible()
    page.get_by_label("Lighter checkers").fill("Ayşe")
    page.get_by_text("House rules in full, and a starting score").click()
    page.get_by_label("Dark starts with").fill("2")
    page.get_by_role("button", name="Read the match").click()

    page.wait_for_url(re.compile(r"/matches/1"))
    expect(page.locator("#sheet h3")).to_have_text("Game 1 · 0\N{EN DASH}2")
    expect(page.locator("#sheet .entry.play")).to_have_count(6)
    page.get_by_role("button", name="Analyse").click()
    expect(page.locator(".ratings tbody tr").first).to_have_text(re.compile(r"PR\d+\.\d.*\d+\.\d"))


def test_a_dropped_video_becomes_a_rated_match(launch):
    with Served("serve", "--port", 0) as served:
        page = launch()(served.url)
        drop_and_rate(page)
        expect(page.locator(".chances polyline")).to_be_visible()
        expect(page.locator(".blunder[open] .board").first).to_be_visible()
        expect(page.locator(".blunder[open] .photo img")).to_be_visible()

        page.locator("#sheet .entry.play").nth(3).click()
        page.get_by_text("See it in the footage").click()
        turns = [e for e in served.api("matches/1")["games"][0]["entries"] if e["key"].startswith("play")]
        page.wait_for_function(
            "t => { const v = document.querySelector('#footage video'); "
            "return v.readyState > 1 && Math.abs(v.currentTime - t + 2) < 0.5; }",
            arg=turns[3]["t"],
        )
        page.locator("#footage video").dispatch_event("error")  # As with a phone's HEVC in many browsers.
        expect(page.locator("#stills img")).to_have_js_property("naturalWidth", 1280)

        before = page.locator(".ratings").inner_text()
        page.get_by_role("button", name="Settings").click()
        page.get_by_label("Points (0 for money)").fill("3")
        page.get_by_role("button", name="Save").click()
        confirm = page.locator("#reach .primary, #reach .danger")
        expect(confirm.or_(page.locator("#settings:not([open])")).first).to_be_attached()
        if confirm.count():
            confirm.click()
        expect(page.locator(".ratings")).not_to_have_text(before, use_inner_text=True)

        page.get_by_role("link", name="Ayşe").click()
        expect(page.locator(".player")).to_contain_text("PR over 1 rated")

        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Quit").click()
        expect(page.get_by_role("heading", name="Tableside has stopped")).to_be_visible()
        assert served.process.wait(60) == 0
