"""Rendered films, as the sightings that vision made of them. tests/films/README.md says how."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from referee.events import Settings
from referee.follow import Follower
from referee.formats.sightings import read_sightings
from referee.formats.transcript import transcript
from referee.record.match import Match
from referee.rules.house_rules import PRESETS

FILMS = Path(__file__).parents[2] / "films"
TRUTH = json.loads((FILMS / "truth.json").read_text("utf-8"))


@cache
def sightings(film):
    with (FILMS / f"{film}.sightings").open("rb") as file:
        return list(read_sightings(file))


def followed(film, shown):
    follower, truth = Follower(), TRUTH.get(film)
    match = Match(Settings(length=truth["length"], rules=PRESETS[truth["rules"]]) if truth else Settings())
    for sighting in shown:
        match = follower.see(sighting, match)
    return transcript(follower.finish(match))


def turns(record):
    return [turn for game in record["games"] for turn in game["turns"] if turn["dice"]]


def key(turn):
    return f"{turn['player']} {max(turn['dice'])}{min(turn['dice'])} {turn['position_id']}"


def false_calls(film, record, window_s):
    return [
        call
        for kind in ("invalid_rolls", "illegal_plays")
        for call in record[kind]
        if not any(abs(call["t"] - t) < window_s for t in TRUTH[film][kind])
    ]


@pytest.mark.parametrize("film", TRUTH)
def test_a_film_gives_its_turns_its_results_and_its_calls(film):
    truth, record = TRUTH[film], followed(film, sightings(film))

    seen, true = [*map(key, turns(record))], [turn for *_, turn in truth["turns"]]
    assert len(set(seen) ^ set(true)) <= 2 * truth["turns_missed"]
    assert [[g["result"]["winner"], g["result"]["points"]] for g in record["games"]] == truth["results"]
    assert false_calls(film, record, 8) == []
    assert len(record["illegal_plays"]) == len(truth["illegal_plays"])
    assert record.get("warnings", []) == []


def test_a_call_names_the_play_that_was_made_and_not_one_that_was_half_made():
    record = followed("slid", sightings("slid"))

    assert [call["play"] for call in record["illegal_plays"]] == ["13/10(2) 6/4 6/3"]


def test_a_game_seen_only_in_glimpses_is_followed_and_every_turn_is_marked():
    seen = turns(followed("fidget", sightings("glimpses")))

    assert [*map(key, seen)] == [turn for *_, turn in TRUTH["fidget"]["turns"][:13]]
    assert all(turn["inferred"] for turn in seen)


def dropped(sighting):
    return None


def covered(sighting):
    return replace(sighting, dice=(), checkers=None, cube=None)


@pytest.mark.parametrize("upset", [dropped, covered])
@pytest.mark.parametrize(("first", "last"), [(28, 48), (54, 74), (35, 38), (20, 80)])
@pytest.mark.parametrize("film", TRUTH)
def test_a_spell_out_of_sight_accuses_nobody_and_is_soon_made_good(film, first, last, upset):
    shown = (upset(each) if first < each.t < last else each for each in sightings(film) if each.t < 125)

    record = followed(film, filter(None, shown))

    true, seen = TRUTH[film]["turns"], [turn for turn in turns(record) if turn["t"] < 110]
    asked = any(first - 15 < question["t"] < last + 15 for question in record["questions"])
    wrong = [turn for turn in seen if key(turn) not in [each for *_, each in true]]
    assert [turn for turn in wrong if not (turn["inferred"] or asked)] == []
    assert {turn for began, _, turn in true if last + 1 < began < 105} - {*map(key, seen)} <= {
        next(turn for began, _, turn in true if began > last + 1)
    }
    assert false_calls(film, record, 8 + last - first) == []
