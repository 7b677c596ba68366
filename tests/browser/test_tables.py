"""Several tables in Chromium."""

from playwright.sync_api import expect

from tableside.app import running
from tests.scripted import ScriptedWatcher


def test_a_table_is_added_kept_to_renamed_and_removed(tmp_path, launch):
    with running(tmp_path, ScriptedWatcher(), 0) as dashboard:
        page = launch()(f"{dashboard.url}setup")
        page.on("dialog", lambda question: question.accept())
        name = page.locator("#this-table")
        expect(page.locator("#sources button").first).to_be_visible()
        expect(name).to_have_count(0)

        page.get_by_text("Add another table").click()
        page.get_by_label("The new table's name").fill("Window")
        page.get_by_role("button", name="Add a table").click()
        expect(name).to_have_text("Window")
        expect(page.locator("#sources button").first).to_be_visible()
        page.get_by_role("button", name="Play", exact=True).click()
        page.wait_for_url(f"{dashboard.url}?table=2")
        assert [each.table.now.match_id for each in dashboard.tables.all()] == [None, 1]

        name.click()
        page.get_by_role("link", name="Table 1").click()
        page.wait_for_url("**/setup?table=1")
        page.get_by_role("link", name="Matches").click()
        page.locator("#match-1").click()
        expect(name).to_have_text("Window")

        page.get_by_role("link", name="Set-up").click()
        expect(page.locator("#sources button").first).to_be_visible()
        page.get_by_text("Add, rename or remove a table").click()
        page.get_by_label("This table's name").fill("Bar")
        page.get_by_role("button", name="Rename").click()
        expect(name).to_have_text("Bar")

        expect(page.locator("#sources button").first).to_be_visible()
        page.get_by_text("Add, rename or remove a table").click()
        page.get_by_role("button", name="Remove this table").click()
        page.wait_for_url(f"{dashboard.url}setup")
        expect(name).to_have_count(0)
        assert [listed.id for listed in dashboard.matches.listing()] == [1]
