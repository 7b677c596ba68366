from dataclasses import replace

import pytest

from referee import events as ev
from referee.board.layout import LAYOUTS
from referee.record.games import TurnKind
from referee.record.match import Match
from referee.rules.position import Position
from referee.sighting import Seat
from referee.store.store import Store
from tableside.live.saved_state import SavedState
from tableside.live.table import LiveTable
from tableside.matches import StoredMatches
from tests.following import DARK, LIGHT, is_quiet, move, sheet, turn
from tests.scripted import ScriptedWatcher
from tests.seated import seat_players
from web.ports.errors import ConflictError

OPENING = ["3-1 8/5 6/5", "6-4 24/18 13/9"]
SCATTERED = Position.of(
    {24: 1, 22: 1, 13: 4, 11: 1, 8: 2, 6: 4, 5: 2}, {24: 1, 18: 1, 13: 4, 10: 1, 8: 3, 6: 4}
)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@pytest.fixture
def table(store, tmp_path):
    table = LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path))
    table.seat(table.matches.keep(Match(ev.Settings(names=("Ann", "Bob"), length=5))))
    return table


@pytest.fixture
def players(table):
    players = seat_players(table)
    players.wait()
    players.throw_opening(3, 1)
    move(players, LIGHT, "8/5 6/5")
    players.lift()
    turn(players, DARK, "64", "24/18 13/9")
    return players


def tap(table, event):
    table.matches.change(1, len(table.now.match.events), lambda match: match.enter(event))


def play_on(table, keep_roll=True):
    table.play_on(1, len(table.now.match.events), table.now.guidance.key, keep_roll)


def to_do(table):
    return sorted(str(arrow.text) for arrow in table.now.guidance.arrows if not arrow.is_done)


def knock(players, position=SCATTERED):
    right = players.board
    players.reach(1.0, range(26))
    players.put(position)
    players.wait(5)
    return right


def test_a_scattered_board_is_offered_guided_and_played_on_with_no_gap(table, players):
    right = knock(players)
    assert table.now.offer

    table.put_back(1, None)
    assert to_do(table) == [
        "Ann's checker from 11 to 13",
        "Ann's checker from 22 to 24",
        "Bob's checker from 10 to 9",
        "Bob's checker from off the board to 6",
    ]
    move(players, LIGHT, "22/24", pause_s=1)
    assert [str(arrow.text) for arrow in table.now.guidance.arrows if arrow.is_done] == [
        "Ann's checker from 22 to 24"
    ]
    assert not table.now.guidance.is_right
    players.rearrange(right)
    players.wait()
    assert table.now.guidance.is_right

    turn(players, LIGHT, "52", "13/8 13/11")
    assert (sheet(players), is_quiet(players)) == ([*OPENING, "5-2 13/11 13/8"], True)
    assert (table.now.guidance, table.now.offer) == (None, None)


@pytest.mark.parametrize(
    ("player", "play"),
    [(LIGHT, "8/11"), (LIGHT, "13/off"), (DARK, "13/11"), (DARK, "6/off")],
    ids=["the mover's goes back", "the mover's falls", "the other's slides", "the other's falls"],
)
def test_one_knocked_checker_is_enough_for_an_offer(table, players, player, play):
    move(players, player, play, pause_s=4.5)  # To come to rest, and to differ for 3 s.

    assert table.now.offer


def test_a_point_that_was_never_read_right_brings_no_offer(table, players):
    players.stuck = {players.layout.slot(LIGHT, 8): -1}

    turn(players, LIGHT, "52", "13/8 13/11")
    players.wait(5)

    assert table.now.offer is None


def test_a_board_that_is_right_waits_for_the_choice_of_a_turn_and_misses_no_throw(table, players):
    table.put_back(1, None)
    players.wait(10)
    assert (table.now.guidance.is_right, table.now.guidance.earlier) == (
        True,
        table.now.match.game.turns[1].name,
    )

    players.throw(LIGHT, 5, 2)

    assert (table.now.guidance, str(table.now.match.roll)) == (None, "5-2")


@pytest.mark.parametrize("silent", [False, True])
def test_a_called_play_is_what_is_put_back_unless_that_would_break_the_silence(table, players, silent):
    tap(table, ev.Adjusted(silent=silent))
    turn(players, LIGHT, "42", "8/4 6/3")
    players.wait(2)

    table.put_back(1, None)

    assert len(to_do(table)) == (0 if silent else 2)


def test_ordinary_play_brings_no_offer(table, players):
    players.throw(LIGHT, 6, 6)
    for play in ("24/18", "24/18", "13/7*", "13/7"):
        move(players, LIGHT, play, pause_s=4)
        assert table.now.offer is None


def test_a_knock_in_mid_turn_leaves_the_roll_to_be_played(table, players):
    players.throw(LIGHT, 5, 2)
    right = knock(players)
    table.put_back(1, None)
    players.rearrange(right)
    players.wait(4)
    assert str(table.now.match.roll) == "5-2"

    move(players, LIGHT, "13/8", pause_s=3)
    move(players, LIGHT, "13/11")
    players.lift()
    turn(players, DARK, "21", "9/8 8/6")

    assert (sheet(players)[2:], is_quiet(players)) == (["5-2 13/11 13/8", "2-1 9/6"], True)


def test_a_bare_board_is_offered_back_and_saying_that_it_was_knocked_guides_it(table, players):
    players.throw(LIGHT, 5, 2)
    right = knock(players, Position.of({}, {}))
    (question,) = table.now.match.questions
    assert (bool(table.now.offer), question.event.choices[0].label) == (True, "It was knocked")

    tap(table, ev.Answered(question.id, 0))
    assert len(to_do(table)) == 30
    players.rearrange(right)
    players.wait(2)
    move(players, LIGHT, "13/8 13/11")
    players.lift()

    assert (sheet(players), is_quiet(players)) == ([*OPENING, "5-2 13/11 13/8"], True)


def test_a_warning_that_comes_just_before_a_tap_does_not_refuse_it(table, players):
    revision = len(table.now.match.events)
    table.lose_picture()

    match = table.matches.change(1, revision, lambda match: match.enter(ev.Doubled(LIGHT)))

    assert (len(match.warnings), match.offer.player) == (1, LIGHT)


def test_a_restart_in_mid_game_is_warned_of(table, players, store, tmp_path):
    table.close()
    table = LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path))
    again = seat_players(table)
    again.put(players.board)
    again.wait()

    (warning,) = table.now.match.warnings
    assert (warning.code, warning.t) == ("no_picture", pytest.approx(players.t, abs=0.3))


def test_dice_left_lying_among_the_checkers_are_no_throw(table, players):
    right = knock(players)
    table.put_back(1, None)
    players.throw(LIGHT, 6, 6, half=Seat.FAR)
    players.rearrange(right)
    players.wait(3)
    players.lift()

    turn(players, LIGHT, "52", "13/8 13/11")

    assert (sheet(players)[2:], is_quiet(players)) == (["5-2 13/11 13/8"], True)


def test_an_earlier_turn_is_only_shown_until_the_players_play_on(table, players):
    before = table.now.match
    table.put_back(1, before.games[0].turns[1].name)
    assert to_do(table) == ["Bob's checker from 18 to 24", "Bob's checker from 9 to 13"]
    move(players, DARK, "18/24 9/13", pause_s=2)

    assert (table.now.guidance.is_right, table.now.guidance.turns_lost) == (True, 1)
    assert table.now.match.events == before.events

    table.put_back(1, "now")
    move(players, DARK, "24/18 13/9", pause_s=2)
    turn(players, LIGHT, "52", "13/8 13/11")
    assert (sheet(players), is_quiet(players)) == ([*OPENING, "5-2 13/11 13/8"], True)


@pytest.mark.parametrize("keep_roll", [True, False])
def test_playing_on_from_an_earlier_turn_takes_back_the_later_ones(table, players, keep_roll):
    turn(players, LIGHT, "52", "13/8 13/11")
    earlier = table.now.match.games[0].turns[1]
    table.put_back(1, earlier.name)
    players.rearrange(earlier.before, DARK)
    players.wait()

    play_on(table, keep_roll)
    players.wait(3)
    if not keep_roll:
        players.throw(DARK, 6, 4)
    move(players, DARK, "8/2 6/2")
    players.lift()
    turn(players, LIGHT, "21", "13/11 6/5")

    assert (sheet(players), is_quiet(players)) == ([OPENING[0], "6-4 8/2 6/2", "2-1 13/11 6/5"], True)


def test_playing_on_is_refused_once_the_guidance_has_changed(table, players):
    table.put_back(1, table.now.match.games[0].turns[0].name)

    with pytest.raises(ConflictError):
        table.play_on(1, len(table.now.match.events), table.now.match.games[0].turns[1].name, True)


@pytest.mark.parametrize(
    "moves", [["4/8 3/6", "8/4 6/4"], ["3/4"]], ids=["all the way back", "straight there"]
)
def test_replay_guides_the_illegal_play_back(table, players, moves):
    turn(players, LIGHT, "42", "8/4 6/3")
    players.wait(2)
    assert table.now.match.called_play

    tap(table, ev.Replayed())
    assert to_do(table) == ["Ann's checker from 3 to 6", "Ann's checker from 4 to 8"]
    for play in moves:
        move(players, LIGHT, play)
        players.wait(2)
    turn(players, DARK, "21", "9/8 8/6")

    assert sheet(players)[2:] == ["4-2 8/4 6/4", "2-1 9/6"]


def test_the_first_set_up_is_offered_and_guided_whichever_way_round(table):
    players = seat_players(table, layout=LAYOUTS[2])
    players.put(Position.of({}, {}))
    players.wait(4)
    assert table.now.offer.code == "mismatch.not_set_up"

    table.put_back(1, None)
    assert len(to_do(table)) == 30
    players.rearrange(Position.of({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5}))
    players.wait()
    assert to_do(table) == [f"Bob's checker from off the board to {point}" for point in [6] * 5 + [8] * 3]
    players.rearrange(Position.start())
    players.wait()
    players.throw_opening(3, 1)
    move(players, LIGHT, "8/5 6/5")
    players.lift()

    assert (sheet(players), is_quiet(players)) == (OPENING[:1], True)


@pytest.mark.parametrize("found", [Position.start(), Position.of({}, {})], ids=["set up", "bare"])
def test_a_match_resumed_another_day_is_guided_unasked(table, players, store, tmp_path, found):
    right = players.board
    table.close()
    table = LiveTable(StoredMatches(store), ScriptedWatcher(), SavedState(tmp_path))
    players = seat_players(table, layout=LAYOUTS[1])
    players.put(found)
    players.wait(5)
    assert table.now.guidance.arrows

    players.rearrange(right)
    players.wait()
    turn(players, LIGHT, "52", "13/8 13/11")

    assert (sheet(players), is_quiet(players)) == ([*OPENING, "5-2 13/11 13/8"], True)


def test_players_who_ignore_the_guidance_are_followed_again(table, players):
    table.put_back(1, table.now.match.games[0].turns[0].name)
    plays = [
        "52 13/8 13/11",
        "21 9/8 8/6",
        "31 11/8 6/5",
        "53 13/8 13/10",
        "41 8/4 5/4",
        "42 10/6 8/6",
        "21 8/6 6/5",
    ]

    for number, play in enumerate(plays):
        turn(players, (LIGHT, DARK)[number % 2], *play.split(" ", 1))

    assert table.now.guidance is None
    assert sheet(players)[:2] + sheet(players)[-1:] == [*OPENING, "2-1 8/5"]


def test_leaving_the_board_as_it_is_keeps_the_gap(table, players):
    knock(
        players,
        replace(SCATTERED, opponent=Position.of({}, {24: 1, 18: 1, 13: 3, 10: 1, 8: 5, 6: 4}).opponent),
    )
    table.put_back(1, None)

    table.stop_guiding()
    players.wait(3)
    turn(players, LIGHT, "52", "13/8 13/11")
    turn(players, DARK, "21", "10/8 6/5")

    assert TurnKind.GAP in [each.kind for each in table.now.match.games[0].turns]
    assert sheet(players)[-1] == "2-1 10/8 6/5"


def test_a_silent_match_gets_no_offer(table, players):
    tap(table, ev.Adjusted(silent=True))

    knock(players)

    assert table.now.offer is None


def test_the_arrow_for_a_loose_checker_starts_where_it_lies(table, players, monkeypatch):
    places = replace(table.watcher.places(), loose_px=((), ((400.0, 300.0),)))
    monkeypatch.setattr(table.watcher, "places", lambda: places)
    move(players, DARK, "6/off", pause_s=1)

    table.put_back(1, None)

    (arrow,) = table.now.guidance.arrows
    assert (arrow.start_px, str(arrow.text)) == ((400, 300), "Bob's loose checker to 6")
