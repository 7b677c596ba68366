import json

import pytest

from referee.formats.ids import parse_situation, position_id
from referee.rules.plays import legal_plays, on_the_way
from referee.rules.position import Position, Roll


def test_the_start_is_167_pips_each():
    assert Position.start().pips == (167, 167)


@pytest.mark.parametrize(("dice", "count"), [((6, 5), 7), ((3, 1), 16), ((5, 5), 4), ((2, 2), 75)])
def test_the_opening_rolls_have_their_known_numbers_of_plays(dice, count):
    assert len(legal_plays(Position.start(), Roll(*dice))) == count


def test_a_closed_out_player_has_no_play():
    position = Position.of({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2))

    assert position.is_closed_out
    assert legal_plays(position, Roll(6, 1)) == {}


@pytest.mark.parametrize(
    ("loser", "level"),
    [({6: 14}, 1), ({25: 1, 6: 13}, 1), ({18: 1, 6: 14}, 2), ({19: 1, 6: 14}, 3), ({25: 1, 6: 14}, 3)],
)
def test_a_gammon_needs_none_off_and_a_backgammon_a_checker_still_back(loser, level):
    assert Position.of({}, loser).win_level == level


def test_contact_ends_when_the_last_checkers_have_passed():
    assert Position.of({13: 1}, {13: 1}).has_contact
    assert not Position.of({12: 1}, {12: 1}).has_contact


@pytest.mark.parametrize(
    ("mover", "opponent"), [({6: 16}, {}), ({6: 1}, {19: 1}), ({26: 1}, {}), ({6: -1}, {})]
)
def test_a_position_that_cannot_stand_on_a_board_is_refused(mover, opponent):
    with pytest.raises(ValueError, match="checkers"):
        Position.of(mover, opponent)


def test_legal_plays_equal_gnu_backgammons(shared_data):
    for line in (shared_data / "plays/legal-plays.jsonl").read_text().splitlines():
        case = json.loads(line)
        plays = legal_plays(parse_situation(case["position_id"]).position, Roll(*case["dice"]))
        assert sorted(map(position_id, plays)) == case["results"], case


def test_a_play_in_progress_may_have_used_either_die_or_both():
    before = Position.of({13: 1}, {6: 1})
    assert on_the_way(before, Roll(4, 2)) == {Position.of({point: 1}, {6: 1}) for point in (11, 9, 7)}
    assert on_the_way(before, Roll(2, 2)) == {Position.of({point: 1}, {6: 1}) for point in (11, 9, 7, 5)}
