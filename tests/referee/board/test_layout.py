import pytest

from referee.board.layout import Layout
from referee.rules.cube import Player


@pytest.mark.parametrize(
    ("light_ace_slot", "near", "is_home_right"),
    [(12, Player.LIGHT, True), (23, Player.LIGHT, False), (11, Player.DARK, True), (0, Player.DARK, False)],
)
def test_lights_ace_point_tells_who_is_near_and_where_home_is(light_ace_slot, near, is_home_right):
    layout = Layout(light_ace_slot)
    assert (layout.near, layout.is_home_right) == (near, is_home_right)
