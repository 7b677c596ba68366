import pytest

from referee import Match, Player, Roll, Settings, export_match, parse_play, read_match
from referee import events as ev
from referee.store.store import Store, StoreError
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tests.scripted import ScriptedWatcher
from web.ports.errors import ConflictError, NoSuchMatchError

ROLLED = Match(Settings(length=5)).add(ev.Rolled(Player.LIGHT, Roll(3, 1)))


def play(match):
    return match.add(ev.Played(Player.LIGHT, parse_play("8/5 6/5")))


@pytest.fixture
def matches(tmp_path):
    with Store(tmp_path) as store:
        matches = StoredMatches(store)
        matches.keep(ROLLED)
        yield matches


@pytest.fixture
def table(matches):
    table = LiveTable(matches, ScriptedWatcher())
    table.seat(1)
    return table


def test_a_match_is_listed_and_read_with_no_table(matches):
    assert [listed.id for listed in matches.listing()] == [1]
    assert (matches.match(1).events, matches.is_live(1)) == (ROLLED.events, False)


def test_a_file_is_imported_once(matches):
    file = export_match(play(ROLLED))

    assert [matches.import_match(read_match(file)) for _ in range(2)] == [(2, True), (2, False)]


def test_a_change_with_no_table_is_stored(matches):
    matches.change(1, 1, play)

    assert matches.store.load(1).events == play(ROLLED).events


def test_a_change_to_an_older_revision_is_refused_and_stores_nothing(matches):
    with pytest.raises(ConflictError):
        matches.change(1, 0, play)

    assert matches.store.load(1).events == ROLLED.events


@pytest.mark.parametrize(
    "use",
    [StoredMatches.match, StoredMatches.delete, lambda matches, match_id: matches.change(match_id, 1, play)],
)
def test_a_deleted_match_is_no_such_match(matches, use):
    matches.delete(1)

    with pytest.raises(NoSuchMatchError):
        use(matches, 1)


def test_a_change_to_the_match_at_a_table_is_stored_and_shown_there(matches, table):
    matches.change(1, 1, play)

    assert table.now.match.events == matches.store.load(1).events == play(ROLLED).events


def test_deleting_the_match_at_a_table_empties_the_table(matches, table):
    matches.delete(1)

    assert (table.now.match_id, table.now.match, matches.listing()) == (None, None, [])


def test_a_delete_that_fails_leaves_the_match_at_its_table(matches, table, monkeypatch):
    def refuse(match_id):
        raise StoreError("the disk is read-only")

    monkeypatch.setattr(matches.store, "delete", refuse)

    with pytest.raises(StoreError):
        matches.delete(1)

    assert matches.is_live(1)


def test_changing_and_deleting_another_match_leaves_the_table_as_it_is(matches, table):
    before, other = table.now, matches.keep(ROLLED)

    matches.change(other, 1, play)
    matches.delete(other)

    assert table.now is before
