"""Every page under axe-core in both themes, and what axe cannot check: focus, keys and live regions.

The same tour looks for words that bypass the catalogue.
"""

import os
import re
import shutil
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from referee import Match, Player, Position, Settings
from referee import events as ev
from referee.rules.time_control import TimeControl
from tableside.app import SAMPLES, running
from tests.browser.test_checking import DOUBTFUL, compare
from tests.browser.test_repairs import press, seat, turn
from tests.released import IMPORTED_FILE
from tests.scripted import ScriptedWatcher, board
from tests.translated import PSEUDO, speak_pseudo, unmarked_words
from web.ports.camera import CameraState
from web.views.players import PAGE_SIZE

LIGHT, DARK = Player
AXE = Path(__file__).parents[2] / "tools/browser/node_modules/axe-core/axe.min.js"
HAS_ENGINE = find_spec("bgsage") is not None
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1366, "height": 768}
OPENING = (*turn(LIGHT, "31", "6/2"), *turn(DARK, "65", "13/2"), *turn(LIGHT, "42", "8/4 6/4"))
FINISHED = Match(Settings(names=("Ann", "Bob"), length=1)).add(*OPENING, ev.Resigned(DARK))
QUESTION = ev.Asked("Was it a six?", (ev.Choice("Yes"),), about=3, t=3.0)
# The tour's own words, which are in no catalogue.
TYPED = (
    *("Was it a six?", "Yes", "Which play?", "As read", "The point", "The camera is unplugged."),
    *("nonsense", "Ludmila", "By the window", "Ann v Bob v Ann", "Anne"),
)
FILE_ENDINGS = (
    ".csv",
    ".jpg",
    ".svg",
    ".mp4",
    ".zip",
    "/footage/<int:index>",
    "/export.<any(mat, csv, json):kind>",
)
# A theme changes only colours, so the second is spared the other rules.
AXE_OPTIONS = {
    "light": {"resultTypes": ["violations"]},
    "dark": {"resultTypes": ["violations"], "runOnly": ["color-contrast", "link-in-text-block"]},
}

_VIOLATIONS = """async (options) => (await axe.run(options)).violations.flatMap(
  ({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`))"""


@pytest.fixture
def axe():
    has_chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (AXE.exists() and has_chromium):
        give_up = pytest.fail if os.environ.get("TABLESIDE_TEST_AXE") else pytest.skip
        give_up("needs Chromium, and axe-core from `npm --prefix tools/browser ci`")
    return AXE.read_text("utf-8")


@pytest.fixture
def dashboard(tmp_path):
    """Match 1 is over. Match 2 is at the table, with a question open and an illegal play called."""
    with running(tmp_path, ScriptedWatcher(), 0, lan=True) as dashboard:
        dashboard.matches.keep(FINISHED)
        seat(dashboard, *OPENING, QUESTION, *turn(DARK, "31", "8/5"), names=("Ann", "Bob"))
        yield dashboard


class Audit:
    """A page, the paths at which axe has looked at it, and what axe found."""

    def __init__(self, axe, page, dashboard):
        self.axe, self.page, self.dashboard = axe, page, dashboard
        self.paths, self.violations, self.bypasses = set(), [], {}

    def visit(self, path, shown):
        self.page.goto(self.dashboard.url + path)
        self.check(shown)

    def check(self, shown):
        """Runs axe in each theme, once the selector `shown` is visible."""
        page, path = self.page, urlsplit(self.page.url).path
        expect(page.locator(shown).first).to_be_visible()
        if not page.evaluate("'axe' in window"):
            page.evaluate(self.axe)  # A script element would break the content security policy.
        for theme, options in AXE_OPTIONS.items():
            page.emulate_media(color_scheme=theme)
            expect(page.locator(f"html[data-theme={theme}], html:not([data-theme])")).to_be_attached()
            found = page.evaluate(_VIOLATIONS, options)
            self.violations += [f"{path}, {shown}, {theme}: {each}" for each in found]
        self.bypasses.update(dict.fromkeys(unmarked_words(page, TYPED), path))
        self.paths.add(path)

    def unvisited_pages(self):
        """Every GET route is a page, unless it gives JSON, a file or a redirect."""
        routes = self.dashboard.app.url_map
        visited = {
            routes.bind("").match(path, return_rule=True)[0].rule
            for path in self.paths
            if routes.bind("").test(path)
        }
        return {
            rule.rule
            for rule in routes.iter_rules()
            if "GET" in rule.methods
            and not rule.rule.startswith(("/api/", "/static/", "/pair/"))
            and not rule.rule.endswith(FILE_ENDINGS)
        } - visited


def start_a_picture(dashboard):
    dashboard.camera.open(str(SAMPLES / "demo.mp4"), None)


def table(audit):
    page = audit.page
    audit.visit("", ".banner.call")
    press(page, "Misread? Correct it")
    audit.check("#turn .corrections")
    page.keyboard.press("Escape")
    press(page, "Options")
    audit.check("#options")
    page.keyboard.press("Escape")
    page.set_viewport_size(PHONE)
    page.locator("#entry input").fill("nonsense")
    page.keyboard.press("Enter")
    audit.check("#toast button")
    page.set_viewport_size(LAPTOP)
    camera = audit.dashboard.table.now.camera
    audit.dashboard.table.show_camera(CameraState("0", "camera 0", "The camera is unplugged."))
    expect(page.locator(".trouble")).to_be_visible()
    press(page, "Put the board back")
    audit.check("#put-back h1")
    press(page, "Leave the board as it is")
    audit.visit("scoreboard", "#stale")
    audit.visit("scoreboard?overlay", "#stale")
    audit.dashboard.table.show_camera(camera)  # Or the scoreboard would dim partway through its next audit.


def spectators_and_director(audit):
    audit.visit("scoreboard", "#board svg")
    audit.visit("scoreboard?overlay", "#score .name")
    audit.visit(f"director?key={audit.dashboard.host.pairing.director_key}", "#queue .notice, #calls .notice")
    audit.page.get_by_role("button", name="Penalty").click()
    audit.check("#decision[open]")
    audit.page.keyboard.press("Escape")
    saved = audit.page.get_by_role("link", name="Save as a page").get_attribute("href")[1:]
    audit.page.route("**/ruling.html*", shown_in_place)
    audit.visit(saved, ".fault")
    audit.visit(saved.replace("director", "matches").partition("?")[0], ".fault")


def shown_in_place(route):
    """A download, as it is when the saved file is opened."""
    route.fulfill(body=route.fetch().body(), content_type="text/html")


def review_and_lists(audit):
    page = audit.page
    page.goto(f"{audit.dashboard.url}matches/2")
    page.get_by_text("Correct this, or ask for a ruling").click()
    audit.check(".corrections")
    if HAS_ENGINE:
        for match_id in (1, audit.dashboard.matches.keep(FINISHED)):  # A player's chart needs two.
            analyse(page, f"{audit.dashboard.url}matches/{match_id}")
        audit.check(".blunder[open] .board")
    audit.visit("matches?player=Ann", ".player .chances" if HAS_ENGINE else ".player")
    cyrillic = IMPORTED_FILE.read_text("utf-8").replace("Perrin", "Пётр").encode("cp1251")
    page.set_input_files("#file", {"name": "old.mat", "mimeType": "text/plain", "buffer": cyrillic})
    audit.check("#encoding")
    audit.visit("dice", ".chart")
    audit.visit("no-such-page", "h1")


def checking(audit):
    page, match_id = audit.page, audit.dashboard.matches.keep(DOUBTFUL)
    audit.visit(f"matches/{match_id}/entries/play-2/ruling.html", ".doubt")
    audit.visit(f"matches/{match_id}", ".trust")
    page.set_viewport_size(PHONE)
    page.get_by_role("link", name="Check this match").click()
    audit.check("#options .primary")
    page.set_viewport_size(LAPTOP)
    for _ in range(2):
        press(page, "It is right")
    compare(page, 2, 0)
    audit.check(".compared .suspect")
    press(page, "Make it: Ann wins 2")
    audit.check("#signing")
    press(page, "Mark as checked")
    audit.check("#checked")


def analyse(page, url):
    page.goto(url)
    page.locator("#analyse").click()
    expect(page.locator(".ratings")).to_be_visible()


def ruling(audit):
    page = audit.page
    page.goto(f"{audit.dashboard.url}ruling")
    expect(page.locator(".answer.illegal")).to_be_visible()
    page.locator('#board [data-point="10"]').click()
    audit.check("#brush-refusal")
    page.get_by_label("Choose a picture").set_input_files(SAMPLES / "valid.jpg")
    press(page, "Ann", "Lower right")
    page.locator('#board [data-point="6"]').click()
    audit.check("#throw")


def videos(audit):
    page = audit.page
    page.goto(f"{audit.dashboard.url}videos")
    press(page, "Try the sample")
    page.get_by_label("Lighter checkers").fill("Ann")  # Or the match would open as soon as it is read.
    page.get_by_text("House rules in full").click()
    page.locator("#how summary").click()
    page.get_by_label("Lighter checkers").focus()  # Or the page would leave for Review once all is read.
    audit.check("#first polygon")
    audit.visit("videos", "#videos li")


def set_up(audit):
    audit.visit("camera", "#start")
    start_a_picture(audit.dashboard)
    audit.page.goto(f"{audit.dashboard.url}setup")
    expect(audit.page.locator(".has-picture")).to_be_visible()
    press(audit.page, "Set the corners by hand")
    for summary in ("The table, on a player's phone", "Let another site show the score"):
        audit.page.get_by_text(summary).click()
    audit.check(".handle")


def another_game(audit):
    seat(audit.dashboard)
    table, nardi = audit.dashboard.table, board(position=Position.of({24: 15}, {13: 15}))
    table.watcher.show(table, nardi, nardi)
    audit.visit("", "#trouble button")
    press(audit.page, "Record only dice and score", "Game over")
    audit.check("#results button")


def long_lists(audit):
    for _ in range(PAGE_SIZE):
        audit.dashboard.matches.keep(FINISHED)
    audit.visit("matches?page=2", "[rel=prev]")


def several_tables(audit):
    audit.dashboard.tables.add("By the window")
    audit.page.goto(f"{audit.dashboard.url}setup?table=2")
    audit.page.locator("#tables summary").click()
    audit.page.locator("#this-table").click()
    audit.check("#other-tables")


def event(audit):
    page = audit.page
    audit.visit("event", "#results .result")
    page.locator("#name-event input").first.fill("Ludmila")
    for pasted, shown in (("Ann v Bob v Ann", ".notice.bad"), ("1. Anne v Bob\nLudmila bye", ".near")):
        page.locator("#pasted").fill(pasted)
        page.locator("#read").click()
        audit.check(f"#preview {shown}")
    page.locator("#preview [type=checkbox]").check()
    with page.expect_event("load"):
        page.locator("#preview .primary").click()
    audit.check("#results .result")
    audit.visit("hall", ".table .name")


def filming_phone(audit):
    seat(audit.dashboard, OPENING[0])
    audit.visit("camera", ".other-rolls")


def clock(audit):
    seat(audit.dashboard, clock=TimeControl())
    audit.visit("clock", ".half")
    audit.page.keyboard.press("a")
    audit.check(".half.running")
    press(audit.page, "More", "The game is over")
    audit.check("#result-choices button")
    audit.visit("", "#clock-tools button")


def test_no_page_fails_axe_or_bypasses_the_catalogue(axe, dashboard, launch, tmp_path, monkeypatch):
    speak_pseudo(tmp_path, monkeypatch)
    audit = Audit(axe, launch()(dashboard.url, viewport=LAPTOP, locale=PSEUDO), dashboard)
    tours = (table, spectators_and_director, review_and_lists, checking, ruling, videos)
    for tour in (*tours, another_game, set_up, long_lists, filming_phone, clock, several_tables, event):
        tour(audit)
    assert not audit.violations, "\n".join(audit.violations)
    assert audit.unvisited_pages() == set()
    assert not audit.bypasses, "\n".join(f"{path}: {words}" for words, path in audit.bypasses.items())


def test_focus_stays_on_its_control_through_a_redraw_and_never_moves_to_another(dashboard, launch):
    page = launch()(dashboard.url)
    page.locator('#board [data-point="6"]').press("Enter")
    expect(page.locator('#board [data-point="6"][aria-pressed=true]')).to_be_focused()

    line = page.locator("#sheet .entry").nth(1)
    key = line.get_attribute("data-key")
    line.focus()
    events = turn(LIGHT, "21", "13/10")
    dashboard.matches.change(2, len(dashboard.table.now.match.events), lambda match: match.add(*events))
    expect(page.locator("#sheet .entry").first).to_contain_text("13/10")
    expect(page.locator(f'#sheet [data-key="{key}"]')).to_be_focused()

    page.get_by_role("button", name="Skip").press("Enter")
    expect(page.locator(".question")).to_have_count(0)
    expect(page.locator("button:focus")).to_have_count(0)


def test_a_call_is_in_one_live_region(dashboard, launch):
    page = launch()(dashboard.url)
    expect(page.locator("#banner[aria-live=assertive] .call")).to_be_visible()
    regions = page.locator("[aria-live], [role=alert], [role=status]").filter(has_text="Illegal play by Bob")
    expect(regions).to_have_count(1)


def test_an_error_stays_until_it_is_dismissed(dashboard, launch):
    page = launch()(dashboard.url)
    page.clock.install()
    page.locator("#entry input").fill("nonsense")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_be_visible()

    page.clock.fast_forward("10:00")

    assert page.locator("#toast").is_visible()
    page.get_by_role("button", name="Dismiss this message").press("Enter")
    expect(page.locator("#toast")).to_be_hidden()


@pytest.mark.skipif(not HAS_ENGINE, reason="needs the analysis extra")
def test_the_chances_chart_is_read_and_opened_by_keyboard(dashboard, launch):
    page = launch()(dashboard.url)
    analyse(page, f"{dashboard.url}matches/1")
    chart = page.get_by_role("slider", name="The chance of winning")

    chart.press("ArrowRight")

    expect(chart).to_have_attribute("aria-valuetext", re.compile(r"Game 1, turn 2: Ann \d+%"))
    expect(page.locator("#sheet [aria-current]")).to_contain_text("6/2")
    chart.press("Enter")
    expect(page.locator("#sheet [aria-current]")).to_contain_text("13/2")


def test_a_corner_handle_says_where_it_is(dashboard, launch):
    start_a_picture(dashboard)
    page = launch()(f"{dashboard.url}setup")
    expect(page.locator(".has-picture")).to_be_visible()
    press(page, "Set the corners by hand")
    handle = page.get_by_role("slider", name="Corner 1")
    across = int(handle.get_attribute("aria-valuenow"))

    handle.press("Shift+ArrowRight")

    expect(handle).to_have_attribute("aria-valuetext", re.compile(rf"^{across + 20} pixels across"))
