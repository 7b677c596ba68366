import cv2
import numpy as np
import pytest

from referee.rules.cube import Player
from referee.rules.plays import Move
from referee.rules.throws import Reason, Verdict, judge_throw
from referee.sighting import SURE, Advice, DieSighting, Lie, Seat
from tests.vision import scenes
from tools.bench.scenes import tally
from tools.bench.staging import still
from tools.scene import dice, props
from tools.scene import shapes as s
from tools.scene.camera import aim
from tools.scene.raycast import Stage
from tools.scene.textures import rough_picture
from vision.dice.pose import seldom_both_cocked
from vision.nets import MODELS
from vision.photo import read_photo


@pytest.fixture(scope="module")
def thrown():
    players, frames = scenes.table(fps=1)
    players.throw((Player.LIGHT, 6, Lie.FLAT), (Player.LIGHT, 3, Lie.FLAT))
    return frames[-1]


def tray(values, edge_px, squeeze=0.0):
    """Touching white dice in a row, seen from 30 degrees."""
    rng = np.random.default_rng(5)
    cloth = np.full((8, 8, 3), (40, 110, 60), np.uint8)
    die = dice.random_die(rng, 0.4, np.full(3, 235.0))
    die[s.SIX_SQUEEZE], laid = squeeze, []
    for index, value in enumerate(values):
        lying = dice.lay(rng, die, np.array([0.8 * index - 0.5, 0, 0]), value)
        laid.append(dice.slide(lying, np.pi, laid[-1]) if laid else lying)
    side = max(200, edge_px * 6)
    camera = aim(np.zeros(3), 12, 0.52, 0, 0, edge_px / 0.4, (side, side * 2 // 3))
    linear = camera.shoot(Stage(props.room(rng, 0, 30), cloth, cloth), laid)[0]
    return (np.sqrt(linear[..., ::-1].clip(0, 1)) * 255).astype(np.uint8)


def test_board_checkers_dice_and_cube_are_found_unaided(thrown):
    seen = read_photo(thrown)

    assert scenes.counts(seen) == scenes.START
    assert sorted((die.value, die.lie, die.half) for die in seen.dice) == [
        (n, Lie.FLAT, Seat.NEAR) for n in (3, 6)
    ]
    assert all(die.confidence >= SURE for die in seen.dice)
    assert seen.cube[0] < 0 and seen.cube[1] == pytest.approx(0.5, abs=0.08)
    assert seen.advice == ()


def test_with_rows_running_up_the_picture_the_right_hand_row_is_far(thrown):
    assert scenes.counts(read_photo(cv2.rotate(thrown, cv2.ROTATE_90_CLOCKWISE))) == scenes.START
    turned = read_photo(cv2.rotate(thrown, cv2.ROTATE_90_COUNTERCLOCKWISE))
    assert scenes.counts(turned) == scenes.START[12:] + scenes.START[:12]


def test_roughly_dragged_corners_are_enough(thrown):
    rough = np.array(read_photo(thrown).corners) + np.array([(14, -9), (-12, 10), (15, 8), (-10, -12)])

    assert scenes.counts(read_photo(thrown, tuple(map(tuple, rough)))) == scenes.START


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda picture: picture // 4, "too dark"),
        (
            lambda picture: cv2.resize(picture, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA),
            "too small",
        ),
        (lambda picture: picture[:, :745].copy(), "cut off"),
    ],
)
def test_a_poor_view_is_named(thrown, spoil, words):
    assert [words in str(each.message) for each in read_photo(spoil(thrown)).advice] == [True]


@pytest.mark.parametrize("edge_px", [18, 45, 170])
def test_touching_dice_of_any_size_are_read_with_no_board(edge_px):
    seen = read_photo(tray([2, 6, 5], edge_px))

    assert seen.corners is None
    assert [die.value for die in seen.dice] == [2, 6, 5]


def test_a_six_with_its_rows_close_together_is_no_five():
    assert [die.value for die in read_photo(tray([6, 6], 40, squeeze=0.38)).dice] == [6, 6]


@pytest.mark.parametrize("seed", range(4))
def test_carpet_and_crumbs_are_no_dice(seed):
    seen = read_photo(rough_picture(np.random.default_rng(seed), np.array([120.0, 140, 160]), 400))

    assert (seen.dice, seen.corners) == ((), None)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 40)])
@pytest.mark.parametrize("corners", [None, ((5000, 10), (5200, 10), (5200, 150), (5000, 150))])
def test_odd_pictures_show_nothing(shape, corners):
    assert read_photo(np.zeros((*shape, 3), np.uint8), corners).dice == ()


def test_the_models_fit_in_ten_megabytes():
    assert 0 < sum(path.stat().st_size for path in MODELS.iterdir()) <= 10_000_000


def test_checkers_hidden_under_a_second_layer_are_counted():
    players, frames = scenes.table(fps=1)
    players.move(Player.LIGHT, *[Move(13, 8)] * 5, Move(24, 6))

    counts = scenes.counts(read_photo(frames[-1]))

    assert (counts[19], counts[17]) == (8, 6)


def test_a_lone_die_is_called_only_if_its_twin_has_nowhere_to_hide():
    players, frames = scenes.table(fps=1)
    players.throw((Player.LIGHT, 6, Lie.FLAT))
    clear = frames[-1]
    x, y = np.mean(read_photo(clear).corners, 0).astype(int) - (130, 0)
    glaring = cv2.circle(clear.copy(), (x, y), 45, (255, 255, 255), -1)

    seen = [read_photo(picture) for picture in (clear, glaring)]

    assert [judge_throw(s.dice, doubt=s.doubt).verdict for s in seen] == [Verdict.INVALID, Verdict.UNSURE]
    assert seen[1].advice[0] is Advice.GLARE


@pytest.mark.parametrize("index", [104, 176])
def test_flat_dice_through_a_long_lens_are_not_called_cocked(index):
    truth = still(np.random.default_rng([7, index]))

    seen = read_photo(truth.picture)

    assert (len(seen.dice), truth.fault in (None, Reason.SPLIT)) == (2, True)
    assert judge_throw(seen.dice, opening=True).verdict is not Verdict.INVALID


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [(0.65, 0.5, Verdict.UNSURE), (0.99, 0.93, Verdict.UNSURE), (0.99, 0.3, Verdict.INVALID)],
)
def test_two_dice_that_look_equally_cocked_are_no_call(first, second, verdict):
    dice = [
        DieSighting(
            (1, 0, 0, 0, 0, 0), {Lie.FLAT: 1 - p, Lie.COCKED: p}, (x, 0), 20, 1, (0.7, 0.5), Seat.NEAR
        )
        for x, p in ((0, first), (90, second))
    ]

    assert judge_throw(dice).verdict is Verdict.INVALID
    assert judge_throw(seldom_both_cocked(dice)).verdict is verdict


def test_corners_behind_a_deep_rim_are_found_and_the_rim_is_named():
    truth = still(np.random.default_rng([7, 35]))

    seen = read_photo(truth.picture)

    assert tally(truth, seen)["found"]
    assert Advice.RIM_HIDES in seen.advice


def test_a_die_on_the_rounded_base_of_a_point_is_not_on_a_checker():
    seen = read_photo(still(np.random.default_rng([7, 182])).picture)

    assert judge_throw(seen.dice, doubt=seen.doubt).verdict is Verdict.VALID


@pytest.mark.parametrize(("seed", "index"), [(7, 105), (101, 52), (101, 191)])
def test_two_faint_dice_that_look_alike_vouch_for_each_other(seed, index):
    truth = still(np.random.default_rng([seed, index]))

    counts = tally(truth, read_photo(truth.picture))

    assert counts["read"] or counts["named"]


@pytest.mark.parametrize(("seed", "index"), [(101, 12), (102, 307)])
def test_a_die_is_not_called_alone_when_its_twin_lies_beside_a_hand(seed, index):
    seen = read_photo(still(np.random.default_rng([seed, index])).picture)

    assert seen.hand
    assert judge_throw(seen.dice, doubt=seen.doubt).verdict is not Verdict.INVALID
