"""Turns, illegal plays, corrections and questions."""

import pytest

from referee import events as ev
from referee.record.games import FlagKind, Phase, TurnKind
from referee.record.match import Match, RefusedError
from referee.rules.cube import Player
from referee.rules.house_rules import CallWindow, HouseRules, IllegalPlays, PrematureRolls
from referee.rules.notation import parse_play, parse_roll
from referee.rules.position import Position, Roll
from referee.rules.throws import Reason, Verdict

LIGHT, DARK = Player


def new(**rules):
    return Match(ev.Settings(length=7, rules=HouseRules(**rules)))


def turn(match, player, roll, play):
    return match.enter(ev.Rolled(player, parse_roll(roll))).enter(ev.Played(player, parse_play(play)))


def opened(**rules):
    return turn(new(**rules), LIGHT, "31", "8/5 6/5")


def miscounted(**rules):
    return turn(opened(**rules), DARK, "43", "13/9 13/11")


def test_the_opening_roll_starts_a_game_and_turns_alternate():
    assert new().phase is Phase.OPENING
    match = opened()
    assert (match.phase, match.on_turn, match.position.opponent[5]) == (Phase.TO_ROLL, DARK, 2)


def test_adding_leaves_the_earlier_match_as_it_was():
    before = opened()
    turn(before, DARK, "65", "24/13").enter(ev.Resigned(LIGHT))
    assert (len(before.events), len(before.game.turns), before.score) == (2, 1, (0, 0))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (ev.Rolled(LIGHT, Roll(2, 1)), "Dark's turn"),
        (ev.Played(DARK, parse_play("13/8")), "no roll"),
        (ev.Took(DARK), "not been doubled"),
        (ev.Replayed(), "no illegal play"),
        (ev.OpeningTied(3), "already begun"),
        (ev.Answered(0, 0), "no longer open"),
    ],
)
def test_an_entry_out_of_place_is_refused(event, words):
    with pytest.raises(RefusedError, match=words):
        opened().enter(event)


def test_a_file_out_of_turn_is_flagged_with_its_game_and_turn():
    (flag,) = opened().add(ev.Rolled(LIGHT, Roll(2, 1))).flags
    assert (flag.kind, flag.game, flag.turn) == (FlagKind.ORDER, 1, 2)


def test_a_game_opens_with_a_double_only_where_the_winner_throws_again():
    with pytest.raises(RefusedError, match="cannot open with a double"):
        new().enter(ev.Rolled(LIGHT, Roll(3, 3)))
    assert new(opening_rethrow=True).enter(ev.Rolled(LIGHT, Roll(3, 3))).roll == Roll(3, 3)


def test_a_play_from_an_empty_point_is_refused():
    with pytest.raises(RefusedError):
        turn(opened(), DARK, "43", "12/8 13/10")


def test_a_closed_out_player_need_not_roll_but_may():
    shut = Position.of({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2) | {13: 3})
    match = new().add(ev.PositionSet(DARK, shut))
    assert match.on_turn is LIGHT
    assert turn(match, LIGHT, "21", "13/10").game.turns[1].kind is TurnKind.CLOSED_OUT
    assert turn(match, DARK, "21", "").game.turns[1].roll == Roll(2, 1)


def test_a_roll_with_no_move_ends_when_the_opponent_rolls():
    match = new().add(ev.PositionSet(DARK, Position.of({25: 1}, {6: 2, 13: 2})), ev.Rolled(DARK, Roll(6, 6)))
    match = match.enter(ev.Rolled(LIGHT, Roll(2, 1)))
    assert (match.game.turns[1].play.moves, match.on_turn) == ((), LIGHT)


def test_an_illegal_play_is_called_with_its_rule():
    match = miscounted()
    assert match.illegal_play.player is DARK
    assert match.call.sentence == match.illegal_play.ruling.sentence


def test_a_replayed_play_keeps_its_roll_and_stays_on_record():
    match = miscounted().enter(ev.Replayed())
    assert (match.on_turn, match.roll, match.position) == (DARK, Roll(4, 3), opened().position)
    last = match.enter(ev.Played(DARK, parse_play("13/9 13/10"))).game.turns[-1]
    assert not last.illegal
    assert [attempt.after.mover[11] for attempt in last.retracted] == [1]


def test_entering_another_play_replays_the_illegal_one():
    match = miscounted().enter(ev.Played(DARK, parse_play("13/9 13/10")))
    assert (match.call, len(match.game.turns), len(match.game.turns[-1].retracted)) == (None, 2, 1)


def test_a_condoned_play_stands_as_it_happened():
    match = miscounted().enter(ev.LetStand())
    assert (match.call, match.game.turns[-1].illegal, match.position.opponent[11]) == (None, True, 1)


def test_an_illegal_play_cannot_be_condoned_where_it_must_be_replayed():
    with pytest.raises(RefusedError, match="must be replayed"):
        miscounted(illegal_plays=IllegalPlays.REPLAY).enter(ev.LetStand())


def test_the_opponents_roll_ends_the_call_but_a_cocked_throw_does_not():
    assert miscounted().enter(ev.Rolled(LIGHT, Roll(6, 5))).illegal_play is None
    assert miscounted().add(ev.Thrown(LIGHT, (6, 5), Verdict.INVALID, Reason.COCKED)).illegal_play


def test_in_the_longer_window_a_replay_cancels_the_opponents_roll():
    match = miscounted(call_window=CallWindow.UNTIL_PLAY).enter(ev.Rolled(LIGHT, Roll(6, 5)))
    assert match.enter(ev.Played(LIGHT, parse_play("24/13"))).illegal_play is None
    match = match.enter(ev.Replayed())
    assert (match.on_turn, match.roll, match.throws[-1].event.values) == (DARK, Roll(4, 3), (6, 5))


def test_an_illegal_last_play_can_be_replayed():
    match = turn(new().add(ev.PositionSet(LIGHT, Position.of({6: 1}, {6: 1}))), LIGHT, "21", "6/off")
    assert match.score == (1, 0)
    match = match.enter(ev.Replayed())
    assert (match.score, match.phase) == ((0, 0), Phase.TO_PLAY)


def rolled_early(**rules):
    return opened(**rules).enter(ev.Rolled(DARK, Roll(6, 5))).enter(ev.Rolled(LIGHT, Roll(4, 2)))


def test_a_premature_roll_is_void_by_tradition():
    match = rolled_early()
    assert match.call.event.reason is Reason.PREMATURE
    assert match.enter(ev.Played(DARK, parse_play("24/13"))).phase is Phase.TO_ROLL


def test_a_premature_roll_may_stand():
    match = rolled_early(premature_rolls=PrematureRolls.STAND).enter(ev.Played(DARK, parse_play("24/13")))
    assert (match.on_turn, match.roll) == (LIGHT, Roll(4, 2))


@pytest.mark.parametrize(("choice", "roll"), [(0, Roll(4, 2)), (1, None)])
def test_the_opponent_may_choose_whether_a_premature_roll_stands(choice, roll):
    match = rolled_early(premature_rolls=PrematureRolls.OPPONENT_CHOOSES)
    match = match.enter(ev.Played(DARK, parse_play("24/13")))
    assert match.enter(ev.Answered(match.questions[0].id, choice)).roll == roll


def test_nobody_can_roll_early_with_one_pair_of_dice():
    with pytest.raises(RefusedError, match="still to play"):
        rolled_early(shared_dice=True)


def test_undo_goes_back_one_event_at_a_time_and_only_appends():
    match = opened().undo()
    assert (match.phase, len(match.events)) == (Phase.TO_PLAY, 3)
    assert match.undo().phase is Phase.OPENING
    with pytest.raises(RefusedError, match="nothing to undo"):
        match.undo().undo()


def three_turns():
    return turn(turn(opened(), DARK, "65", "24/13"), LIGHT, "21", "5/3 5/4")


def test_a_correction_keeps_later_turns_that_fit():
    match = three_turns()
    match = match.correct(match.game.turns[1], roll=Roll(6, 1), play=parse_play("13/7 8/7"))
    assert (match.flags, match.position.mover[7], match.position.opponent[3]) == ((), 2, 1)


def test_a_correction_flags_later_turns_that_no_longer_fit():
    match = three_turns()
    match = match.correct(match.game.turns[0], play=parse_play("24/20"))
    assert [(flag.kind, flag.turn) for flag in match.flags] == [(FlagKind.MISFIT, 3)]
    assert (len(match.game.turns), match.game.turns[2].misfit, match.illegal_play) == (3, True, None)
    assert match.undo().flags == ()


def test_correcting_a_misread_roll_clears_an_illegal_play():
    match = miscounted()
    match = match.correct(match.game.turns[-1], roll=Roll(4, 2))
    assert (match.call, match.game.turns[-1].illegal) == (None, False)


def test_a_correction_never_reopens_a_finished_game():
    match = new().add(ev.PositionSet(LIGHT, Position.of({6: 1, 3: 1}, {6: 9})))
    match = turn(turn(turn(match, LIGHT, "21", "3/off"), DARK, "21", "6/3"), LIGHT, "42", "6/off")
    match = turn(match, DARK, "65", "24/13")
    match = match.correct(match.games[0].turns[1], play=parse_play("6/3"))
    assert (match.score, len(match.games), match.flags[0].kind) == ((1, 0), 2, FlagKind.MISFIT)


def test_a_correction_that_ends_a_game_sooner_flags_the_turns_after_it_and_the_next_game_can_start():
    match = turn(new().add(ev.PositionSet(LIGHT, Position.of({6: 1}, {6: 9}))), LIGHT, "21", "6/3")
    match = turn(match, DARK, "21", "6/3").enter(ev.Rolled(LIGHT, Roll(2, 1)))
    match = match.correct(match.game.turns[1], roll=Roll(6, 1), play=parse_play("6/off"))
    assert (match.score, match.phase, match.roll, len(match.flags)) == ((1, 0), Phase.OPENING, None, 1)
    assert turn(match, DARK, "65", "24/13").game.number == 2


def test_a_gap_takes_the_board_as_it_stands_and_can_be_filled_later():
    whole = three_turns()
    match = turn(opened().add(ev.Gap(DARK, whole.game.turns[1].after)), LIGHT, "21", "5/3 5/4")
    assert match.position == whole.position
    match = match.correct(match.game.turns[1], roll=Roll(6, 5), play=parse_play("24/13"))
    assert [t.kind for t in match.game.turns] == [TurnKind.PLAY] * 3
    assert (match.position, match.flags) == (whole.position, ())


def asked():
    match = opened().add(ev.Rolled(DARK, Roll(6, 5)))
    other = ev.Choice("6-4", {2: (ev.Rolled(DARK, Roll(6, 4)),)})
    return match.add(ev.Asked("What was rolled?", (ev.Choice("6-5"), other), about=2))


def test_an_answer_changes_the_record_and_can_be_undone():
    match = asked().enter(ev.Answered(3, 1))
    assert (match.roll, match.questions) == (Roll(6, 4), ())
    assert (match.undo().roll, len(match.undo().questions)) == (Roll(6, 5), 1)


def test_correcting_or_undoing_its_subject_closes_a_question():
    match = asked()
    assert match.correct(match.game.turns[-1], roll=Roll(2, 2)).questions == ()
    assert match.undo().questions == ()


def test_an_overruled_call_stays_as_a_note():
    match = opened().add(ev.Thrown(DARK, (6, 5), Verdict.INVALID, Reason.COCKED, "Cocked."))
    assert match.call.sentence == "Cocked."
    match = match.add(ev.Rolled(DARK, Roll(6, 5), overrules=2))
    assert (match.call, match.throws[0].overruled) == (None, True)


def test_names_and_mode_can_change_in_mid_match():
    match = opened().add(ev.Adjusted(names=("Player 1", "Player 2"), silent=True))
    assert (match.settings.names[0], match.settings.silent, match.settings.length) == ("Player 1", True, 7)
