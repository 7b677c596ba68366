"""Edits, undo and the stages of a match, through the routes."""

import time

import pytest

from referee import Player, Position, Roll
from referee import events as ev
from referee.rules.throws import Reason, Verdict

LIGHT, DARK = 0, 1
THREE = ("31 8/5 6/5", "64 24/18 13/9", "52 13/8 13/11")


@pytest.fixture
def played(site):
    site.start()
    site.play(*THREE)
    return site


def texts(site):
    return [entry["text"] for entry in site.entries]


def test_struck_turn_is_put_back_from_the_plays_offered(played):
    played.act("strike", entry="play-2")
    assert played.match["flags"]

    draft = played.open(played.entries[1], "?insert&dice=64")
    played.act("insert", entry="play-4", player=draft["mover"], dice=[6, 4], play="24/18 13/9")

    assert (draft["mover"], "24/18 13/9" in draft["plays"]) == (DARK, True)
    assert (texts(played), played.match["flags"]) == (["8/5 6/5", "24/18 13/9", "13/11 13/8"], [])


def test_missed_double_is_put_in_and_the_game_scored_again(played):
    played.act("resign", player=DARK, win=1)

    played.act("insert", entry="play-2", player=DARK, answer="take")

    assert played.match["score"] == [2, 0]


def test_turn_is_given_to_the_other_player(site):
    site.start()
    site.play("31 8/5 6/5")

    site.act("correct", entry="play-0", player=DARK)

    assert (site.entries[0]["player"], site.match["headline"]) == (DARK, "Light to roll")


def test_gap_offers_the_turns_that_lead_to_the_position_after_it(played):
    after = played.table.now.match.game.turns[-1].after
    played.start()
    played.play(THREE[0])
    played.matches.change(2, 2, lambda match: match.add(ev.Gap(Player.LIGHT, after, t=5.0)))

    for turns_left in (1, 0):
        gap = played.open(played.entries[-1])
        (way,) = gap["fillings"]
        assert way["turns_left"] == turns_left
        played.act("correct", entry=gap["key"], dice=way["dice"], play=way["play"])

    assert texts(played) == ["8/5 6/5", "24/18 13/9", "13/11 13/8"]


def test_game_in_progress_is_given_a_result(played):
    key = played.match["unfinished"]
    assert "result" in played.open({"key": key})["can"]

    played.act("correct", entry=key, winner=DARK, points=2)

    assert (played.match["score"], played.match["unfinished"]) == ([0, 2], None)


def test_settings_are_changed_afterwards(played):
    played.act("resign", player=DARK, win=3)

    played.act("settings", length=3, score=[1, 0], rules={"triple_win": False}, names=["A", "B"])

    assert (played.match["score"], played.match["headline"]) == ([3, 0], "A wins the match")
    assert played.attempt("settings", length=1).status_code == 422
    assert played.attempt("settings").status_code == 400


def test_edit_that_reaches_further_says_so_and_changes_nothing_until_asked_again(played):
    answer = played.attempt("correct", entry="play-2", player=LIGHT, ask_first=True).json

    assert answer["reach"] == ["Light's 5-2 will no longer fit. It stays on record, marked."]
    assert (answer["revision"], played.match["revision"]) == (6, 6)


def test_edit_that_stays_within_its_turn_is_made_at_once(played):
    assert played.attempt("correct", entry="play-4", play="13/6", ask_first=True).json == {"revision": 7}


def test_setting_the_position_first_names_the_match(played):
    case = played.post("/api/position", json={"text": "start"}).json

    (sentence,) = played.attempt("position", **case, ask_first=True).json["reach"]

    assert "the match of Light and Dark" in sentence


def test_undo_names_its_step_and_an_edit_is_undone_alone(site):
    site.start()
    site.play("31 8/5 6/5", "64")
    site.act("correct", entry="play-0", play="24/20")
    site.act("play", player=DARK, play="24/18 13/9")
    site.start()  # The match is now read back from the store.
    stored = site.get("/api/matches/1").json
    assert stored["last_step"]["what"] == "Dark's play 24/18 13/9"

    undo = {"revision": stored["revision"], "action": "undo", "step": stored["last_edit"]["id"]}
    site.post("/api/matches/1/actions", json=undo)

    entries = site.get("/api/matches/1").json["games"][0]["entries"]
    assert [entry["text"] for entry in entries] == ["8/5 6/5", "24/18 13/9"]


def test_undo_of_a_step_that_is_not_the_last_is_refused(played):
    assert played.attempt("undo", step=1).status_code == 422


def test_stray_notice_is_dismissed(played):
    played.matches.change(1, 6, lambda match: match.add(ev.Took(Player.DARK, t=1.0)))
    assert played.match["flags"][0]["is_stray"]

    played.act("dismiss", flag=0)

    assert (played.match["flags"], played.attempt("dismiss", flag=0).status_code) == ([], 404)


def test_each_turn_says_how_and_when_it_came_to_be_on_record(site):
    began = int(time.time())
    site.start()
    site.play(*THREE[:2])
    after = Position.of({24: 2, 13: 4, 8: 2, 6: 5, 5: 2}, {24: 1, 18: 1, 13: 4, 9: 1, 8: 3, 6: 5})
    seen = [
        ev.Rolled(Player.LIGHT, Roll(5, 2), t=61.0),
        ev.Played(Player.LIGHT, after=after, t=65.0),
        ev.Rolled(Player.DARK, Roll(2, 1), inferred=True, t=70.0),
    ]
    site.matches.change(1, 4, lambda match: match.add(*seen))

    site.act("correct", entry="play-0", dice=[1, 3])

    told = [(entry["origin"], entry["t"], (entry["at"] or 0) >= began) for entry in site.entries]
    assert told == [
        ("edited", None, True),
        ("entered", None, True),
        ("seen", 61, False),
        ("worked_out", 70, False),
    ]


def test_scoreboard_shows_the_call_and_waits_for_the_offender(site):
    site.start()
    site.play("31 8/5 6/4")

    shown = site.get("/api/scoreboard").json["match"]

    assert (shown["stage"], shown["headline"], shown["to_act"]) == ("called", "Illegal play by Light", LIGHT)
    assert (site.match["phase"], shown["on_turn"]) == ("to_roll", DARK)


def test_replay_that_cancels_a_roll_says_who_is_to_play(site):
    site.start(rules={"call_window": "until_play"})
    site.play("31 8/5 6/4", "64")

    site.act("replay")

    assert (site.match["call"], site.match["headline"]) == (None, "Light to play 3-1")
    assert site.match["remark"].endswith("Dark's roll is cancelled.")


@pytest.mark.parametrize("by_camera", [False, True])
def test_winner_of_tavlas_opening_throw_throws_both_dice(site, by_camera):
    site.start(rules={"opening_rethrow": True})

    if by_camera:
        site.matches.change(
            1, 0, lambda match: match.add(ev.Thrown(Player.DARK, (2, 5), Verdict.VALID, t=1.0))
        )
    else:
        site.act("opening", dice=[2, 5])

    match = site.match
    assert (match["stage"], match["phase"], match["to_act"], match["call"]) == (
        "opening_won",
        "opening",
        DARK,
        None,
    )
    assert match["headline"] == "Dark starts, and throws both dice"
    assert site.attempt("roll", player=LIGHT, dice=[3, 3]).status_code == 422
    site.act("roll", player=DARK, dice=[3, 3])
    assert site.match["headline"] == "Dark to play 3-3"


def test_money_session_is_ended_which_lifts_its_silence(site):
    site.start(length=0, silent=True)
    site.play("31 8/5")
    site.act("resign", player=DARK, win=2)
    assert (site.match["may_end"], site.entries[0]["tags"]) == (True, [])

    site.act("end")

    assert (site.match["stage"], site.match["phase"]) == ("ended", "over")
    assert (site.match["headline"], site.entries[0]["tags"]) == (
        "The session is over: Light is 2 up",
        ["illegal"],
    )
    assert site.matches.listing()[0].finished


def test_one_tap_on_a_call_lets_these_dice_count_and_later_ones_land_anywhere(played):
    thrown = ev.Thrown(
        Player.DARK, (4, 2), Verdict.INVALID, Reason.WRONG_SIDE, Reason.WRONG_SIDE.sentence, t=1.0
    )
    played.matches.change(1, 6, lambda match: match.add(thrown))

    played.act(**played.match["call"]["actions"][-1]["action"], ask_first=True)

    rules = played.table.now.match.settings.rules
    assert (played.match["headline"], rules.roll_half, rules.split_dice) == (
        "Dark to play 4-2",
        "either",
        True,
    )


def test_play_may_be_typed_with_its_dice(played):
    played.play("42")

    assert "5-2" in played.attempt("play", player=DARK, play="52: 13/8 13/11").json["error"]
    played.act("play", player=DARK, play="42: 8/4 6/4")

    assert texts(played)[-1] == "8/4 6/4"
