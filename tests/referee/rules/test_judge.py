import random

import pytest

from referee.rules.judge import AmbiguousPlayError, Fault, judge, judge_result
from referee.rules.notation import format_play, parse_play
from referee.rules.plays import legal_plays
from referee.rules.position import Position, Roll

START = Position.start()
OPENING = {24: 2, 13: 5, 8: 3, 6: 5}


def rule(position, dice, text):
    return judge(position, Roll(*divmod(dice, 10)), parse_play(text))


def test_a_legal_play_comes_back_one_move_for_each_die():
    ruling = rule(START, 65, "24/13")

    assert ruling.legal
    assert [(move.start, move.end) for move in ruling.play.moves] == [(24, 18), (18, 13)]
    assert ruling.position == Position.of({24: 1, 13: 6, 8: 3, 6: 5}, OPENING)


def test_moves_may_be_written_in_any_order():
    assert rule(START, 65, "18/13 24/18").legal


def test_both_dice_must_be_used():
    ruling = rule(START, 65, "24/18")

    assert ruling.fault is Fault.DIE_UNPLAYED
    assert ruling.sentence == "6-5 can be played in full with 24/13, so both dice must be used."


def test_a_play_may_not_strand_a_die_that_another_play_would_use():
    before = Position.of({24: 1, 8: 1, 1: 13}, {7: 2, 6: 2})

    assert rule(before, 61, "8/2 24/23").legal
    assert rule(Position.of({24: 1, 7: 1, 2: 13}, {7: 2, 8: 2}), 61, "7/6").fault is Fault.DIE_UNPLAYED


def test_as_much_of_a_double_as_possible_must_be_played():
    before = Position.of({24: 1, 1: 14}, {13: 2})

    assert rule(before, 44, "24/16").legal
    assert "Two of the four 4s can be played, with 24/16" in rule(before, 44, "24/20").sentence


def test_larger_die_is_forced_when_only_one_can_be_played():
    before = Position.of({24: 1, 1: 14}, {12: 2, 3: 13})

    assert rule(before, 65, "24/19").fault is Fault.LARGER_DIE_UNPLAYED
    assert rule(before, 65, "24/18").legal


def test_smaller_die_is_played_when_the_larger_cannot_be():
    assert rule(Position.of({24: 1, 1: 14}, {12: 2, 7: 2}), 65, "24/19").legal


def test_a_roll_with_no_legal_move_passes_the_turn():
    before = Position.of({25: 1, 13: 14}, {6: 2})

    assert rule(before, 66, "").legal
    assert rule(before, 66, "13/7").fault is Fault.BAR_FIRST
    assert rule(before, 65, "cannot move").fault is Fault.DIE_UNPLAYED


def test_a_checker_that_entered_may_go_on():
    assert rule(Position.of({25: 1, 13: 14}, {6: 2}), 53, "bar/17").legal
    assert rule(Position.of({25: 2, 13: 13}, {6: 2}), 53, "bar/17").fault is Fault.BAR_FIRST


def test_a_point_held_by_two_is_blocked():
    ruling = rule(START, 65, "24/18 24/19")

    assert ruling.fault is Fault.BLOCKED
    assert "19 point with 5 checkers" in ruling.sentence
    assert ruling.position is None


def test_the_total_needs_one_open_stopping_point():
    ruling = rule(Position.of({24: 1, 13: 14}, {6: 2, 7: 2}), 65, "24/13")

    assert ruling.fault is Fault.BLOCKED
    assert "19 or the 18 point" in ruling.sentence


def test_a_blocked_stop_is_pointed_out_where_the_other_is_open():
    ruling = rule(START, 65, "24/19/13")

    assert ruling.legal
    assert ruling.sentence.endswith("The 19 point is blocked, so it goes 24/18 18/13.")


def test_a_blot_is_hit_with_or_without_a_star():
    ruling = rule(Position.of(OPENING, {20: 1, 6: 14}), 31, "8/5 6/5")

    assert format_play(ruling.play) == "8/5* 6/5"
    assert ruling.position.opponent[25] == 1


def test_a_blot_on_the_way_is_hit_only_if_written_or_unavoidable():
    open_way = Position.of({24: 1, 6: 14}, {7: 1})
    only_way = Position.of({24: 1, 6: 14}, {7: 1, 6: 2})

    assert format_play(rule(open_way, 65, "24/13").play) == "24/13"
    assert format_play(rule(open_way, 65, "24/18/13").play) == "24/18*/13"
    assert format_play(rule(open_way, 65, "24/13*").play) == "24/18*/13"
    assert format_play(rule(only_way, 65, "24/13").play) == "24/18*/13"


def test_a_play_that_must_hit_one_of_two_blots_has_to_say_which():
    with pytest.raises(AmbiguousPlayError, match=r"24/18\*/13 or 24/19\*/13"):
        rule(Position.of({24: 1, 6: 14}, {7: 1, 6: 1}), 65, "24/13")


def test_bearing_off_needs_every_checker_home_but_may_begin_mid_turn():
    before = Position.of({8: 1, 6: 2, 2: 2}, {1: 2})

    assert rule(before, 62, "8/6 6/off").legal
    assert rule(Position.of({9: 1, 6: 2}, {1: 2}), 62, "9/7 6/off").fault is Fault.BEAR_OFF_TOO_EARLY


def test_either_die_may_go_first_when_bearing_off():
    before = Position.of({6: 1, 5: 1}, {1: 2})

    assert rule(before, 62, "6/off 5/3").legal
    assert rule(before, 62, "6/4 5/off").legal


def test_a_larger_number_bears_off_only_the_highest_checker():
    ruling = rule(Position.of({6: 2, 3: 1}, {1: 2}), 52, "6/4 3/off")

    assert ruling.fault is Fault.BEAR_OFF_FROM_LOWER_POINT


def test_a_last_checker_may_leave_without_hitting_on_the_way():
    before = Position.of({3: 1}, {23: 1, 6: 3})

    assert rule(before, 61, "3/off").position.opponent == before.opponent
    assert rule(before, 61, "3/2*/off").legal


@pytest.mark.parametrize(
    ("dice", "text", "fault", "words"),
    [
        (31, "8/5 6/4", Fault.WRONG_DISTANCE, "6/4 moves 2 pips"),
        (31, "8/5 6/7", Fault.BACKWARDS, "6/7 goes backwards"),
        (31, "8/5 6/3", Fault.TOO_MANY_MOVES, "one 3 and one 1"),
        (31, "8/5 6/5 24/23", Fault.TOO_MANY_MOVES, "one 3 and one 1"),
        (22, "13/11(5)", Fault.TOO_MANY_MOVES, "four 2s"),
        (31, "9/6 6/5", Fault.NO_CHECKER, "no checker on the 9 point"),
        (33, "24/21(3) 13/10", Fault.NO_CHECKER, "only two checkers on the 24 point"),
        (31, "bar/22 6/5", Fault.NO_CHECKER, "no checker on the bar"),
    ],
)
def test_moves_that_miss_the_dice_are_named(dice, text, fault, words):
    ruling = rule(START, dice, text)

    assert ruling.fault is fault
    assert words in ruling.sentence


BLOT = {24: 1, 20: 1, 13: 5, 8: 3, 6: 5}
POINTED = {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}


@pytest.mark.parametrize(
    ("mover", "opponent", "fault", "play"),
    [
        (POINTED, {24: 1, 25: 1, 13: 5, 8: 3, 6: 5}, None, "8/5* 6/5"),
        (POINTED, BLOT, Fault.HIT_NOT_LIFTED, "8/5 6/5"),
        (POINTED, {24: 1, 13: 5, 8: 3, 6: 5}, Fault.OPPONENT_MOVED, "8/5* 6/5"),
        (POINTED, {25: 2, 13: 5, 8: 3, 6: 5}, Fault.FALSE_HIT, "8/5* 6/5"),
        (OPENING, {24: 1, 20: 1, 13: 4, 9: 1, 8: 3, 6: 5}, Fault.OPPONENT_MOVED, ""),
        (OPENING, BLOT, Fault.DIE_UNPLAYED, ""),
        ({24: 2, 13: 4, 10: 1, 8: 3, 6: 4, 4: 1}, BLOT, Fault.WRONG_DISTANCE, "13/10 6/4"),
        ({24: 2, 13: 4, 10: 1, 9: 1, 8: 2, 6: 5}, BLOT, Fault.BACKWARDS, "13/10 8/9"),
        ({24: 2, 13: 4, 12: 1, 8: 3, 6: 4, 3: 1}, BLOT, Fault.BLOCKED, "13/12 6/3"),
        ({24: 1, 23: 1, 13: 3, 10: 2, 8: 3, 6: 5}, BLOT, Fault.TOO_MANY_MOVES, "24/23 13/10(2)"),
    ],
)
def test_a_board_change_is_described_as_a_play(mover, opponent, fault, play):
    # Built unchecked, as a camera may see both colours on one point.
    after = Position(Position.of(mover, {}).mover, Position.of({}, opponent).opponent)

    ruling = judge_result(Position.of(OPENING, BLOT), Roll(3, 1), after)

    assert (ruling.fault, format_play(ruling.play), ruling.position) == (fault, play, after)


def random_turns(seed, games):
    rng = random.Random(seed)
    for _ in range(games):
        position = START
        while not position.swapped().is_won:
            roll = Roll(rng.randint(1, 6), rng.randint(1, 6))
            plays = legal_plays(position, roll)
            yield rng, position, roll, plays
            position = rng.choice(list(plays) or [position]).swapped()


def test_every_legal_play_survives_being_written_and_read():
    for _, position, roll, plays in random_turns(seed=1, games=4):
        for after, play in plays.items():
            ruling = judge(position, roll, parse_play(format_play(play)))
            assert (ruling.legal, ruling.position) == (True, after), (position, roll, play)


def test_a_board_change_is_legal_exactly_when_it_is_among_the_legal_plays():
    faults = set()
    for rng, position, roll, plays in random_turns(seed=2, games=10):
        for _ in range(8):
            near = legal_plays(position, Roll(rng.choice(roll.dice), rng.randint(1, 6)))
            sides = [list(side) for p in [rng.choice([*near, position])] for side in (p.mover, p.opponent)]
            if rng.random() < 0.5:
                side = rng.choice(sides)
                start = rng.choice([point for point, count in enumerate(side) if count])
                side[start] -= 1
                side[rng.choice([max(0, start - roll.a), 25, rng.randrange(26)])] += 1
            after = Position(*map(tuple, sides))

            ruling = judge_result(position, roll, after)

            faults.add(ruling.fault)
            if not after.is_won:
                assert ruling.legal == (after in (plays or [position])), (position, roll, after)
    bans = {Fault.HIT_AND_RUN, Fault.WASTED_PIPS}
    assert faults >= set(Fault) - bans - {Fault.NO_CHECKER, Fault.LARGER_DIE_UNPLAYED}
    assert not faults & bans
