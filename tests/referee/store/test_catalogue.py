"""A store with more matches than one listing looks through."""

from queue import Queue
from types import SimpleNamespace

import pytest

from referee.store import _catalogue
from referee.store.store import Store
from tableside.host.upkeep import upkeep
from tests.released import put_format_2_store, put_released_store, run_sql


@pytest.fixture
def nothing_at_first(monkeypatch):
    monkeypatch.setattr(_catalogue, "_FIRST_GLANCED", 0)
    monkeypatch.setattr(_catalogue, "_FIRST_FOLDED", 0)


def look_through(store):
    while store.look_through_one():
        pass


def damaged(store):
    return [listed.id for listed in store.listing() if listed.damaged]


@pytest.mark.parametrize("put", [put_released_store, put_format_2_store])
def test_old_summaries_are_listed_as_they_are_until_they_have_been_made_again(
    tmp_path, nothing_at_first, put
):
    put(tmp_path)

    with Store(tmp_path) as store:
        before = store.listing()
        look_through(store)
    with Store(tmp_path) as store:
        after = store.listing()

    assert [listed.is_outdated for listed in before + after] == [True] * 4 + [False] * 4
    assert [(m.id, m.names, m.score) for m in before] == [(m.id, m.names, m.score) for m in after]
    assert any(listed.counts for listed in after) and not any(listed.counts for listed in before)


def test_damage_that_was_found_once_is_shown_by_every_later_listing(tmp_path, nothing_at_first):
    put_format_2_store(tmp_path)
    run_sql(tmp_path / "tableside.db", "UPDATE events SET body = '{' WHERE match = 2 AND id = 1")

    with Store(tmp_path) as store:
        assert damaged(store) == []
        look_through(store)
    with Store(tmp_path) as store:
        assert damaged(store) == [2]


def test_another_programs_edit_is_looked_at_at_once_and_so_is_its_repair(tmp_path, nothing_at_first):
    put_format_2_store(tmp_path)
    Store(tmp_path).close()

    for body, expected in (("'x' || body", [2]), ("substr(body, 2)", [])):
        run_sql(tmp_path / "tableside.db", f"UPDATE events SET body = {body} WHERE match = 2 AND id = 1")
        with Store(tmp_path) as store:
            assert damaged(store) == expected


def test_the_dashboard_goes_through_the_rest_in_the_background(tmp_path, nothing_at_first):
    put_format_2_store(tmp_path)
    rated = Queue()

    with Store(tmp_path) as store, upkeep(store, SimpleNamespace(ratings=rated.put), lambda: True):
        assert rated.get(timeout=60)[0].id == 4
        assert not any(listed.is_outdated for listed in store.listing())
