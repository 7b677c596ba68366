"""One real photo for each kind of fault that strangers' boards have shown."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from tableside.cli import main
from vision.photo import read_photo
from vision.sources.photos import load_photo


@pytest.fixture(scope="module")
def read(shared_data):
    """Gives what `tableside read` says of a photo, and its label."""

    def read(name, folder="boards"):
        labels = map(json.loads, (shared_data / folder / "labels.jsonl").read_text("utf-8").splitlines())
        label = next(label for label in labels if label["file"] == f"{name}.jpg")
        result = CliRunner().invoke(main, ["read", str(shared_data / folder / label["file"]), "--json"])
        return json.loads(result.stdout), label

    return read


def corners_miss(seen, label):
    true = np.array(label["corners"])
    return np.linalg.norm(seen["corners"] - true, axis=1).mean() / np.linalg.norm(true[1] - true[0])


def on_felt(seen):
    return sorted(die["value"] or 0 for die in seen["dice"] if die["state"] not in ("on_rim", "off_board"))


@pytest.mark.parametrize("name", ["frame0270", "frame0527", "frame0615", "frame1010"])
def test_grey_and_patterned_sleeves_hide_points_and_leave_the_corners_alone(read, name):
    seen, label = read(f"championship/{name}-hand")

    assert corners_miss(seen, label) < 0.02
    assert set(label["hidden"]) - set(seen["hidden"]) <= {13}  # There, a bare hand is under the caption.
    assert len(seen["hidden"]) < 16


def test_a_board_beside_another_is_not_fitted_a_point_out(read):
    seen, label = read("checker-detection/20190908_134913")

    assert corners_miss(seen, label) < 0.02
    assert (seen["light"], seen["dark"]) == (label["light"], label["dark"])


def test_a_board_whose_points_cannot_be_told_apart_is_found_or_doubted(read):
    seen, label = read("designs/teal-roll-up-hand")

    assert corners_miss(seen, label) < 0.03 or len(seen["hidden"]) == 25


@pytest.mark.parametrize("name", ["red", "orange", "pink", "navy"])
def test_paintings_are_neither_checkers_nor_dice(read, name):
    seen, _ = read(f"painted/{name}-empty")

    assert (sum(seen["light"] + seen["dark"]), on_felt(seen)) == (0, [])


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("designs/grey-felt-cups", id="thick"),
        pytest.param("designs/black-tan-cups", id="dark beside a cup"),
        pytest.param("designs/brown-case-cups", id="shiny and dark"),
        pytest.param("designs/maple-handmade", id="light in the shade"),
        pytest.param("checker-detection/20190908_135102", id="a dark blot under glare"),
        pytest.param("backgammoncv/grey-gold-1", id="embossed, and on the bar"),
    ],
)
def test_awkward_checkers_are_counted(read, name):
    seen, label = read(name)

    assert [seen[key] for key in ("light", "dark", "bar")] == [label[key] for key in ("light", "dark", "bar")]


def test_a_mug_hides_the_column_that_it_stands_in_front_of(read):
    seen, _ = read("designs/walnut-mug-cropped")

    assert [slot for slot in seen["hidden"] if slot < 8] == [0]


def test_flat_round_cornered_dice_are_not_cocked(read):
    seen, _ = read("designs/grey-felt-cups")

    assert [die["state"] for die in seen["dice"]] == ["flat"] * 4


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("championship/frame0480", id="nine pixels, beside a logo"),
        pytest.param("championship/frame0840", id="under a caption"),
        pytest.param("scorecalculator/tavla", id="tavla dice on inlay"),
    ],
)
def test_small_dice_are_read(read, name):
    seen, label = read(name)

    assert on_felt(seen) == label["dice"]


def test_one_die_each_at_the_start_is_an_opening_roll(read):
    seen, _ = read("championship/frame0245")

    assert on_felt(seen) == [1, 6]
    assert seen["verdict"] != "invalid" and "halves" not in seen["sentence"]


@pytest.mark.parametrize(
    ("name", "named"), [("cvproject2/glare-2", True), ("backgammoncv/worlds-test8", False)]
)
def test_glare_is_named_and_white_felt_is_not(read, name, named):
    assert any("Glare" in sentence for sentence in read(name)[0]["advice"]) is named


@pytest.mark.parametrize("name", ["jankowiak/easy_dice6", "jankowiak/hard_dice3"])
def test_dice_face_to_face_are_not_one_die(read, name):
    seen, label = read(name, "dice")

    assert on_felt(seen) == label["values"]


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("backgammoncv/black-cream-2", 2),
        ("designs/walnut-mug-cropped", 4),
        ("checker-detection/3913", 64),  # The 2 on its side is as large.
        ("backgammoncv/worlds-frame0", None),  # A sponsor's logo.
    ],
)
def test_the_number_on_top_of_the_cube_is_read_or_let_be(shared_data, name, number):
    seen = read_photo(load_photo(shared_data / "boards" / f"{name}.jpg"))

    assert seen.cube is not None
    assert (seen.cube_number if seen.cube_confidence > 0.8 else None) == number


def test_a_die_just_beside_a_hand_is_read(read):
    seen, label = read("backgammoncv/worlds-frame3")

    assert on_felt(seen) == label["dice"]
