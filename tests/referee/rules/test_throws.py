import pytest

from referee.rules.house_rules import DICE_ANYWHERE, HouseRules, RollHalf
from referee.rules.throws import Reason, Verdict, judge_throw
from referee.sighting import DieSighting, Lie, Seat

NEAR, FAR = Seat


def die(value=3, lie=Lie.FLAT, half=NEAR, chance=1.0, presence=1.0, place=(0.7, 0.5)):
    faces = tuple(chance if face == value else (1 - chance) / 5 for face in range(1, 7))
    return DieSighting(faces, lie if isinstance(lie, dict) else {lie: 1.0}, (0, 0), 20, presence, place, half)


RIM = die(lie=Lie.ON_RIM, half=None)


def test_two_flat_dice_in_the_rollers_half_are_valid():
    ruling = judge_throw([die(3), die(5)], roller=NEAR)
    assert (ruling.verdict, ruling.values, ruling.sure, ruling.sentence) == (
        Verdict.VALID,
        (3, 5),
        True,
        "5-3.",
    )


@pytest.mark.parametrize(
    ("dice", "reason"),
    [
        ([die(lie=Lie.COCKED, half=FAR), RIM], Reason.OFF_BOARD),
        ([die(), die(half=None)], Reason.OFF_BOARD),
        ([die(lie=Lie.COCKED)], Reason.ONE_DIE),
        ([die(), die(), die(lie=Lie.COCKED)], Reason.EXTRA_DICE),
        ([die(lie=Lie.ON_CHECKER), die(lie=Lie.COCKED, half=FAR)], Reason.COCKED),
        ([die(lie=Lie.ON_CHECKER), die(half=FAR)], Reason.ON_CHECKER),
        ([die(), die(half=FAR)], Reason.SPLIT),
        ([die(half=FAR), die(half=FAR)], Reason.WRONG_SIDE),
    ],
)
def test_the_first_of_several_faults_is_named(dice, reason):
    ruling = judge_throw(dice, roller=NEAR)
    assert (ruling.verdict, ruling.reason) == (Verdict.INVALID, reason)
    assert ruling.sentence.endswith("throw again.")


def test_a_die_beside_the_board_is_a_spare_when_two_lie_on_the_felt():
    ruling = judge_throw([die(1), RIM, die(2)])
    assert (ruling.verdict, ruling.values) == (Verdict.VALID, (1, 2))


def test_with_no_roller_given_the_half_names_the_roller():
    assert judge_throw([die(half=FAR)] * 2).roller is FAR
    assert judge_throw([die(half=FAR)] * 2, HouseRules(roll_half=RollHalf.LEFT)).roller is NEAR


def test_one_die_in_each_half_is_an_opening_roll():
    ruling = judge_throw([die(), die(half=FAR)], opening=True)
    assert (ruling.verdict, ruling.opening, ruling.roller) == (Verdict.VALID, True, None)


@pytest.mark.parametrize(
    ("half", "right", "left"),
    [
        (RollHalf.RIGHT, "valid", "invalid"),
        (RollHalf.LEFT, "invalid", "valid"),
        (RollHalf.EITHER, "valid", "valid"),
    ],
)
def test_the_house_chooses_the_half(half, right, left):
    verdicts = [judge_throw([die(half=h)] * 2, HouseRules(roll_half=half), roller=NEAR).verdict for h in Seat]
    assert verdicts == [right, left]


def test_with_dice_anywhere_only_how_they_lie_matters():
    rules = HouseRules(**DICE_ANYWHERE)
    throws = ([die(half=FAR), die(half=FAR)], [die(lie=Lie.ON_CHECKER), die(half=FAR)])
    assert [judge_throw(dice, rules, roller=NEAR).verdict for dice in throws] == [Verdict.VALID] * 2
    assert judge_throw([die(lie=Lie.COCKED), die(half=FAR)], rules, roller=NEAR).reason is Reason.COCKED


def test_a_die_flat_on_a_checker_counts_where_the_house_says_so():
    assert judge_throw([die(), die(lie=Lie.ON_CHECKER)], HouseRules(dice_on_checkers=True)).verdict == "valid"


@pytest.mark.parametrize(
    "dice",
    [
        [die(), die(chance=0.7)],
        [die(), die(lie={Lie.FLAT: 0.5, Lie.COCKED: 0.5})],
        [die(), die(), die(presence=0.6)],
    ],
)
def test_doubt_about_a_value_a_lie_or_a_third_die_is_unsure(dice):
    ruling = judge_throw(dice)
    assert (ruling.verdict, ruling.reason, ruling.sure) == (Verdict.UNSURE, None, False)


def test_a_die_that_is_either_cocked_or_on_a_checker_is_invalid_either_way():
    assert judge_throw([die(), die(lie={Lie.ON_CHECKER: 0.55, Lie.COCKED: 0.45})]).reason is Reason.ON_CHECKER


def test_a_sure_fault_is_named_before_a_doubtful_one():
    dice = [die(half=FAR), die(lie={Lie.FLAT: 0.4, Lie.COCKED: 0.6}, half=FAR)]
    assert judge_throw(dice, roller=NEAR).reason is Reason.WRONG_SIDE


def test_one_die_is_not_called_when_another_may_have_been_missed():
    assert judge_throw([die()], doubt=0.4).verdict is Verdict.UNSURE


def test_a_die_that_may_be_beside_the_rim_is_not_called_off_the_board():
    def verdict(**lies):
        doubtful = die(lie={Lie(lie): chance for lie, chance in lies.items()}, half=None)
        return judge_throw([die(), doubtful]).verdict

    assert verdict(on_rim=0.55, flat=0.45) is verdict(on_rim=0.3, off_board=0.3, flat=0.4) is Verdict.UNSURE
    assert verdict(on_rim=0.55, cocked=0.45) is verdict(on_rim=0.9, flat=0.1) is Verdict.INVALID


def test_a_third_die_is_not_called_on_a_board_full_of_look_alikes():
    assert judge_throw([die(), die(), die(presence=0.96)], doubt=0.8).verdict is Verdict.UNSURE


def test_with_no_board_any_number_of_dice_is_read_and_none_is_judged():
    dice = [die(value, half=None, place=None) for value in (1, 4, 6)]
    assert (judge_throw(dice).verdict, judge_throw(dice).sure) == (None, True)
    assert not judge_throw(dice, doubt=0.3).sure
    assert (judge_throw([]).verdict, judge_throw([]).sure) == (None, False)
