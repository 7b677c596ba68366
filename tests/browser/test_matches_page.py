"""The list of matches in Chromium."""

from playwright.sync_api import expect

from referee.store.store import Store
from tableside.app import running
from tests.released import IMPORTED_FILE, put_released_store, run_sql
from tests.scripted import ScriptedWatcher


def test_second_import_points_to_the_first_and_a_damaged_match_is_deleted(tmp_path, launch):
    put_released_store(tmp_path)
    Store(tmp_path).close()
    run_sql(tmp_path / "tableside.db", "UPDATE events SET body = '{' WHERE match = 3")
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        page = launch()(f"{dashboard.url}matches", viewport={"width": 390, "height": 700})
        page.on("dialog", lambda question: question.accept())

        page.set_input_files("#file", IMPORTED_FILE)
        expect(page.locator("li:has(#match-1)").get_by_text("imported before")).to_be_in_viewport()
        expect(page.locator("#match-1")).to_be_focused()

        page.get_by_role("button", name="Delete").click()
        expect(page.get_by_text("damaged")).to_have_count(0)
        assert [listed.id for listed in dashboard.matches.listing()] == [4, 2, 1]


def test_a_file_in_a_legacy_encoding_is_asked_about_before_it_is_stored(tmp_path, launch):
    cyrillic = IMPORTED_FILE.read_text().replace("Perrin", "Пётр").encode("cp1251")
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        page = launch()(f"{dashboard.url}matches")

        page.set_input_files("#file", {"name": "old.mat", "mimeType": "text/plain", "buffer": cyrillic})
        page.get_by_label("alphabet").select_option("windows-1251")
        page.get_by_role("button", name="Import", exact=True).click()

        page.wait_for_url("**/matches/1")
        assert [listed.names for listed in dashboard.matches.listing()] == [("Ludmila", "Пётр")]
