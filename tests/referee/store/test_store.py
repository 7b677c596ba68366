import json
import sqlite3
import subprocess
import sys
import textwrap
from datetime import date
from pathlib import Path
from random import Random

import pytest

from referee import events as ev
from referee.record.event_json import event_from_json, to_json
from referee.record.match import Match
from referee.rules.cube import Cube, Player
from referee.rules.house_rules import PRESETS
from referee.rules.notation import parse_play
from referee.rules.position import Roll
from referee.store.store import FORMAT_VERSION, PICTURES, Store, StoreError

LIGHT, DARK = Player
VERSION_1 = Path(__file__).with_name("store_v1.sql")
OPENED = Match(ev.Settings(length=5)).add(
    ev.Rolled(LIGHT, Roll(3, 1)), ev.Played(LIGHT, parse_play("8/5 6/5"))
)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path, exclusive=True) as opened:
        yield opened


def test_a_match_comes_back_with_its_settings_events_and_photos(store):
    settings = ev.Settings(
        names=("Zoë'; DROP TABLE events", "黒"), rules=PRESETS["tavla"], tags={"Site": "Club"}
    )
    match_id = store.create(Match(settings))
    store.save(match_id, Match(settings, OPENED.events), {1: b"jpeg"})
    loaded = store.load(match_id)
    assert (loaded.settings, loaded.events) == (settings, OPENED.events)
    assert (store.photo(match_id, 0), store.photo(match_id, 1), store.photographed(match_id)) == (
        None,
        b"jpeg",
        {1},
    )


def test_the_listing_is_newest_first_and_up_to_date(store):
    first, second = store.create(OPENED), store.create(OPENED)
    store.save(first, OPENED.add(ev.Resigned(DARK)))
    assert [(entry.id, entry.score) for entry in store.listing()] == [(second, (0, 0)), (first, (1, 0))]


def test_the_listing_tells_when_a_match_has_changed(store):
    match_id = store.create(OPENED)
    store.save(match_id, OPENED.add(ev.Doubled(DARK)))
    assert store.listing()[0].revision == 3


def test_deleting_gives_the_photos_space_back_and_never_frees_the_id(store, tmp_path):
    match_id = store.create(Match())
    store.save(match_id, OPENED, {0: bytes(2_000_000)})
    store.delete(match_id)
    assert store.create(Match()) != match_id
    with pytest.raises(StoreError, match="no match 1"):
        store.load(match_id)
    store.close()
    assert sum(file.stat().st_size for file in tmp_path.glob("*.db*")) < 200_000


def test_the_listing_gives_the_players_the_result_and_the_date(store):
    settings = ev.Settings(names=("Ann", "Bob"), length=1, tags={"EventDate": "2024.02.01"})
    store.create(Match(settings, OPENED.events).add(ev.Resigned(LIGHT)))
    store.create(Match(ev.Settings(tags={"EventDate": "01/02/2024"})))
    unclear, dated = store.listing()
    assert (dated.names, dated.score, dated.winner, dated.finished) == (("Ann", "Bob"), (0, 1), DARK, True)
    assert (dated.date, unclear.date) == (date(2024, 2, 1), unclear.created.astimezone().date())


def test_photos_are_cleared_and_their_room_given_back_while_the_record_stays(store, tmp_path):
    cleared, other = store.create(Match(OPENED.settings)), store.create(Match(OPENED.settings))
    store.save(cleared, OPENED, dict.fromkeys((0, 1), bytes(2_000_000)))
    store.save(other, OPENED, {0: b"jpeg"})
    assert (store.picture_bytes(cleared), store.picture_bytes(other)) == (2_000_000, 4)

    store.clear_pictures(cleared)

    assert (store.picture_bytes(cleared), store.photographed(cleared), store.photo(cleared, 0)) == (
        0,
        set(),
        None,
    )
    assert (store.load(cleared).events, store.photo(other, 0)) == (OPENED.events, b"jpeg")
    assert sum(file.stat().st_size for file in tmp_path.glob("*.db*")) < 200_000


def test_attachments_are_kept_replaced_and_removed_by_name(store):
    first, second = store.create(OPENED), store.create(OPENED)
    for match_id, name, content in [
        (first, "a", b"old"),
        (first, "a", b"newer"),
        (first, "b", b""),
        (second, "a", b"2"),
    ]:
        store.attach(match_id, name, content)
    assert (store.attachments(first), store.attachment(first, "a")) == ({"a": 5, "b": 0}, b"newer")

    store.detach_all(first, "a")
    store.detach_all(first, "never there")
    assert (store.attachment(first, "a"), store.attachment(first, "b")) == (None, b"")
    assert store.attachment(second, "a") == b"2"

    store.delete(second)
    assert store.attachments(second) == {}
    with pytest.raises(StoreError, match="no match 2"):
        store.attach(second, "a", b"")


def test_attachments_are_listed_and_removed_by_the_start_of_their_names(store):
    match_id = store.create(OPENED)
    store.attach_all(match_id, {"a/2": b"22", "a/1": b"1", "a/黒": b"", "A/1": b"", "a_1": b"", "b": b""})
    assert list(store.attachments(match_id, "a/").items()) == [("a/1", 1), ("a/2", 2), ("a/黒", 0)]
    store.detach_all(match_id, "a/")
    assert list(store.attachments(match_id)) == ["A/1", "a_1", "b"]


def test_attached_pictures_are_counted_and_cleared_with_the_photos(store):
    match_id = store.create(Match(OPENED.settings))
    store.save(match_id, OPENED, {1: b"jpeg"})
    store.attach_all(match_id, {f"{PICTURES}0/0": b"frame", "analysis": b"{}"})
    assert store.picture_bytes(match_id) == 9
    store.clear_pictures(match_id)
    assert (store.picture_bytes(match_id), store.attachments(match_id)) == (0, {"analysis": 2})


def test_a_mac_is_asked_to_empty_the_drives_cache(store):
    assert store._database._db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_an_absurd_id_is_no_match(store):
    with pytest.raises(StoreError, match="no match"):
        store.load(10**30)


def test_a_second_table_is_refused_while_others_may_list_and_import(store, tmp_path):
    store.create(OPENED)
    with pytest.raises(StoreError, match="another Tableside"):
        Store(tmp_path, exclusive=True)
    with Store(tmp_path) as other:
        other.create(other.load(1))
    assert len(store.listing()) == 2


def test_saving_over_another_writers_events_is_refused(store):
    match_id = store.create(OPENED)
    store.save(match_id, OPENED.add(ev.Doubled(DARK)))
    with pytest.raises(StoreError, match="changed elsewhere"):
        store.save(match_id, OPENED.add(ev.Rolled(DARK, Roll(2, 1)), ev.Resigned(DARK)))
    assert store.load(match_id).offer


def test_a_match_that_is_opened_again_is_folded_only_if_it_was_changed_elsewhere(store, tmp_path):
    match_id, other_id = store.create(OPENED), store.create(Match(ev.Settings(length=7), OPENED.events))
    assert store.load(match_id) is store.load(match_id)

    struck = OPENED.strike(OPENED.games[0].turns[0]).add(ev.Rolled(DARK, Roll(2, 1)))
    with Store(tmp_path) as elsewhere:
        elsewhere.save(match_id, struck)

    assert (store.load(match_id).events, store.load(match_id).games) == (struck.events, struck.games)
    store.save(match_id, undone := struck.undo())
    assert store.load(match_id) is undone
    assert store.load(other_id).settings.length == 7


def test_a_full_disk_loses_nothing_and_saving_works_again_once_there_is_room(store, tmp_path):
    match_id, longer = store.create(OPENED), OPENED.add(ev.Doubled(DARK), ev.Took(LIGHT))
    store._database._db.execute("PRAGMA max_page_count = 20")
    with pytest.raises(StoreError, match="disk is full"):
        store.save(match_id, longer, {3: bytes(500_000)})
    assert store.load(match_id).events == OPENED.events
    store._database._db.execute("PRAGMA max_page_count = 10000")
    store.save(match_id, longer, {3: bytes(500_000)})
    with Store(tmp_path) as reopened:
        assert reopened.load(match_id).events == longer.events


def test_a_file_that_is_no_store_is_left_alone(tmp_path):
    (tmp_path / "tableside.db").write_text("a shopping list " * 20)
    with pytest.raises(StoreError, match="not a Tableside store"):
        Store(tmp_path)
    assert (tmp_path / "tableside.db").read_text() == "a shopping list " * 20


def run_sql(folder, script):
    db = sqlite3.connect(folder / "tableside.db")
    db.executescript(script)
    db.close()


def test_a_store_from_a_newer_release_is_refused(tmp_path):
    run_sql(tmp_path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    with pytest.raises(StoreError, match="newer Tableside"):
        Store(tmp_path)


def test_a_damaged_match_is_named_and_the_others_still_open(store, tmp_path):
    store.create(OPENED), store.create(OPENED)
    run_sql(tmp_path, "UPDATE events SET body = '{' WHERE match = 1")
    with pytest.raises(StoreError, match="match 1 is damaged"):
        store.load(1)
    assert store.load(2).events == OPENED.events


def test_a_torn_page_takes_only_its_own_match(tmp_path):
    marked = [ev.Noted(f"torn here {'x' * 500}") for _ in range(90)]
    plain = [ev.Noted("x" * 500) for _ in range(30)]
    with Store(tmp_path) as store:
        store.create(OPENED), store.create(Match(events=plain + marked + plain)), store.create(OPENED)
    data = (tmp_path / "tableside.db").read_bytes()
    pages = [data[at : at + 4096] for at in range(0, len(data), 4096)]
    leaf = next(page for page in pages if page[0] == 10 and b"torn here" in page)
    (tmp_path / "tableside.db").write_bytes(data.replace(leaf, bytes(4096)))

    with Store(tmp_path) as store:
        assert [listed.damaged for listed in store.listing()] == [False, True, False]
        assert store.load(1).events == store.load(3).events == OPENED.events
        with pytest.raises(StoreError, match="match 2 is damaged"):
            store.load(2)
        store.delete(2)
        assert [listed.id for listed in store.listing()] == [3, 1]


def test_every_event_that_was_shown_survives_kill_9(tmp_path):
    writer = textwrap.dedent("""
        import sys
        from pathlib import Path
        from referee.events import Noted
        from referee.record.match import Match
        from referee.store.store import Store

        store = Store(Path(sys.argv[1]), exclusive=True)
        match = store.load(1)
        while True:
            number = len(match.events)
            match = match.add(Noted(str(number)))
            store.save(1, match, {number: bytes([number % 256]) * 30_000})
            print(number, flush=True)
    """)
    with Store(tmp_path) as store:
        store.create(Match())
    for lines in Random(9).sample(range(1, 40), 4):
        with subprocess.Popen([sys.executable, "-c", writer, tmp_path], stdout=subprocess.PIPE) as process:
            shown = [process.stdout.readline() for _ in range(lines)]
            process.kill()
            last = int([*shown, *process.stdout][-1])
        with Store(tmp_path, exclusive=True) as store:
            events = store.load(1).events
            assert [event.sentence for event in events[: last + 1]] == [str(n) for n in range(last + 1)]
            assert store.photographed(1) == set(range(len(events)))
            assert store.photo(1, last) == bytes([last % 256]) * 30_000


def test_a_version_1_store_opens_in_every_release(tmp_path):
    """Never regenerate store_v1.sql: it stands for what users have on their disks."""
    run_sql(tmp_path, VERSION_1.read_text("utf-8"))
    with Store(tmp_path) as store:
        match = store.load(1)
        assert (store.listing()[0].score, store.photo(1, 4)) == (match.score, b"jpeg")
    assert (match.settings.names, match.settings.rules.beavers, match.flags) == (
        ("Player 1", "Player 2"),
        True,
        (),
    )
    assert [game.result and game.result.points for game in match.games] == [16, 2, 1, None]
    assert [turn.illegal for turn in match.games[0].turns if turn.roll] == [False, True, False]
    assert (match.games[0].stakes.cube, match.games[0].turns[0].roll) == (Cube(8, LIGHT), Roll(3, 1))
    assert (match.roll, len(match.questions), match.seated.colours.felt) == (Roll(6, 4), 1, (0, 90, 40))


def test_version_1_events_of_every_kind_are_still_written_the_same_way(tmp_path):
    run_sql(tmp_path, VERSION_1.read_text("utf-8"))
    db = sqlite3.connect(tmp_path / "tableside.db")
    bodies = [json.loads(body) for (body,) in db.execute("SELECT body FROM events")]
    db.close()
    assert len({body["type"] for body in bodies}) == 22
    written = [to_json(event_from_json(body)) for body in bodies]

    assert [{key: value for key, value in body.items() if key != "messages"} for body in written] == bodies
