"""A club's evening at three tables, through the screens. The second table is in Turkish."""

import csv

from playwright.sync_api import expect

from tableside.app import running
from tests.browser.test_caller import VOICE, offering
from tests.browser.test_phone_camera import PHONE as CAMERA
from tests.browser.test_repairs import press
from tests.scripted import ScriptedWatcher

PHONE = {"viewport": {"width": 390, "height": 750}, "ignore_https_errors": True}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}, "ignore_https_errors": True}
PAIRINGS = "Round 1\n1. Ann Lee v Bob Ray\n2. Ayşe Işık - İlker Öz\n3. Smith, John vs. Anne-Marie\nGus (bye)"
SCROLLS = "() => { const page = document.documentElement; return page.scrollHeight > page.clientHeight; }"


def set_the_round(desk):
    desk.get_by_role("link", name="An event").click()
    desk.wait_for_load_state()
    desk.get_by_label("The event's name").fill("Spring Open")
    desk.get_by_label("Round", exact=True).fill("1")
    desk.get_by_label("Points (0 for money)").fill("1")
    desk.get_by_label("Play with a clock").check()
    desk.get_by_label("Paste them").fill(PAIRINGS.replace(" - ", " "))
    press(desk, "Read the pairings")
    expect(desk.locator("#preview .bad")).to_contain_text("Line 3: 2. Ayşe Işık İlker ÖzOnly one name")
    expect(desk.get_by_role("button", name="Set the tables")).to_have_count(0)

    desk.get_by_label("Paste them").fill(PAIRINGS)
    press(desk, "Read the pairings")
    expect(desk.locator("#preview .paired")).to_have_count(4)
    desk.get_by_role("button", name="Set the tables").dblclick()
    expect(desk.locator("#results .result")).to_have_count(3)
    expect(desk.locator("#results .result").first).to_be_in_viewport()


def scanned(desk, summary):
    """The link of a QR code on this page, at the loopback address."""
    link = desk.locator("details", has_text=summary).locator(".invitation a").get_attribute("href")
    return f"https://127.0.0.1:{link.rpartition(':')[2]}"


def start_filming(device, dashboard, table, locale):
    """A phone that has scanned that table's camera code, with a canvas for its lens."""
    dashboard.tables.one(table).camera.receive = lambda *_: None
    phone = device(f"{dashboard.url}static/icon.svg", locale=locale, **PHONE)
    phone.add_init_script(CAMERA + VOICE)
    phone.goto(dashboard.pairing.links("127.0.0.1", table)["camera"])
    expect(phone.locator("#score .name")).to_have_count(2)
    with offering(phone):
        phone.locator("#start").click()
    return phone


def enter_the_play(phone):
    phone.locator("#entry input").fill("8/5 6/5")
    phone.keyboard.press("Enter")


def test_an_evening_goes_from_pasted_pairings_to_results(tmp_path, launch):
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        device = launch()
        desk = device(f"{dashboard.url}setup")
        set_the_round(desk)
        hall = device(scanned(desk, "The hall scoreboard, on another device"), **TELEVISION)
        cards = hall.locator(".table")
        expect(hall.locator("h1")).to_have_text("Spring Open · Round 1")
        expect(cards.locator(".time .left")).to_have_text(["2:00"] * 6)

        phones = []
        for table, locale in enumerate(("en-GB", "tr-TR", "en-GB"), 1):
            desk.goto(f"{dashboard.url}setup?table={table}")
            phones.append(device(scanned(desk, "The table, on a player's phone"), locale=locale, **PHONE))
        director = device(scanned(desk, "Whoever scans this sees every call"), **PHONE)
        expect(director.locator("#tables a")).to_have_count(3)
        first, turkish, third = phones

        expect(first.locator("#banner")).to_contain_text("Opening roll")
        first.keyboard.type("31")
        enter_the_play(first)
        expect(first.locator("#banner")).to_contain_text("Bob Ray to roll")
        press(first, "Resign")
        first.get_by_role("button", name="Single").last.click()
        expect(cards.nth(0).locator(".winner")).to_contain_text("Ann Lee")

        expect(turkish.locator("#this-table")).to_have_text("Masa 2")
        expect(turkish.locator("#banner")).to_contain_text("Açılış zarı")
        filming = start_filming(device, dashboard, 2, "tr-TR")
        turkish.keyboard.type("31")
        filming.wait_for_function("() => said.some((words) => words.endsWith('se yek'))")
        enter_the_play(turkish)
        expect(filming.locator("#score .name")).to_have_text(["Ayşe Işık", "İlker Öz"])
        expect(turkish.locator("#banner")).to_contain_text("İlker Öz zar atacak")
        press(filming, "Hakemi çağır")
        expect(director.locator("#queue")).to_contain_text("Table 2 · The players call for you")
        filming.close()
        expect(cards.nth(1)).to_contain_text("Stopped for the director")
        director.get_by_role("link", name="Open the table").click()
        press(director, "Penalty")
        form = director.locator("#decision")
        form.get_by_label("Ayşe Işık").check()
        form.get_by_label("Why").fill("Late")
        press(director, "Give the penalty", "Go ahead")
        expect(turkish.locator("#banner")).to_contain_text("Maçı İlker Öz kazandı")
        expect(cards.nth(1).locator(".winner")).to_contain_text("İlker Öz")
        press(director.locator("#queue"), "Settled")
        press(form, "Close the summons")
        expect(director.locator("#queue")).to_be_hidden()

        expect(third.locator("#banner")).to_contain_text("Opening roll")
        third.keyboard.type("31")
        enter_the_play(third)
        expect(third.locator("#banner")).to_contain_text("Anne-Marie to roll")
        assert not any(name in third.content() for name in ("Ann Lee", "Ayşe"))
        expect(cards.locator(".points")).to_have_text(["1", "0", "0", "1", "0", "0"])
        assert not hall.evaluate(SCROLLS)

        desk.goto(f"{dashboard.url}scoreboard?overlay&table=3")
        expect(desk.locator("main")).to_contain_text("Spring Open · Round 1")
        expect(desk.locator(".name")).to_have_text(["Smith, John", "Anne-Marie"])

        director.get_by_role("link", name="The event").click()
        with director.expect_download() as download:
            director.get_by_role("link", name="Spreadsheet").click()
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert [(row["player_1"], row["winner"], row["status"]) for row in rows] == [
            ("Ann Lee", "Ann Lee", "played"),
            ("Ayşe Işık", "İlker Öz", "penalty"),
            ("Smith, John", "", "unfinished"),
            ("Gus", "", "bye"),
        ]
