import pytest

from referee import PRESETS, HouseRules, Position, Reason, Roll, Situation, Stakes, may_double
from referee.messages import InputError, message_of
from referee.rules.throws import judge_throw, plain_throw
from referee.sighting import DieSighting, Lie, Seat

RACE = Position.of({6: 5}, {6: 5})


def die(value):
    faces = tuple(float(face == value) for face in range(1, 7))
    return DieSighting(faces, {Lie.FLAT: 1.0}, (0, 0), 20, place=(0.7, 0.5), half=Seat.NEAR)


def test_a_valid_throw_says_only_its_dice_with_the_highest_first():
    ruling = judge_throw([die(5), die(6)])

    assert ruling.message == plain_throw((5, 6))
    assert (ruling.message.code, ruling.sentence) == ("throw.plain", "6-5.")


def test_a_call_on_a_throw_comes_with_and_without_its_instruction():
    assert str(Reason.COCKED.message) == "A die is cocked: throw again."
    assert str(Reason.COCKED.brief) == "A die is cocked."


def test_a_sentence_keeps_its_message():
    assert message_of(Reason.SPLIT.sentence) == Reason.SPLIT.message


@pytest.mark.parametrize(
    ("situation", "preset"),
    [
        (Situation(RACE), "traditional"),
        (Situation(RACE), "tavla"),
        (Situation(RACE, cube=2, cube_owner=0), "traditional"),
        (Situation(RACE, roll=Roll(3, 1)), "traditional"),
        (Situation(RACE, score=(0, 4), match_length=5), "traditional"),
        (Situation(Position.start()), "traditional"),
    ],
)
def test_a_ruling_on_a_double_has_the_cube_as_its_subject(situation, preset):
    assert may_double(situation, PRESETS[preset]).message.subject == "cube"


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: Roll(7, 1), "roll.out_of_range"),
        (lambda: Position.of({6: 16}, {}), "position.too_many_checkers"),
        (lambda: Position.of({6: 1}, {19: 1}), "position.shared_point"),
        (lambda: HouseRules(roll_half="banana"), "setting.not_a_choice"),
        (lambda: Stakes(score=(1, "two")), "setting.not_whole"),
        (lambda: may_double(Situation(RACE, cube=3)), "cube.no_such_value"),
    ],
)
def test_what_cannot_be_is_refused_as_bad_input(make, code):
    with pytest.raises(InputError) as refused:
        make()

    assert refused.value.message.code == code
