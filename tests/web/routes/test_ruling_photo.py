"""`POST /api/photo`, on the samples, which are renders."""

import base64
import json
from io import BytesIO
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from referee.sighting import Checkers, Sighting
from tableside.cli import main
from tableside.photo import upload as photo_reader
from tableside.photo.report import report_on

SAMPLES = Path(__file__).parents[3] / "samples"
VALID = (SAMPLES / "valid.jpg").read_bytes()


def packed(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def test_answer_is_what_the_command_prints(site):
    printed = json.loads(CliRunner().invoke(main, ["read", str(SAMPLES / "valid.jpg"), "--json"]).stdout)

    assert site.post("/api/photo", data=VALID).json == printed | {"file": None}
    assert sorted(printed["roll"]) == sorted(die["value"] for die in printed["dice"])


def test_page_is_given_the_board_straightened_and_a_verdict_for_either_roller(site):
    view = site.post("/api/photo?view", data=VALID).json["view"]

    assert Image.open(BytesIO(base64.b64decode(view["picture"]))).size == (1040, 800)
    assert sorted(throw["verdict"] for throw in view["throws"].values()) == ["invalid", "valid"]


def test_house_rules_are_those_at_the_table(site):
    site.start(rules={"roll_half": "either"})

    throws = site.post("/api/photo?view", data=VALID).json["view"]["throws"]

    assert [throw["verdict"] for throw in throws.values()] == ["valid", "valid"]


def test_invalid_throw_gives_no_roll(site):
    answer = site.post("/api/photo", data=(SAMPLES / "cocked.jpg").read_bytes()).json

    assert (answer["reason"], answer["roll"]) == ("cocked", None)


def test_places_that_are_hidden_or_close_are_doubtful():
    slots = [{0: 1.0}] * 24
    slots[3], slots[7], slots[9] = None, {-2: 0.6, -3: 0.4}, {2: 0.95, 3: 0.05}
    checkers = Checkers(tuple(slots), {0: 1.0}, {0: 0.7, 1: 0.3})

    assert report_on(Sighting(0.0, checkers=checkers)).doubtful == [3, 7, 24]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (lambda: packed(Image.new("RGB", (640, 480), "teal")), 422, "No board was found"),
        (lambda: packed(Image.new("RGB", (1, 1))), 422, "No board was found"),
        (lambda: packed(Image.new("RGB", (4000, 2))), 422, "No board was found"),
        (lambda: b"", 422, "Not a picture"),
        (lambda: VALID[:5000], 422, "cut short"),
        (lambda: packed(Image.new("1", (9000, 9000))), 422, "limit of 65 megapixels"),
        (lambda: bytes(20_000_001), 413, "limit of 20 MB"),
    ],
)
def test_useless_picture_gets_a_clear_message(site, body, status, words):
    response = site.post("/api/photo", data=body())

    assert (response.status_code, words in response.json["error"]) == (status, True)


def test_silent_match_gets_no_verdict_on_its_dice(site):
    site.start(silent=True)

    assert list(site.post("/api/photo", data=VALID).json) == ["code", "error"]


@pytest.mark.parametrize("key", ["", "spectator_key"])
def test_only_players_may_send_a_picture(site, key):
    address = f"https://192.0.2.1/api/photo?key={getattr(site.pairing, key, '')}"

    assert site.post(address, data=VALID).status_code == 401


def test_play_goes_on_while_a_picture_is_read_and_a_second_is_told_to_wait(site, monkeypatch):
    site.start()
    read_photo, answers = photo_reader.read_photo, []

    def meanwhile(image):
        site.play("31 8/5 6/5")
        answers.append(site.post("/api/photo", data=VALID))
        return read_photo(image)

    monkeypatch.setattr(photo_reader, "read_photo", meanwhile)
    monkeypatch.setattr(photo_reader, "_PATIENCE_S", 0)

    assert site.post("/api/photo", data=VALID).status_code == 200
    assert (len(site.entries), answers[0].status_code) == (1, 409)
