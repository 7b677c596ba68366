"""Properties of whole matches of seeded random play."""

import json
from itertools import islice
from random import Random

import pytest

from referee import events as ev
from referee.record.event_json import event_from_json, to_json
from referee.record.games import FlagKind, TurnKind
from referee.record.match import Match
from referee.rules.house_rules import PRESETS
from referee.rules.plays import legal_plays
from referee.rules.position import Roll
from tools.sightings.random_match import random_match

# The federations' presets differ in nothing that legal play meets, so one stands for them.
KINDS = [(name, length) for name in PRESETS if PRESETS[name].book == "none" for length in (0, 5)] + [
    ("wbgf", 5)
]


@pytest.fixture(scope="module", params=KINDS, ids=str)
def history(request):
    preset, length = request.param
    settings = ev.Settings(length=length, rules=PRESETS[preset])
    return list(islice(random_match(settings, Random(str(request.param))), 5000 if length else 700))


def state(match):
    return match.games, match.score, match.phase, match.on_turn, match.position, match.roll, match.flags


def test_legal_play_raises_no_flag_and_keeps_fifteen_checkers_a_side(history):
    turns = [turn for game in history[-1].games for turn in game.turns]
    assert not history[-1].flags
    assert not any(turn.illegal for turn in turns)
    assert {sum(side) for turn in turns for side in (turn.after.mover, turn.after.opponent)} == {15}


def test_the_score_is_the_sum_of_the_games_and_a_match_ends_when_it_is_reached(history):
    match, length = history[-1], history[-1].settings.length
    results = [game.result for game in match.games if game.result]
    assert match.score == tuple(sum(r.points for r in results if r.winner == player) for player in (0, 1))
    assert all(
        game.result.points / game.stakes.cube.value in (1, 2, 3) for game in match.games if game.result
    )
    assert (match.winner is not None) == bool(length) == (min(match.score) < length <= max(match.score))


def test_there_is_one_crawford_game_at_most_and_no_double_in_it(history):
    crawford = [game for game in history[-1].games if game.stakes.crawford]
    assert len(crawford) == any(4 in game.stakes.score for game in history[-1].games if game.stakes.length)
    assert not any(turn.kind is TurnKind.DOUBLE for game in crawford for turn in game.turns)


def test_a_log_read_back_from_json_folds_to_the_state_that_was_built_step_by_step(history):
    for match in Random(1).sample(history, 5):
        events = [event_from_json(json.loads(json.dumps(to_json(event)))) for event in match.events]
        assert state(Match(match.settings, events)) == state(match)


def test_undo_gives_the_state_before(history):
    for index in Random(2).sample(range(1, len(history)), 8):
        assert state(history[index].undo()) == state(history[index - 1])


def test_any_correction_keeps_every_later_roll_and_can_be_undone(history):
    random, match = Random(3), history[-1]

    def played(match):
        return [turn for game in match.games for turn in game.turns if turn.play_id is not None]

    for turn in random.sample(played(match), 4):
        roll = Roll(*random.sample(range(1, 7), 2))
        plays = list(legal_plays(turn.before, roll).values())
        corrected = match.correct(turn, roll=roll, play=random.choice(plays) if plays else None)
        assert [t.id for t in played(corrected)] == [t.id for t in played(match)]
        flagged = {flag.id for flag in corrected.flags if flag.kind is FlagKind.MISFIT}
        assert {t.play_id for t in played(corrected) if not t.ruling.legal} <= flagged
        assert state(corrected.undo()) == state(match)


def test_events_in_any_order_are_flagged_and_never_crash(history):
    random, match = Random(4), history[-1]
    odd = [ev.Replayed(), ev.LetStand(), ev.Ended(None), ev.GameStarted((9, 9)), ev.Undone((3,))]
    events = random.choices([*match.events, *odd * 20], k=300)
    assert Match(match.settings).add(*events).flags
