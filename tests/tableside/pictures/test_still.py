from pathlib import Path

import cv2
import numpy as np

from tableside.pictures.still import PicturedDie, Still, photograph
from tests.scripted import IMAGE, ScriptedWatcher, throw
from vision.sources import encode_jpeg

WRITTEN_BY_0_1 = Path(__file__).parents[1] / "written_by_0_1"


def test_photo_magnifies_each_die_beside_the_board():
    image, sighting = IMAGE.copy(), throw(6, 5)
    x, y = map(round, sighting.dice[0].centre_px)
    image[y - 3 : y + 3, x - 3 : x + 3] = (0, 0, 255)

    photo = cv2.imdecode(
        np.frombuffer(photograph(image, sighting, ScriptedWatcher().places()).jpeg, np.uint8),
        cv2.IMREAD_COLOR,
    )

    is_red = (photo[..., 2] > 200) & (photo[..., 0] < 80)
    assert is_red[:45, 160:].sum() > 3 * is_red[:, :160].sum() > 0


def test_a_photo_from_release_0_1_keeps_its_notes():
    notes = Still.of((WRITTEN_BY_0_1 / "photo.jpg").read_bytes()).notes

    assert (notes.t, notes.at, notes.size_px, notes.cube) == (2.5, 1700000000.0, (160, 90), (0.5, 0.25))
    assert notes.dice == [PicturedDie(120, 36, 6, 1, True), PicturedDie(120, 54, 6, 1, True)]
    assert sum(map(abs, notes.counts)) == 30


def test_a_photo_with_no_notes_or_damaged_ones_is_no_still():
    jpeg = (WRITTEN_BY_0_1 / "photo.jpg").read_bytes()

    assert Still.of(encode_jpeg(IMAGE)) is None
    assert Still.of(jpeg.replace(b'"t":2.5', b'"t":[2]')) is None
