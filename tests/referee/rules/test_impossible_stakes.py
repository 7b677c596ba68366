import pytest

from referee import PRESETS, Position, Situation, game_worth, may_double

RACE = Position.of({6: 5}, {6: 5})


@pytest.mark.parametrize("ask", [may_double, game_worth])
@pytest.mark.parametrize(
    ("stakes", "cause"),
    [
        ({"cube": 2, "match_length": 7}, "say who owns it"),
        ({"cube_owner": 0}, "nobody owns it until"),
        ({"score": (7, 0), "match_length": 7}, "at 7-0 a match to 7 is over"),
    ],
)
def test_impossible_stakes_are_refused_with_the_cause(ask, stakes, cause):
    with pytest.raises(ValueError, match=cause):
        ask(Situation(RACE, **stakes))


def test_an_automatic_double_is_not_refused_and_is_named_where_the_rules_have_none():
    assert "automatic" not in may_double(Situation(RACE, cube=2), PRESETS["money"]).sentence
    assert "Only automatic doubles" in may_double(Situation(RACE, cube=2)).sentence


def test_a_double_at_match_point_is_allowed_only_with_a_word_on_the_crawford_game():
    ruling = may_double(Situation(RACE, 0, score=(0, 6), match_length=7))

    assert (ruling.allowed, "only if the Crawford game" in ruling.sentence) == (True, True)
