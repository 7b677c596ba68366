"""A store written by the code of commit 6f3728c, whose events have words and no codes."""

import errno
from dataclasses import astuple

import pytest
from filelock import FileLock

from referee import HouseRules, Match, Reason, check_match, export_match, read_match
from referee import events as ev
from referee.store.store import FORMAT_VERSION, Store, StoreError
from tests.released import AS_IN_FORMAT_2, IMPORTED_FILE, put_format_2_store, put_released_store, run_sql


@pytest.fixture
def folder(tmp_path):
    put_format_2_store(tmp_path)
    return tmp_path


@pytest.fixture
def store(folder):
    with Store(folder) as store:
        yield store


def facts(match):
    return {
        "score": list(match.score),
        "call": match.call and match.call.sentence,
        "last_step": match.last_step.what,
        "questions": [[q.event.text, *(choice.label for choice in q.event.choices)] for q in match.questions],
        "problems": [problem.sentence for problem in check_match(match)],
        "throws": [throw.event.sentence for throw in match.throws],
        "mat": [  # Less the marks of doubt and the further house rules, which that release did not write.
            line
            for line in export_match(match, "mat").decode().splitlines()
            if not line.startswith(("; [Doubt", "; [Question", "; [HouseRule"))
        ],
    }


def test_it_opens_whole_and_says_what_the_release_said(store):
    assert {listed.id: facts(store.load(listed.id)) for listed in store.listing()} == AS_IN_FORMAT_2
    assert (store.photo(1, 0), store.attachment(1, "pictures/0")) == (b"photo", b"picture")


def test_its_matches_keep_their_rules_and_get_none_that_came_later(store):
    for listed in store.listing():
        match = store.load(listed.id)
        rules = match.settings.rules

        assert astuple(rules)[14:] == astuple(HouseRules())[14:]
        assert read_match(export_match(match)).settings.rules == rules


def test_the_upgrade_changes_only_summaries_and_keeps_no_copy(folder):
    def rows():
        kept = {"matches": "id, created, updated, settings, fingerprint"}
        tables = ("matches", "events", "photos", "attachments")
        return [run_sql(folder / "tableside.db", f"SELECT {kept.get(t, '*')} FROM {t}") for t in tables]

    before = rows()

    with Store(folder) as store:
        store.listing()

    assert run_sql(folder / "tableside.db", "PRAGMA user_version") == [(FORMAT_VERSION,)]
    assert rows() == before
    assert [path.name for path in folder.glob("*.db")] == ["tableside.db"]


def test_a_file_that_the_release_imported_is_recognised(store):
    assert store.import_match(read_match(IMPORTED_FILE.read_bytes())) == (4, False)


def test_its_events_get_the_codes_that_logic_looks_for(store):
    followed, tapped, rolls = map(store.load, (1, 2, 3))
    notes = [event.message.subject for event in followed.events if isinstance(event, ev.Noted)]

    assert notes == ["set_up", "set_up", ""]
    assert followed.questions[0].event.message.code == "question.footage_ended"
    assert [t.event.message for t in followed.throws] == [Reason.COCKED.message, Reason.WRONG_SIDE.message]
    assert [t.event.message.code for t in tapped.throws] == ["throw.tied", "throw.cancelled", "throw.invalid"]
    assert [t.event.message.values.get("dice") for t in rolls.throws] == ["6-5", None, "4-2"]


def test_a_cancelled_roll_is_still_not_called(store):
    cancelled, early = (throw.event for throw in store.load(2).throws[1:])

    assert Match().add(cancelled).call is None
    assert Match().add(early).call is not None


@pytest.mark.parametrize("match_id", [1, 2, 4])
def test_an_edit_is_saved_beside_its_events_and_can_be_undone(store, folder, match_id):
    match = store.load(match_id)

    store.save(match_id, match.strike(match.games[0].turns[0]))

    with Store(folder) as reopened:
        edited = reopened.load(match_id)
    assert edited.last_edit.message.code == "step.struck_turn"
    assert facts(edited.undo()) == AS_IN_FORMAT_2[match_id]


@pytest.mark.parametrize(("version", "put"), [(1, put_released_store), (2, put_format_2_store)])
def test_a_store_that_cannot_be_written_opens_in_its_own_format(tmp_path, monkeypatch, version, put):
    def read_only(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    put(tmp_path)
    monkeypatch.setattr(FileLock, "acquire", read_only)

    with Store(tmp_path, exclusive=True) as store:
        assert [(listed.id, listed.damaged) for listed in store.listing()] == [
            (i, False) for i in (4, 3, 2, 1)
        ]
        assert store.load(1).games
        with pytest.raises(StoreError, match="it is read-only"):
            store.create(Match())

    assert run_sql(tmp_path / "tableside.db", "PRAGMA user_version") == [(version,)]
