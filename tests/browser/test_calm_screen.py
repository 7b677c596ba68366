"""The table and the scoreboard in Chromium, as players meet them hands-free."""

import pytest
from playwright.sync_api import expect

from referee import PRESETS, Mode, Player, Roll
from referee import events as ev
from tableside.app import running
from tests.browser.test_caller import offering
from tests.browser.test_repairs import press, seat, turn
from tests.scripted import ScriptedWatcher, eventually
from web.ports.camera import CameraState

LIGHT, DARK = Player
FILMING = CameraState("0", "camera 0", board_found=True)

# As WebKit has them: nothing is granted or said until that has once been asked for within a tap.
AS_SAFARI = """
let isInTap = false;
addEventListener("click", () => { isInTap = true; setTimeout(() => (isInTap = false)); }, true);
window.said = [];
speechSynthesis.speak = ({ text, lang }) => (isInTap || said.length) && said.push(`${lang}: ${text}`);
window.locks = [];
navigator.wakeLock.request = async () => {
  if (!(isInTap || locks.length || localStorage.grantsAlways)) throw new DOMException("", "NotAllowedError");
  return (locks[locks.length] = { released: false });
};
"""


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        seat(dashboard, *turn(LIGHT, "31", "8/5 6/5"))
        dashboard.table.show_camera(FILMING)
        yield dashboard


def add(dashboard, *events):
    dashboard.matches.change(1, len(dashboard.table.now.match.events), lambda match: match.add(*events))


def test_hands_free_table_is_only_read_until_controls_are_asked_for(dashboard, launch):
    page = launch()(dashboard.url, viewport={"width": 390, "height": 664})
    banner, message = page.locator("#banner"), page.locator("#toast")
    expect(page.locator("#last-play")).to_contain_text("3-18/5 6/5")
    expect(page.locator("#entry > *")).to_have_count(0)
    expect(page.locator("#sheet")).to_be_hidden()

    press(page, "Enter by hand", "Die 4", "Cancel the first die", "Die 5")
    page.keyboard.press("Escape")
    page.keyboard.type("61")
    expect(banner).to_contain_text("Dark to play 6-1")
    page.keyboard.type("13/7 13/12\n")

    expect(message).to_contain_text("blocked")
    for width, height in ((390, 664), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        text, controls = message.bounding_box(), page.locator(".controls").bounding_box()
        above, below = sorted((text, controls), key=lambda box: box["y"])
        assert above["y"] + above["height"] <= below["y"]
    message.click()
    expect(message).to_be_hidden()

    page.locator("#last-play button").click()
    corrections = page.locator("#turn-corrections")
    expect(corrections.locator(".plays button:visible")).to_have_count(4)
    corrections.locator(".plays button").first.click()
    expect(page.locator("#undoing")).to_contain_text("the change to Light's 3-1")


def test_blind_or_lost_camera_is_shown_in_the_status_panel_and_overlay(dashboard, launch):
    device = launch()
    page = device(dashboard.url, viewport={"width": 390, "height": 844})
    overlay = device(f"{dashboard.url}scoreboard?overlay")
    trouble, behind = page.locator("#status-panel #trouble"), overlay.get_by_text("Not live")
    expect(overlay.locator(".scoreboard")).to_contain_text("8/5 6/5")
    expect(overlay.get_by_label("Cube at 1")).to_be_visible()
    expect(behind).to_be_hidden()

    dashboard.table.show_camera(CameraState("0", "camera 0"))
    expect(trouble).to_contain_text("The camera cannot see the board")
    dashboard.table.show_camera(CameraState("0", "camera 0", "The camera is unplugged."))
    expect(trouble).to_contain_text("The camera is unplugged.")
    expect(trouble).to_be_in_viewport(ratio=1)
    expect(behind).to_be_visible()
    dashboard.table.show_camera(FILMING)
    expect(trouble).to_be_hidden()
    expect(behind).to_be_hidden()

    add(dashboard, ev.Resigned(DARK), ev.Adjusted(mode=Mode.TAPPED_PLAYS))
    expect(overlay.locator("#last-play")).to_have_text("Game 1: Light wins 1 point (resigned)")
    dashboard.table.show_camera(CameraState("0", "camera 0"))  # A dice tray will do for the rolls.
    expect(trouble).to_contain_text("No board is in view")
    expect(behind).to_be_hidden()

    overlay.route(
        "**/api/scoreboard*", lambda route: route.fulfill(status=401, json={"error": "Not paired."})
    )
    add(dashboard, ev.Rolled(DARK, Roll(6, 4)))
    expect(overlay.get_by_text("Not live. Not paired.")).to_be_visible()


def test_screen_is_kept_awake_and_calls_are_heard_after_a_reload(dashboard, launch):
    page = launch()(f"{dashboard.url}static/icon.svg", locale="en-GB")
    page.add_init_script(AS_SAFARI)
    for path in ("scoreboard", ""):
        page.evaluate("localStorage.grantsAlways = 1; localStorage['tableside.speak'] = true")
        page.goto(dashboard.url + path)
        page.wait_for_selector("#board svg")
        assert page.evaluate("locks.length") == 1
        page.evaluate("delete localStorage.grantsAlways")
        page.reload()
        page.locator("#board svg").dblclick(delay=50)
        assert page.evaluate("locks.length") == 1

    with offering(page):
        press(page, "Tap to hear calls")
    add(dashboard, *turn(DARK, "31", "8/5"))

    expect(page.locator("#banner")).to_contain_text("Illegal play")
    assert eventually(lambda: page.evaluate("said[1]")).startswith(
        "en-GB: Illegal play by Dark. 3 1 can be played"
    )
    expect(page.locator("#hear")).to_be_hidden()


def test_dice_anywhere_is_one_tap_at_set_up(dashboard, launch):
    page = launch()(f"{dashboard.url}setup")
    page.get_by_label("Dice anywhere").check()
    page.get_by_label("House rules").select_option("tournament")
    expect(page.get_by_label("House rules")).to_have_value("tournament")

    press(page, "Play")

    page.wait_for_url(dashboard.url)
    rules = dashboard.table.now.match.settings.rules
    assert (rules.roll_half, rules.split_dice) == ("either", True)
    assert rules.illegal_plays is PRESETS["tournament"].illegal_plays
