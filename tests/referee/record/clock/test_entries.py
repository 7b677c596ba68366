import pytest

from referee import Match, Player, RefusedError, Settings
from referee.messages import InputError
from referee.record.clock import entries
from referee.record.event_json import event_from_json, settings_from_json, to_json
from referee.rules.time_control import TimeControl
from tests.clocked import NOON_MS, Clocked

LIGHT, DARK = Player


def started(**arguments):
    """Light's time is running, with 10 s of delay and 60 s each in reserve."""
    table = Clocked(**arguments)
    table.press(DARK)
    return table


def refusal(attempt, *arguments, **details):
    with pytest.raises(RefusedError) as refused:
        attempt(*arguments, **details)
    return refused.value.message.code


@pytest.mark.parametrize(("length", "score", "minutes"), [(11, (0, 0), 22), (7, (2, 3), 9), (1, (0, 0), 2)])
def test_the_usual_reserve_is_two_minutes_a_point_less_one_for_each_point_scored(length, score, minutes):
    assert Clocked(TimeControl(), length=length, score=score).reading == (
        60 * minutes,
        60 * minutes,
        12,
        None,
    )


def test_the_usual_reserve_follows_a_corrected_length():
    table = Clocked(TimeControl(), length=5)
    assert table.match.correct_settings(length=7).clock.left_ms == (840_000, 840_000)


@pytest.mark.parametrize(
    "time",
    [{"delay_s": -1}, {"delay_s": float("nan")}, {"delay_s": "12"}, {"reserve_s": 0}, {"reserve_s": 1e12}],
)
def test_an_impossible_time_control_is_refused(time):
    with pytest.raises(InputError):
        TimeControl(**time)


def test_a_money_session_has_no_usual_reserve():
    with pytest.raises(InputError, match="give the reserve"):
        Settings(length=0, clock=TimeControl())


def test_with_a_clock_there_is_one_pair_of_dice():
    assert Clocked().match.settings.rules.shared_dice


@pytest.mark.parametrize("loser", Player)
def test_either_player_s_first_press_starts_the_other_s_time(loser):
    table = Clocked()
    table.press(loser, after_s=500)
    assert table.reading == (60, 60, 10, loser.other)


def test_only_time_beyond_the_delay_comes_out_of_the_reserve_and_none_is_saved_up():
    table = started()
    table.press(LIGHT, after_s=2)
    table.press(DARK, after_s=14.5)
    table.wait(11)
    assert table.reading == (59, 55.5, 0, LIGHT)


def test_a_press_out_of_turn_is_refused():
    assert refusal(started().press, DARK) == "clock.out_of_turn"


def test_a_pause_keeps_what_was_left_of_the_delay():
    table = started()
    table.wait(4)
    table.do(entries.pause)
    table.wait(300)
    assert refusal(table.press, LIGHT) == "clock.paused"
    table.do(entries.resume)
    assert table.reading == (60, 60, 6, LIGHT)


def test_resuming_does_not_start_a_game():
    assert refusal(Clocked().do, entries.resume) == "clock.not_started"


def test_a_press_sent_late_counts_from_when_it_was_made_and_only_once():
    table = started()
    table.wait(40)
    for _ in range(2):
        table.press(LIGHT, ms=NOON_MS + 15_000, key="a")
        assert table.reading == (55, 45, 0, DARK)
    table.press(DARK)
    table.press(LIGHT, ms=NOON_MS + 15_000, key="a")
    assert table.clock.running is LIGHT


def test_a_late_press_goes_before_a_pause_that_was_heard_of_first():
    table = started()
    table.wait(30)
    table.do(entries.pause)
    table.press(LIGHT, after_s=100, ms=NOON_MS + 15_000)
    assert (table.reading, table.clock.turn) == ((55, 55, 0, None), DARK)


def test_a_press_by_a_device_that_had_not_heard_of_a_pause_still_ends_the_turn():
    table = started()
    table.do(entries.pause)
    table.press(LIGHT, after_s=30, ms=NOON_MS + 5000)
    table.do(entries.resume)
    assert table.reading == (60, 60, 10, DARK)


@pytest.mark.parametrize(
    ("ms", "code"),
    [
        (NOON_MS + 60_000, "clock.impossible_time"),
        (5, "clock.impossible_time"),
        (NOON_MS - 1, "clock.pressed_since"),
    ],
)
def test_a_press_at_an_impossible_time_is_refused(ms, code):
    assert refusal(started().press, LIGHT, ms=ms) == code


def test_an_undone_press_was_never_made():
    table = started()
    table.press(LIGHT, after_s=5, key="a")
    table.wait(20)
    for _ in range(2):
        table.become(entries.take_back(table.match, "a"))
        assert table.reading == (45, 60, 0, LIGHT)
    table.press(LIGHT, ms=NOON_MS + 5000, key="a")
    assert table.clock.running is LIGHT


def test_an_invalid_throw_starts_the_delay_again_unless_the_organiser_says_not():
    table = started()
    table.wait(7)
    table.do(entries.restart_delay)
    assert table.reading == (60, 60, 10, LIGHT)
    strict = started(control=TimeControl(delay_restarts=False))
    assert refusal(strict.do, entries.restart_delay) == "clock.delay_runs_on"


@pytest.mark.parametrize("is_said_first", [True, False])
def test_lifting_the_dice_early_costs_one_delay_whether_it_is_said_before_the_press_or_after(is_said_first):
    table = started()
    if is_said_first:
        table.do(entries.forfeit_delay, DARK)
    table.press(LIGHT)
    table.wait(3)
    if not is_said_first:
        table.do(entries.forfeit_delay, DARK)
    table.press(DARK, after_s=2)
    table.press(LIGHT)
    assert table.reading == (60, 55, 10, DARK)


def test_added_time_fills_an_empty_reserve_from_nothing():
    table = started()
    table.wait(200)
    assert table.clock.out_of_time == (LIGHT,)
    table.become(entries.add_time(table.match, LIGHT, 30, table.ms))
    assert (table.reading, table.clock.out_of_time) == ((30, 60, 0, LIGHT), ())


def test_a_match_without_a_clock_cannot_be_pressed():
    assert refusal(entries.press, Match(), LIGHT, entries.Made(NOON_MS)) == "clock.none"


def test_the_clock_is_the_same_when_read_back_from_the_store_s_form():
    table = started()
    table.wait(30)
    table.do(entries.pause)
    table.press(LIGHT, ms=NOON_MS + 12_345, key="a")
    match = table.match
    events = [event_from_json(to_json(event)) for event in match.events]
    assert vars(Match(settings_from_json(to_json(match.settings)), events).clock) == vars(match.clock)
