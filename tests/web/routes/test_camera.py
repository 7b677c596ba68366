import json
import re
import socket

import numpy as np
import pytest

from referee.sighting import Lie
from tests.scripted import CORNERS, IMAGE, eventually, throw
from vision.sources import encode_jpeg

JPEG = encode_jpeg(IMAGE)


def film(site, phone="a", jpeg=JPEG):
    return site.post(f"/api/frames?phone={phone}", data=jpeg, content_type="image/jpeg")


def picture(site):
    return eventually(lambda: (response := site.get("/api/picture")).status_code == 200 and response)


@pytest.fixture
def phone(site):
    site.post("/api/camera", json={"source": "phone", "phone": "a"})
    return site


def test_phones_frame_comes_back_with_the_dice_outlined(phone):
    phone.watcher.sighting = throw(6, 2, lie=Lie.COCKED)

    film(phone)

    seen = json.loads(picture(phone).headers["Tableside-Seen"])
    assert [(die["value"], die["lie"]) for die in seen["dice"]] == [(6, "cocked"), (2, "flat")]
    assert seen["corners"] == [list(corner) for corner in CORNERS]


def test_silent_match_does_not_mark_a_cocked_die(phone):
    phone.start(silent=True)
    phone.watcher.sighting = throw(6, 2, lie=Lie.COCKED)

    film(phone)

    assert "cocked" not in picture(phone).headers["Tableside-Seen"]


def test_phone_that_was_replaced_is_told_to_stop(phone):
    phone.post("/api/camera", json={"source": "phone", "phone": "b"})

    assert (film(phone, "a").status_code, film(phone, "b").status_code) == (409, 200)


def test_damaged_frame_is_refused(phone):
    assert film(phone, jpeg=JPEG[:100]).status_code == 422


def test_frame_with_too_many_pixels_is_refused(phone):
    huge = encode_jpeg(np.zeros((3100, 3100, 3), np.uint8), longest_px=3100)

    assert "megapixels" in film(phone, jpeg=huge).json["error"]


def test_dragged_corners_reach_the_watcher(phone):
    corners = [[100, 100], [900, 100], [900, 600], [100, 600]]

    phone.post("/api/corners", json={"corners": corners})

    eventually(lambda: film(phone) and phone.watcher.corners)
    assert [list(corner) for corner in phone.watcher.corners] == corners
    assert phone.get("/api/table").json["camera"]["corners_by_hand"]


@pytest.mark.parametrize("corners", [[[0, 0], [900, 600], [900, 0], [0, 600]], [[1, 2]], [["a", 1]] * 4])
def test_corners_that_make_no_board_are_refused(phone, corners):
    assert "corner" in phone.post("/api/corners", json={"corners": corners}).json["error"].lower()


def test_file_on_this_computer_cannot_be_made_the_camera(site, tmp_path):
    (tmp_path / "private.jpg").write_bytes(JPEG)

    for source in (str(tmp_path / "private.jpg"), (tmp_path / "private.jpg").as_uri()):
        assert site.post("/api/camera", json={"source": source}).status_code == 422


def test_streams_password_is_never_shown_or_logged(site, capfd, caplog):
    with socket.socket() as closed:  # Ours, and not listening.
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        site.post("/api/camera", json={"source": f"http://viewer:opensesame@{address}/video"})
        eventually(lambda: "No picture" in site.get("/api/table").text)
        shown = site.get("/api/table").text + site.get("/setup").text
        site.post("/api/camera", json={"source": ""})

    assert address in shown
    assert "opensesame" not in shown + caplog.text + "".join(capfd.readouterr())


@pytest.mark.parametrize("page", ["/", "/setup", "/matches"])
def test_a_phone_that_left_its_camera_page_has_a_link_back(site, page):
    site.start()

    assert 'href="/camera"' in site.get(page).text


def test_a_streams_address_can_be_read_as_it_is_typed(site):
    (field,) = re.findall(r'<input[^>]*name="url"[^>]*>', site.get("/setup").text)

    assert "password" not in field
