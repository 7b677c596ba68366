from dataclasses import replace

import pytest

from referee import (
    Match,
    Player,
    Position,
    RefusedError,
    Roll,
    Settings,
    Win,
    export_match,
    parse_play,
    read_match,
    trust_of,
)
from referee import events as ev
from referee.record import decisions
from referee.record.decisions import decide, require_decisions_kept
from referee.record.rewind import stops, take_back
from referee.record.silence import as_shown
from referee.rules.house_rules import HouseRules, IllegalPlays
from referee.rules.throws import Reason, Verdict
from referee.rules.time_control import TimeControl

LIGHT, DARK = Player
OPENING = (ev.Rolled(LIGHT, Roll(3, 1)), ev.Played(LIGHT, parse_play("8/5 6/5")))
ILLEGAL = (ev.Rolled(DARK, Roll(6, 5)), ev.Played(DARK, parse_play("24/18")))
COCKED = ev.Thrown(DARK, (4, 2), Verdict.INVALID, Reason.COCKED, Reason.COCKED.message.text)


def two_nil(length=5, **settings):
    return Match(Settings(length=length, **settings)).add(*OPENING, ev.Resigned(DARK, Win.GAMMON))


@pytest.mark.parametrize("turns", [(), OPENING])
@pytest.mark.parametrize(("at_fault", "score"), [(LIGHT, (2, 2)), (DARK, (4, 0))])
def test_penalty_points_go_to_the_opponent_at_once_and_leave_earlier_games(at_fault, score, turns):
    before = two_nil().add(*turns)

    match = decide(before, ev.Penalised(at_fault, 2))

    assert (match.score, match.stakes.score) == (score, score)
    assert match.games[0] == before.games[0]
    assert (match.on_turn, match.position) == (before.on_turn, before.position)


@pytest.mark.parametrize("begun", [(), (ev.OpeningTied(3),)])
def test_a_penalty_to_match_point_before_the_first_turn_makes_it_the_crawford_game(begun):
    assert decide(two_nil().add(*begun), ev.Penalised(DARK, 2)).add(*OPENING).stakes.crawford


def test_a_penalty_to_match_point_in_mid_game_kills_one_cube_and_makes_the_next_game_crawford():
    match = decide(two_nil().add(*OPENING), ev.Penalised(DARK, 2))

    assert not match.stakes.crawford
    assert [match.stakes.may_double(player).allowed for player in Player] == [False, True]
    assert match.add(ev.Resigned(LIGHT)).stakes.crawford


def test_a_penalty_brings_no_second_crawford_game():
    after_crawford = two_nil(score=(2, 0)).add(*OPENING, ev.Resigned(LIGHT))

    assert not decide(after_crawford, ev.Penalised(LIGHT, 1)).stakes.crawford


def test_turns_keep_the_score_at_which_they_were_played():
    match = decide(two_nil().add(*OPENING), ev.Penalised(LIGHT, 1)).add(ev.Rolled(DARK, Roll(2, 1)))

    assert [turn.stakes.score for turn in match.game.turns] == [(2, 0), (2, 1)]


@pytest.mark.parametrize("decision", [ev.Penalised(DARK, 5), ev.Forfeited(DARK)])
def test_a_decision_that_wins_the_match_stops_the_game_and_scores_the_length(decision):
    match = decide(two_nil().add(*OPENING, *ILLEGAL), decision)

    assert (match.winner, match.score, match.is_over, match.call) == (LIGHT, (5, 0), True, None)
    assert (match.games[1].result, match.games[1].is_stopped) == (None, True)


@pytest.mark.parametrize(("decides", "winner"), [(False, None), (True, DARK)])
def test_penalties_of_over_half_the_length_decide_the_match_only_by_house_rule(decides, winner):
    half = decide(two_nil(6, rules=HouseRules(penalties_decide=decides)), ev.Penalised(LIGHT, 3))

    assert (half.winner, decide(half, ev.Penalised(LIGHT, 1)).winner) == (None, winner)


def test_a_penalty_in_a_money_session_adds_to_the_running_score():
    match = decide(two_nil(0), ev.Penalised(LIGHT, 8))

    assert (match.score, match.winner) == ((2, 8), None)


def test_a_penalty_stays_when_the_illegal_play_that_ended_the_game_is_taken_back():
    last = ev.PositionSet(LIGHT, Position.of({6: 1}, {1: 1}))
    won = Match(Settings(length=5)).add(
        last, ev.Rolled(LIGHT, Roll(2, 1)), ev.Played(LIGHT, parse_play("6/off"))
    )

    match = decide(won, ev.Penalised(LIGHT, 1)).enter(ev.Replayed())

    assert (won.score, match.score, match.stakes.score) == ((1, 0), (0, 1), (0, 1))


@pytest.mark.parametrize(
    ("match", "decision", "code"),
    [
        *((two_nil(), ev.Penalised(DARK, points), "points") for points in (0, -1, 6)),
        (two_nil(2), ev.Penalised(DARK, 1), "match_over"),
        (two_nil().add(ev.SessionEnded()), ev.Forfeited(DARK), "match_over"),
        (two_nil(0), ev.Forfeited(DARK), "money_forfeit"),
        (two_nil(), ev.BreakGiven(None, 0), "minutes"),
        (two_nil(), ev.Remarked(note=" "), "empty_note"),
        (two_nil(), ev.Cautioned(DARK, note="x" * 1001), "long_note"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused(match, decision, code):
    with pytest.raises(RefusedError) as refusal:
        decide(match, decision)

    assert refusal.value.message.code == f"decision.{code}"


def test_the_players_undo_and_put_back_pass_over_a_penalty():
    match = decide(two_nil().add(*OPENING), ev.Penalised(LIGHT, 2))

    assert match.undo().undo().undo().score == (0, 2)
    assert take_back(match, stops(match)[0]).score == (0, 2)


def test_the_players_can_undo_a_loss_on_time():
    lost = decide(two_nil(), ev.Forfeited(LIGHT, on_time=True))

    require_decisions_kept(lost, lost.undo())
    assert (lost.winner, lost.undo().score) == (DARK, (2, 0))


def test_a_turn_put_into_a_stopped_game_outlasts_taking_back_the_forfeit():
    lost = decide(two_nil().add(*OPENING), ev.Forfeited(LIGHT))
    mended = lost.insert(lost.games[1], ev.Rolled(DARK, Roll(6, 5)), ev.Played(DARK, parse_play("24/13")))

    match = decisions.take_back(mended, lost.decisions[0].id)

    assert (mended.flags, len(match.game.turns), match.on_turn) == ((), 2, LIGHT)


@pytest.mark.parametrize(
    "change",
    [
        lambda match: match.correct_settings(score=(0, 1)),
        lambda match: match.correct_settings(length=7),
        lambda match: match.add(ev.Adjusted(names=("Dark", "Light"))),
        lambda match: match.correct_result(match.games[0], LIGHT, 1),
        lambda match: match.undo(),
    ],
)
def test_no_change_by_the_players_reverses_a_penalty_that_won_the_match(change):
    match = decide(two_nil(), ev.Penalised(DARK, 3))

    with pytest.raises(RefusedError, match="only the director"):
        require_decisions_kept(match, change(match))
    assert stops(match) == []


def test_no_edit_wins_the_match_ahead_of_a_forfeit():
    match = decide(two_nil(3), ev.Forfeited(LIGHT))

    with pytest.raises(RefusedError, match="only the director"):
        require_decisions_kept(match, match.correct_result(match.games[0], LIGHT, 3))


def test_an_overruled_play_stands_even_where_it_would_have_to_be_replayed():
    called = Match(Settings(rules=HouseRules(illegal_plays=IllegalPlays.REPLAY))).add(*OPENING, *ILLEGAL)

    match = decisions.overrule(called, called.illegal_play)

    assert (match.call, match.on_turn, match.flags, stops(match)) == (None, LIGHT, (), [])
    for changed in (match.undo(), match.correct(match.game.turns[1], play=parse_play("24/13"))):
        with pytest.raises(RefusedError, match="only the director"):
            require_decisions_kept(match, changed)
    assert decisions.take_back(match, match.decisions[0].id).call == called.call


def test_the_camera_does_not_amend_an_overruled_play():
    called = Match().add(*OPENING, *ILLEGAL)
    match = decisions.overrule(called, called.illegal_play)

    assert match.add(ev.Undone((3,), t=9.0)).games == match.games


def test_overruling_a_misread_play_puts_the_true_one_on_record():
    called = Match().add(*OPENING, *ILLEGAL)

    match = decisions.overrule(called, called.illegal_play, parse_play("24/13"))

    assert (match.game.turns[1].illegal, match.call) == (False, None)
    assert decisions.take_back(match, match.decisions[0].id).games == called.games


def test_an_overruled_throw_counts_and_its_roll_cannot_be_put_back():
    called = Match().add(*OPENING, COCKED)

    match = decisions.overrule(called, called.throws[0])

    assert (match.roll, match.call) == (Roll(4, 2), None)
    assert take_back(match, stops(match)[0], keep_roll=False).roll == Roll(4, 2)
    with pytest.raises(RefusedError, match="only the director"):
        require_decisions_kept(match, match.undo())
    with pytest.raises(RefusedError, match="Play has gone on"):
        decisions.take_back(match.add(ev.Played(DARK, parse_play("8/2"))), match.decisions[0].id)


def test_overruling_a_throw_that_was_made_again_leaves_the_board():
    played_on = Match().add(*OPENING, COCKED, ev.Rolled(DARK, Roll(6, 5)))

    match = decisions.overrule(played_on, played_on.throws[0])

    assert (match.roll, decisions.calls_on(match)) == (Roll(6, 5), {})
    with pytest.raises(RefusedError, match="no call"):
        decisions.overrule(match, match.throws[0])


def test_a_summons_is_about_the_called_play_and_lasts_until_closed_or_withdrawn():
    called = Match().add(*OPENING, *ILLEGAL)

    match = decisions.summon(called, LIGHT)

    assert (match.summons.event.about, match.call) == (called.illegal_play.name, called.call)
    assert decisions.summon(match) is match
    assert match.undo().summons == match.summons
    assert decisions.withdraw_summons(match).summons is decide(match, ev.Attended()).summons is None


def test_only_a_decision_on_the_score_takes_a_check_away():
    checked = two_nil().check((2, 0))

    assert trust_of(decide(checked, ev.Cautioned(DARK))).checked
    assert not trust_of(decide(checked, ev.Penalised(DARK, 1))).checked


def test_a_silent_match_hides_overrulings_and_notes():
    called = Match(replace(Settings(), silent=True)).add(*OPENING, *ILLEGAL)
    match = decisions.overrule(called, called.illegal_play).add(ev.Remarked(note="Hm"), ev.Cautioned(DARK))

    assert [each.event for each in as_shown(match).decisions] == [ev.Cautioned(DARK)]


def test_turns_stay_in_their_game_when_an_edit_makes_a_penalty_win_the_match():
    played_on = decide(two_nil().add(OPENING[0]), ev.Penalised(DARK, 1)).add(OPENING[1], ev.Doubled(DARK))

    match = played_on.correct_settings(length=3)

    assert (match.winner, len(match.games[1].turns), match.games[1].counts) == (LIGHT, 2, False)


@pytest.mark.parametrize(
    ("settings", "begun"),
    [
        ({"mode": ev.Mode.ROLLS_ONLY}, COCKED),
        ({"clock": TimeControl()}, ev.Pressed(DARK, opening=True, ms=0)),
    ],
)
def test_a_game_with_no_turns_on_record_keeps_its_cube_too(settings, begun):
    between = Match(Settings(length=7, score=(4, 0), **settings))

    match = decide(between.add(begun), ev.Penalised(DARK, 2)).enter(ev.Ended(DARK, 4))

    assert decide(between, ev.Penalised(DARK, 2)).stakes.crawford
    for each in (match, read_match(export_match(match))):
        assert (each.score, each.games[0].stakes.crawford, each.stakes.crawford) == ((6, 4), False, True)
        assert each.flags == ()
