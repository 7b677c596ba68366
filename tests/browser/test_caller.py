"""The filming phone beside a laptop, each with a stand-in for its voice."""

from playwright.sync_api import expect

from referee import Player, Roll
from referee import events as ev
from referee.messages import Message
from tableside.app import running
from tests.browser.test_phone_camera import PHONE
from tests.browser.test_repairs import press, seat, turn
from tests.scripted import ScriptedWatcher, eventually
from web.ports.camera import CameraState

LIGHT, DARK = Player
VOICE = """
window.said = [];
speechSynthesis.speak = (utterance) => {
  if (utterance.text) said.push(utterance.text);
  setTimeout(() => utterance.onend?.());
};
"""


def offering(page):
    """Waits, on leaving the block, until the server knows that the page can speak."""
    return page.expect_response("**/api/caller*")


def test_one_page_says_each_thing_once_and_a_misreading_is_mended_on_the_phone(launch, tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        seat(dashboard, *turn(LIGHT, "31", "8/5 6/5"))
        dashboard.camera.choose = dashboard.camera.receive = lambda *_: None
        device, blank = launch(), f"{dashboard.url}static/icon.svg"
        laptop, phone = device(blank), device(blank, viewport={"width": 360, "height": 640})
        for page, path in ((laptop, ""), (phone, "camera")):
            page.add_init_script(PHONE + VOICE)
            page.goto(dashboard.url + path)
            expect(page.locator("#banner")).to_contain_text("Dark to roll")

        def add(*events):
            dashboard.matches.change(1, None, lambda match: match.add(*events))

        def hears(page, words):
            eventually(lambda: words in page.evaluate("said"))

        press(laptop, "Options")
        expect(laptop.get_by_label("Call the game aloud")).not_to_be_checked()
        with offering(laptop):
            laptop.get_by_label("Call the game aloud").check()
        with offering(phone):
            press(phone, "Start the camera")

        add(ev.Rolled(DARK, Roll(6, 5)))
        hears(phone, "six five")
        expect(phone.locator("#other-rolls")).to_be_in_viewport(ratio=1)
        press(phone, "6-4")
        hears(phone, "six four")
        assert dashboard.table.now.match.roll == Roll(6, 4)
        dashboard.table.show_camera(CameraState("phone", problem=Message.verbatim("No frames.")))
        hears(phone, "No picture")
        expect(laptop.locator("#trouble")).to_contain_text("No picture")
        assert phone.evaluate("said") == ["six five", "six four", "No picture"]

        phone.reload()
        add(turn(DARK, "64", "24/14")[1], ev.Doubled(LIGHT))
        hears(laptop, "Light doubles to 2")

        with offering(phone):
            press(phone, "Start the camera")
        press(phone, "Pass")
        hears(phone, "Light 1, Dark 0.")
        assert phone.evaluate("said") == ["Light wins 1 point (double passed)", "Light 1, Dark 0."]

        with offering(phone):
            phone.get_by_label("Call the game aloud").uncheck()
        add(ev.Rolled(DARK, Roll(2, 1)))
        hears(laptop, "Dark starts: two one")
        assert laptop.evaluate("said") == [
            "Calls will be spoken.",
            "Light doubles to 2",
            "Dark starts: two one",
        ]
        assert len(phone.evaluate("said")) == 2
