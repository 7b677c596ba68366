"""From a video to a rated match, with nothing but the dashboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.served import Served

pytest.importorskip("bgsage", reason="needs the analysis extra")

DROP = """async ([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text ?? (await (await fetch("/videos/sample.mp4")).blob())], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop_and_rate(page):
    """On the very page that Tableside opens with."""
    page.evaluate(DROP, ["<i>club</i>.mp4", None])
    page.wait_for_url(re.compile("/videos/"))  # Set-up has the same fields.
    page.get_by_label("Lighter checkers").fill("Ayşe")
    page.get_by_text("House rules in full, and a starting score").click()
    page.get_by_label("Dark starts with").fill("2")
    expect(page.locator("#view")).to_contain_text("The board is found")
    expect(page.locator("#name")).to_have_text("<i>club</i>.mp4")
    expect(page.locator("#first polygon")).to_be_visible()
    expect(page.locator("#matches h2")).to_contain_text("Light 1, Dark 0 (no set length)")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#matches h2")).to_contain_text("Ayşe 1, Dark 2")
    page.get_by_role("link", name="Review").click()

    page.wait_for_url(re.compile(r"/matches/1"))
    expect(page.locator("#sheet h3")).to_have_text("Game 1 · 0\N{EN DASH}2")
    expect(page.locator("#sheet .entry.play")).to_have_count(6)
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

        page.wait_for_load_state()  # The page's words come before its scripts.
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Quit").click()
        expect(page.get_by_role("heading", name="Tableside has stopped")).to_be_visible()
        assert served.process.wait(60) == 0


def test_what_is_no_video_is_said_and_a_match_file_is_imported(launch):
    with Served("serve", "--port", 0) as served:
        page = launch()(f"{served.url}videos")
        page.evaluate(DROP, ["cloud.mov", ""])
        expect(page.get_by_role("dialog")).to_contain_text("cloud.mov is empty")
        page.get_by_role("button", name="Close").click()

        page.set_input_files("#files", {"name": "notes.mp4", "mimeType": "video/mp4", "buffer": b"minutes"})
        expect(page.locator("#problems")).to_contain_text("notes.mp4: not a video")

        page.evaluate(DROP, ["club.txt", " 3 point match\n Game 1\n Ann : 0   Bo : 0\n 1) 31: 8/5 6/5\n"])
        expect(page.locator("#sheet .entry.play")).to_contain_text("8/5 6/5")


def test_set_up_asks_again_until_a_camera_is_listed(launch):
    """As on a Mac, which lists none until its owner has allowed it."""
    lists = [[{"index": 0, "name": "FaceTime HD"}], []]
    with Served("serve", "--port", 0) as served:
        page = launch()(f"{served.url}matches")
        page.route("**/api/cameras", lambda route: route.fulfill(json={"cameras": lists.pop()}))
        page.goto(f"{served.url}setup")
        expect(page.get_by_role("button", name="FaceTime HD")).to_be_visible()
