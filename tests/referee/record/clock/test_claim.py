import pytest

from referee import Player, Position, RefusedError
from referee import events as ev
from referee.record import decisions
from referee.record.clock import claim, entries
from referee.rules.time_control import TimeControl
from tests.clocked import NOON_MS, Clocked

LIGHT, DARK = Player


def out_of_time(*set_up, **settings):
    """Light's reserve has run out."""
    table = Clocked(**settings)
    table.enter(*set_up)
    table.press(DARK)
    table.wait(70)
    return table


def claims(table, player):
    table.become(claim.claim(table.match, player, table.ms))


def test_an_empty_reserve_loses_the_match_only_once_it_is_claimed():
    table = out_of_time()
    table.press(LIGHT)
    assert table.match.winner is None
    claims(table, DARK)
    assert (table.match.winner, table.match.score, table.clock.running) == (DARK, (0, 5), None)


def test_a_claim_is_refused_while_any_time_is_left():
    table = out_of_time()
    table.wait(-0.001)
    with pytest.raises(RefusedError, match="Light still has time"):
        claims(table, DARK)


def test_of_two_empty_reserves_the_first_to_run_out_loses():
    table = out_of_time()
    table.press(LIGHT)
    table.wait(70)
    with pytest.raises(RefusedError, match="Light's ran out first"):
        claims(table, LIGHT)
    claims(table, DARK)
    assert table.match.winner is DARK


def test_undoing_a_claim_goes_on_from_where_the_clock_stopped():
    table = out_of_time()
    table.press(LIGHT)
    claims(table, DARK)
    table.wait(100)
    table.become(table.match.undo())
    assert (table.match.winner, table.reading) == (None, (0, 60, 10, DARK))


@pytest.mark.parametrize(("pressed_s", "winner"), [(69, None), (70, DARK)])
def test_a_late_press_that_was_made_in_time_takes_the_claim_back(pressed_s, winner):
    table = out_of_time()
    table.wait(5)
    claims(table, DARK)
    late = entries.press(table.match, LIGHT, entries.Made(table.ms, NOON_MS + 1000 * pressed_s))
    assert claim.without_unfounded_claim(late).winner is winner


@pytest.mark.parametrize(
    ("light", "score", "is_chosen", "is_safe"),
    [
        ({2: 4}, 4, True, False),  # Two rolls of 21 take off only three of them.
        ({1: 2, 2: 2}, 4, True, True),
        ({1: 2, 2: 2}, 3, True, False),
        ({1: 2, 2: 2}, 4, False, False),
    ],
)
def test_a_sure_win_stands_only_if_the_organiser_says_so_and_no_dice_could_lose_the_match(
    light, score, is_chosen, is_safe
):
    control = TimeControl(delay_s=10, reserve_s=60, sure_win_stands=is_chosen)
    race = ev.PositionSet(LIGHT, Position.of(light, {6: 5}))  # Dark needs two turns at the least.
    table = out_of_time(race, control=control, score=(score, 0))
    if is_safe:
        with pytest.raises(RefusedError, match="can no longer lose"):
            claims(table, DARK)
    else:
        claims(table, DARK)
        assert table.match.winner is DARK


def test_a_summons_stops_the_clock_until_it_is_withdrawn_or_the_players_resume():
    table = Clocked()
    table.press(DARK)
    table.become(decisions.summon(table.match))
    table.wait(100)
    table.become(decisions.withdraw_summons(table.match))
    assert table.reading == (60, 60, 10, LIGHT)
    table.become(decisions.summon(table.match))
    table.become(decisions.decide(table.match, ev.Attended()))
    assert table.clock.running is None
    table.do(entries.resume)
    assert table.clock.running is LIGHT


def test_the_director_s_break_stops_the_clock():
    table = Clocked()
    table.press(DARK)
    table.become(decisions.decide(table.match, ev.BreakGiven(None, 5)))
    table.wait(400)
    assert table.reading == (60, 60, 10, None)


def test_added_time_is_the_director_s_to_take_back():
    table = out_of_time()
    added = entries.add_time(table.match, LIGHT, 90, table.ms)
    assert added.last_step.id == 0
    assert decisions.take_back(added, added.decisions[0].id).clock.at(table.ms).left_ms == (0, 60_000)
