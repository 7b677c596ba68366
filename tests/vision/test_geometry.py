import numpy as np
import pytest

from referee.messages import InputError
from tools.scene.camera import aim
from vision.geometry import WIDTH, BoardView, check_corners, parse_corners

FELT = np.array([(0, 0, 0), (WIDTH, 0, 0), (WIDTH, 11.5, 0), (0, 11.5, 0)])
SQUARE = ((10, 10), (200, 10), (200, 150), (10, 150))


@pytest.mark.parametrize(
    ("tilt", "bearing", "roll"), [(0.05, 0, 0), (0.4, 0.3, 0), (0.78, 1.9, 0.6), (0.6, 4, 2)]
)
def test_a_raised_spot_is_placed_despite_parallax(tilt, bearing, roll):
    camera = aim(FELT.mean(0), 24, tilt, bearing, roll, 48, (1280, 720))
    view = BoardView(camera.project(FELT), camera.size)
    top_of_a_pile = np.array([2.5, 1.0, 0.8])

    assert view.spot_at(camera.project(top_of_a_pile), 0.8) == pytest.approx(top_of_a_pile, abs=0.05)
    assert view.facing(FELT.mean(0))[1] == pytest.approx(np.sin(tilt), abs=0.03)


@pytest.mark.parametrize(
    "text",
    [
        "10,10,200,10,200,150,10,150",
        " 10, 10 200,10; 200,150 10,150",
        "[[10, 10], [200, 10], [200, 150], [10.0, 150]]",
    ],
)
def test_corners_are_read_as_typed_or_pasted(text):
    assert parse_corners(text) == SQUARE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,3", "eight numbers"),
        ("a,b,c,d,e,f,g,h", "eight numbers"),
        ("10,10,10,150,200,150,200,10", "clockwise"),
        ("10,10,200,150,200,10,10,150", "clockwise"),
        ("0,0,0,0,0,0,0,0", "clockwise"),
        ("nan,10,200,10,200,150,10,150", "pixel positions"),
        ("10,10,1e30,10,200,150,10,150", "pixel positions"),
    ],
)
def test_impossible_corners_are_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_corners(text)


def test_a_corner_too_large_for_a_float_is_refused_like_any_other():
    with pytest.raises(InputError, match="eight numbers"):
        check_corners([(10**400, 10), *SQUARE[1:]])
