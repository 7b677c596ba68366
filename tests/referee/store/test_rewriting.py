import pytest

from referee import events as ev
from referee.record.match import Match
from referee.store.store import ChangedMeanwhileError, Rewritten, Store

ONE, TWO = Match().add(ev.OpeningTied(1)), Match(ev.Settings(length=3)).add(*map(ev.OpeningTied, (2, 3)))


def test_a_rewritten_match_keeps_its_id_and_nothing_that_is_outdated(tmp_path):
    with Store(tmp_path) as store:
        kept, gone = store.create(ONE), store.create(ONE)
        store.add_photos(kept, {0: b"jpeg"})
        store.attach_all(kept, {"film/1": b"old", "other": b"stays"})
        assert store.photo(kept, 0) == b"jpeg"

        new = [Rewritten(kept, TWO, {"note": b"new"}, ("film/",)), Rewritten(None, ONE, {})]
        assert store.rewrite(new, [gone], {kept: 1, gone: 1}) == [kept, gone + 1]

        assert (store.load(kept).events, store.load(kept).settings) == (TWO.events, TWO.settings)
        assert (list(store.attachments(kept)), store.picture_bytes(kept)) == (["note", "other"], 0)
        assert [(each.id, each.length) for each in store.listing()] == [(gone + 1, 0), (kept, 3)]


def test_nothing_is_rewritten_if_a_match_has_been_edited_meanwhile(tmp_path):
    with Store(tmp_path) as store:
        first, second = store.create(ONE), store.create(TWO)

        with pytest.raises(ChangedMeanwhileError):
            store.rewrite([Rewritten(first, TWO, {})], [second], {first: 1, second: 1})

        assert [store.load(each).events for each in (first, second)] == [ONE.events, TWO.events]
