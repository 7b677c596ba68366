"""Review in Chromium, on a phone: what a tap opens comes into sight, and no stray tap changes a turn."""

import re

import pytest
from playwright.sync_api import expect

from referee import Match, Player, Settings
from referee import events as ev
from tableside.app import running
from tests.browser.test_repairs import press, turn
from tests.scripted import ScriptedWatcher

LIGHT, DARK = Player
PHONE = {"width": 390, "height": 600}
QUESTION = ev.Asked("Was it a six?", (ev.Choice("Yes"),), about=1, t=3.0)


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        dashboard.matches.keep(Match(Settings()).add(*turn(LIGHT, "31", "8/5 6/5"), QUESTION))
        yield dashboard


@pytest.fixture
def page(dashboard, launch):
    return launch()(f"{dashboard.url}matches/1", viewport=PHONE)


def test_other_brings_the_corrections_into_sight_where_an_empty_field_changes_nothing(dashboard, page):
    press(page, "Other")

    field = page.get_by_label("The play", exact=True)
    expect(field).to_be_in_viewport()
    expect(page.get_by_role("button", name="No move")).to_have_count(0)
    field.press("Enter")
    field.fill("31: 24/20")
    field.press("Enter")
    expect(page.locator("#turn-title")).to_contain_text("24/20")
    assert len(dashboard.matches.match(1).events) == 4


def test_link_to_the_open_turn_brings_it_into_sight_and_so_does_a_tapped_play_its_enter(page):
    expect(page).to_have_url(re.compile("#play-0$"))
    page.evaluate("""() => document.body.insertAdjacentHTML("beforeend", '<a href="#play-0">Its turn</a>')""")
    page.get_by_role("link", name="Its turn").click()
    expect(page.locator("#turn-title")).to_be_in_viewport()
    expect(page.locator("#turn-title")).to_be_focused()

    for point in (24, 20):
        page.locator(f'#turn-body [data-point="{point}"]').click()

    expect(page.get_by_role("button", name="Enter", exact=True)).to_be_in_viewport(ratio=1)
