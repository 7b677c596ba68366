"""The modes in which the camera gives only the rolls."""

from dataclasses import replace

from referee import events as ev
from referee.follow import Follower
from referee.record.games import Phase
from referee.record.match import Match
from referee.rules.cube import Player
from referee.rules.notation import parse_play
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason
from referee.sighting import DieSighting, Lie, Seat, Sighting
from tools.sightings.table import SimulatedTable

LIGHT, DARK = Player


def table_for(mode):
    table = SimulatedTable(Match(ev.Settings(mode=mode)))
    table.wait()
    table.throw_opening(3, 1)
    table.move(LIGHT, *parse_play("8/5 6/5").moves)
    table.lift()
    return table


def logged(match):
    return [(t.event.player, t.event.values, t.event.reason or t.event.verdict) for t in match.throws]


def test_rolls_only_logs_every_throw_under_the_player_whose_half_it_is_in():
    table = table_for(ev.Mode.ROLLS_ONLY)
    for player, lie in [(DARK, Lie.COCKED), (DARK, Lie.FLAT), (LIGHT, Lie.FLAT)]:
        table.throw(player, 6, 2, lie)
        table.lift()
    assert logged(table.match) == [
        (None, (3, 1), "valid"),
        (DARK, (6, 2), Reason.COCKED),
        (DARK, (6, 2), "valid"),
        (LIGHT, (6, 2), "valid"),
    ]
    assert table.match.games == ()


def test_one_die_in_each_half_is_an_opening_roll_only_where_a_game_may_be_starting():
    table = table_for(ev.Mode.ROLLS_ONLY)
    table.land(4, Seat.NEAR)
    table.land(2, Seat.FAR, after_s=0)
    table.wait()
    table.set_up()
    table.throw_opening(5, 6)
    assert [verdict for *_, verdict in logged(table.match)] == ["valid", Reason.SPLIT, "valid"]


def test_dice_in_a_tray_are_logged_with_no_verdict():
    dice = tuple(DieSighting((0, 0, 0, 0, 0, 1.0), {Lie.FLAT: 1.0}, (x, 50), 20) for x in (50, 100, 150))
    match = Follower().see(Sighting(0.0, dice), Match(ev.Settings(mode=ev.Mode.ROLLS_ONLY)))
    assert logged(match) == [(None, (6, 6, 6), None)]


def test_a_doubtful_die_is_settled_in_one_tap():
    for mode in (ev.Mode.ROLLS_ONLY, ev.Mode.TAPPED_PLAYS):
        table = SimulatedTable(
            Match(ev.Settings(mode=mode)).add(ev.Seated(12), ev.PositionSet(LIGHT, Position.start()))
        )
        table.dice = [table.die(6, Seat.NEAR)]
        table.dice.append(replace(table.die(2, Seat.NEAR), faces=(0, 0.6, 0.4, 0, 0, 0)))
        table.wait()
        match = table.match.enter(ev.Answered(table.match.questions[0].id, 1))
        assert (Roll(*match.throws[0].event.values) if match.throws else match.roll) == Roll(6, 3)


def test_with_tapped_plays_the_camera_gives_rolls_and_leaves_the_checkers_alone():
    table = table_for(ev.Mode.TAPPED_PLAYS)
    assert (table.match.phase, table.match.on_turn, table.match.roll) == (Phase.TO_PLAY, LIGHT, Roll(3, 1))


def test_a_throw_made_before_the_last_play_is_tapped_waits_for_it():
    table = table_for(ev.Mode.TAPPED_PLAYS)
    table.throw(DARK, 6, 5)
    table.match = table.match.enter(ev.Played(LIGHT, parse_play("8/5 6/5")))
    table.wait(0.2)
    assert (table.match.on_turn, table.match.roll, table.match.throws) == (DARK, Roll(6, 5), ())


def test_a_waiting_throw_does_not_close_the_call_on_an_illegal_play():
    table = table_for(ev.Mode.TAPPED_PLAYS)
    table.throw(DARK, 6, 5)
    table.match = table.match.enter(ev.Played(LIGHT, parse_play("8/4 6/5")))
    table.wait(0.2)
    table.match = table.match.enter(ev.Played(LIGHT, parse_play("8/5 6/5")))
    table.wait(0.2)
    assert (table.match.roll, len(table.match.game.turns[0].retracted)) == (Roll(6, 5), 1)


def test_the_side_to_roll_in_changes_with_the_turn():
    table = table_for(ev.Mode.TAPPED_PLAYS)
    table.match = table.match.enter(ev.Played(LIGHT, parse_play("8/5 6/5")))
    table.throw(DARK, 6, 5, half=Seat.NEAR)
    assert (table.match.call.event.reason, table.match.phase) == (Reason.WRONG_SIDE, Phase.TO_ROLL)


def test_a_roll_thrown_again_before_it_is_played_is_replaced():
    table = table_for(ev.Mode.TAPPED_PLAYS)
    table.match = table.match.enter(ev.Played(LIGHT, parse_play("8/5 6/5")))
    table.throw(DARK, 6, 5)
    table.lift()
    table.throw(DARK, 2, 1)
    assert (table.match.roll, table.match.throws[0].event.values) == (Roll(2, 1), (6, 5))


def test_a_roll_with_no_move_needs_no_tap():
    blocked = ev.PositionSet(LIGHT, Position.of({25: 1}, {6: 2, 5: 2}))
    table = SimulatedTable(Match(ev.Settings(mode=ev.Mode.TAPPED_PLAYS)).add(ev.Seated(12), blocked))
    table.throw(LIGHT, 6, 5)
    assert (table.match.on_turn, table.match.phase) == (DARK, Phase.TO_ROLL)


def test_dice_that_lie_through_an_interruption_are_logged_once():
    table = table_for(ev.Mode.ROLLS_ONLY)
    table.throw(DARK, 6, 2)
    table.follower.interrupt()
    table.wait()
    assert logged(table.match)[1:] == [(DARK, (6, 2), "valid")]
