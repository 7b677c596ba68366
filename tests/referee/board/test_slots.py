import pytest

from referee.board.layout import LAYOUTS
from referee.board.slots import read, slot_counts
from referee.rules.cube import Player
from referee.rules.position import BAR, Position
from referee.sighting import Checkers


def test_dark_checkers_on_the_bar_are_read_as_negative_and_hidden_places_as_none():
    checkers = Checkers(({-2: 0.7, -3: 0.3}, *[None] * 23), {1: 1.0}, {2: 0.9, 1: 0.1})

    assert read(checkers) == (-2, *[None] * 23, 1, -2)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_position_is_counted_at_the_slots_of_its_points(layout):
    counts = slot_counts(Position.of({BAR: 1, 3: 2}, {BAR: 3, 5: 4}), layout, Player.DARK)

    assert {slot: count for slot, count in enumerate(counts) if count} == {
        layout.slot(Player.DARK, 3): -2,
        layout.slot(Player.LIGHT, 5): 4,
        24: 3,
        25: -1,
    }
