from dataclasses import replace
from random import Random

import pytest

from referee.board.layout import LAYOUTS
from referee.board.put_back import TRAY, PutBackPlanner
from referee.board.slots import slot_counts
from referee.rules.cube import Player
from referee.rules.position import Position
from referee.sighting import Checkers, Sighting

LAYOUT = LAYOUTS[0]
START = slot_counts(Position.start(), LAYOUT)
SIX, EIGHT, FIVE, FOUR = (LAYOUT.slot(Player.LIGHT, point) for point in (6, 8, 5, 4))


@pytest.fixture
def planner():
    return PutBackPlanner(Position.start(), LAYOUT)


def seen(counts, t=0.0, hand=False, hidden=(), doubts=None):
    places = [
        None if place in hidden else {n * (-1 if place == 25 else 1): 1.0} for place, n in enumerate(counts)
    ]
    for place, chances in (doubts or {}).items():
        places[place] = chances
    return Sighting(t, checkers=Checkers(tuple(places[:24]), *places[24:]), hand=hand)


def moved(counts, *changes):
    counts = list(counts)
    for place, by in changes:
        counts[place] += by
    return counts


def plan(planner):
    return [(each.start, each.end, each.is_done) for each in planner.checker_moves]


def test_a_move_stays_while_its_checker_is_in_the_hand(planner):
    planner.see(seen(moved(START, (SIX, -1), (FIVE, 1))))
    planner.see(seen(moved(START, (SIX, -1)), hand=True))
    assert plan(planner) == [(FIVE, SIX, False)]

    planner.see(seen(START, hand=True))
    assert plan(planner) == [(FIVE, SIX, True)]


def test_any_checker_of_the_colour_will_do(planner):
    planner.see(seen(moved(START, (SIX, -1), (EIGHT, -1), (FIVE, 1), (FOUR, 1))))
    assert plan(planner) == [(FOUR, SIX, False), (FIVE, EIGHT, False)]

    planner.see(seen(moved(START, (EIGHT, -1), (FOUR, 1))))

    assert plan(planner) == [(FIVE, SIX, True), (FOUR, EIGHT, False)]


def test_the_board_is_right_only_once_it_has_been_left_alone_in_plain_view(planner):
    for t in range(5):
        planner.see(seen(START, t, hand=True, hidden=range(12)))
    assert not planner.is_right

    for t in (5, 6):
        planner.see(seen(START, t))
    assert planner.is_right


def test_a_hidden_point_that_should_hold_checkers_is_not_taken_on_trust(planner):
    for t in range(5):
        planner.see(seen(START, t, hidden=[SIX]))

    assert (planner.is_right, planner.unseen) == (False, [SIX])


def test_a_pile_that_may_hide_a_checker_is_short_only_if_that_checker_is_elsewhere(planner):
    pile = {SIX: {4: 0.9, 5: 0.1}}

    planner.see(seen(START, doubts=pile))
    assert plan(planner) == []
    planner.see(seen(moved(START, (FIVE, 1)), doubts=pile))
    assert plan(planner) == [(FIVE, SIX, False)]


def test_the_players_can_say_which_way_round(planner):
    planner.see(seen(START))

    planner.turn_round()
    planner.see(replace(seen(START), t=5))

    assert (planner.layout, planner.is_right) == (LAYOUTS[1], False)


@pytest.mark.parametrize("seed", range(40))
def test_following_the_arrows_puts_any_board_back_with_no_move_to_spare(planner, seed):
    random, counts = Random(seed), list(START)
    for _ in range(random.randint(1, 8)):
        start, end = random.choice([p for p in range(26) if counts[p]]), random.randrange(24)
        sign = 1 if counts[start] > 0 else -1
        counts[start] -= sign
        counts[end] += sign * (counts[end] * sign >= 0)  # Or it falls on the floor.
    planner.see(seen(counts))
    needed = len(planner.checker_moves)

    for _ in range(needed):
        move = next(each for each in planner.checker_moves if not each.is_done)
        sign = -1 if move.player else 1
        for place, by, hand in ((move.start, -sign, True), (move.end, sign, False)):
            if place != TRAY:
                counts[place] += by
            planner.see(seen(counts, hand=hand))

    assert (tuple(counts), [each.is_done for each in planner.checker_moves]) == (START, [True] * needed)


def test_a_count_that_was_only_wrong_under_a_hand_earns_no_tick(planner):
    one_out = moved(START, (SIX, -1), (FIVE, 1))
    planner.see(seen(one_out))
    planner.see(seen(moved(one_out, (EIGHT, -1)), hand=True))
    planner.see(seen(START))

    assert plan(planner) == [(FIVE, SIX, True)]
