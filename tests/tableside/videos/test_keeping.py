"""Matches are made from what was read, and made again with all that people have entered."""

import errno
import os
import random
import threading
from contextlib import closing, suppress
from pathlib import Path

import pytest

from referee import events as ev
from referee.formats import export_match
from referee.formats.transcript import transcript
from referee.record.trust import trust_of
from referee.rules.cube import Player
from referee.rules.house_rules import PRESETS
from referee.rules.notation import parse_play
from referee.store.store import Store, StoreError
from tableside.matches import StoredMatches
from tableside.videos.inbox import VideoInbox
from tableside.videos.job import VideoJob
from tableside.videos.read import reading
from tableside.videos.record import splitting
from tableside.videos.record.making import MAKING, making_of
from tests.scripted import eventually
from tests.tableside.videos.footage import GAME, PLAYS, Dropped, film
from tests.web.conftest import site_in

CORRECTED = ["24/23 13/10", *PLAYS[1:]]


def plays(match):
    return [[turn["play"] for turn in game["turns"]] for game in transcript(match)["games"]]


def correct(game):
    return lambda match: match.correct(match.games[game].turns[0], play=parse_play(CORRECTED[0]))


def answer(label, number=0):
    def answered(match):
        question = match.questions[number]
        return match.enter(ev.Answered(question.id, [c.label for c in question.event.choices].index(label)))

    return answered


def settle(**changes):
    return lambda match: match.correct_settings(**changes)


def stored(store, match_id):
    """All that a match holds."""
    photos = {each: store.photo(match_id, each) for each in store.photographed(match_id)}
    sightings = StoredMatches(store).archive.sightings(match_id)
    stills = [still.jpeg for still in StoredMatches(store).archive.film(match_id, 0, 1e9)]
    match = store.load(match_id)
    return (
        export_match(match, "json"),
        match.events[: making_of(store, match_id).followed],
        photos,
        sightings,
        stills,
    )


def inbox_of(dropped):
    dropped.folder.write(dropped.order)
    return closing(VideoInbox(dropped.folder.path.parents[1], StoredMatches(dropped.store), Path(), int))


@pytest.mark.parametrize("seed", range(3))
def test_a_reading_that_is_stopped_looked_at_edited_or_starved_ends_as_an_unbroken_one(
    seed, tmp_path, monkeypatch
):
    chance, parts = random.Random(seed), (GAME[:7], GAME[7:] + GAME)
    monkeypatch.setattr(reading, "_CHECKPOINT_EVERY_S", (0, 0.01, 1000)[seed])

    def failing(real, errors):
        def call(*arguments, **named):
            if chance.random() < 0.15:
                raise chance.choice(errors)
            return real(*arguments, **named)

        return call

    with Store(tmp_path / "a") as whole_store, Store(tmp_path / "b") as store:
        whole, broken = Dropped(tmp_path / "a", whole_store, *parts), Dropped(tmp_path / "b", store, *parts)
        whole.read().keep()
        whole.edit(1, correct(0))
        broken.read(until_s=20).keep()
        broken.edit(1, correct(0))
        stops, is_done = 0, False
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", failing(int, [OSError(errno.ENOSPC, "full"), SystemExit()]))
            for write in ("rewrite", "add_photos", "attach_all"):
                patch.setattr(store, write, failing(getattr(store, write), [StoreError(None), SystemExit()]))
            while not is_done:
                stops += 1
                with suppress(OSError, SystemExit):
                    broken.read(until_s=chance.uniform(20, 90))
                with suppress(OSError, StoreError, SystemExit):
                    is_read = broken.folder.timeline(broken.order).is_read
                    (match,) = broken.keep().values()
                    assert (trust_of(match).is_unread, plays(match)[0][0]) == (not is_read, CORRECTED[0])
                    is_done = is_read

        assert (stops > 1, len(store.listing())) == (True, 1)
        assert stored(store, 1) == stored(whole_store, 1)
        assert plays(store.load(1)) == [CORRECTED, PLAYS]


def test_progress_shrinks_the_warning_that_covers_all_the_footage_at_first(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME[:7], GAME[7:])

    def unread():
        return [(each.code, each.t, each.until) for each in dropped.folder.timeline(dropped.order).warnings()]

    assert unread() == [("not_read", 0, 33)]
    (match,) = dropped.read(until_s=20).keep().values()
    assert unread() == [(each.code, each.t, each.until) for each in match.warnings] == [("not_read", 20, 33)]
    assert not match.questions
    assert (dropped.read().keep()[1].warnings, unread()) == ((), [])


def test_the_length_splits_by_the_corrected_score_and_corrections_go_with_their_games(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME * 2).read()
    assert [*map(plays, dropped.keep().values())] == [[PLAYS, PLAYS]]
    for edit in (
        correct(1),
        answer("Dark won 2", -1),
        lambda m: m.correct_result(m.games[0], Player.LIGHT, 1),
    ):
        dropped.edit(1, edit)
    dropped.edit(1, lambda match: match.confirm(match.games[1].turns[1]))

    dropped.edit(1, settle(length=1))
    first, second = dropped.keep().values()
    assert (plays(first), first.score, plays(second), second.winner) == (
        [PLAYS],
        (1, 0),
        [CORRECTED],
        Player.DARK,
    )
    assert second.games[0].turns[1].name in trust_of(second).confirmed
    assert store.photo(2, second.games[0].turns[1].id)

    dropped.edit(1, settle(length=7))
    (joined,) = dropped.keep().values()
    assert (plays(joined), joined.score, len(store.listing())) == ([PLAYS, CORRECTED], (1, 2), 1)
    assert making_of(store, 1).unplaced == []


def test_a_long_break_ends_a_match_of_no_length_unless_the_user_joins_the_two(tmp_path, store, monkeypatch):
    monkeypatch.setattr(splitting, "LONG_BREAK_S", 20)
    dropped = Dropped(tmp_path, store, GAME * 2 + [0] * 7 + GAME).read()

    assert [len(match.games) for match in dropped.keep().values()] == [2, 1]
    dropped.order.starts += [(0, 39.0, True), (0, 93.0, False)]
    assert [len(match.games) for match in dropped.keep().values()] == [1, 2]


def test_a_match_that_a_change_does_not_touch_keeps_its_log_and_its_analysis(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME, GAME, starts=[(1, 6.0, True)]).read()
    dropped.keep()
    dropped.edit(1, lambda match: correct(0)(match).undo())
    store.attach(1, "analysis", b"kept")
    before = store.load(1).events

    dropped.edit(2, settle(names=("Ann", "Bo")))
    first, second = dropped.keep().values()

    assert (first.events, store.attachment(1, "analysis")) == (before, b"kept")
    assert "Ann won 1" in [choice.label for choice in second.questions[0].event.choices]


def test_a_correction_with_no_place_is_reported_and_comes_back_with_its_turn(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME).read()
    dropped.keep()
    dropped.edit(1, lambda match: match.correct(match.games[0].turns[2], play=parse_play("13/11 13/9")))

    def read_again(scenes):
        film(tmp_path / "other.avi", scenes).replace(dropped.folder.video(dropped.order, 0))
        dropped.folder.reading.discard()
        return plays(dropped.read().keep()[1]), [*map(str, making_of(store, 1).problems())]

    record, (problem,) = read_again(GAME[:8] + GAME[7:8] * 3)
    assert (record, "no longer has a place for the change to" in problem, "0:24" in problem) == (
        [PLAYS[:2]],
        True,
        True,
    )
    assert read_again(GAME) == ([[*PLAYS[:2], "13/11 13/9"]], [])


def test_parts_that_are_reordered_keep_their_pictures_at_their_turns(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME[5:], GAME[:5]).read()
    dropped.order.sequence = [1, 0]

    (match,) = dropped.keep().values()

    assert plays(match) == [PLAYS]
    for turn in match.games[0].turns:
        assert abs(StoredMatches(store).proofs.pictures(1, match, turn)[0].t - turn.t) < 1


def test_a_deleted_match_leaves_nothing_and_takes_nothing_that_another_needs(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME, GAME * 2, starts=[(1, 6.0, True), (1, 39.0, True)]).read()
    dropped.keep()
    dropped.order.state = "done"
    with inbox_of(dropped) as inbox:
        for match_id in (1, 2):
            store.delete(match_id)
            inbox.forget_match(match_id)

    folder, (last,) = dropped.folder, dropped.keep().values()
    assert [each.id for each in store.listing()] == [3]
    assert [path.name for path in folder.path.glob("*.video")] == ["1.video"]
    pieces = [reading.SeenPiece.load(path, True) for path in folder.reading.path.glob("*.zip")]
    times = [
        t for piece in pieces for t in (*(s.t for s in piece.seen()), *(s.notes.t for s in piece.photos))
    ]
    assert 66 <= min(times) < last.games[0].turns[0].t
    folder.reading.discard(but=[0])  # As for other corners.
    assert [(each.events, each.warnings) for each in dropped.read().keep().values()] == [(last.events, ())]
    with inbox_of(dropped) as inbox:
        store.delete(3)
        inbox.forget_match(3)
    assert not folder.path.exists()


def test_deleting_a_partly_read_match_keeps_the_footage_that_is_still_to_be_read(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME * 2).read(until_s=30)
    dropped.keep()
    with inbox_of(dropped) as inbox:
        store.delete(1)
        inbox.forget_match(1)

    (match,) = dropped.read().keep().values()

    assert (plays(match)[-1], match.games[0].turns[0].t >= 30) == (PLAYS, True)


def test_deleting_a_match_whose_pictures_found_no_room_keeps_its_footage(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME).read()
    dropped.keep()  # The state is not "done".
    with inbox_of(dropped) as inbox:
        store.delete(1)
        inbox.forget_match(1)

        assert (inbox.one("dropped").has_deleted, list(dropped.folder.reading.path.glob("*.zip"))) == (
            True,
            [],
        )
    assert dropped.keep() == {}


def test_a_game_of_unknown_result_at_double_match_point_ends_the_match(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME * 2, settings=ev.Settings(length=1)).read()

    assert [*map(plays, dropped.keep().values())] == [[PLAYS], [PLAYS]]


def test_a_match_that_was_stored_just_before_a_crash_is_not_stored_twice(tmp_path, store, monkeypatch):
    dropped, rewrite = Dropped(tmp_path, store, GAME).read(), store.rewrite
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(store, "rewrite", lambda *arguments: len(rewrite(*arguments)) / 0)
        dropped.keep()
    dropped.edit(1, correct(0))

    assert {match_id: plays(match) for match_id, match in dropped.keep().items()} == {1: [CORRECTED]}
    assert store.photographed(1) and MAKING in store.attachments(1)


def test_a_match_that_was_played_on_before_a_camera_is_left_alone(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME).read()
    dropped.keep()
    dropped.edit(1, lambda match: settle(length=3)(match.add(ev.Doubled(Player.DARK, t=99.0))))
    before = store.load(1).events

    assert (dropped.keep()[1].events, dropped.folder.made().left_alone) == (before, [1])


def test_a_match_that_is_joined_and_split_off_again_has_its_own_settings_back(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME, GAME, starts=[(1, 6.0, True)]).read()
    dropped.keep()
    dropped.edit(1, settle(names=("Ann", "Bo")))
    dropped.edit(2, settle(names=("Cy", "Di"), length=3, score=(1, 0)))
    dropped.order.starts.append((1, 6.0, False))
    assert len(dropped.keep()) == 1
    dropped.edit(1, settle(rules=PRESETS["tavla"]))
    dropped.keep()

    dropped.order.starts.append((1, 6.0, True))
    first, second = (match.settings for match in dropped.keep().values())

    assert (first.names, second.names, second.length, second.score) == (
        ("Ann", "Bo"),
        ("Cy", "Di"),
        3,
        (1, 0),
    )
    assert (second.rules, making_of(store, 1).joined) == (PRESETS["tavla"], [])


def test_deleting_another_stores_match_of_the_same_number_keeps_the_footage(tmp_path, store):
    dropped = Dropped(tmp_path, store, GAME).read()
    dropped.keep()
    dropped.order.state = "done"
    with Store(tmp_path / "new") as dropped.store, inbox_of(dropped) as inbox:
        dropped.store.delete(dropped.store.create(store.load(1)))
        inbox.forget_match(1)

        video = inbox.one("dropped")
        assert (video.state, video.matches, video.has_deleted) == ("ready", [], True)


def test_a_match_cannot_come_to_the_table_while_it_is_being_made_anew(tmp_path, store, monkeypatch):
    dropped = Dropped(tmp_path, store, GAME).read()
    dropped.keep()
    dropped.order.state = "keeping"
    dropped.folder.write(dropped.order)
    finished = threading.Event()
    monkeypatch.setattr(VideoJob, "keep", lambda *_, **__: finished.wait(30) and ("ready", None))

    with site_in(tmp_path) as site:
        refused = site.post("/api/matches/1/resume").status_code
        finished.set()

        assert refused == 409
        eventually(lambda: site.post("/api/matches/1/resume").status_code == 200)
