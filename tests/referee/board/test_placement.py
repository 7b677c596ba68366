import pytest

from referee.board.layout import Layout
from referee.board.placement import likeliest
from referee.rules.cube import Player
from referee.rules.position import Position
from referee.sighting import Checkers

START = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5]


def seen(counts=START, **doubts):
    slots = tuple(doubts.get(f"slot{slot}", {count: 1.0}) for slot, count in enumerate(counts))
    return Checkers(slots, {0: 1.0}, {0: 1.0})


def test_a_set_of_fifteen_chooses_between_close_readings():
    placement = likeliest(seen(slot0={4: 0.8, 5: 0.2}, slot4={-4: 0.9, -3: 0.1}))

    assert placement.position(Layout(12), Player.DARK) == Position.start()


def test_no_checker_is_supplied_to_reach_fifteen():
    assert likeliest(seen(slot0={4: 0.95, 5: 0.05})).light[0] == 4


def test_no_checker_is_recoloured_to_reach_fifteen():
    placement = likeliest(seen(slot4={3: 0.6, -3: 0.4}))

    assert (placement.light[4], placement.dark[4]) == (3, 0)


@pytest.mark.parametrize(
    ("doubts", "starting"),
    [
        ({}, True),
        ({"slot0": None, "slot4": None}, True),
        ({"slot0": {4: 1.0}}, True),
        ({"slot19": {2: 1.0}, "slot17": {4: 1.0}, "slot16": {2: 1.0}}, False),
        ({f"slot{slot}": None for slot in range(14)}, False),
    ],
)
def test_the_starting_position_is_known_through_a_hand_or_a_misreading(doubts, starting):
    assert likeliest(seen(**doubts)).may_be_the_start is starting


def test_a_missing_checker_that_is_plain_to_see_is_reported():
    assert sum(likeliest(seen(slot0={4: 0.997, 5: 0.003})).light) == 14


def test_a_side_that_is_bearing_off_is_not_filled_up():
    counts = [0] * 12 + [4, 4, 3, 3] + [0] * 8

    assert likeliest(seen(counts, slot12={4: 0.7, 5: 0.3})).light[12] == 4


def test_a_hidden_point_gives_no_position():
    placement = likeliest(seen(slot6=None))

    assert placement.hidden == (6,)
    with pytest.raises(ValueError, match="hidden"):
        placement.position(Layout(12), Player.LIGHT)
