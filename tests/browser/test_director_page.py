"""The director's phone and a table, through their screens."""

from playwright.sync_api import expect

from referee import events as ev
from referee.record.match import Match
from tableside.app import running
from tests.browser.test_repairs import press, turn
from tests.following import DARK, LIGHT
from tests.scripted import ScriptedWatcher

PHONE = {"width": 390, "height": 750}
SETTINGS = ev.Settings(names=("Ann", "Bob"), length=5)


def test_a_summons_is_answered_with_an_overruling_and_a_penalty(tmp_path, launch):
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        called = Match(SETTINGS).add(*turn(LIGHT, "31", "8/5 6/5"), *turn(DARK, "65", "24/18"))
        dashboard.table.seat(dashboard.matches.keep(called))
        dashboard.tables.add("Window")
        device = launch()
        phone = device(f"{dashboard.url}director?key={dashboard.host.pairing.director_key}", viewport=PHONE)
        queue, form = phone.locator("#queue"), phone.locator("#decision")
        expect(phone.locator("#tables a")).to_have_count(2)
        table = device(dashboard.url, viewport=PHONE)

        press(table, "Call the director")
        expect(queue).to_contain_text("The players call for you")
        press(queue, "Overrule")
        form.get_by_label("Your name").fill("Zoë")
        press(form, "Overrule the call")
        expect(table.locator("#banner")).to_contain_text("Ann to roll")

        queue.get_by_role("link", name="Open the table").click()
        press(phone, "Penalty")
        form.get_by_label("Bob").check()
        form.get_by_label("Points for the opponent").fill("9")
        form.get_by_label("Why").fill("<b>Late</b>")
        press(form, "Give the penalty")
        expect(form).to_contain_text("at most 5, not 9")
        form.get_by_label("Points for the opponent").fill("2")
        form.get_by_role("button", name="Give the penalty").dblclick()
        for place in ("#decisions", "#sheet"):
            expect(table.locator(place)).to_contain_text("2 points to Ann. Zoë: “<b>Late</b>”")
        assert dashboard.table.now.match.score == (2, 0)

        phone.get_by_role("button", name="Take back").first.click()
        press(form, "Take it back")
        press(phone, "Go ahead")
        expect(table.locator("#score .points")).to_have_text(["0", "0"])
        press(queue, "Settled")
        press(form, "Close the summons")
        expect(table.get_by_role("button", name="Call the director")).to_be_enabled()
        expect(queue).to_be_hidden()

        press(table, "Resign")
        table.locator("#resignations button").first.click()
        expect(phone.locator("#score")).to_contain_text("Game 2")
        press(phone, "Clock")
        form.get_by_label("Reserve, in minutes each").fill("3")
        press(form, "Bring in the clock")
        expect(table.locator("#score .time").first).to_contain_text("3:00")
