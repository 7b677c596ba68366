"""A store written by the code of commit e8354d7, with corrections, strikes, answers and undos in it.

`as_released.json` is what that code made of each match. The first four are short: a replayed turn whose roll
was corrected, a strike that wiped later plays, a match wrongly begun after the Crawford game, and an answered
question. The rest are seeded random play under each preset.
"""

import json
import shutil
from pathlib import Path

import pytest

from referee import Origin, format_play, position_id
from referee.store.store import Store

FIXTURE = Path(__file__).with_name("released_store")
RELEASED = json.loads((FIXTURE / "as_released.json").read_text())


@pytest.fixture
def store(tmp_path):
    shutil.copy(FIXTURE / "tableside.db", tmp_path)
    with Store(tmp_path) as store:
        yield store


def line(turn):
    marks = " illegal" * turn.illegal + " replayed" * len(turn.retracted)
    play = turn.play and format_play(turn.play)
    return f"{turn.kind} {turn.player.name.lower()} {turn.roll} {play} {position_id(turn.after)}{marks}"


def summary(match):
    games = [
        {
            "result": game.result and [game.result.winner, game.result.points],
            "turns": [*map(line, game.turns)],
        }
        for game in match.games
    ]
    return {"score": list(match.score), "games": games}


@pytest.mark.parametrize("match_id", RELEASED)
def test_match_opens_with_the_same_turns_and_scores(store, match_id):
    assert summary(store.load(int(match_id))) == RELEASED[match_id]


@pytest.mark.parametrize("match_id", RELEASED)
def test_match_can_be_edited_saved_and_given_back(store, match_id, tmp_path):
    match = store.load(int(match_id))

    store.save(int(match_id), match.strike(match.games[0].turns[0]))

    with Store(tmp_path) as reopened:
        edited = reopened.load(int(match_id))
    assert summary(edited) != RELEASED[match_id]
    assert summary(edited.undo()) == RELEASED[match_id]


def test_notices_that_an_old_correction_left_can_be_dismissed(store):
    match = store.load(1)
    assert (len(match.flags), match.games[0].turns[0].origin) == (2, Origin.EDITED)

    while match.flags:
        match = match.strike(match.flags[0])

    assert [str(turn.roll) for turn in match.games[0].turns] == ["3-2", "6-4"]


def test_plays_that_an_old_strike_wiped_come_back_with_undo(store):
    match = store.load(2).undo()

    assert [format_play(turn.play) for turn in match.games[1].turns] == ["8/4 6/4", "24/13"]
