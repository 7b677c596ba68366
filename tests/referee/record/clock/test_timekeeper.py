from dataclasses import replace

import pytest

from referee import PRESETS, Player, RefusedError, Roll, Verdict, parse_play
from referee import events as ev
from referee.record.clock import entries
from tests.clocked import Clocked

LIGHT, DARK = Player
COCKED = ev.Thrown(DARK, (3, 4), Verdict.INVALID, t=5.0)


def opened(play="8/5 6/5", **settings):
    """Light has played an opening 31 in 12 s, and is yet to press."""
    table = Clocked(**settings)
    table.enter(ev.Rolled(LIGHT, Roll(3, 1)))
    table.press(DARK)
    table.wait(12)
    table.enter(ev.Played(LIGHT, parse_play(play)))
    return table


def doubled():
    """Dark has doubled and pressed, and Light has thought for 15 s."""
    table = opened()
    table.press(LIGHT)
    table.enter(ev.Doubled(DARK))
    table.press(DARK)
    table.wait(15)
    return table


def test_a_take_starts_the_doubler_s_time_and_a_press_for_it_adds_nothing():
    table = doubled()
    table.enter(ev.Took(LIGHT))
    table.press(LIGHT, after_s=1)
    assert table.reading == (53, 60, 9, DARK)


def test_a_take_entered_after_its_press_moves_nothing():
    table = doubled()
    table.press(LIGHT)
    table.wait(1)
    table.enter(ev.Took(LIGHT))
    assert table.reading == (53, 60, 9, DARK)


def test_undoing_a_take_gives_the_time_back_to_the_taker():
    table = doubled()
    table.enter(ev.Took(LIGHT))
    table.become(table.match.undo())
    assert table.reading == (53, 60, 0, LIGHT)


def test_the_camera_s_take_moves_nothing():
    table = doubled()
    table.enter(ev.Took(LIGHT, t=9.0))
    assert table.clock.running is LIGHT


@pytest.mark.parametrize("loser", Player)
def test_a_pass_stops_the_clock_until_the_next_opening_roll(loser):
    table = doubled()
    table.enter(ev.Passed(LIGHT))
    table.press(loser, after_s=100)
    assert table.reading == (53, 60, 10, loser.other)


def test_undoing_a_game_s_end_goes_on_from_where_the_clock_stopped():
    table = doubled()
    table.enter(ev.Passed(LIGHT))
    table.wait(100)
    table.become(table.match.undo())
    assert table.reading == (53, 60, 0, LIGHT)


def test_the_camera_s_guess_at_a_resignation_does_not_stop_the_clock():
    table = opened()
    table.enter(ev.Resigned(DARK, t=9.0))
    assert table.clock.running is LIGHT


def test_presses_and_results_alone_make_a_match():
    table = Clocked(length=3)
    for points in (2, 1):
        table.press(DARK, after_s=50)
        table.wait(15)
        table.enter(ev.Ended(DARK, points))
    table.wait(50)
    assert (table.match.winner, table.reading) == (DARK, (50, 60, 0, None))
    with pytest.raises(RefusedError, match="match is over"):
        table.press(LIGHT)


def test_a_result_stated_after_the_turns_that_gave_it_is_not_scored_twice():
    table = doubled()
    table.enter(ev.Passed(LIGHT), ev.Ended(DARK, 1))
    assert table.match.score == (0, 1)


def test_an_invalid_throw_stops_the_clock_until_the_next_throw_which_has_a_new_delay():
    table = opened()
    table.press(LIGHT)
    table.wait(6)
    table.enter(COCKED)
    table.wait(100)
    assert table.clock.running is None
    table.enter(ev.Rolled(DARK, Roll(6, 5), t=9.0))
    assert table.reading == (58, 60, 10, DARK)


def test_a_press_goes_on_from_a_call_that_the_camera_never_saw_settled():
    table = opened()
    table.press(LIGHT)
    table.enter(COCKED)
    table.press(DARK, after_s=100)
    assert table.reading == (58, 60, 10, LIGHT)


def test_a_call_that_the_camera_withdraws_charges_nobody_for_the_stop():
    table = opened()
    table.press(LIGHT)
    call = len(table.match.events)
    table.enter(COCKED)
    table.wait(100)
    table.enter(ev.Undone((call,), t=6.0))
    assert table.reading == (58, 60, 10, DARK)


def test_a_call_that_ends_leaves_the_players_own_pause():
    table = opened()
    table.press(LIGHT)
    table.enter(COCKED)
    table.do(entries.pause)
    table.enter(ev.Rolled(DARK, Roll(6, 5), t=9.0))
    assert table.clock.running is None


@pytest.mark.parametrize("has_pressed", [True, False])
def test_an_illegal_play_is_made_again_in_the_offender_s_time_with_no_delay(has_pressed):
    table = opened("8/4 6/5")
    if has_pressed:
        table.press(LIGHT)
    table.wait(100)
    assert table.clock.running is None
    table.enter(ev.Replayed())
    table.press(LIGHT, after_s=3)
    assert table.reading == (55, 60, 10, DARK)
    assert [span.used_ms for span in table.clock.spans] == [15_000]


def test_entering_the_right_play_over_an_illegal_one_goes_on():
    table = opened("8/4 6/5")
    table.wait(100)
    table.enter(ev.Played(LIGHT, parse_play("8/5 6/5")))
    assert table.reading == (58, 60, 0, LIGHT)


def test_a_play_that_is_let_stand_leaves_the_time_with_the_opponent():
    table = opened("8/4 6/5")
    table.press(LIGHT)
    table.wait(100)
    table.enter(ev.LetStand())
    assert table.reading == (58, 60, 10, DARK)


def test_in_silence_a_call_does_not_stop_the_clock():
    assert opened("8/4 6/5", silent=True).clock.running is LIGHT


def test_no_edit_rewrite_or_answer_changes_a_time():
    table = doubled()
    table.enter(ev.Took(LIGHT))
    match, reading = table.match, table.reading
    first, rolled = match.games[0].turns[0], match.events[0]
    other = {0: (replace(rolled, roll=Roll(1, 3)),)}
    asked = match.add(ev.Asked("Which?", (ev.Choice("Other", other),), 0, t=1.0))
    for changed in (
        match.correct(first, play=parse_play("24/20")),
        match.strike(match.games[0].turns[1]),
        match.add(ev.Corrected(other, t=3.0)),
        asked.enter(ev.Answered(len(match.events), 0)),
    ):
        table.match = match
        table.become(changed)
        assert table.reading == reading


@pytest.mark.parametrize("has_pressed", [True, False])
def test_a_roll_is_early_only_before_the_opponent_s_press(has_pressed):
    table = Clocked(rules=PRESETS["usbgf"])
    table.enter(ev.Rolled(LIGHT, Roll(3, 1)))
    table.press(DARK)
    if has_pressed:
        table.press(LIGHT)
    match = table.match.add(ev.Rolled(DARK, Roll(6, 5)))
    assert match.on_turn is (DARK if has_pressed else LIGHT)


def test_a_corrected_result_with_no_turns_is_as_if_it_was_entered_right():
    wrong, right = (Clocked().match.enter(ev.Ended(DARK, points)) for points in (1, 4))
    corrected = wrong.correct_result(wrong.games[0], DARK, 4)
    assert (corrected.flags, corrected.games[0].result) == ((), right.games[0].result)


def test_a_beaver_starts_the_doubler_s_time_which_runs_on_when_it_is_taken():
    table = opened(length=0, rules=PRESETS["money"])
    table.press(LIGHT)
    table.enter(ev.Doubled(DARK))
    table.press(DARK)
    table.enter(ev.Beavered(LIGHT), ev.Took(DARK))
    assert table.clock.running is DARK
