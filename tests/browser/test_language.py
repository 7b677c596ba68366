"""The language switch, and the scripts' words and speech in Turkish."""

import pytest
from playwright.sync_api import expect

from referee import Player
from tableside.app import running
from tests.browser.test_caller import offering
from tests.browser.test_repairs import press, seat, turn
from tests.scripted import ScriptedWatcher, eventually

LIGHT, DARK = Player
HEAR = """() => {
  window.heard = [];
  speechSynthesis.speak = ({ lang, text }) => heard.push(`${lang}: ${text}`);
}"""


@pytest.fixture
def dashboard(tmp_path):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        seat(dashboard, *turn(LIGHT, "31", "8/5 6/5"), names=("Ayşe", "İlker"))
        yield dashboard


def test_each_device_follows_its_browser_until_its_switch_is_used(dashboard, launch):
    device = launch()
    table, scoreboard = device(dashboard.url, locale="tr-TR"), device(f"{dashboard.url}scoreboard")
    expect(table.locator("#banner h1")).to_have_text("İlker zar atacak")
    expect(table.locator("#undoing")).to_contain_text("Geri al")
    expect(scoreboard.locator("#headline")).to_have_text("İlker to roll")

    press(scoreboard, "Language", "Türkçe")
    expect(scoreboard.locator("#headline")).to_have_text("İlker zar atacak")
    press(scoreboard, "Dil", "Bu cihazın dili")
    expect(scoreboard.locator("#headline")).to_have_text("İlker to roll")

    table.evaluate(HEAR)
    press(table, "Seçenekler")
    with offering(table):
        table.get_by_label("İkazları ve soruları sesli oku").check()
    events = turn(DARK, "65", "13/8")
    dashboard.matches.change(1, len(dashboard.table.now.match.events), lambda match: match.add(*events))
    expect(table.locator(".call h1")).to_have_text("İlker kural dışı oynadı")
    assert eventually(lambda: table.evaluate("heard[1]")).startswith(
        "tr-TR: İlker kural dışı oynadı. 6 5 tam olarak oynanabiliyor"
    )
