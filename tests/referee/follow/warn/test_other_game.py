"""Long nardi, fevga and plakoto on the same board."""

import pytest

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.record.match import Match
from referee.rules.position import Position
from tests.following import DARK, LIGHT, at, is_quiet, move, sheet, turn
from tools.sightings.table import SimulatedTable

# Dark's points are counted as in backgammon, so in nardi Dark starts from its 12 and moves up.
NARDI = Position.of({24: 15}, {13: 15})
NARDI_TURNS = [(LIGHT, "52", "24/17"), (DARK, "41", "13/18"), (LIGHT, "31", "24/20")]
PLAKOTO_TURNS = [(LIGHT, "52", "24/17"), (DARK, "41", "24/19"), (LIGHT, "31", "24/20")]


def table_with(position, **how):
    table = SimulatedTable(Match(), fps=5, **how)
    table.put(position)
    table.wait(2)
    return table


def named(table):
    return [(each.code, each.about) for each in table.match.warnings]


@pytest.mark.parametrize("layout", LAYOUTS[:2])
@pytest.mark.parametrize(
    ("light", "dark", "turns", "game"),
    [
        ({24: 15}, {13: 15}, NARDI_TURNS, "nardi"),
        ({24: 6}, {13: 5}, NARDI_TURNS, "nardi"),
        ({24: 8, 23: 7}, {13: 9, 14: 6}, NARDI_TURNS, "nardi"),
        ({24: 15}, {24: 15}, PLAKOTO_TURNS, "plakoto"),
        ({24: 7, 23: 4}, {24: 6}, PLAKOTO_TURNS, "plakoto"),
    ],
    ids=["nardi", "nardi read short", "nardi spread", "plakoto", "plakoto short and spread"],
)
def test_another_game_is_named_and_no_turn_is_made_of_it(light, dark, turns, game, layout):
    table = table_with(Position.of(light, dark), layout=layout)
    for each in turns:
        turn(table, *each)
    match = table.finish()

    assert (named(table), match.games, match.throws) == ([("other_game", game)], (), ())


def test_backgammon_is_followed_again_once_it_is_set_up():
    table = table_with(NARDI)
    turn(table, *NARDI_TURNS[0])
    table.set_up()
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()

    assert (sheet(table), is_quiet(table)) == (["3-1 8/5 6/5"], True)
    assert table.match.warnings[0].until < table.match.game.turns[0].t


def test_with_rolls_only_its_throws_are_logged():
    table = table_with(NARDI)
    table.wait(3)
    table.match = table.match.enter(ev.Adjusted(mode=ev.Mode.ROLLS_ONLY))
    turn(table, *NARDI_TURNS[0])

    assert (table.match.throws[0].event.values, table.match.warnings[0].until is None) == ((5, 2), False)


@pytest.mark.parametrize("is_joined", [False, True])
def test_a_bear_off_from_the_ace_points_is_backgammon(is_joined):
    sides = {1: 12, 2: 3}, {1: 15}
    table = table_with(Position.of(*sides)) if is_joined else at(*sides)
    for player in [LIGHT, DARK] * 3:
        turn(table, player, "65", "2/off 1/off" if player is LIGHT else "1/off(2)")

    assert (named(table), bool(table.match.game)) == ([], True)


def test_a_half_made_set_up_is_backgammon():
    table = table_with(Position.of({13: 5}, {13: 5}))
    table.wait(10)
    table.throw(LIGHT, 4, 4)
    table.rearrange(Position.of({13: 5, 8: 3}, {13: 5, 8: 3}))
    table.lift()
    table.rearrange(Position.start())
    table.wait()
    table.throw_opening(3, 1)
    move(table, LIGHT, "8/5 6/5")
    table.lift()

    assert (named(table), sheet(table)) == ([], ["3-1 8/5 6/5"])
