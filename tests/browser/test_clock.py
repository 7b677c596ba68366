"""A whole clocked match through the screens, against the real program."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.test_repairs import press
from tests.served import Served, free_port
from web.serving.pairing import Pairing

UPRIGHT, SIDEWAYS = {"width": 390, "height": 844}, {"width": 844, "height": 390}
LIGHT, DARK = 0, 1
# Each half's turn in degrees, and whether its time is all on the screen and at least 70 px high.
_FACES = """() => [...document.querySelectorAll(".half")].map((half) => {
  const time = half.querySelector(".left"), inner = time.getBoundingClientRect();
  const outer = half.getBoundingClientRect();
  const fits = inner.left >= outer.left && inner.right <= Math.min(outer.right, innerWidth)
    && inner.top >= outer.top && inner.bottom <= Math.min(outer.bottom, innerHeight);
  const { rotate } = getComputedStyle(half.querySelector(".face"));
  return [parseInt(rotate), fits && parseFloat(getComputedStyle(time).fontSize) >= 70];
})"""


def runs(clock, player):
    expect(clock.locator(".half.running")).to_have_id(f"half-{player}")


def presses(clock, player):
    clock.locator(f"#half-{player}").tap()
    runs(clock, 1 - player)


def says(clock, text):
    expect(clock.locator("#half-0 .state")).to_contain_text(text)


def recorded(served):
    clock = served.api("scoreboard")["match"]["clock"]
    return clock["running"], clock["stopped"]


def start(table):
    table.locator("[name=preset]").select_option("wbgf")
    table.get_by_label("Play with a clock").check()
    table.locator("[name=light]").fill("Ann")
    table.locator("[name=dark]").fill("Bob")
    table.locator("[name=length]").fill("5")
    table.get_by_label("Delay, in seconds").fill("0")
    press(table, "Play")
    expect(table.locator("#score .time").first).to_contain_text("10:00")


def play(table, text):
    table.locator("#entry input").fill(text)
    table.keyboard.press("Enter")


def by_hand_and_upright(table, clock):
    """An illegal play that is made again, a wrong press, a pause, a summons and a double that is passed."""
    assert clock.evaluate(_FACES) == [[0, True], [180, True]]
    table.keyboard.type("31")
    presses(clock, DARK)
    play(table, "8/4 6/5")
    expect(clock.locator(".half.running")).to_have_count(0)
    press(clock, "Play it again")
    runs(clock, LIGHT)
    presses(clock, LIGHT)
    clock.get_by_role("button", name="Undo").dblclick()
    runs(clock, LIGHT)
    clock.locator("#half-1").tap()
    says(clock, "It is Ann's turn to press.")
    table.locator("#entry input").fill("8/5 6/5")
    table.locator("#entry input").blur()
    expect(table.get_by_role("button", name="Ann presses")).to_be_enabled()
    table.keyboard.press("a")
    runs(clock, DARK)
    expect(table.get_by_role("button", name="Double to 2")).to_be_visible()
    clock.get_by_role("button", name="Pause").dblclick()
    expect(table.locator("#score")).to_contain_text("Paused")
    press(clock, "Resume", "Call the director")
    expect(table.locator("#status-panel")).to_contain_text("The director has been called.")
    says(clock, "Stopped for the director")
    press(clock, "Resume")
    press(table, "Double to 2")
    presses(clock, DARK)
    table.get_by_role("button", name=re.compile("Pass", re.IGNORECASE)).click()
    says(clock, "The loser of the opening roll presses")


def presses_alone_and_sideways(served, clock, scoreboard):
    """Through a dropped network, a reload with presses unsent, and kill -9."""
    clock.set_viewport_size(SIDEWAYS)
    assert clock.evaluate(_FACES) == [[90, True], [-90, True]]
    presses(clock, LIGHT)
    expect(scoreboard.locator(".side:last-child .time.running")).to_be_visible()
    clock.route("**/matches/1/actions", lambda route: route.abort())
    for player in (DARK, LIGHT, DARK):
        presses(clock, player)
    served.restart()
    assert recorded(served) == (DARK, [])
    clock.reload()
    runs(clock, LIGHT)
    clock.unroute("**/matches/1/actions")
    press(clock, "More")
    press(clock, "The game is over")
    expect(scoreboard.locator(".time.running")).to_have_count(0)
    press(clock, "Ann wins 4 points")
    expect(clock.locator("#half-0 .points")).to_have_text("4\N{EN DASH}1")


def a_press_for_the_last_match_holds_up_none_of_the_next(served, clock):
    terms = {"length": 1, "clock": True}
    served.api("matches", {"names": ["Cem", "Dee"], **terms})
    expect(clock.locator("#half-0 .name")).to_have_text("Cem")
    clock.route("**/matches/2/actions", lambda route: route.abort())
    presses(clock, DARK)
    served.api("matches", {"names": ["Eda", "Fay"], **terms})
    expect(clock.locator("#half-0 .name")).to_have_text("Eda")
    clock.unroute("**/matches/2/actions")
    with clock.expect_response("**/matches/3/actions"):
        presses(clock, DARK)
    assert recorded(served) == (LIGHT, [])


def test_a_whole_clocked_match_on_a_phone_upright_and_sideways(launch, tmp_path):
    device = launch()
    with Served("serve", "--lan", "--port", free_port(), "--data", tmp_path) as served:
        table = device(served.url + "setup")
        expect(table.locator("#sources button").first).to_be_visible()
        start(table)
        press(table, "Clock on a phone")
        table.locator("#clock-code img").evaluate("(code) => code.decode()")
        table.keyboard.press("Escape")
        pairing = Pairing(tmp_path)
        pairing.port = urlsplit(served.url).port + 1
        link = pairing.links("127.0.0.1")["clock"]
        clock = device(link, viewport=UPRIGHT, has_touch=True, ignore_https_errors=True)
        says(clock, "The loser of the opening roll presses")

        by_hand_and_upright(table, clock)
        presses_alone_and_sideways(served, clock, device(served.url + "scoreboard?overlay"))

        presses(clock, DARK)
        presses(clock, LIGHT)
        press(clock, "More")
        press(clock, "The game is over")
        press(clock, "Ann wins 1 point")
        says(clock, "Ann wins the match")
        table.goto(served.url + "matches/1")
        expect(table.locator(".took")).to_have_count(3)
        expect(table.locator(".other-times li")).to_have_count(6)

        a_press_for_the_last_match_holds_up_none_of_the_next(served, clock)


def test_an_empty_reserve_is_claimed_on_the_laptop_s_clock(launch, tmp_path):
    with Served("serve", "--port", 0, "--data", tmp_path) as served:
        served.api(
            "matches", {"names": ["Ann", "Bob"], "length": 3, "clock": {"delay_s": 0, "reserve_s": 0.2}}
        )
        clock = launch()(served.url + "clock")
        says(clock, "The loser of the opening roll presses")
        clock.keyboard.press("l")
        says(clock, "Ann is out of time")
        press(clock, "Bob claims the match")
        press(clock, "Bob wins on time")
        says(clock, "Bob wins the match")
        press(clock, "Undo the loss on time")
        runs(clock, LIGHT)
