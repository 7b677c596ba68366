import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.notation import NotationError, format_play, parse_play, parse_roll
from referee.rules.position import Roll


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("8/5* 6/5", "8/5* 6/5"),
        ("6/5 8/5*", "8/5* 6/5"),
        ("Bar/22", "bar/22"),
        ("25/22", "bar/22"),
        ("b/22*", "bar/22*"),
        ("6/OFF", "6/off"),
        ("6/0 6/o", "6/off(2)"),
        ("13/7(2)", "13/7(2)"),
        ("13/7*(2)", "13/7*(2)"),
        ("13/7(2)*", "13/7*(2)"),
        ("13/7 (2), 24/18 x2", "24/18(2) 13/7(2)"),
        ("24/18/13", "24/13"),
        ("24/18*/13", "24/18*/13"),
        ("24-18, 13-11", "24/18 13/11"),
        (" 24 \u2013 18;\t13 / 11. ", "24/18 13/11"),
        ("24 to 18, 6 to off", "24/18 6/off"),
        ("8/5*6/5", "8/5* 6/5"),
        ("", ""),
        ("Cannot Move", ""),
    ],
)
def test_plays_are_read_as_people_type_them(typed, written):
    assert format_play(parse_play(typed)) == written


@pytest.mark.parametrize(
    "typed", ["8", "8/", "8/5 6", "8/ 6/4", "8/56/5", "27/22", "8/5(0)", "e2e4", "8/5 " * 100]
)
def test_what_is_no_play_is_refused_with_the_text(typed):
    with pytest.raises(NotationError, match=f"cannot read '{typed[:3]}"):
        parse_play(typed)


@pytest.mark.parametrize("typed", ["31", "13", "3-1", "3,1", " 3 1 ", "31:"])
def test_dice_are_read_in_either_order(typed):
    assert parse_roll(typed) == Roll(3, 1)


@pytest.mark.parametrize("typed", ["", "3", "71", "30", "311"])
def test_what_is_no_roll_is_refused(typed):
    with pytest.raises(NotationError, match="from 1 to 6"):
        parse_roll(typed)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("0123456789/*()-, baroftx", max_size=20))
def test_any_text_is_a_play_that_can_be_written_again_or_a_notation_error(text):
    try:
        play = parse_play(text)
    except NotationError:
        return
    again = parse_play(format_play(play))
    assert sum(m.start - m.end for m in again.moves) == sum(m.start - m.end for m in play.moves)
