"""The pages in Chromium, with a scripted watcher or no camera at all."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from referee.events import Mode, Settings
from referee.record.by_hand import enter_opening
from referee.record.match import Match
from tableside.app import running
from tests.scripted import ScriptedWatcher, board, eventually, throw
from vision.sources import encode_jpeg

PHONE = {"viewport": {"width": 360, "height": 740}}
RECORD_SPEECH = "window.said = []; speechSynthesis.speak = (utterance) => said.push(utterance.text); null"


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        yield dashboard


def seat(dashboard, match):
    dashboard.table.seat(dashboard.matches.keep(match))


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def tap(page, *points):
    for point in points:
        page.locator(f'#board [data-point="{point}"]').click()


def test_match_is_played_with_no_camera_by_keys_and_taps(dashboard, launch):
    device = launch()
    page, scoreboard = device(dashboard.url), device(f"{dashboard.url}scoreboard")
    banner = page.locator("#banner")
    page.get_by_label("Lighter checkers").fill("<i>Player 1</i>")
    page.get_by_label("Points (0 for money)").fill("3")
    press(page, "Play")
    expect(banner).to_contain_text("Opening roll")
    page.get_by_role("button", name="Options").click()
    page.evaluate(RECORD_SPEECH)
    page.get_by_label("Speak calls").check()
    page.keyboard.press("Escape")

    page.keyboard.type("65")
    expect(banner).to_contain_text("<i>Player 1</i> to play 6-5")
    tap(page, 24, 24, 18, 18)
    press(page, "Enter")
    expect(banner).to_contain_text("24/13 is a legal play of 6-5.")
    press(page, "Die 3", "Die 1")
    expect(banner).to_contain_text("Dark to play 3-1")
    page.keyboard.type("8/5\n")
    eventually(lambda: page.evaluate("said[1]"))
    press(page, "It stands", "Double to 2", "Take", "Resign")
    page.get_by_role("button", name="Gammon 4 points", exact=True).last.click()

    expect(scoreboard.locator("#headline")).to_have_text("<i>Player 1</i> wins the match")
    expect(scoreboard.locator(".points")).to_have_text(["4", "0"])
    assert page.evaluate("said.at(-1)").startswith("Illegal play by Dark.")


def test_position_set_up_by_hand_gets_its_ruling(dashboard, launch):
    page = launch()(f"{dashboard.url}ruling")
    press(page, "Clear")
    tap(page, 24)
    press(page, "Add Dark")
    tap(page, 13, 13)

    page.get_by_label("Dice", exact=True).fill("65")
    page.get_by_label("Play", exact=True).fill("24/19")

    expect(page.locator("#answers")).to_contain_text("Illegal")
    expect(page.locator("#answers .plays button")).to_have_text(["24/18"])


def test_review_opens_at_the_first_question_and_can_delete(dashboard, launch):
    seat(dashboard, Match(Settings(mode=Mode.ROLLS_ONLY)))
    dashboard.table.watcher.show(dashboard.table, board(), throw(6, 6), board(), throw(4, 1, chance=0.6))
    page = launch()(f"{dashboard.url}matches/1")
    expect(page.locator("#turn-title")).to_contain_text("4-1")
    expect(page.locator("#turn-body img")).to_be_visible()

    page.locator("#questions").get_by_role("button", name="5-1").click()
    expect(page.locator("#turn-title")).to_have_text("Light · 5-1")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#turn-title")).to_have_text("Light · 6-6")
    press(page, "Delete", "Delete it")

    expect(page.get_by_text("No matches yet")).to_be_visible()


def test_corner_is_dragged_into_place(dashboard, launch):
    corners = ((100, 100), (1100, 100), (1100, 600), (100, 600))
    dashboard.table.watcher.sighting = replace(board(), corners=corners, size_px=(1280, 720))
    dashboard.camera.choose("phone")
    page, frame = launch()(f"{dashboard.url}setup"), encode_jpeg(np.zeros((720, 1280, 3), np.uint8))

    def filming(condition):
        return eventually(lambda: dashboard.camera.receive(frame, "a") or condition())

    filming(page.locator("#picture polygon").first.is_visible)
    press(page, "Set the corners by hand")
    view = page.locator("#picture").bounding_box()
    page.locator(".handle").first.drag_to(
        page.locator("#picture"), target_position={"x": view["width"] / 4, "y": view["height"] / 4}
    )
    press(page, "Save the corners")

    dragged = filming(lambda: dashboard.table.watcher.corners)
    assert dragged[0] == pytest.approx((320, 180), abs=6)
    assert dragged[1:] == corners[1:]


def test_no_page_is_wider_than_a_phone_even_with_big_text(dashboard, launch):
    seat(dashboard, enter_opening(Match(Settings(names=("W" * 100, "Player 2"))), 3, 1))
    page = launch()(dashboard.url, **PHONE)
    drawn = {"": "#board svg", "setup": "#sources button", "matches": ".listed", "matches/1": ".board svg"}
    drawn |= {"ruling": ".answer", "dice": ".finding", "scoreboard": "#board svg", "camera": "#start"}

    for path, selector in drawn.items():
        page.goto(dashboard.url + path)
        page.wait_for_selector(selector)
        for size in ("100%", "200%"):
            page.evaluate("size => { document.documentElement.style.fontSize = size; }", size)
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, (path, size)
