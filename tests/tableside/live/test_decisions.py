"""The camera goes on following while the director decides."""

import pytest

from referee import events as ev
from referee.record import decisions
from referee.record.match import Match
from referee.store.store import Store
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tests.following import DARK, LIGHT, is_quiet, move, sheet, turn
from tests.scripted import ScriptedWatcher
from tests.seated import seat_players


@pytest.fixture
def table(tmp_path):
    with Store(tmp_path) as store:
        table = LiveTable(StoredMatches(store), ScriptedWatcher())
        table.seat(table.matches.keep(Match(ev.Settings(length=5))))
        yield table


@pytest.fixture
def players(table):
    players = seat_players(table)
    players.wait()
    players.throw_opening(3, 1)
    move(players, LIGHT, "8/5 6/5")
    players.lift()
    return players


def decide(table, decision):
    table.matches.change(1, None, lambda match: decisions.decide(match, decision))


def test_a_penalty_in_mid_turn_costs_no_turn(table, players):
    players.throw(DARK, 6, 4)
    decide(table, ev.Penalised(DARK, 2))
    move(players, DARK, "24/18 13/9")
    players.lift()
    turn(players, LIGHT, "52", "13/8 13/11")

    assert (len(sheet(players)), is_quiet(players), table.now.match.score) == (3, True, (2, 0))


@pytest.mark.parametrize("decision", [ev.Forfeited(DARK), ev.Penalised(DARK, 5)])
def test_play_that_goes_on_does_not_reopen_a_decided_match(table, players, decision):
    players.throw(DARK, 6, 4)
    decide(table, decision)
    move(players, DARK, "24/18 13/9")
    players.lift()
    turn(players, LIGHT, "52", "13/8 13/11")

    match = table.now.match
    assert (match.is_over, match.score, len(match.games), match.flags) == (True, (5, 0), 1, ())


def test_play_is_followed_on_from_an_illegal_play_that_the_director_lets_stand(table, players):
    turn(players, DARK, "65", "24/18 13/9")
    table.matches.change(1, None, lambda match: decisions.overrule(match, match.illegal_play))

    turn(players, LIGHT, "52", "13/8 13/11")

    assert [each.illegal for each in table.now.match.game.turns] == [False, True, False]
