from referee import Mode, Player, Position, Roll, parse_play
from referee import events as ev
from referee.record import by_hand
from referee.record.clock.decision_times import decision_times
from tests.clocked import Clocked

LIGHT, DARK = Player
TURNS = [
    (LIGHT, Roll(3, 1), "8/5 6/5", 4),
    (DARK, Roll(6, 5), "24/13", 15),
    (LIGHT, Roll(4, 2), "8/4 6/4", 7),
    (DARK, Roll(6, 1), "13/7 8/7", 9),
]


def made(player, roll, play, _seconds):
    return ev.Rolled(player, roll), ev.Played(player, parse_play(play))


def played(entered=range(4), **settings):
    """Every turn is pressed, and those of `entered` are entered as they are made."""
    table = Clocked(**settings)
    table.press(DARK)
    for index, turn in enumerate(TURNS):
        if index in entered:
            table.become(table.match.add(*made(*turn)))
        table.press(turn[0], after_s=turn[3])
    return table


def seconds(match):
    times = decision_times(match).by_entry
    turns = (turn for game in match.games for turn in game.turns)
    return [times[turn.name].used_ms / 1000 if turn.name in times else None for turn in turns]


def test_each_turn_has_the_time_from_one_press_to_the_next():
    assert seconds(played().match) == [4, 15, 7, 9]


def test_turns_that_are_entered_long_after_their_presses_find_their_times():
    table = played(entered=())
    for turn in TURNS:
        table.enter(*made(*turn))
    assert seconds(table.match) == [4, 15, 7, 9]


def test_turns_that_were_missed_get_their_times_once_they_are_put_in():
    match = played(entered=(0, 3)).match
    assert seconds(match) == [4, 9]
    assert seconds(match.insert(match.games[0].turns[1], *made(*TURNS[1]), *made(*TURNS[2]))) == [4, 15, 7, 9]


def test_a_double_its_take_and_the_play_that_follows_are_three_decisions():
    table = played(entered=range(4))
    table.enter(ev.Doubled(LIGHT))
    table.press(LIGHT, after_s=20)
    table.wait(30)
    table.enter(ev.Took(DARK), *made(LIGHT, Roll(6, 5), "13/2", 0))
    table.press(LIGHT, after_s=3)
    assert seconds(table.match)[4:] == [20, 30, 3]


def test_a_closed_out_player_presses_too():
    table = Clocked()
    closed = Position.of({2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 1: 2, 13: 3}, {25: 1, 6: 14})
    table.enter(ev.PositionSet(LIGHT, closed))
    table.press(DARK)
    for roll, play in ((Roll(2, 1), "13/10"), (Roll(3, 1), "13/9")):
        table.enter(*made(LIGHT, roll, play, 0))
        table.press(LIGHT, after_s=5)
        table.press(DARK, after_s=1)
    assert seconds(table.match) == [None, 5, 1, 5]


def test_the_game_s_end_closes_the_last_decision():
    table = played(entered=range(4))
    table.enter(ev.Doubled(LIGHT))
    table.press(LIGHT, after_s=2)
    table.wait(8)
    table.enter(ev.Passed(DARK))
    table.wait(100)
    assert seconds(table.match)[4:] == [2, 8]


def test_the_camera_s_turns_are_placed_by_its_time_where_the_presses_do_not_tally():
    match = Clocked().match
    presses = [(DARK, 0), (LIGHT, 4), (DARK, 19), (LIGHT, 26), (DARK, 35), (LIGHT, 40), (DARK, 42)]
    match = match.add(*(ev.Pressed(player, not t, ms=1000 * t, t=t) for player, t in presses))
    match = match.add(ev.Rolled(DARK, Roll(6, 5), t=6), ev.Played(DARK, parse_play("24/13"), t=19))
    assert seconds(match) == [15]


def test_with_presses_and_results_alone_each_game_has_its_times():
    table = played(entered=())
    table.enter(ev.Ended(DARK, 1))
    table.press(LIGHT)
    table.press(DARK, after_s=3)
    times = decision_times(table.match)
    assert {game: [span.used_ms for span in times.unplaced(game)] for game in times.by_game} == {
        1: [4000, 15_000, 7000, 9000, 0],
        2: [3000],
    }


def test_with_rolls_only_each_throw_has_its_time():
    table = Clocked(mode=Mode.ROLLS_ONLY)
    table.press(DARK)
    for player, roll, _, thought in TURNS:
        table.become(by_hand.enter_roll(table.match, player, roll))
        table.press(player, after_s=thought)
    times = decision_times(table.match).by_entry
    assert [times[throw.name].used_ms for throw in table.match.throws] == [4000, 15_000, 7000, 9000]


def test_a_turn_that_is_put_in_gets_its_time_though_later_turns_were_never_entered():
    table = played(entered=(0, 2, 3))
    for player in (LIGHT, DARK, LIGHT):
        table.press(player, after_s=1)
    match = table.match
    assert seconds(match.insert(match.games[0].turns[1], *made(*TURNS[1]))) == [4, 15, 7, 9]


def test_with_rolls_only_the_throw_before_a_game_s_first_press_has_the_first_time():
    table = Clocked(mode=Mode.ROLLS_ONLY)
    for thought in (4, 6):
        table.become(by_hand.enter_roll(table.match, LIGHT, Roll(3, 1)))
        table.press(DARK)
        table.press(LIGHT, after_s=thought)
        table.enter(ev.Ended(DARK, 1))
    times = decision_times(table.match).by_entry
    assert [times[throw.name].used_ms for throw in table.match.throws] == [4000, 6000]
