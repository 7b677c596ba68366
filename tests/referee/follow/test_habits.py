"""Whole games by players who do not wait for the camera, one habit at a time and with no misreading."""

from itertools import islice
from random import Random

import pytest

from referee import events as ev
from referee.formats.transcript import transcript
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.house_rules import HouseRules, RollHalf
from referee.rules.position import Roll
from tests.following import DARK, LIGHT, is_quiet, land, misread, move, opened, sheet, turn
from tools.sightings.acting import act_out
from tools.sightings.habits import Habits
from tools.sightings.random_match import random_match
from tools.sightings.table import SimulatedTable

HABITS = {
    "a hand that never leaves": Habits(quick=True),
    "dice first seen after the play": Habits(seen_late=0.5),
    "clock play": Habits(clock=True),
    "two pairs": Habits(two_pairs=True),
    "dice slid and put down": Habits(slides=0.8),
    "hovering, leaning and tidying": Habits(fidgets=1.0),
    "tavla": Habits(tavla=True),
    "a baffle box": Habits(baffle_box=True),
}


@pytest.mark.parametrize("habits", HABITS.values(), ids=list(HABITS))
def test_a_habit_costs_no_turn_and_draws_no_false_call(habits):
    random = Random(5)
    *_, played = islice(random_match(ev.Settings(rules=habits.rules), random), 80)
    table = SimulatedTable(Match(ev.Settings(rules=habits.rules)), fps=5, random=random)

    truth = act_out(table, played.games[:1], habits)

    turns = [t for t in table.finish().games[0].turns if t.kind is TurnKind.GAP or t.play_id is not None]
    record = transcript(table.match)
    assert len(truth.turns) > 20
    assert [(t.player, t.after) for t in turns] == [(player, after) for player, _, after in truth.turns]
    # An illegal play that another roll would allow may only be asked about.
    other_rolls = [t for t, (_, roll, _) in zip(turns, truth.turns, strict=True) if t.roll != roll]
    assert {t.play_id for t in other_rolls} <= {question.event.about for question in table.match.questions}
    assert all(any(0 <= t - call["t"] < 6 for t in truth.invalid) for call in record["invalid_rolls"])
    assert len(record["illegal_plays"]) <= len(truth.illegal)


def test_something_taken_for_the_cube_never_changes_the_stake_unasked():
    for seed in range(12):
        table = opened(random=Random(seed))
        table.mistake_for_the_cube(4)
        table.wait(3)
        turn(table, DARK, "65", "24/18 18/13")
        turn(table, LIGHT, "42", "8/4 6/4")

        assert table.match.stakes.cube.value == 1 or table.match.questions


def test_dice_put_down_in_the_other_half_are_not_the_opponents_roll():
    table = opened()
    table.throw(DARK, 6, 5)
    move(table, DARK, "24/18 18/13")
    table.slide(table.layout.seat(LIGHT))
    table.wait(2)
    table.lift()
    turn(table, LIGHT, "42", "8/4 6/4")

    assert sheet(table) == ["3-1 8/5 6/5", "6-5 24/13", "4-2 8/4 6/4"]
    assert is_quiet(table)


def test_a_doubtful_throw_is_not_swallowed_as_the_last_one_slid_aside():
    table = opened(HouseRules(roll_half=RollHalf.EITHER))
    table.throw(DARK, 4, 2)
    move(table, DARK, "8/4 6/4")
    table.dice = []
    table.reach(0.6)
    land(table, DARK, 6, 5)
    misread(table, {6: 0.94, 4: 0.06}, 0)
    misread(table, {5: 0.94, 2: 0.06}, 1)
    table.wait()

    assert (table.match.on_turn, table.match.roll) == (LIGHT, Roll(6, 5))
